"""Paragraph styles, and what each inherits."""

import re
from collections.abc import Iterator

from jurat.knowledge.parsing.package import Element, attribute, child, name_of, value


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.iterchildren("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._inherited: dict[tuple[str | None, str | None], dict[str, Element]] = {}

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        seen: set[str | None] = {None}
        while style_id not in seen and style_id in self._by_id:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")

    def setting(self, paragraph: Element, *path: str) -> str | None:
        """Returns a paragraph's own property, or else its style's."""
        for owner in (paragraph, *self.lineage(value(paragraph, "pPr", "pStyle"))):
            if (found := value(child(owner, "pPr"), *path)) is not None:
                return found
        return None

    def of_run(self, run: Element) -> dict[str, Element]:
        """Returns a run's properties by name: its own, then its style's, then its paragraph style's."""
        paragraph = next(run.iterancestors("{*}p"), None)
        style_ids = (value(paragraph, "pPr", "pStyle"), value(run, "rPr", "rStyle"))
        if style_ids not in self._inherited:
            owners = [style for style_id in style_ids for style in reversed(list(self.lineage(style_id)))]
            self._inherited[style_ids] = _run_properties(*owners)
        return self._inherited[style_ids] | _run_properties(run)

    def name(self, paragraph: Element) -> str:
        """Returns the name of the paragraph's style. Built-in ones have English names in every language."""
        return (value(self._by_id.get(value(paragraph, "pPr", "pStyle")), "name") or "").lower()

    def heading_level(self, paragraph: Element) -> int | None:
        if (level := self.setting(paragraph, "outlineLvl")) is not None:
            return int(level) + 1 if int(level) < 9 else None
        heading = re.fullmatch(r"heading ([1-9])", self.name(paragraph))
        return int(heading[1]) if heading else None


def _run_properties(*owners: Element) -> dict[str, Element]:
    return {name_of(setting): setting for owner in owners for setting in owner.iterfind("{*}rPr/*")}
