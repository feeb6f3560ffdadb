"""Bytes to text."""

from contextlib import suppress

from charset_normalizer import from_bytes

from jurat.knowledge.extraction import Unreadable

# A short file fits many encodings equally well. Those of English and Chinese win such a tie.
_EXPECTED = ["gb18030", "big5", "cp950", "cp1252"]
_OTHERS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp932", "cp949", "cp1251"]
# What writers mean by these labels, and what browsers take them for.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}


def decode(data: bytes, declared: str | None = None) -> str:
    """The text less one byte-order mark, with a space for each NUL, which PostgreSQL cannot store.

    `declared` is the charset that a web page or an email names for itself.
    """
    return _decoded(data, declared).removeprefix("\ufeff").replace("\0", " ")


def is_wide(data: bytes) -> bool:
    """Latin text in UTF-16 is also valid UTF-8, with a NUL at every other byte."""
    return abs(data[0::2].count(0) - data[1::2].count(0)) > max(2, len(data) // 4)


def _decoded(data: bytes, declared: str | None) -> str:
    label = (declared or "").lower()
    # ISO-2022 and UTF-7 use only ASCII's bytes, so they would pass for UTF-8.
    if not is_wide(data) and not label.startswith(("iso-2022", "utf-7", "hz")):
        with suppress(UnicodeDecodeError):
            return data.decode()
    if label and not data.startswith((b"\xff\xfe", b"\xfe\xff")) and label != "utf-8":
        with suppress(UnicodeError, LookupError):
            return data.decode(_SUPERSETS.get(label, label))
    matches = from_bytes(data, cp_isolation=_EXPECTED + _OTHERS, preemptive_behaviour=False)
    best = matches.best()
    if best is None:
        raise Unreadable(
            "the file is not valid UTF-8, UTF-16, GB18030, Big5 or Windows-1252; save it as UTF-8"
        )
    tied = [match for match in matches if not best < match]
    readings = [match for match in tied if match.encoding in _EXPECTED] or tied
    if len(readings) > 1:
        names = " or ".join(match.encoding for match in readings)
        raise Unreadable(f"the text's encoding could be {names}; save the file as UTF-8")
    return str(readings[0])
