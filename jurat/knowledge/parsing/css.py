"""The style that a page's own sheets give to an element, and how its text then looks."""

import re
from collections import Counter
from dataclasses import dataclass

from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Paint
from jurat.knowledge.parsing.package import number
from jurat.knowledge.parsing.themes import named_colour

_SHEET = re.compile(r"<style[^<>]*>(.*?)(?:</style|\Z)", re.I | re.S)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;@]*;", re.S)
# Rules for paper or for a narrow screen say nothing of what a reader usually sees.
_CONDITIONAL = re.compile(r"@(?!media\s+(?:screen|all)\s*\{)[^{}@]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_SELECTOR = re.compile(r"([\w-]*)((?:[.#][\w-]+)*)")
_PASSING_STATE = re.compile(r":(?:hover|focus|active|:?selection|:?placeholder)")
_COLOURS = ("color", "background", "font-size")
_FONT_SIZE = re.compile(r"(?:^| )([\d.]+(?:pt|px|r?em|%)|0)(?:/\S+)? (.*)")
_TRANSPARENT = re.compile(
    r"none|transparent|#[0-9a-f]{3}0|#[0-9a-f]{6}0[0-9]"
    r"|(?:rgb|hsl)a?\([^()]*(?:,.*,.*,|/) ?(?:0\.?|0?\.0[0-4]?0*)\)"
)
_CUT_AWAY = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:[5-9]\d|100)%\)|scale[xy]?\(0\)")
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.3, "mm": 2.83, "": 0.75}
_HINTS = {"color": "color", "text": "color", "bgcolor": "background", "face": "font-family"}
_DOUBTFUL = "?"

_Settings = dict[str, str]


@dataclass(frozen=True)
class Look:
    """What an element's text inherits."""

    font: str = ""
    points: float = 12
    ink: Paint = UNKNOWN
    behind: Paint = PAPER
    is_visible: bool = True
    is_removed: bool = False
    """Whether it is out of sight in a way that nothing inside it can undo."""

    def inside(self, tag: str, settings: _Settings) -> "Look":
        setting, ink, behind = settings.get, UNKNOWN if tag == "a" else self.ink, self.behind
        if (colour := setting("-webkit-text-fill-color") or setting("color", "inherit")) != "inherit":
            ink = _paint(colour)
        if setting("text-shadow", "none") != "none" or "-webkit-text-stroke" in settings:
            ink = UNKNOWN
        if setting("position") in ("absolute", "fixed") or setting("margin-top", "").startswith("-"):
            behind = UNKNOWN  # It may lie over anything.
        behind = _paint(setting("background", "none")) or (UNKNOWN if tag == "mark" else behind)
        if setting("background-image", "none") != "none":
            behind = UNKNOWN
        # Without a doctype, a table does not inherit the size. A control never does.
        points = 12 if tag in ("table", "input", "select", "textarea", "button") else self.points
        return Look(
            font=setting("font-family", self.font).partition(",")[0].strip("'\" "),
            points=_points(settings["font-size"], points) if "font-size" in settings else points,
            ink=ink,
            behind=behind,
            is_visible=setting("visibility", "visible" if self.is_visible else "hidden")
            not in ("hidden", "collapse"),
            is_removed=self.is_removed or _is_removed(settings),
        )


@dataclass(frozen=True)
class _Rule:
    rank: tuple[int, int, int, int]
    names: set[str]
    ancestors: set[str]
    settings: _Settings


class StyleSheet:
    def __init__(self, html: str) -> None:
        self._rules: dict[str, list[_Rule]] = {}
        """By one of the names that a rule asks for."""
        self._path: list[set[str]] = []
        self._open: Counter[str] = Counter()
        sheets = _CONDITIONAL.sub("", _COMMENT.sub("", "".join(_SHEET.findall(html))))
        for order, rule in enumerate(sheets.split("}")):
            selectors, _, block = rule.rpartition("{")
            if settings := _settings(block):
                for selector in selectors.rpartition("{")[2].split(","):
                    self._add(selector.strip(), order, settings)

    def enter(self, tag: str, attributes: dict[str, str]) -> _Settings:
        """Returns the settings, in lower case, of an element that opens inside those not yet left."""
        names = {
            tag,
            "*",
            f"#{attributes.get('id', '')}",
            *(f".{n}" for n in attributes.get("class", "").split()),
        }
        rules = [
            rule
            for name in names
            for rule in self._rules.get(name, ())
            if rule.names <= names and all(self._open[it] for it in rule.ancestors)
        ]
        self._path.append(names)
        self._open.update(names)
        settings = _hints(attributes)
        declarations = [rule.settings for rule in sorted(rules, key=lambda rule: rule.rank)]
        for declared in (*declarations, _settings(attributes.get("style", ""))):
            for name, to in declared.items():
                if to.endswith("!important") or not settings.get(name, "").endswith("!important"):
                    settings[name] = to
        return {name: to.removesuffix("!important").strip() for name, to in settings.items()}

    def leave(self) -> None:
        self._open.subtract(self._path.pop())

    def _add(self, selector: str, order: int, settings: _Settings) -> None:
        """Adds a rule. One that may not apply only casts doubt on the colours and size that it sets."""
        if _PASSING_STATE.search(selector):
            return
        plain = re.sub(r"\[[^][]*]|\([^()]*\)|::?[\w-]+", "", selector.replace(":root", "html"))
        *outer, last = re.split(r"[\s>+~]+", plain)
        if not (own := _SELECTOR.fullmatch(last.lstrip("*"))):
            return
        has_sibling = re.search("[+~]", plain) is not None
        ancestors = set() if has_sibling else {name for step in outer for name in _names(step)}
        if plain != selector.replace(":root", "html") or has_sibling or (">" in plain and not own[2]):
            settings = {name: _DOUBTFUL for name in _COLOURS if name in settings} | {
                name: to for name, to in settings.items() if name == "background-image"
            }
        names = _names(last) or {"*"}
        rank = (selector.count("#"), len(re.findall(r"[.:\[]", selector)), len(outer) + bool(own[1]), order)
        self._rules.setdefault(min(names), []).append(_Rule(rank, names, ancestors, settings))


def _names(step: str) -> set[str]:
    return {name if name[0] in ".#" else name.lower() for name in re.findall(r"[.#]?[\w-]+", step)}


def _hints(attributes: dict[str, str]) -> _Settings:
    """Returns the settings that old attributes stand for."""
    settings = {name: attributes[old].lower().strip() for old, name in _HINTS.items() if old in attributes}
    for name in ("color", "background"):
        if re.fullmatch("[0-9a-f]{6}", settings.get(name, "")):
            settings[name] = f"#{settings[name]}"
    implied = {
        "hidden": ("display", "none"),
        "background": ("background-image", "url"),
        "size": ("font-size", "?"),
    }
    return settings | dict(setting for old, setting in implied.items() if old in attributes)


def _settings(block: str) -> _Settings:
    settings: _Settings = {}
    for name, _, to in (setting.partition(":") for setting in block.lower().split(";")):
        name, to = (
            name.strip().replace("background-color", "background"),
            " ".join(to.split()).replace("! ", "!"),
        )
        if name == "font":
            size = _FONT_SIZE.search(to[:200])
            settings |= {"font-size": size[1], "font-family": size[2]} if size else {"font-size": _DOUBTFUL}
        elif name == "background" and ("url(" in to or "gradient(" in to):
            settings["background-image"] = to
        elif to:
            settings[name] = to
    return settings


def _paint(colour: str) -> Paint:
    return CLEAR if _TRANSPARENT.fullmatch(colour[:60]) else (named_colour(colour),)


def _points(size: str, inherited: float) -> float:
    unit = size.lstrip("0123456789.")
    if unit == "rem":  # Scripts and the screen's width often set the root's size.
        return 12 if number(size, 1) else 0
    scale = {"em": inherited, "%": inherited / 100}.get(unit, _POINTS.get(unit))
    return 12 if scale is None or unit == size else min(number(size) * scale, 1000)


def _is_removed(settings: _Settings) -> bool:
    setting = settings.get
    moved = (
        "text-indent",
        "margin-left",
        *(("left", "top") if setting("position", "static") != "static" else ()),
    )
    sides = (setting(side) for side in ("height", "max-height", "width", "max-width"))
    is_flat = any(side == "1px" or number(side, 9) == 0 for side in sides)
    return (
        setting("display") == "none"
        or setting("content-visibility") == "hidden"
        or any(_CUT_AWAY.fullmatch(setting(name, "")) for name in ("clip", "clip-path", "transform"))
        or number(setting("opacity"), 1) < 0.05
        or (is_flat and setting("overflow") == "hidden" and not any("padding" in name for name in settings))
        or any(number(setting(side)) <= -999 for side in moved)
    )
