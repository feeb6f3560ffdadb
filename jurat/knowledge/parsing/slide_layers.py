"""How text looks on a slide, which is drawn over its layout and its master and inherits from both."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import inf

from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Paint
from jurat.knowledge.parsing.drawings import drawn_paragraphs, is_line, picture_in
from jurat.knowledge.parsing.overlays import EMU_PER_POINT, Overlay, height_of
from jurat.knowledge.parsing.package import Element, Part, attribute, child, name_of, number
from jurat.knowledge.parsing.themes import Theme

TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "sldImg")
_BENEATH = {"sld": "slideLayout", "sldLayout": "slideMaster"}
_MAX_SHAPES = 500
"""Past this many on a slide, shapes are not compared with one another."""
_Box = tuple[float, float, float, float]


class Layer:
    """A slide, a layout or a master."""

    def __init__(
        self, part: Part, size: Element | None, templates: dict[str, "Layer"], kind: str = "sld"
    ) -> None:
        self._part = part
        self._area = 0, 0, number(attribute(size, "cx"), inf), number(attribute(size, "cy"), inf)
        self._root = part.xml()
        self.shapes = list(shapes(self._root))
        self._layers = [self]
        for below in list(part.related(_BENEATH.get(kind, "?")))[:1]:
            if below.name not in templates:
                templates[below.name] = Layer(
                    below, size, templates, "sldLayout" if kind == "sld" else "sldMaster"
                )
            self._layers += templates[below.name]._layers
        self._master: Part = self._layers[1]._master if self._layers[1:] else part
        roles = child(self._root, "clrMapOvr", "overrideClrMapping")
        self._roles: Element | None = child(self._root, "clrMap") if roles is None else roles
        if self._roles is None and self._layers[1:]:
            self._roles = self._layers[1]._roles
        self.theme = Theme(self._master, self._roles)

    def shown_templates(self) -> Iterator["Layer"]:
        """Yields the layout and the master, as far as their shapes show on this slide."""
        for upper, lower in pairwise(self._layers):
            if upper._root.get("showMasterSp") in ("0", "false") or upper._root.get("show") in ("0", "false"):
                return
            yield lower

    def paragraphs(self, shape: Element) -> list[str]:
        if shape.find(".//{*}t") is None:
            return ["" for _ in shape.iter("{*}p")]
        behind = self._fill(shape) or self._beneath(shape)
        return drawn_paragraphs(shape, self.theme, behind, self._styles(shape), hidden=self.is_hidden(shape))

    def _styles(self, shape: Element) -> list[Element]:
        """Returns the styles that a shape's text inherits from, the nearest first."""
        own = [
            (child(it, "txBody", "lstStyle"), child(it, "style", "fontRef")) for it in self._lineage(shape)
        ]
        kind = (
            "title" if role(shape) in TITLES else "body" if role(shape) in ("body", "subTitle") else "other"
        )
        styles = (
            *(it for pair in own for it in pair),
            child(self._layers[-1]._root, "txStyles", f"{kind}Style"),
        )
        return [style for style in styles if style is not None]

    def cell(self, table: Element, cell: Element) -> list[str]:
        fill = self.theme.fill(child(cell, "tcPr"))
        if fill is None and len(next(table.iter("{*}tblPr"), ())):
            fill = UNKNOWN  # The table's style decides.
        return drawn_paragraphs(cell, self.theme, fill or self._beneath(table), hidden=self.is_hidden(table))

    def is_hidden(self, shape: Element) -> bool:
        """Returns whether the shape, its group or its slide is hidden, or it is off the slide or covered."""
        if _is_switched_off(shape):
            return True
        box = self._boxes.get(shape)
        if box is None or self._is_animated:
            return False
        return not _overlap(box, self._area) or any(
            _holds(self._boxes[cover], box) and self._opacity(cover)[0] for cover in self._over(shape)
        )

    def may_be_covered(self, shape: Element, paragraphs: list[str]) -> bool:
        """Whether something opaque, or a line, seems to lie over a part of a shape's text."""
        if not any(paragraphs) or shape not in self._boxes or self.is_hidden(shape):
            return False
        (left, top, right, bottom), lineage = (
            (it / EMU_PER_POINT for it in self._boxes[shape]),
            self._lineage(shape),
        )
        sizes = (
            it.get("sz")
            for owner in (shape, *self._styles(shape))
            for it in owner.iter("{*}rPr", "{*}defRPr")
        )
        size = max(number(next(filter(None, sizes), None), 1800) / 100, 1)
        anchors = (attribute(child(it, "txBody", "bodyPr"), "anchor") for it in lineage)
        room = bottom - top - sum(height_of(text, right - left, size) for text in paragraphs)
        top += room * {"ctr": 0.5, "b": 1}.get(next(filter(None, anchors), ""), 0)
        for cover in self._over(shape):
            x0, y0, x1, y1 = (it / EMU_PER_POINT for it in self._boxes[cover])
            overlay = Overlay(x0 - left, y0 - top, x1 - x0, y1 - y0, is_blank=True)
            if overlay.lies_over(paragraphs, right - left, size):
                is_opaque, is_blank = (overlay.is_line, False) if is_line(cover) else self._opacity(cover)
                if is_opaque and replace(overlay, is_blank=is_blank).lies_over(
                    paragraphs, right - left, size
                ):
                    return True
        return False

    def _over(self, shape: Element) -> list[Element]:
        return [cover for cover in self._covers if self._order[cover] > self._order[shape]]

    def _opacity(self, shape: Element) -> tuple[bool, bool]:
        """Returns whether a shape hides what is behind it, and whether it shows nothing of its own."""
        if picture := picture_in(shape, self._part):
            return pictures.opacity(picture.data())
        return self._fill(shape) not in (CLEAR, UNKNOWN), shape.find(".//{*}t") is None

    @cached_property
    def _order(self) -> dict[Element, int]:
        return {shape: index for index, shape in enumerate(self.shapes)}

    @cached_property
    def _boxes(self) -> dict[Element, _Box]:
        """The place of each shape that is neither turned nor grouped."""
        boxes = {}
        for shape in self.shapes:
            frames = (it for owner in self._lineage(shape) for it in owner.iter("{*}xfrm"))
            frame = next(frames, None)
            if frame is not None and not number(frame.get("rot")) and _group(shape) is None:
                left, top = (number(attribute(child(frame, "off"), it)) for it in ("x", "y"))
                width, height = (number(attribute(child(frame, "ext"), it)) for it in ("cx", "cy"))
                boxes[shape] = left, top, left + width, top + height
        return boxes

    @cached_property
    def _is_animated(self) -> bool:
        return self._root.find("{*}timing//{*}spTgt") is not None

    @cached_property
    def _covers(self) -> list[Element]:
        if self._is_animated or len(self.shapes) > _MAX_SHAPES:
            return []
        return [
            shape
            for shape in self._boxes
            if (attribute(child(shape, "spPr", "prstGeom"), "prst") == "rect" or is_line(shape))
            and not _is_switched_off(shape)
        ]

    def _lineage(self, shape: Element) -> list[Element]:
        """Returns a shape, and the placeholders on the layout and the master that it stands in."""
        lineage = [shape]
        for layer in self._layers[1:] if placeholder(shape) is not None else ():
            index, kind = attribute(placeholder(lineage[-1]), "idx"), _family(role(lineage[-1]))
            alike = [it for it in layer.shapes if _family(role(it)) == kind]
            lineage += ([it for it in alike if attribute(placeholder(it), "idx") == index] or alike)[:1]
        return lineage

    def _fill(self, shape: Element) -> Paint:
        fills = (self.theme.shape_fill(it) for it in self._lineage(shape))
        return next((fill for fill in fills if fill is not None), CLEAR)

    def _beneath(self, shape: Element) -> Paint:
        """Returns each colour that may show through a shape."""
        if sum(len(layer.shapes) for layer in self._layers) > _MAX_SHAPES:
            return UNKNOWN
        box, paint = self._boxes.get(shape), set(self._background)
        for layer in self._layers:
            for other in layer.shapes[: self._order[shape] if layer is self else None]:
                under = layer._boxes.get(other)
                if layer is not self and placeholder(other) is not None:
                    continue
                if box is None or under is None or _overlap(box, under):
                    paint.update(self._fill(other))
                if None in paint:
                    return UNKNOWN
        return tuple(paint)

    @cached_property
    def _background(self) -> Paint:
        for layer in self._layers:
            if (background := child(layer._root, "cSld", "bg")) is not None:
                if (themed := child(background, "bgRef")) is not None:
                    return self.theme.colour_in(themed) if themed.get("idx") == "1001" else UNKNOWN
                return self.theme.fill(child(background, "bgPr")) or PAPER
        return PAPER


def shapes(parent: Element) -> Iterator[Element]:
    for element in parent:
        name = name_of(element)
        if name in ("sp", "pic", "graphicFrame", "cxnSp"):
            if role(element) not in _FURNITURE:
                yield element
        elif name != "Fallback":
            yield from shapes(element)


def placeholder(shape: Element) -> Element | None:
    return shape.find("*/{*}nvPr/{*}ph")


def role(shape: Element) -> str | None:
    found = placeholder(shape)
    return None if found is None else found.get("type", "body")


def _family(kind: str | None) -> str | None:
    return "title" if kind in TITLES else kind if kind in (None, "ftr", "dt") else "body"


def _group(shape: Element) -> Element | None:
    return next(shape.iterancestors("{*}grpSp"), None)


def _is_switched_off(shape: Element) -> bool:
    return any(
        owner.get("show") in ("0", "false") or attribute(owner.find("*/{*}cNvPr"), "hidden") in ("1", "true")
        for owner in (shape, *shape.iterancestors())
    )


def _holds(outer: _Box, inner: _Box) -> bool:
    return outer[0] <= inner[0] < inner[2] <= outer[2] and outer[1] <= inner[1] < inner[3] <= outer[3]


def _overlap(one: _Box, other: _Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
