"""Rule-based providers of events and timelines: the dated events that documents state, and their merger."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from jurat.capabilities.matching.gists import Gist, clauses_of
from jurat.capabilities.matching.prose import ProseSentence, one_line, sentences_of, shortened
from jurat.capabilities.matching.related_documents import RelatedDocuments
from jurat.capabilities.tasks import Candidate, FindingStatus, Span, Task, TaskText
from jurat.models import Encoding
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention

_COMPARED = 200
# A letter leaves out the year of a day that is this near to its own date.
_NEAR_DAYS = 120
_DATE_LINE = re.compile(
    r"(?i)[-| ]*(?:(?:dated?|sent|(?:发送)?(?:日期|时间))\s?[:：|]? *)?"
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"\0(?:[T, ]+(?:at )?[\d:]{4,8}.{0,16})?[.。| ]*"
)
_SUBJECT = re.compile(r"(?im)^(?:subject|re|主题|事由) ?[:：] *(\S.{0,150})")
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_ANY_MONTH = re.compile(f"{_MONTH}|月")
_YEARLESS = re.compile(
    rf"(?<![\d.])(?:\d\d?(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?(?:st|nd|rd|th)?)\b(?!,? \d{{4}})"
    r"(?P<that> (?:of )?(?:that|the same) year)?"
    r"|(?:(?P<year>[同当次翌])年|(?<![年\d十]))"
    r"(?P<day>[\d一二三四五六七八九十]{1,2}月[\d一二三四五六七八九十]{1,3}日)"
)
_RECURS = re.compile(r"(?i)\b(?:each|every|annual\w*|(?:last|next) year)\b|每|[去明前]年")


class DatedEvent(NamedTuple):
    date: str
    summary: str
    span: Span
    words: str
    """The part of the sentence that states the event. Empty for a document's own date line."""


def extract(task: Task, encoding: Encoding) -> list[Candidate]:
    return [_offer([event]) for at, text in enumerate(task.texts) for event in events_of(text, at)]


def align(task: Task, encoding: Encoding) -> list[Candidate]:
    sources = RelatedDocuments(task.texts)
    days: defaultdict[str, list[list[tuple[DatedEvent, Gist]]]] = defaultdict(list)
    for at, text in enumerate(task.texts):
        for event in events_of(text, at):
            telling = event, sources.cast(at).gist_of(event.words)
            for group in days[event.date][-_COMPARED:]:
                if _belongs(sources, telling, group):
                    group.append(telling)
                    break
            else:
                days[event.date].append([telling])
    return [_offer([event for event, _ in group]) for day in sorted(days) for group in days[day]]


def _belongs(
    sources: RelatedDocuments, telling: tuple[DatedEvent, Gist], group: list[tuple[DatedEvent, Gist]]
) -> bool:
    event, gist = telling
    fits = False
    for other, theirs in group[:10]:
        if not sources.related(event.span.document, other.span.document) or gist.clashes(theirs):
            return False
        if (gist.due, gist.denied) != (theirs.due, theirs.denied):
            return False
        if gist.amounts and theirs.amounts and gist.amounts.isdisjoint(theirs.amounts):
            return False
        copies = sources.family[event.span.document] == sources.family[other.span.document]
        fits |= gist.is_about_the_same(theirs) or (
            event.summary == other.summary and (copies or bool(event.words))
        )
    return fits


def _offer(tellings: list[DatedEvent]) -> Candidate:
    spans = tuple(dict.fromkeys(it.span for it in tellings))
    return Candidate(
        status=FindingStatus.FOUND, value=tellings[0].date, summary=tellings[0].summary, spans=spans
    )


def events_of(
    text: TaskText, document: int, sentences: list[ProseSentence] | None = None
) -> Iterator[DatedEvent]:
    """Yields a document's dated events, in the order of the text."""
    stated = find_dates(text.text)
    if not stated:
        return
    lines = {it: line for it in stated if (line := _date_line(text.text, it))}
    written = next((it.value for it in lines if len(it.value) > 7), None)
    subject = _SUBJECT.search(text.text, 0, 2000)
    about = shortened(one_line(subject[1] if subject else text.name), 150)
    events = [
        DatedEvent(
            it.value, f"Date of the document: {about}", Span(document=document, start=start, end=end), ""
        )
        for it, (start, end) in lines.items()
    ]
    at, last = 0, None
    for sentence in sentences_of(text.text, document) if sentences is None else sentences:
        here = []
        while at < len(stated) and stated[at].start < sentence.end:
            here += [stated[at]] if stated[at].start >= sentence.start and stated[at] not in lines else []
            at += 1
        mentions = _placed(sentence.words, text.text, here)
        mentions = sorted(mentions + list(_yearless(sentence.words, mentions, last, written)))
        last = mentions[-1].value if mentions else last
        told = dict.fromkeys((it.value, clause) for it, clause in clauses_of(sentence.words, mentions))
        events += [
            DatedEvent(value, _summary(clause, sentence), sentence.span, clause) for value, clause in told
        ]
    yield from sorted(events, key=lambda it: it.span.start)


def _date_line(text: str, mention: Mention) -> tuple[int, int] | None:
    before = text[max(0, mention.start - 40) : mention.start].rpartition("\n")[2].lstrip()
    after = text[mention.end : mention.end + 40].partition("\n")[0].rstrip()
    at_an_edge = mention.start < 600 or mention.end > len(text) - 200 or before.strip("-| ")
    # In running text, a line that holds only a date is the end of a wrapped sentence.
    wrapped = not before and re.search(
        r"\b[a-z]+ *\n *\Z|[于自至]\n\Z", text[max(0, mention.start - 12) : mention.start]
    )
    if at_an_edge and not wrapped and _DATE_LINE.fullmatch(f"{before}\0{after}"):
        return mention.start - len(before), mention.end + len(after)
    return None


def _placed(words: str, text: str, mentions: list[Mention]) -> list[Mention]:
    """Converts mentions' offsets in the text to offsets in a sentence's words."""
    placed, end = [], 0
    for mention in mentions:
        spelled = one_line(text[mention.start : mention.end])
        if (start := words.find(spelled, end)) >= 0:
            end = start + len(spelled)
            placed.append(Mention(start, end, mention.value))
    return placed


def _yearless(words: str, full: list[Mention], last: str | None, written: str | None) -> Iterator[Mention]:
    for found in _YEARLESS.finditer(words) if _ANY_MONTH.search(words) else ():
        if _RECURS.search(words) or any(it.start < found.end() and found.start() < it.end for it in full):
            continue
        earlier = next((it.value for it in reversed(full) if it.end <= found.start()), last)
        if (found["that"] or found["year"]) and earlier:
            days = _in_years(found, [int(earlier[:4]) + (found["year"] in ("次", "翌"))])
        elif written:
            own = date.fromisoformat(written)
            days = _in_years(found, [own.year - 1, own.year, own.year + 1])
            days = [day for day in days if abs((date.fromisoformat(day) - own).days) <= _NEAR_DAYS]
        else:
            continue
        yield from (Mention(*found.span(), day) for day in days)


def _in_years(found: re.Match[str], years: list[int]) -> list[str]:
    day = found[0].removesuffix(found["that"] or "")
    spelled = (f"{year}年{found['day']}" if found["day"] else f"{day} {year}" for year in years)
    return [it.value for text in spelled for it in find_dates(text) if len(it.value) > 7]


def _summary(clause: str, sentence: ProseSentence) -> str:
    bare = clause if len(clause) < 120 else re.sub(r" ?\([^()]{0,200}\)", "", clause)
    alone = len(re.sub(r"[\W\d_]", "", bare)) < 4 or not re.sub(
        rf"{_MONTH}|(?i:\bon\b)|[\W\d年月日]", "", bare
    )
    return shortened((sentence.words if alone else bare).strip("| "))
