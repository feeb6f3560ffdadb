"""What is behind a paragraph: shading, a cell, a shape or the page."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Colour, Paint, blends, from_hex, relit
from jurat.knowledge.parsing.drawings import size_of, vml_style
from jurat.knowledge.parsing.overlays import is_sentence
from jurat.knowledge.parsing.package import Element, Part, attribute, child, name_of, value
from jurat.knowledge.parsing.pictures import EMU_PER_CM
from jurat.knowledge.parsing.themes import Theme, named_colour
from jurat.knowledge.parsing.word.styles import Styles, is_on
from jurat.knowledge.parsing.word.table_styles import has_sibling

_THEME_NAMES = {
    "background1": "bg1", "text1": "tx1", "background2": "bg2", "text2": "tx2", "light1": "lt1",
    "dark1": "dk1", "light2": "lt2", "dark2": "dk2", "hyperlink": "hlink", "followedHyperlink": "folHlink",
}  # fmt: skip
VML = [f"{{urn:schemas-microsoft-com:vml}}{name}" for name in ("shape", "rect", "roundrect", "oval", "line")]
_STORIES = ("body", "hdr", "ftr", "footnote", "endnote", "comment")
_BLOCKS_ON_A_PAGE = 25
_LINE = 0.3 * EMU_PER_CM
_TALLER_THAN_A_HEADER = 6 * EMU_PER_CM


class Backgrounds:
    def __init__(self, main: Part, root: Element, styles: Styles) -> None:
        self.has_doubt = False
        """Whether some text since this was last cleared shows only if it is on a shape."""
        self._main = main
        self._root = root
        self._styles = styles
        self._floating: dict[tuple[Element, bool], Paint] = {}
        self._shadings: dict[object, Paint] = {}
        self._page_ends: dict[Element, bool] = {}

    @cached_property
    def theme(self) -> Theme:
        return Theme(self._main)

    def colour(self, setting: Element | None, own: str = "val", themed: str = "themeColor") -> Paint:
        """Returns the colour in one of a setting's attributes, unless another names one of the theme."""
        if setting is None:
            return UNKNOWN
        name, prefix = attribute(setting, themed), themed.removesuffix("Color")
        colour = self.theme.named(_THEME_NAMES.get(name, name)) if name else None
        for change in ("Tint", "Shade") if colour else ():
            if byte := from_hex((attribute(setting, prefix + change) or "") * 3):
                share = byte[0] / 255
                colour = relit(colour, share, 1 - share if change == "Tint" else 0)
        return (colour or from_hex(attribute(setting, own)),)

    def shading(self, shading: Element | None) -> Paint:
        if shading is None:
            return CLEAR
        if (key := tuple(shading.items())) not in self._shadings:
            self._shadings[key] = self._shading(shading)
        return self._shadings[key]

    def _shading(self, shading: Element) -> Paint:
        pattern = attribute(shading, "val") or "clear"
        if pattern == "nil":
            return CLEAR
        if pattern != "clear":
            return self.colour(shading, "color") if pattern == "solid" else UNKNOWN
        fill = self.colour(shading, "fill", "themeFill")
        return CLEAR if fill == UNKNOWN else fill

    def hides(self, ink: Paint, paragraph: Element) -> bool:
        """Whether text of this colour is sure to be lost in what is behind a paragraph."""
        for paint, is_nearby in self._behind(paragraph):
            if not blends(ink, paint):
                # A banner holds a heading. A sentence near one may as well be on the bare page.
                self.has_doubt |= is_nearby and is_sentence(text_of(paragraph))
                return False
        return True

    def _behind(self, paragraph: Element) -> Iterator[tuple[Paint, bool]]:
        """Yields what may be behind a paragraph, and whether it is just a shape nearby. Those come last."""
        if paint := self.shading(self._styles.paragraph_setting(paragraph, "shd")):
            yield paint, False
            return
        block, boxed, styled = paragraph, False, list[Element]()
        for owner in paragraph.iterancestors():
            name = name_of(owner)
            if name in _STORIES:
                break
            if name == "tc":
                paint = self._cell(owner)
                styled += [] if paint else [owner]
            elif name == "wsp" or owner.tag in VML:
                paint, boxed = self.fill(owner), True
            if paint:
                break
            block = owner
        yield paint or self._page, False
        yield from ((self._styled_cell(cell), False) for cell in styled)
        if not paint:
            yield self._behind_every_page, False
            yield self._nearby(block, boxed), True

    def _cell(self, cell: Element) -> Paint:
        if own := self.shading(child(cell, "tcPr", "shd")):
            return own
        row, table = (next(cell.iterancestors(f"{{*}}{name}"), None) for name in ("tr", "tbl"))
        owners = (child(row, "tblPrEx"), child(table, "tblPr"))
        return next(filter(None, (self.shading(child(owner, "shd")) for owner in owners)), CLEAR)

    def _styled_cell(self, cell: Element) -> Paint:
        """Returns each shading that the table's style may give to the cell."""
        row, table = (next(cell.iterancestors(f"{{*}}{name}"), cell) for name in ("tr", "tbl"))
        elsewhere = {
            "firstRow": has_sibling(row, preceding=True) and child(row, "trPr", "tblHeader") is None,
            "lastRow": has_sibling(row, preceding=False),
            "firstCol": has_sibling(cell, preceding=True),
            "lastCol": has_sibling(cell, preceding=False),
        }
        return tuple(
            colour
            for style in self._styles.lineage(value(table, "tblPr", "tblStyle"))
            for part in style
            if not elsewhere.get(attribute(part, "type") or "")
            for shading in part.iter("{*}shd")
            for colour in self.shading(shading)
        )

    def fill(self, shape: Element) -> Paint:
        if shape.tag not in VML:
            return self.theme.shape_fill(shape) or CLEAR
        fill = child(shape, "fill")
        if child(shape, "imagedata") is not None:
            return UNKNOWN
        if {shape.get("filled"), attribute(fill, "on")} & {"f", "false"}:
            return CLEAR
        if attribute(fill, "type") not in (None, "solid") or attribute(fill, "opacity"):
            return UNKNOWN
        return (named_colour(shape.get("fillcolor", "white").partition(" ")[0]),)

    def _nearby(self, block: Element, boxed: bool) -> Paint:
        """Returns the fills of the shapes that may lie under a block. Only a layout would tell which do."""
        parent = block.getparent()
        logos = boxed or (parent is not None and name_of(parent) != "body")
        paint = set(self._floating_in(block, True))
        for preceding in (True, False):
            for other in islice(block.itersiblings(preceding=preceding), _BLOCKS_ON_A_PAGE):
                paint.update(self._floating_in(other, logos))
                if self._ends_page(other):
                    break
        return tuple(paint)

    def _ends_page(self, block: Element) -> bool:
        if block not in self._page_ends:
            self._page_ends[block] = any(attribute(it, "type") == "page" for it in block.iter("{*}br"))
        return self._page_ends[block]

    def _floating_in(self, block: Element, logos: bool, least_height: float = _LINE) -> Paint:
        if (block, logos) not in self._floating:
            paint: set[Colour | None] = set()
            for frame in floating(block):
                width, height = size_of(frame) or (least_height, least_height)
                for shape in frame.iter("{*}wsp", "{*}pic", *VML) if height >= least_height else ():
                    is_picture = name_of(shape) == "pic" or child(shape, "imagedata") is not None
                    if logos or not is_picture or pictures.is_large_in_emu(width * height):
                        paint.update(self.fill(shape))
            self._floating[block, logos] = tuple(paint)
        return self._floating[block, logos]

    @cached_property
    def _page(self) -> Paint:
        paint, background = PAPER, child(self._root, "background")
        if background is not None:
            settings = next((part.xml() for part in self._main.related("settings")), None)
            paint = UNKNOWN if len(background) else self.colour(background, "color")
            paint += CLEAR if is_on(child(settings, "displayBackgroundShape")) else PAPER
        return paint

    @cached_property
    def _behind_every_page(self) -> Paint:
        paint = CLEAR
        for part in self._main.related("header", "footer"):
            paint += self._floating_in(part.xml(), False, _TALLER_THAN_A_HEADER)
        return paint


def is_taller_than_a_header(drawing: Element) -> bool:
    """Returns whether a drawing in a header is too tall for a letterhead, and is no page's backdrop."""
    frames = [it for it in drawing.iter("{*}inline", *VML) if "position" not in vml_style(it)]
    return any((size_of(frame) or (0, 0))[1] >= _TALLER_THAN_A_HEADER for frame in frames)


def floating(block: Element) -> Iterator[Element]:
    """Yields the drawings that may share their place with text, other than watermarks."""
    for frame in block.iter("{*}anchor", "{*}group", *VML):
        if name_of(frame) == "anchor":
            floats = child(frame, "wrapNone") is not None or frame.get("behindDoc") in ("1", "true")
        else:
            floats = vml_style(frame).get("position") == "absolute" and child(frame, "textpath") is None
        name = frame.get("id", "") + (attribute(child(frame, "docPr"), "name") or "")
        if floats and "watermark" not in name.lower():
            yield frame


def text_of(block: Element) -> str:
    """Returns roughly what a block says, without what its drawings do."""
    own = {*block.iterfind(".//{*}txbxContent//{*}t")}
    return "".join(it.text or "" for it in block.iter("{*}t") if it not in own)
