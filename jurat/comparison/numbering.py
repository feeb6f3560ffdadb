"""Finds the labels that number clauses and items, and the cross-references that point to them.

A figure that was taken for a label would not be compared, so one that could be either must fit its series.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jurat.comparison.source import Source
from jurat.text.breaks import REFERS
from jurat.text.sections import DOTTED_NUMBER, HAN_NUMBER, ROMAN_NUMBER, follows, section_number

_LEAD = re.compile(
    r"""(?P<line>^)[^\S\n]*+|(?:\.["”’)]?[ \t]|[:;|\t。：；])[ \t]*+(?:(?:and|or)[ \t]++)?""", re.MULTILINE
)
_ITEM = r"[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}|aa|bb|cc|dd"
_LABEL = re.compile(
    rf"""(?P<bullet>[-*+–o](?=[ \t]++[^\s\d|$€£¥]))
    | \[(?:Foot|End)note[ ]?(?P<note>\d*)\]
    | 第\s?(?P<chapter>{HAN_NUMBER}|\d{{1,3}})\s?[章节编](?![的之中第所和及、，]|[规约]定)
    | 第\s?(?P<article>{HAN_NUMBER}|{DOTTED_NUMBER})\s?条(?![的之中第所和及至、，]|[规约]定|[修变]|删除)
    | (?i:section|article|clause)[ ]++(?P<named>{DOTTED_NUMBER}|{ROMAN_NUMBER})\b[.:]?
        (?=[ \t]*+(?:\r?$|[-–—]|["“]?[A-Z]))
    | (?P<dotted>(?:\d{{1,3}}|{HAN_NUMBER})(?:\.\d{{1,3}}){{1,5}})\.?
        (?=[ \t|]*+(?:\r?$|["“‘(\[]|[^\W\d_万亿元倍年个天日]))
    | (?P<plain>\d{{1,3}})(?:[.)](?=\s|[^\W\d])|[、．）](?!\d))
    | (?P<serial>\d{{1,3}})(?=[ \t]++\|[ \t]++[^\W\d]|[ \t]++[A-Z一-鿿])
    | (?P<listed>{HAN_NUMBER})、
    | [(（](?P<counted>\d{{1,2}}|{HAN_NUMBER})[)）]
    | (?:[(（](?P<bracketed>{_ITEM})[)）]|(?P<lettered>{_ITEM})[.)](?=\s))(?!\s*(?:above|below|of)\b)
    """,
    re.VERBOSE | re.MULTILINE,
)
_BULLET = re.compile(r"[•●▪◦■○‣➢\ue000-\uf8ff](?=[ \t]*+[^\s|\]])")
_NO_WORDS = re.compile(r"[ \t|]*+(?:[.,;。，；\r\n]|\Z)")
_SPACES = re.compile(r"[ \t]*")
_UNFINISHED = re.compile(r"(?:[,，、]|(?<!; )\b[a-z]+|[一-鿿]{20})\s*\Z")
_NUMERIC = ("article", "named", "dotted", "plain", "listed")

_NUMBER = rf"(?:{DOTTED_NUMBER}|{ROMAN_NUMBER}\b)(?:\s?\(\w{{1,5}}\))*+"
_REFERENCES = re.compile(
    rf"(?:\b(?i:(?:sub-?)?(?:section|clause|article|paragraph)s?|(?:art|sec|cl|para)\.)|§§?)\s*+"
    rf"(?P<latin>{_NUMBER}(?:(?:\s*\([^()]{{6,80}}\))?(?:[\s,–/-]|\b(?:and|or|to|through)\b)++{_NUMBER})*+)"
    rf"(?P<foreign>(?:\s*\([^()]{{1,80}}\))?\s+of\s+(?!th(?:is|ese)\b|the\s+Standard))?"
    rf"|(?P<statute>[》法]\s?)?第\s?(?P<han>(?:{HAN_NUMBER}|{DOTTED_NUMBER})"
    rf"(?:\s?[、至和及]\s?(?:{HAN_NUMBER}|{DOTTED_NUMBER}))*+)\s?[条款]"
)
_ONE_NUMBER = re.compile(rf"(?<![\w(]){_NUMBER}|{HAN_NUMBER}|(?<=[^\x00-\x7f]){DOTTED_NUMBER}")


@dataclass
class Label:
    start: int
    end: int
    kind: str
    written: str
    """Its number or letter alone."""
    is_clear: bool
    """Whether it opens a paragraph."""
    indent: int
    path: str = ""
    """How a cross-reference names it, such as `4.2(a)`."""
    series: int = 0
    """How many times the numbering has started again, as it does in a schedule."""


class Reference(NamedTuple):
    start: int
    end: int
    path: str


def find_labels(text: str, source: Source) -> list[Label]:
    """Returns the labels in order. `text` is the source's, without its format."""
    candidates = list(_candidates(text, source))
    following: dict[str, str] = {}
    nexts = []
    for label in reversed(candidates):
        nexts.append(following.get(_family(label)))
        following[_family(label)] = label.written
    last: dict[str, str] = {}
    labels = []
    for label, after in zip(candidates, reversed(nexts), strict=True):
        if _is_label(label, last.get(_family(label)), after, text):
            last[_family(label)] = label.written
            labels.append(label)
    _give_paths(labels)
    labels += (Label(*it.span(), "bullet", "", False, 0) for it in _BULLET.finditer(text))
    return sorted(labels, key=lambda it: it.start)


def find_references(text: str, start: int, end: int) -> Iterator[Reference]:
    """Yields each number in a span that points to a clause of the same document."""
    for found in _REFERENCES.finditer(text, start, end):
        if not (found["foreign"] or found["statute"]):
            for number in _ONE_NUMBER.finditer(text, *found.span("latin" if found["latin"] else "han")):
                head, bracket, items = number[0].partition("(")
                yield Reference(
                    *number.span(), section_number(head.strip()) + bracket + items.replace(" ", "")
                )


def _candidates(text: str, source: Source) -> Iterator[Label]:
    at = 0
    for lead in _LEAD.finditer(text):
        opens_line = lead["line"] is not None
        if lead.end() < at or not (found := _LABEL.match(text, lead.end())):
            continue
        before = text[max(0, lead.start() - 40) : lead.end()]
        goes_on = opens_line and source.is_wrapped and before[len(before.rstrip()) :].count("\n") == 1
        if goes_on and REFERS.search(before) and not before.rstrip().endswith(("; and", "; or")):
            continue
        is_wrapped = goes_on and _UNFINISHED.search(before) is not None
        written = source.text[lead.start() : lead.end()] if opens_line and source.layout == "markdown" else ""
        indent = len(written) - len(written.lstrip())
        while found:
            kind = found.lastgroup or ""
            if not opens_line and (kind in ("serial", "bullet") or (kind == "lettered" and "." in lead[0])):
                break
            is_number = kind not in ("bullet", "note", "bracketed", "lettered")
            number = ".".join(map(section_number, found[kind].split("."))) if is_number else found[kind]
            yield Label(*found.span(), kind, number, opens_line and not is_wrapped, indent)
            at = found.end()
            found = _LABEL.match(text, _SPACES.match(text, at).end())  # type: ignore[union-attr]
            if found and found.lastgroup not in ("bracketed", "counted"):
                break


def _family(label: Label) -> str:
    return "clause" if label.kind in ("article", "named", "dotted", "plain") else label.kind


def _is_label(label: Label, before: str | None, after: str | None, text: str) -> bool:
    kind, number = label.kind, label.written
    if kind in ("plain", "bracketed", "lettered") and _NO_WORDS.match(text, label.end):
        # With nothing after it, it may be a value: "Option: (b)".
        if kind == "plain":
            return _is_next(before or "", number) or _is_next(number, after or "")
        return label.is_clear and any(it not in (None, number) for it in (before, after))
    if kind in ("note", "bracketed"):
        return True
    if kind in ("bullet", "lettered"):
        # "J. Smith" has an initial.
        is_in_series = any(
            len(it or "") == 1 and abs(ord(it or " ") - ord(number[0])) == 1 for it in (before, after)
        )
        return (number.islower() or len(number) > 1 or is_in_series) if kind == "lettered" else label.is_clear
    if label.is_clear and kind in ("plain", "listed", "chapter", "article"):
        return True
    rest = text[label.end : label.end + 40].lstrip(" \t|")[:1]
    if kind == "dotted" and not label.is_clear and (rest.islower() or not rest.strip()):
        return False
    if kind == "dotted" and label.is_clear and before and rest.isupper():
        top = before.partition(".")[0]
        if number.partition(".")[0] == top and _parts(number) > _parts(before):
            return True
    is_next = before is not None and _is_next(before, number)
    return is_next or (
        after is not None and _is_next(number, after) and (label.is_clear or kind == "counted")
    )


def _parts(number: str) -> list[int]:
    return [int(it) for it in number.split(".") if it.isdecimal()]


def _is_next(number: str, following: str) -> bool:
    return bool(_parts(number) and _parts(following)) and number != following and follows(number, following)


def _give_paths(labels: Sequence[Label]) -> None:
    """Nests each label under the last one of an outer style."""
    open_styles: list[tuple[str, Label]] = []
    series = 0
    for label in labels:
        if label.kind in ("bullet", "note", "chapter"):
            continue
        is_numeric = label.kind in (*_NUMERIC, "serial")
        style = _style(label, open_styles)
        if label.kind in ("article", "named") and "." not in label.written:
            open_styles.clear()
        while is_numeric and open_styles and open_styles[-1][1].kind not in _NUMERIC:
            open_styles.pop()
        del open_styles[next((at for at, it in enumerate(open_styles) if it[0] == style), len(open_styles)) :]
        parent = open_styles[-1][1].path if open_styles else ""
        if not is_numeric:
            label.path = f"{parent}({label.written})"
        else:
            label.path = f"{parent}.{label.written}" if parent and "." not in label.written else label.written
        series += label.path == "1"
        label.series = series
        open_styles.append((style, label))


def _style(label: Label, open_styles: Sequence[tuple[str, Label]]) -> str:
    written = label.written
    if label.kind not in ("bracketed", "lettered"):
        return f"{label.kind} {written.count('.')} {label.indent}"
    letters = "a" if written.islower() else "A"
    last = next((it.written for style, it in open_styles if style == letters), "")
    is_next_letter = len(written) == len(last) == 1 and ord(written) == ord(last) + 1
    return f"roman {letters}" if set(written.lower()) <= set("ivx") and not is_next_letter else letters
