"""Styles, and what each paragraph and run inherits from them."""

import re
from collections.abc import Iterator

from jurat.knowledge.parsing.package import Element, attribute, child, integer, name_of, value

# Set by both a paragraph's style and a run's, these cancel out.
_TOGGLES = ("vanish", "strike")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else list(root.iterchildren("{*}style"))
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._defaults = _run_properties(child(root, "docDefaults", "rPrDefault"))
        defaults = (it for it in styles if attribute(it, "default") in ("1", "true", "on"))
        self.default_id = next(
            (attribute(it, "styleId") for it in defaults if attribute(it, "type") == "paragraph"), None
        )
        self._lineages: dict[str | None, list[Element]] = {}

    def lineage(self, style_id: str | None) -> list[Element]:
        if style_id not in self._lineages:
            self._lineages[style_id] = list(self._ancestry(style_id))
        return self._lineages[style_id]

    def setting(self, paragraph: Element, *path: str) -> str | None:
        """Returns a paragraph's own property, or else its style's."""
        for owner in (paragraph, *self.lineage(value(paragraph, "pPr", "pStyle"))):
            if (found := value(child(owner, "pPr"), *path)) is not None:
                return found
        return None

    def paragraph_setting(self, paragraph: Element, name: str) -> Element | None:
        owners = (paragraph, *self.lineage(value(paragraph, "pPr", "pStyle") or self.default_id))
        return next((found for owner in owners if (found := child(owner, "pPr", name)) is not None), None)

    def of_run(
        self, own: Element | None, paragraph_style: str | None, table_style: str | None
    ) -> dict[str, Element]:
        """Returns a run's properties by name: its own over its style's, its paragraph's and its table's."""
        table, paragraph, character = (
            _run_properties(*reversed(self.lineage(style_id)))
            for style_id in (table_style, paragraph_style or self.default_id, value(own, "rStyle"))
        )
        settings = self._defaults | table | paragraph | character
        for name in _TOGGLES:
            if is_on(paragraph.get(name)) and is_on(character.get(name)):
                del settings[name]
        if any(
            style.find("{*}tblStylePr/{*}rPr/{*}color") is not None for style in self.lineage(table_style)
        ):
            settings.pop("color", None)  # It depends on the cell.
        return settings | {name_of(setting): setting for setting in (() if own is None else own)}

    def name(self, paragraph: Element) -> str:
        """Returns the name of the paragraph's style. Built-in ones have English names in every language."""
        return (value(self._by_id.get(value(paragraph, "pPr", "pStyle")), "name") or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        if (level := self.setting(paragraph, "outlineLvl")) is not None:
            return integer(level) + 1 if 0 <= integer(level, 9) < 9 else None
        heading = re.fullmatch(r"heading ([1-9])", self.name(paragraph))
        return int(heading[1]) if heading else None

    def _ancestry(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and style_id in self._by_id:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _run_properties(*owners: Element | None) -> dict[str, Element]:
    settings = (it for owner in owners if owner is not None for it in owner.iterfind("{*}rPr/*"))
    return {name_of(setting): setting for setting in settings}
