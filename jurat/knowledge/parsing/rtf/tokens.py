"""RTF's tokens and code pages, and the web page that Outlook wraps in them."""

import codecs
import re
from contextlib import suppress

TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.S)
CHARACTERS = {
    "tab": " ", "line": " ", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "nestcell": " ", "~": " ", "_": "-",
    "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
CHARSETS = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253", 162: "cp1254",
    163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
}  # fmt: skip


def code_page(number: int) -> str:
    with suppress(LookupError):
        return codecs.lookup({936: "gb18030", 10000: "mac_roman"}.get(number, f"cp{number}")).name
    return "cp1252"


def wrapped_html(data: bytes) -> str:
    """Returns the HTML from which Outlook made this RTF, as [MS-OXRTFEX] stores it."""
    page = re.search(rb"\\ansicpg(\d{1,5})", data[:200])
    encoding, pieces, pending = code_page(int(page[1]) if page else 1252), [], bytearray()
    groups, skip = [(False, False)], False  # For each group: whether it is for RTF only, and a table.
    for word, argument, escaped, symbol, brace, text in TOKEN.findall(data):
        name, (for_rtf, unshown) = (word or symbol).decode("latin-1"), groups[-1]
        if brace:
            groups = [*groups, groups[-1]] if brace == b"{" else groups[:-1] or groups
        elif name in ("htmlrtf", "htmltag"):
            groups[-1] = (argument != b"0", unshown) if name == "htmlrtf" else (False, False)
        elif name in ("*", "fonttbl", "colortbl", "pntext"):
            groups[-1] = (for_rtf, True)
        elif for_rtf or unshown:
            continue
        elif text or escaped or name in ("\\", "{", "}"):
            pending += (text or symbol or bytes.fromhex(escaped.decode()))[skip:]
        elif name in CHARACTERS or name == "par" or (name == "u" and argument):
            added = chr(int(argument) % 0x10000) if name == "u" else CHARACTERS.get(name, "\n")
            pieces += [pending.decode(encoding, "replace"), added]
            pending.clear()
        skip = name == "u"
    html = "".join([*pieces, pending.decode(encoding, "replace")])
    return html.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
