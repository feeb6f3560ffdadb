"""Finds the drawings that may lie in front of Word's text."""

from dataclasses import replace
from itertools import chain

from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import CLEAR, UNKNOWN
from jurat.knowledge.parsing.drawings import in_emu, is_line, picture_in, size_of, vml_style
from jurat.knowledge.parsing.overlays import EMU_PER_POINT, Overlay
from jurat.knowledge.parsing.package import Element, Part, attribute, child, name_of, number
from jurat.knowledge.parsing.word.backgrounds import VML, Backgrounds, floating, text_of

_LEAST_WIDTH, _LEAST_BOX_WIDTH, _LEAST_BOX_HEIGHT = 10, 28, 8
_PAGE_MARGIN = 72


def may_cover_text(drawing: Element, part: Part, backgrounds: Backgrounds) -> bool:
    """Whether a drawing is an empty, opaque box, or something opaque or a line that seems to be on text."""
    paragraph = next(drawing.iterancestors("{*}p"), drawing)
    for frame in floating(drawing):
        is_behind = frame.get("behindDoc") in ("1", "true") or "-" in vml_style(frame).get("z-index", "")
        overlay, is_on_page = _overlay(frame)
        if overlay.width < _LEAST_WIDTH or (is_behind and not overlay.is_line):
            continue
        for shape in frame.iter("{*}wsp", "{*}pic", *VML):
            if picture := picture_in(shape, part):
                is_opaque, is_blank = pictures.opacity(picture.data())
            elif is_line(shape):
                is_opaque, is_blank = overlay.is_line, False
            else:
                is_opaque = backgrounds.fill(shape) not in (CLEAR, UNKNOWN) and not is_behind
                is_blank = frame.find(".//{*}t") is None and _is_box(shape)
                is_wide = overlay.width >= _LEAST_BOX_WIDTH
                if is_opaque and is_blank and is_wide and overlay.height >= _LEAST_BOX_HEIGHT:
                    return True
                is_blank &= is_wide  # A small box is drawn to be ticked.
            placed = overlay.from_page() if is_on_page else overlay
            texts = map(text_of, chain([paragraph], paragraph.itersiblings()))
            if is_opaque and placed and replace(placed, is_blank=is_blank).lies_over(texts):
                return True
    return False


def _is_box(shape: Element) -> bool:
    return name_of(shape) == "rect" or attribute(child(shape, "spPr", "prstGeom"), "prst") == "rect"


def _overlay(frame: Element) -> tuple[Overlay, bool]:
    """Returns where a frame is, and whether its height is counted from the page and not its paragraph."""
    width, height = size_of(frame) or (0, 0)
    if name_of(frame) == "anchor":
        left, top = (number(frame.findtext(f"{{*}}position{axis}/{{*}}posOffset")) for axis in "HV")
        across, down = (attribute(child(frame, f"position{axis}"), "relativeFrom") for axis in "HV")
    else:
        style = vml_style(frame)
        left, top = (in_emu(style.get(f"margin-{side}", "")) or 0 for side in ("left", "top"))
        across, down = (style.get(f"mso-position-{axis}-relative") for axis in ("horizontal", "vertical"))
        ends = [in_emu(it) or 0 for end in ("from", "to") for it in frame.get(end, "").split(",")]
        if len(ends) == 4:
            left, top, width, height = min(ends[::2]), ends[1], abs(ends[2] - ends[0]), abs(ends[3] - ends[1])
    left -= _PAGE_MARGIN * EMU_PER_POINT * (across == "page")
    top += _PAGE_MARGIN * EMU_PER_POINT * (down == "margin")
    left, top, width, height = (it / EMU_PER_POINT for it in (left, top, width, height))
    return Overlay(left, top, width, height), down not in (None, "paragraph", "line", "text")
