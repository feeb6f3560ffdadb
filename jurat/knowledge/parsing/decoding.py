"""Bytes to text."""

import re

from jurat.knowledge.extraction import Unreadable

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
# Offered only for a file that is full of NULs, since a stray one in UTF-8 would pass for these.
_UNMARKED = ["utf-16-le", "utf-16-be"]
_EAST_ASIAN = ["gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"]
# Any bytes fit these, and plain English scores high in them. They are offered so that a win is a refusal.
_UNTRUSTED = ["mac-roman", "iso8859-2"]
_WINDOWS = ["cp874", *(f"cp{page}" for page in range(1250, 1259))]
_LEGACY = [*_EAST_ASIAN, *_WINDOWS, "koi8-r", "iso8859-5", *_UNTRUSTED]
# Programs write these labels whatever the text is in.
_LOOSE_LABELS = {"": _LEGACY, "ascii": _LEGACY, "utf-8": _LEGACY, "iso8859-1": ["cp1252"]}
# A short file fits many encodings, so the rare ones must win by more than the two usual ones.
_LEAST_CONFIDENCE = {"cp1252": 0.005, "gb18030": 0.02} | dict.fromkeys(_UNTRUSTED, 2)
_LEAST_CONFIDENCE_IF_RARE = 0.15
# Accented letters, punctuation and Chinese, whose UTF-8 bytes seldom occur by chance in another encoding.
_UNTELLING = re.compile("[^\xa0-\u017f\u2000-\u9fff\ufeff-\U0001ffff]+")
_CURLY_QUOTE_OR_DASH = b"\xe2\x80"
# English saved on Chinese Windows has two-byte quotes and dashes, and otherwise passes for Windows-1252.
_GBK_PUNCTUATION = re.compile(rb"(?<![\x80-\xff])(?:\xa1[\xa4\xaa\xae-\xb1\xec]|\xa8C)+(?![\x80-\xff])")
_ASCII = bytes(range(0x80))


def decode(data: bytes, declared: str | None = None) -> str:
    """The text less its byte-order mark, with a space for each NUL, which PostgreSQL cannot store.

    `declared` is the charset that a web page or an email names for itself.
    """
    # Loaded here, because most files never need it and it would slow the start of every parser.
    import chardet
    from chardet.registry import lookup_encoding

    label = lookup_encoding(declared or "") or ""
    wide = _UNMARKED if data.count(0) > len(data) / 4 else []
    legacy = _LOOSE_LABELS.get(label, [label])
    if _is_meant_as_utf_8(data) or (data.isascii() and label in _LOOSE_LABELS):
        legacy = []
    elif legacy is _LEGACY and _GBK_PUNCTUATION.search(data):
        legacy = _EAST_ASIAN
    best = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + wide + legacy,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    encoding = best["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"the text is not valid {encoding} at byte {error.start + 1:,}; save the file as UTF-8"
        ) from error
    if _LOOSE_LABELS.get(label) is _LEGACY and encoding in _LEGACY:
        # Which of the Windows code pages won does not matter where they agree.
        likeliest = "cp1252" if text == data.decode("cp1252", "replace") else encoding
        if best["confidence"] < _LEAST_CONFIDENCE.get(likeliest, _LEAST_CONFIDENCE_IF_RARE):
            raise Unreadable("the text is not UTF-8 and its encoding is uncertain; save the file as UTF-8")
    return text.replace("\0", " ")


def _is_meant_as_utf_8(data: bytes) -> bool:
    """chardet rules UTF-8 out for one stray byte, and may then be confident of a code page."""
    beyond_ascii = len(data.translate(None, _ASCII))
    valid = data.decode(errors="ignore")
    return (
        _CURLY_QUOTE_OR_DASH in data
        or len(valid.encode().translate(None, _ASCII)) > 0.9 * beyond_ascii
        or len(_UNTELLING.sub("", valid).encode()) > 0.5 * beyond_ascii
    )
