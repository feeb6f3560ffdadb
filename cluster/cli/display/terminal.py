"""Output for people. What comes from documents is shown as text, never as markup or control codes."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from rich.console import Console

from jurat.infra.errors import InvalidInput

out = Console(highlight=False, markup=False, emoji=False)
err = Console(highlight=False, markup=False, emoji=False, stderr=True, soft_wrap=True)

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def say(message: str) -> None:
    err.print(plain(message))


def print_json(value: Any) -> None:
    """Prints one line of JSON, with all control codes escaped. JSON itself escapes only the low ones."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text), file=sys.stdout, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def write_file(file: Path, data: bytes, what: str = "") -> None:
    """Writes a file and says so, with `what` it holds."""
    try:
        file.write_bytes(data)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be written: {error.strerror}.") from error
    say(f"Wrote {file}: {what}." if what else f"Wrote {file}.")
