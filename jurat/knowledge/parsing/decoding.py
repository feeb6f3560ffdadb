"""Bytes to text."""

from jurat.knowledge.extraction import Unreadable

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32"]
# What a file may be in when it declares nothing. With the DOS and Mac pages too, short files are misread.
_USUAL = ["gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949", "cp874", "koi8-r", "iso8859-5"]
_USUAL += [f"cp{page}" for page in range(1250, 1259)]
# Programs write these labels whatever the text is in.
_LOOSE_LABELS = {"": _USUAL, "ascii": _USUAL, "utf-8": _USUAL, "iso8859-1": ["cp1252"]}
_LEAST_CONFIDENCE = 0.005


def decode(data: bytes, declared: str | None = None) -> str:
    """Returns the text less its byte-order mark, with a space for each NUL, which PostgreSQL cannot store.

    `declared` is the charset that a web page or an email names for itself.
    """
    # Loaded here, because most files never need it and it would slow the start of every parser.
    import chardet
    from chardet.registry import lookup_encoding

    label = lookup_encoding(declared or "") or ""
    others = _LOOSE_LABELS.get(label, [label])
    # A stray NUL in UTF-8 would pass for these.
    unmarked = ["utf-16-le", "utf-16-be"] if data.count(0) > len(data) / 4 else []
    best = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + unmarked + others,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    encoding = best["encoding"] or "utf-8"
    if others is _USUAL and best["confidence"] < _LEAST_CONFIDENCE and not data.isascii():
        raise Unreadable("the text is not valid UTF-8 and its encoding is uncertain; save the file as UTF-8")
    try:
        return data.decode(encoding).replace("\0", " ")
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"the text is not valid {encoding} at byte {error.start + 1:,}; save the file as UTF-8"
        ) from error
