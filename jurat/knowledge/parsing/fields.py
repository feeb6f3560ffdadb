"""The fields of Word and RTF that store no result, since Word works it out each time it draws the page."""

import re
from collections import defaultdict
from collections.abc import Callable

from jurat.knowledge.parsing.numerals import as_cited, spell
from jurat.knowledge.parsing.symbols import in_unicode, is_symbol_font

_ARGUMENT = re.compile(r'"([^"]*)"|(\\\S|[^\s"\\]+)')
_STYLES = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SWITCHES = {
    "alphabetic": "a", "ALPHABETIC": "A", "Alphabetic": "A", "roman": "i", "ROMAN": "I", "Roman": "I",
}  # fmt: skip
_SERIES = {
    "numberdefault": ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i."),
    "outlinedefault": ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)"),
    "legaldefault": (),
}
_DEEPEST = 8

ListCounter = Callable[[str, int | None, int | None], str | None]
"""Counts an item in the document's own list, by name, depth and start. None means there is no such list."""


class Fields:
    def __init__(self, count_in_list: ListCounter) -> None:
        self._count_in_list = count_in_list
        self._counts: dict[str, list[int]] = defaultdict(list)
        self._series: str | None = None
        self._body_depth = 0

    def start_list_item(self) -> None:
        """Notes a numbered paragraph, whose list a LISTNUM with no name then continues."""
        self._series = None

    def result(self, code: str, font: str, heading_level: int | None) -> str:
        """Returns what a field shows, or nothing for a field of another kind."""
        kind, *arguments = [quoted or bare for quoted, bare in _ARGUMENT.findall(code)] or [""]
        switches = dict(zip(map(str.lower, arguments), [*arguments[1:], ""], strict=False))
        first = arguments[0] if arguments and not arguments[0].startswith("\\") else ""
        match kind.upper():
            case "SYMBOL":
                return _symbol(first, switches.get("\\f", font), switches)
            case "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT":
                return self._automatic(kind.upper(), switches, heading_level)
            case "LISTNUM":
                return self._listed(first.lower(), _whole(switches.get("\\l")), _whole(switches.get("\\s")))
            case "SEQ" if "\\c" not in switches:
                count = self._count(f"sequence {first}", 0, _whole(switches.get("\\r")))[-1]
                return "" if "\\h" in switches else spell(count, _number_style(switches))
            case "MACROBUTTON" | "GOTOBUTTON":
                return in_unicode("".join(code.split(None, 2)[2:]).strip(), font)
            case "EQ":
                return _equation(code.strip()[2:])
        return ""

    def _automatic(self, kind: str, switches: dict[str, str], heading_level: int | None) -> str:
        depth = self._body_depth if heading_level is None else heading_level - 1
        self._body_depth = heading_level or self._body_depth
        counts = self._count("automatic", depth, None)
        if kind == "AUTONUMOUT":
            return _spelled(counts, _SERIES["outlinedefault"])
        end = "" if "\\e" in switches else switches.get("\\s", ".")[:1]
        if kind == "AUTONUMLGL":
            return as_cited(".".join(map(str, counts)) + end)
        return spell(counts[-1], _number_style(switches)) + end

    def _listed(self, name: str, level: int | None, start: int | None) -> str:
        depth = level - 1 if level else None
        name = name or self._series or ""
        if name not in _SERIES and (number := self._count_in_list(name, depth, start)) is not None:
            self._series = name or None
            return number
        self._series = name = name or "numberdefault"
        counts = self._count(name, max(len(self._counts[name]) - 1, 0) if depth is None else depth, start)
        return _spelled(counts, _SERIES.get(name, _SERIES["numberdefault"]))

    def _count(self, series: str, depth: int, start: int | None) -> list[int]:
        depth, counts = min(max(depth, 0), _DEEPEST), self._counts[series]
        reached = counts[depth] if depth < len(counts) else 0
        counts[:] = [*(counts + [1] * depth)[:depth], reached + 1 if start is None else start]
        return counts


def _spelled(counts: list[int], forms: tuple[str, ...]) -> str:
    if not forms:
        return as_cited("".join(f"{count}." for count in counts))
    return re.sub(r"\w", lambda sample: spell(counts[-1], _STYLES[sample[0]]), forms[len(counts) - 1])


def _number_style(switches: dict[str, str]) -> str:
    return _STYLES[_SWITCHES.get(switches.get("\\*", ""), "1")]


def _whole(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch("[0-9]{1,6}", text) else None


def _symbol(number: str, font: str, switches: dict[str, str]) -> str:
    code = int(number, 16) if re.fullmatch("0[xX][0-9a-fA-F]{1,4}", number) else _whole(number)
    if code is None or code > 0xFFFF:
        return ""
    if code > 0xFF or "\\u" in switches or is_symbol_font(font):
        return in_unicode(chr(code), font)
    return bytes([code]).decode("cp1252", "replace")


def _equation(code: str) -> str:
    """Returns an EQ field's text. Chinese forms tick a box by printing a tick over it."""
    if "\\o" in code.lower() and "□" in code:
        if re.search("[√✓✔]", code):
            return "☑"
        if re.search("[×✗✘]", code):
            return "☒"
    code = re.sub(r"\\[fF]\(([^(),;]*)[,;]([^()]*)\)", r" \1/\2", code)
    code = re.sub(r'\\\* *(?:"[^"]*"|\S+)|\\[a-zA-Z]+ ?-?\d*', "", code)
    return " ".join(re.sub(r"[()]|,(?!\d{3})", " ", code).split())
