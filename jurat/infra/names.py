"""Validation of the names, short texts and times that users enter."""

import re
import unicodedata
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime

from jurat.infra.errors import InvalidInput

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
MAX_NAME_CHARACTERS = 200
MAX_PATH_BYTES = 2000
EMAIL_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._%+'-]{0,63}@[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63}){1,8}$"


def check_name(kind: str, name: str) -> str:
    """Validates and returns the name of a tenant, user, space, collection, key, hold or field."""
    if not name.strip() or len(name) > MAX_NAME_CHARACTERS:
        raise InvalidInput(f"A {kind} name needs 1 to {MAX_NAME_CHARACTERS} characters.")
    if _CONTROL.search(name) or "/" in name or name in (".", ".."):
        raise InvalidInput(
            f"The {kind} name {name!r} may not hold a slash or a control character, or be '..'."
        )
    return name


def check_path(name: str) -> str:
    """Validates and returns a document's name, which may include folders."""
    if _CONTROL.search(name):
        raise InvalidInput(f"The document name {name!r} holds a control character or is not valid Unicode.")
    if len(name.encode()) > MAX_PATH_BYTES:
        raise InvalidInput(f"A document name may have at most {MAX_PATH_BYTES} bytes.")
    if any(part.strip() in ("", ".", "..") for part in re.split(r"[/\\]", name)):
        raise InvalidInput(
            f"The document name {name!r} has an empty, '.' or '..' part. Use a name like 'folder/file.pdf'."
        )
    return name


def composed(name: str) -> str:
    """Returns a name in NFC. Two names of a document are the same name if they are equal in that form."""
    return unicodedata.normalize("NFC", name)


def check_reason(subject: str, reason: str) -> str:
    if not check_text("A reason", reason).strip():
        raise InvalidInput(f"{subject} needs a reason.")
    return reason


def check_text(kind: str, text: str, limit: int = 2000) -> str:
    if len(text) > limit:
        raise InvalidInput(f"{kind} may have at most {limit} characters.")
    if _UNSTORABLE.search(text):
        raise InvalidInput(f"{kind} holds NUL or is not valid Unicode.")
    return text


def _is_in_reach(moment: datetime) -> datetime:
    """Refuses extreme years: 9999 overflows when it is read back in another time zone."""
    if not 1900 <= moment.year <= 3000:
        raise ValueError("must lie between the years 1900 and 3000")
    return moment


Moment = Annotated[AwareDatetime, AfterValidator(_is_in_reach)]
