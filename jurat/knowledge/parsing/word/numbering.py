"""Computes automatic numbers. The file stores only the rules, and contracts cite clauses by the result."""

import re
from collections import defaultdict
from functools import cached_property

from jurat.knowledge.parsing.numerals import as_cited, spell
from jurat.knowledge.parsing.package import Element, attribute, child, integer, value
from jurat.knowledge.parsing.symbols import TICK_BOXES, in_unicode
from jurat.knowledge.parsing.word.styles import Styles


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._definitions = _by(root, "abstractNum", "abstractNumId")
        self._lists = _by(root, "num", "numId")
        # Lists that share a definition share its counters, unless one says that it starts again.
        self._counters: dict[str, dict[int, int]] = defaultdict(dict)
        self._restarted: set[tuple[str, int]] = set()
        self._known_levels: dict[str, dict[int, Element]] = {}
        self._last_list = ""
        self._field_depth = 0
        """The depth of a LISTNUM field that names none."""

    def next(self, paragraph: Element) -> str:
        """Counts the paragraph, and returns its number or bullet, if it has one."""
        list_id = self._styles.setting(paragraph, "numPr", "numId") or ""
        levels = self._levels(list_id)
        depth = self._depth(paragraph, levels)
        if depth not in levels:
            return ""
        counters = self._count(list_id, levels, depth)
        if _format(levels[depth]) == "bullet":
            font = attribute(child(levels[depth], "rPr", "rFonts"), "ascii") or ""
            bullet = in_unicode(value(levels[depth], "lvlText") or "", font)
            return bullet if bullet in TICK_BOXES else "•"
        self._last_list, self._field_depth = list_id, depth + 1
        return self._spelled(levels, depth, counters)

    def next_in_field(self, name: str, depth: int | None, start: int | None) -> str | None:
        """Counts a LISTNUM field in the list of that name or, with none, in the last list."""
        list_id = self._names.get(name, "") if name else self._last_list
        if not (levels := self._levels(list_id)):
            return None
        if depth is None:
            depth = self._field_depth if list_id == self._last_list else 0
        depth = depth if depth in levels else max(levels)
        self._last_list, self._field_depth = list_id, depth
        counters = self._count(list_id, levels, depth)
        if start is not None:
            counters[depth] = start
        return self._spelled(levels, depth, counters)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {
            (value(self._definitions.get(self._definition_id(list_id)), "name") or "").lower(): list_id
            for list_id in reversed(self._lists)
        }

    def _spelled(self, levels: dict[int, Element], depth: int, counters: dict[int, int]) -> str:
        level = levels[depth]

        def spelled(placeholder: re.Match[str]) -> str:
            outer = int(placeholder[1]) - 1
            style = _format(levels.get(outer))
            if child(level, "isLgl") is not None and style != "decimalZero":
                style = "decimal"
            return spell(counters.get(outer, 1), style)

        return as_cited(re.sub(r"%([1-9])", spelled, value(level, "lvlText") or "").strip())

    def _count(self, list_id: str, levels: dict[int, Element], depth: int) -> dict[int, int]:
        counters = self._counters[self._definition_id(list_id)]
        overrides = _by(self._lists.get(list_id), "lvlOverride", "ilvl")
        for index in range(depth + 1):
            restart = value(overrides.get(str(index)), "startOverride")
            if restart is not None and (list_id, index) not in self._restarted:
                self._restarted.add((list_id, index))
                counters[index] = integer(restart)
            elif index not in counters:
                counters[index] = integer(restart or value(levels.get(index), "start"))
            elif index == depth:
                counters[index] += 1
        for inner in [index for index in counters if index > depth]:
            if depth < integer(value(levels.get(inner), "lvlRestart"), inner):
                del counters[inner]
        return counters

    def _depth(self, paragraph: Element, levels: dict[int, Element]) -> int:
        if not levels:
            return 0
        if (own := value(paragraph, "pPr", "numPr", "ilvl")) is not None:
            return integer(own)
        for style in self._styles.lineage(self._styles.id_of(paragraph)):
            for depth, level in levels.items():
                if value(level, "pStyle") == attribute(style, "styleId"):
                    return depth
        return integer(self._styles.setting(paragraph, "numPr", "ilvl"))

    def _definition_id(self, list_id: str) -> str:
        definition_id = value(self._lists.get(list_id), "abstractNumId") or ""
        for style in self._styles.lineage(value(self._definitions.get(definition_id), "numStyleLink")):
            linked = self._lists.get(value(style, "pPr", "numPr", "numId") or "")
            return value(linked, "abstractNumId") or definition_id
        return definition_id

    def _levels(self, list_id: str) -> dict[int, Element]:
        if list_id not in self._known_levels:
            owners = (self._definitions.get(self._definition_id(list_id)), self._lists.get(list_id))
            levels = [level for owner in owners if owner is not None for level in owner.iter("{*}lvl")]
            self._known_levels[list_id] = {integer(attribute(level, "ilvl")) % 9: level for level in levels}
        return self._known_levels[list_id]


def _by(parent: Element | None, name: str, key: str) -> dict[str, Element]:
    elements = [] if parent is None else parent.iterchildren(f"{{*}}{name}")
    return {attribute(element, key) or "?": element for element in elements}


def _format(level: Element | None) -> str:
    """Returns a level's number format. For a custom one, that is the plain fallback stored after it."""
    formats = [] if level is None else [attribute(found, "val") for found in level.iter("{*}numFmt")]
    return (formats[-1] if formats else None) or "decimal"
