"""URL and header templates: `{name}` is an argument, and in a header `{secret:name}` is a stored secret.

They are filled in one pass, so a value is never read as a template.
"""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import httpx

from jurat.effects.errors import InvalidArguments

_PLACEHOLDER = re.compile(r"\{(secret:)?([A-Za-z_][\w-]*)\}", re.ASCII)
_HEADER_NAME = re.compile("[A-Za-z0-9_-]{1,100}")
_HEADER_VALUE = re.compile("[ -~]{0,8192}")
_RESERVED_HEADERS = frozenset(
    {
        "host",
        "content-length",
        "transfer-encoding",
        "connection",
        "upgrade",
        "accept-encoding",
        "idempotency-key",
    }
)
_MAX_URL_CHARACTERS = 16_000


def arguments_in(template: str) -> set[str]:
    return {name for secret, name in _PLACEHOLDER.findall(template) if not secret}


def secrets_in(template: str) -> set[str]:
    return {name for secret, name in _PLACEHOLDER.findall(template) if secret}


def secrets_of(headers: Mapping[str, str]) -> frozenset[str]:
    return frozenset(name for template in headers.values() for name in secrets_in(template))


def checked_url(template: str) -> str:
    if secrets_in(template):
        raise ValueError("may not hold a secret, since addresses end up in logs. Put it in a header")
    try:
        parts, url = urlsplit(template), httpx.URL(_PLACEHOLDER.sub("x", template))
        is_sound = url.scheme in ("http", "https") and url.host and parts.port != 0 and "#" not in template
    except (ValueError, httpx.InvalidURL):
        is_sound = False
    if not is_sound or "{" in parts.netloc:
        raise ValueError("must look like https://HOST/PATH, with placeholders only after the host")
    if url.userinfo:
        raise ValueError("may not hold a user or password. Use a header that refers to a secret")
    _check_braces(template)
    return template


def checked_headers(headers: dict[str, str]) -> dict[str, str]:
    for name, template in headers.items():
        if not _HEADER_NAME.fullmatch(name) or name.lower() in _RESERVED_HEADERS:
            raise ValueError(f"{name[:100]!r} is not a header that a tool may set")
        if not _HEADER_VALUE.fullmatch(template):
            raise ValueError(f"{name} must be printable ASCII")
        if name.lower() == "authorization" and not secrets_in(template):
            raise ValueError("Authorization must refer to a stored secret, as in 'Bearer {secret:NAME}'")
        _check_braces(template)
    return headers


def _check_braces(template: str) -> None:
    if re.search("[{}]", _PLACEHOLDER.sub("", template)):
        raise ValueError("has a brace that is not part of a placeholder such as {name}")


def filled_url(template: str, arguments: Mapping[str, Any], query: Mapping[str, Any]) -> str:
    """Fills in a URL template, and adds `query` to the template's own query."""

    def filled(part: str) -> str:
        return _PLACEHOLDER.sub(lambda found: quote(_argument(arguments, found[2]), safe=""), part)

    path, _, fixed = template.partition("?")
    for segment in path.split("/"):
        # A server resolves these even when they are escaped, and the request would reach another resource.
        if (names := arguments_in(segment)) and filled(segment) in ("", ".", ".."):
            raise InvalidArguments(f"The argument {min(names)!r} may not be empty, '.' or '..'.")
    if taken := query.keys() & dict(parse_qsl(fixed, keep_blank_values=True)).keys():
        raise InvalidArguments(f"The tool's address sets {min(taken)!r}, so an argument may not.")
    pairs = [
        (name, _text(each))
        for name, value in query.items()
        for each in (value if isinstance(value, list) else [value])
        if each is not None
    ]
    whole_query = "&".join(filter(None, [filled(fixed), urlencode(pairs, quote_via=quote)]))
    url = filled(path) + (f"?{whole_query}" if whole_query else "")
    if len(url) > _MAX_URL_CHARACTERS:
        raise InvalidArguments(f"The arguments make an address of over {_MAX_URL_CHARACTERS} characters.")
    return url


def filled_headers(
    headers: Mapping[str, str], arguments: Mapping[str, Any], secrets: Mapping[str, str] | None
) -> dict[str, str]:
    """Fills in header templates. If `secrets` is None, each secret stays a reference."""
    secrets = {name: f"{{secret:{name}}}" for name in secrets_of(headers)} if secrets is None else secrets
    return {name: _filled_header(template, arguments, secrets) for name, template in headers.items()}


def _filled_header(template: str, arguments: Mapping[str, Any], secrets: Mapping[str, str]) -> str:
    def value(found: re.Match[str]) -> str:
        if found[1]:
            return secrets[found[2]]
        if not _HEADER_VALUE.fullmatch(text := _argument(arguments, found[2])):
            raise InvalidArguments(f"The argument {found[2]!r} goes in a header: use short, printable ASCII.")
        return text

    return _PLACEHOLDER.sub(value, template).strip()


def _argument(arguments: Mapping[str, Any], name: str) -> str:
    if arguments.get(name) is None:
        raise InvalidArguments(f"The argument {name!r} is missing.")
    return _text(arguments[name])


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)
