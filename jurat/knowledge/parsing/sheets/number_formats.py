"""Writes a value with the units and the scale that its number format shows, but never rounded."""

import operator
import re
from dataclasses import dataclass
from functools import lru_cache

from jurat.knowledge.parsing.appearance import BLACK, UNKNOWN, WHITE, Paint

BUILT_IN = {
    **dict.fromkeys((5, 6, 7, 8, 42, 44), "$0"),
    **dict.fromkeys((9, 10), "0%"),
    **dict.fromkeys((27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58), "yyyy-mm-dd"),  # East Asian dates.
}
_TOKEN = re.compile(r'"[^"]*"?|[\\!_*].?|\[[^]]*]?|(?i:general)|G/通用格式|[Ee][+-][0#]+|.', re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[0-9]+(?:\.[0-9]+)?)]")
_COLOUR = re.compile(r"\[(?:black|white|red|green|blue|yellow|magenta|cyan|color ?\d+)]", re.I)
_INKS: dict[str, Paint] = {"[white]": (WHITE,), "[color2]": (WHITE,), "[black]": (BLACK,)}
COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
    "<>": operator.ne,
}  # fmt: skip
_DIGITS = ("0", "#", "?")


@dataclass(frozen=True)
class Section:
    """The part of a format for positive numbers, for negative ones, for zero or for text."""

    before: str = ""
    digits: tuple[str, ...] = ()
    after: str = ""
    power: int = 0
    """The power of ten by which the value is shown."""
    condition: tuple[str, float] | None = None
    ink: Paint | None = None
    is_date: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.digits or self.before.strip())

    @property
    def words(self) -> str:
        return "".join(filter(str.isalpha, self.before + self.after))


def section_for(value: object, code: str) -> Section:
    sections = _sections(code)
    if isinstance(value, str):
        return sections[3] if len(sections) > 3 else next((it for it in sections if "@" in it.digits), _PLAIN)
    sections = sections[:3]
    if not isinstance(value, int | float):
        return sections[0]
    if any(section.condition for section in sections):
        met = (
            it for it in sections if not it.condition or COMPARISONS[it.condition[0]](value, it.condition[1])
        )
        return next(met, _PLAIN)
    index = 0 if value > 0 else 1 if value < 0 else 2
    return sections[index] if index < len(sections) and "@" not in sections[index].digits else sections[0]


def formatted(value: float, code: str) -> str:
    """Formats a number at the 15 digits that Excel keeps. A negative one takes a minus, not brackets."""
    if not code and abs(value) < 1e15:
        return f"{value + 0:.15g}"
    section, first = section_for(value, code), _sections(code)[0]
    if section.words and not section.digits:
        return section.before
    if not section.digits or (value == 0 and not {"0", "#"} & {*section.digits}):  # A dash for zero.
        section = first if first.digits else _PLAIN
    size = abs(value) * 10.0**section.power
    text = str(int(size)) if size < 1e21 and not section.power and size == int(size) else f"{size:.15g}"
    if text.isdigit() and not {".", ",", "/", "@"} & {*section.digits}:
        text = _filled(text, section.digits)
    before, after = section.before, section.after
    if value >= 0:
        return f"{before}{text}{after}"
    if section is not first and section.words not in ("", first.words):  # Such as "50 CR".
        return f"{before}{text}{after}"
    if section is not first:
        before, after = re.sub(r"[(−]|-(?!\w)|^-", "", before), re.sub(r"\)\s*$|-\s*$|^\)", "", after)
    return f"-{before.lstrip()}{text}{after}"


def _filled(number: str, pattern: tuple[str, ...]) -> str:
    """Lays a whole number's digits over a pattern such as 000-0000, from the right."""
    digits, pieces = list(number), []
    for token in reversed(pattern):
        if token not in _DIGITS:
            pieces.append(_literal(token) if digits or "0" in pattern else "")
        elif digits or token == "0":
            pieces.append(digits.pop() if digits else "0")
    return "".join([*digits, *reversed(pieces)])


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[Section, ...]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append("#" if token.lower() in ("general", "g/通用格式") else token)
    return tuple(map(_section, sections))


def _section(tokens: list[str]) -> Section:
    condition = next(((met[1], float(met[2])) for met in map(_CONDITION.fullmatch, tokens) if met), None)
    ink = next((_INKS.get(token.lower(), UNKNOWN) for token in tokens if _COLOUR.fullmatch(token)), None)
    places = [index for index, token in enumerate(tokens) if token in (*_DIGITS, "@")]
    if not places and {"y", "m", "d", "h", "s"} & {token.lower() for token in tokens}:
        return Section(digits=("#",), condition=condition, ink=ink, is_date="y" in tokens)
    if not places:
        return Section("".join(map(_literal, tokens)), condition=condition, ink=ink)
    start, end = places[0], places[-1] + 1
    digits = tokens[start:end]
    if "/" in digits:  # A fraction may state its denominator.
        end += len(re.split(r"\D", "".join(tokens[end:]))[0])
    elif tail := re.match(r"/\d+", "".join(tokens[end:])):
        digits, end = [*digits, "/"], end + tail.end()
    commas = re.split(r"[^,.]", "".join(tokens[end:]))[0]
    power = 2 * tokens.count("%") - 3 * (commas.count(",") + "".join(digits).count(",."))
    # A point that is only printed among the digits divides too: 0!.0,"万" shows tens of thousands.
    for index, token in enumerate(digits):
        if token != "." and _literal(token) == "." and sum(_literal(it) == "." for it in digits) == 1:
            power -= sum(later in _DIGITS for later in digits[index:])
            digits[index] = "."
    lead = tokens[: start - (tokens[start - 1 : start] == ["."])]
    before, after = ("".join(map(_literal, side)) for side in (lead, tokens[end + len(commas) :]))
    return Section(before, tuple(digits), after, max(min(power, 30), -30), condition, ink)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:].rstrip("]").partition("-")[0]
    if token[0] in "[_*" or re.fullmatch("[Ee][+-].+", token):
        return ""
    return token.strip('"') if token[0] == '"' else token[-1]


_PLAIN = Section(digits=("@",))
