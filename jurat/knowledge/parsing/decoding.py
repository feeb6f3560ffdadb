"""Bytes to text."""

from jurat.knowledge.extraction import Unreadable

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
# Offered only for a file that is full of NULs, since a stray one in UTF-8 would pass for these.
_UNMARKED = ["utf-16-le", "utf-16-be"]
# A short file fits many encodings, so the rare ones are left out.
_COMMON = ["gb18030", "big5hkscs", "cp1252", "cp1251", "cp932"]
# Programs write these labels whatever the text is in.
_LOOSE_LABELS = {"": _COMMON, "ascii": _COMMON, "utf-8": _COMMON, "iso8859-1": ["cp1252"]}


def decode(data: bytes, declared: str | None = None) -> str:
    """The text less its byte-order mark, with a space for each NUL, which PostgreSQL cannot store.

    `declared` is the charset that a web page or an email names for itself.
    """
    # Loaded here, because most files never need it and it would slow the start of every parser.
    import chardet
    from chardet.registry import lookup_encoding

    label = lookup_encoding(declared or "") or ""
    wide = _UNMARKED if data.count(0) > len(data) / 4 else []
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + wide + _LOOSE_LABELS.get(label, [label]),
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    try:
        return data.decode(encoding or "utf-8").replace("\0", " ")
    except UnicodeError as error:
        raise Unreadable(f"the text is not valid {encoding or 'utf-8'}; save the file as UTF-8") from error
