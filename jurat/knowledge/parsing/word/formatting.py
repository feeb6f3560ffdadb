"""How each run looks, once its styles are applied."""

from dataclasses import dataclass

from jurat.knowledge.parsing.appearance import FLAT_TWIPS, LEAST_POINTS, UNKNOWN, Paint, blends
from jurat.knowledge.parsing.drawings import vml_style
from jurat.knowledge.parsing.marks import SHIFTS, Shift
from jurat.knowledge.parsing.package import Element, attribute, child, integer, name_of, number, value
from jurat.knowledge.parsing.symbols import in_unicode, is_symbol_font
from jurat.knowledge.parsing.themes import named_colour
from jurat.knowledge.parsing.word.backgrounds import Backgrounds
from jurat.knowledge.parsing.word.styles import Styles, is_on

_OUTLINES = ("outline", "shadow", "emboss", "imprint", "glow")
_HIGHLIGHTS = {"green": "lime", "darkBlue": "navy", "darkRed": "maroon", "darkGray": "gray"}
_LEAST_WIDTH_PERCENT = 15


@dataclass(frozen=True, slots=True)
class RunFormat:
    fonts: tuple[str, str, str]
    """The fonts of ASCII, of other Latin characters, and of private-use ones."""
    bold: bool
    struck: bool
    vanishes: bool
    tiny: bool
    shift: Shift | None
    height: int
    ink: Paint
    shading: Paint

    def characters(self, text: str) -> str:
        ascii_font, latin, private = self.fonts
        if ascii_font == latin == private:
            return in_unicode(text, latin)
        return "".join(
            in_unicode(it, ascii_font if it.isascii() else latin if it < "\uf000" else private) for it in text
        )


class Formatting:
    def __init__(self, styles: Styles, backgrounds: Backgrounds) -> None:
        self.styles = styles
        self._backgrounds = backgrounds
        self._formats: dict[object, RunFormat] = {}
        self._paragraph: Element | None = None
        self._style_ids: tuple[str | None, str | None, tuple[str, ...]] = (None, None, ())
        self._blending: dict[Paint, bool] = {}
        self._is_out_of_sight = False

    def of(self, settings: Element | None, paragraph: Element) -> RunFormat:
        """Returns the format of a run with these settings of its own."""
        self._enter(paragraph)
        own = () if settings is None else [(it.tag, *it.items()) for it in settings.iter()]
        key = (self._style_ids, *own)
        if key not in self._formats:
            self._formats[key] = self._format(settings)
        return self._formats[key]

    def is_hidden(self, run: RunFormat, paragraph: Element) -> bool:
        self._enter(paragraph)
        if run.vanishes or run.tiny or self._is_out_of_sight:
            return True
        if run.ink == UNKNOWN:
            return False
        if run.shading:
            return blends(run.ink, run.shading)
        if run.ink not in self._blending:
            self._blending[run.ink] = self._backgrounds.hides(run.ink, paragraph)
        return self._blending[run.ink]

    def _enter(self, paragraph: Element) -> None:
        if paragraph is not self._paragraph:
            table = next(paragraph.iterancestors("{*}tbl", "{*}txbxContent"), None)
            style = value(table, "tblPr", "tblStyle")
            parts = () if table is None else self.styles.table_parts(paragraph, table, style)
            self._style_ids = (self.styles.id_of(paragraph), style, parts)
            self._paragraph, self._blending = paragraph, {}
            self._is_out_of_sight = _is_flat(self.styles.paragraph_setting(paragraph, "spacing"), "line") or (
                table is not None and _is_in_hidden_frame(paragraph)
            )

    def _format(self, own: Element | None) -> RunFormat:
        setting = self.styles.of_run(own, *self._style_ids).get
        fonts = _symbol_fonts(setting("rFonts"))
        size, highlight = value(setting("sz")) or "", value(setting("highlight")) or "none"
        half_points = number(size, 20) * (2 if size.endswith("pt") else 1)
        if is_on(setting("cs")) or is_on(setting("rtl")):
            half_points = number(value(setting("szCs")), half_points)
        ink = self._backgrounds.colour(setting("color"))
        if setting("textFill") is not None or setting("textOutline") is not None:
            theme = self._backgrounds.theme
            fill = theme.fill(setting("textFill"))
            ink = (ink if fill is None else fill) + (theme.fill(setting("textOutline")) or ())
        shading = self._backgrounds.shading(setting("shd"))
        return RunFormat(
            fonts=(fonts[0], fonts[1] if attribute(setting("rFonts"), "hAnsi") else fonts[0], _first(fonts)),
            bold=is_on(child(own, "b")),
            struck=is_on(setting("strike")) or is_on(setting("dstrike")),
            vanishes=is_on(setting("vanish")),
            tiny=0 < half_points < 2 * LEAST_POINTS or 0 < number(value(setting("w"))) < _LEAST_WIDTH_PERCENT,
            shift=SHIFTS.get(value(setting("vertAlign")) or ""),
            height=integer(value(setting("position"))),
            ink=UNKNOWN if any(is_on(setting(name)) for name in _OUTLINES) else ink,
            shading=shading
            if highlight == "none"
            else (named_colour(_HIGHLIGHTS.get(highlight, highlight)),),
        )


def _is_in_hidden_frame(paragraph: Element) -> bool:
    """Whether a paragraph is in a hidden shape, or in a row with no room for it."""
    for frame in paragraph.iterancestors("{*}tr", "{*}anchor", "{*}inline", "{*}shape", "{*}rect"):
        if name_of(frame) == "tr":
            if _is_flat(child(frame, "trPr", "trHeight"), "val") and frame.find(".//{*}vMerge") is None:
                return True
        elif vml_style(frame).get("visibility") == "hidden" or attribute(child(frame, "docPr"), "hidden") in (
            "1",
            "true",
        ):
            return True
    return False


def _is_flat(setting: Element | None, height: str) -> bool:
    """Whether a line or a row has an exact height, which cuts its text to a sliver."""
    is_exact = setting is not None and "exact" in setting.values()
    return (
        is_exact
        and (twips := attribute(setting, height) or "").isdecimal()
        and 0 < number(twips) <= FLAT_TWIPS
    )


def _symbol_fonts(fonts: Element | None) -> list[str]:
    """Returns the font for each kind of character, where that is a symbol font."""
    slots = ("ascii", "hAnsi", "eastAsia", "cs")
    if fonts is None or not any(is_symbol_font(str(name)) for name in fonts.values()):
        return [""] * len(slots)
    names = ("" if attribute(fonts, f"{slot}Theme") else attribute(fonts, slot) or "" for slot in slots)
    return [name if is_symbol_font(name) else "" for name in names]


def _first(fonts: list[str]) -> str:
    return next(filter(None, fonts), "")
