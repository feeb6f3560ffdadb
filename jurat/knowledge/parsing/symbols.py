"""Symbol fonts, in which a letter's code draws a tick box, a sign or a Greek letter."""

import re
from functools import cache

TICK_BOXES = ("☐", "☑", "☒")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_CODED = re.compile("[!-\xff\uf020-\uf0ff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]")
_DIGITS = "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"
# Each row gives a code, and the characters from that code on. Any other is an ornament, read as a bullet.
_FONTS = {
    "symbol": {
        0x21: "!∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x7F: "☐☐",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
        0xC4: "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
        0xF1: "〉∫",
    },
    "wingdings": {
        0x28: "☎✆✉✉",
        0x4A: "☺😐☹",
        0x6C: "●○■☐☐☐☐",
        0x78: "☒",
        0x80: _DIGITS,
        0xA1: "○○○◉◎○•☐",
        0xDF: "←→↑↓",
        0xE7: "←→↑↓",
        0xEF: "⇦⇨⇧⇩",
        0xFB: "✗✓☒☑",
    },
    "wingdings 2": {
        0x2A: "☐", 0x30: "☐", 0x35: "☐", 0x4F: "✗✓☒☑☒☒⊗⊗", 0x69: _DIGITS,
        0x98: "●○○○○◉◉", 0xA2: "■☐☐☐☐",
    },
    "wingdings 3": {0x21: "←→↑↓"},
    "webdings": {0x61: "✓", 0x63: "☐", 0x67: "■", 0x72: "✗"},
    "zapf dingbats": {0x33: "✓✓✗✗✗✗", 0x6C: "●○■☐☐☐☐"},
}  # fmt: skip
_ALIASES = {"symbolmt": "symbol", "zapfdingbats": "zapf dingbats", "monotype sorts": "zapf dingbats"}
# Only one font has anything in use at each of these codes, so they can be read when it is not named.
_UNNAMED = {
    0x52: "☑", 0x53: "☒", 0x54: "☒", 0x6F: "☐", 0x78: "☒", 0xA8: "☐", 0xB1: "±", 0xB3: "≥", 0xB4: "×",
    0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑",
}  # fmt: skip


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS or font.lower() in _ALIASES


def in_unicode(text: str, font: str) -> str:
    """Returns the characters that the font draws. Office stores a code as it is, or moved to U+F0xx."""
    if is_symbol_font(font):
        table = _table(_ALIASES.get(font.lower(), font.lower()))
        return _CODED.sub(lambda found: _drawn(found[0], table), text)
    return text if text.isascii() else _PRIVATE.sub(lambda found: _drawn(found[0], _UNNAMED), text)


def _drawn(character: str, table: dict[int, str]) -> str:
    code = ord(character) & 0xFF if not "\xff" < character < "\uf000" else character.encode("cp1252")[0]
    return " " if code == 0x20 or character == "\xa0" else table.get(code, "•")


@cache
def _table(font: str) -> dict[int, str]:
    return {code: drawn for first, row in _FONTS[font].items() for code, drawn in enumerate(row, first)}
