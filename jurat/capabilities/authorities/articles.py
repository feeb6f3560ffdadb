"""Finds the articles of a statute, and the references to articles in a statement of facts."""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

from jurat.capabilities.matching.prose import one_line, shortened
from jurat.capabilities.tasks import TaskText
from jurat.text.sections import ARTICLE_HEADING, find_references, number_in

_INDENT = r"^[ \t\u3000#*>]{0,12}"
_BARE_HEADING = re.compile(
    rf"{_INDENT}(?P<label>(?P<latin>\d{{1,4}}[A-Z]?))(?:\.?[ \t]+(?=[A-Z])|\.?—\()", re.MULTILINE
)
_DIVISION = re.compile(
    rf"{_INDENT}(?:第[\d一二三四五六七八九十]{{1,4}}(?:分?编|章|节)(?!\w)|附\s{{0,3}}则\s*$"
    rf"|[一二三四五六七八九十]{{1,3}}、[^\n。；]{{1,20}}$"
    r"|(?:CHAPTER|Chapter|PART|Part|TITLE|Title|SCHEDULE|Schedule) [\dIVXL]{1,6}\b(?! [a-z]))|^#{1,6} ",
    re.MULTILINE,
)
_NAMES_A_LAW = re.compile(
    r"\b(?:Act|Code|Regulations?|Law|Convention|Directive|Ordinance|Rules|Statutes?)\b"
    r"|(?:法|法典|条例|解释|规定|办法)(?:$|[》（(第])",
    re.IGNORECASE,
)


class Article(NamedTuple):
    start: int
    end: int
    label: str
    number: str


class ArticleReference(NamedTuple):
    number: str
    before: str
    after: str
    """The text that follows the reference. It or `before` may name the statute."""


def articles_of(text: str) -> list[Article]:
    headings = list(ARTICLE_HEADING.finditer(text))
    if not headings and _NAMES_A_LAW.search(text.lstrip()[:200].partition("\n")[0]):
        headings = list(_BARE_HEADING.finditer(text))
    # Where articles are grouped in sections, or sections in articles, the smaller are the more numerous.
    sections = [it for it in headings if it["label"][0] in "Ss§"]
    units = (
        sections
        if len(sections) * 2 > len(headings)
        else [it for it in headings if it["label"][0] not in "Ss§"]
    )
    starts = {it.start() for it in units}
    articles = []
    for heading, limit in zip(headings, [*(it.start() for it in headings[1:]), len(text)], strict=False):
        if heading.start() in starts:
            division = _DIVISION.search(text, heading.end(), limit)
            start = heading.start("label")
            end = start + len(text[start : division.start() if division else limit].rstrip())
            label = one_line(heading["label"])
            articles.append(
                Article(start, end, f"Section {label}" if label[0].isdigit() else label, number_in(heading))
            )
    return articles


def title_of(text: TaskText) -> str:
    """Returns the first of a text's opening lines that names a law, or else the file's name."""
    lines = [one_line(line).strip("#*> \ufeff") for line in text.text[:1000].splitlines() if line.strip()]
    titles = (
        it
        for it in lines[:4]
        if len(it) < 150
        and _NAMES_A_LAW.search(it)
        and not ARTICLE_HEADING.match(it)
        and not it.endswith((".", "。"))
    )
    return next(titles, None) or shortened(one_line(PurePath(text.name).stem), 150)


def is_statute(text: TaskText) -> bool:
    return bool(_NAMES_A_LAW.search(title_of(text))) and len(articles_of(text.text)) > 1


def citations_in(facts: str) -> Iterator[ArticleReference]:
    for start, end, number in find_references(facts):
        yield ArticleReference(number, facts[max(0, start - 120) : start], facts[end : end + 120])
