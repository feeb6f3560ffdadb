"""Styles, and what each paragraph and run inherits from them."""

import re
from collections.abc import Iterator

from jurat.knowledge.parsing.package import Element, attribute, child, integer, name_of, value
from jurat.knowledge.parsing.word.table_styles import parts_for

# Set by both a paragraph's style and a run's, these cancel out.
_TOGGLES = ("vanish", "strike")
_CONCEALING = (*_TOGGLES, "dstrike", "color", "sz")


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
        self._layers: dict[str | None, list[dict[str, Element]]] = {}
        self._run_styles: dict[str | None, dict[str, Element]] = {}
        self._table_styles: dict[str | None, dict[str, dict[str, Element]]] = {}
        # The last paragraph, which is asked about many times over.
        self._paragraph: Element | None = None
        self._settings: dict[str, Element] = {}
        self._style_id: str | None = None

    def lineage(self, style_id: str | None) -> list[Element]:
        if style_id not in self._lineages:
            self._lineages[style_id] = list(self._ancestry(style_id))
        return self._lineages[style_id]

    def id_of(self, paragraph: Element) -> str | None:
        """Returns the id of the style that a paragraph names."""
        self._own(paragraph)
        return self._style_id

    def setting(self, paragraph: Element, name: str, *path: str) -> str | None:
        """Returns a paragraph's own property, or else its style's."""
        for settings in (self._own(paragraph), *self._inherited(self._style_id)):
            if name in settings and (found := value(settings[name], *path)) is not None:
                return found
        return None

    def paragraph_setting(self, paragraph: Element, name: str) -> Element | None:
        layers = (self._own(paragraph), *self._inherited(self._style_id or self.default_id))
        return next((settings[name] for settings in layers if name in settings), None)

    def of_run(
        self,
        own: Element | None,
        paragraph_style: str | None,
        table_style: str | None,
        parts: tuple[str, ...],
    ) -> dict[str, Element]:
        """Returns a run's properties by name: its own over its style's, its paragraph's and its table's."""
        table, paragraph, character = (
            self._run_style(style_id)
            for style_id in (table_style, paragraph_style or self.default_id, value(own, "rStyle"))
        )
        for part in parts:
            table = table | self._conditional(table_style).get(part, {})
        settings = self._defaults | table | paragraph | character
        for name in _TOGGLES:
            if is_on(paragraph.get(name)) and is_on(character.get(name)):
                del settings[name]
        return settings | {name_of(setting): setting for setting in (() if own is None else own)}

    def table_parts(self, paragraph: Element, table: Element, style_id: str | None) -> tuple[str, ...]:
        """Returns the parts of a table's style that apply to a paragraph, if any could hide or strike it."""
        parts = self._conditional(style_id)
        if not parts or (cell := next(paragraph.iterancestors("{*}tc"), None)) is None:
            return ()
        return parts_for(cell, table, self.lineage(style_id), banded=any("band" in it for it in parts))

    def name(self, paragraph: Element) -> str:
        """Returns the name of the paragraph's style. Built-in ones have English names in every language."""
        return (value(self._by_id.get(self.id_of(paragraph)), "name") or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        if (level := self.setting(paragraph, "outlineLvl")) is not None:
            return integer(level) + 1 if 0 <= integer(level, 9) < 9 else None
        heading = re.fullmatch(r"heading ([1-9])", self.name(paragraph))
        return int(heading[1]) if heading else None

    def _own(self, paragraph: Element) -> dict[str, Element]:
        if paragraph is not self._paragraph:
            self._paragraph, self._settings = paragraph, _paragraph_properties(paragraph)
            self._style_id = value(self._settings.get("pStyle"))
        return self._settings

    def _inherited(self, style_id: str | None) -> list[dict[str, Element]]:
        if style_id not in self._layers:
            self._layers[style_id] = list(map(_paragraph_properties, self.lineage(style_id)))
        return self._layers[style_id]

    def _run_style(self, style_id: str | None) -> dict[str, Element]:
        if style_id not in self._run_styles:
            self._run_styles[style_id] = _run_properties(*reversed(self.lineage(style_id)))
        return self._run_styles[style_id]

    def _conditional(self, style_id: str | None) -> dict[str, dict[str, Element]]:
        """Returns the run properties that matter in each part of a table's style."""
        if style_id not in self._table_styles:
            parts = self._table_styles[style_id] = {}
            for part in (it for style in self.lineage(style_id)[::-1] for it in style.iter("{*}tblStylePr")):
                if settings := {
                    name: it for name, it in _run_properties(part).items() if name in _CONCEALING
                }:
                    parts.setdefault(attribute(part, "type") or "", {}).update(settings)
        return self._table_styles[style_id]

    def _ancestry(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and style_id in self._by_id:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _paragraph_properties(owner: Element) -> dict[str, Element]:
    settings = child(owner, "pPr")
    return {} if settings is None else {name_of(setting): setting for setting in settings}


def _run_properties(*owners: Element | None) -> dict[str, Element]:
    settings = (it for owner in owners if owner is not None for it in owner.iterfind("{*}rPr/*"))
    return {name_of(setting): setting for setting in settings}
