"""Rule-based providers that turn search hits into relevant statute articles and similar cases."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from jurat.capabilities.authorities.articles import (
    Article,
    ArticleReference,
    articles_of,
    citations_in,
    is_statute,
    title_of,
)
from jurat.capabilities.families.preambles import read_preamble
from jurat.capabilities.matching.prose import one_line, shortened, words_of
from jurat.capabilities.tasks import Candidate, FindingStatus, Span, Task, TaskText
from jurat.models import Encoding
from jurat.text.parties import find_parties

MOST = 10
_PASSAGES = 3
_OPENING = 1500
_CASE_NUMBER = re.compile(
    r"[（(〔]\d{4}[）)〕][^\s，。；：（()）]{1,20}?\d{1,6}号|指导性?案例\d{1,4}号"
    r"|\[\d{4}\] (?:\d )?[A-Z]{2,6}(?: [A-Z][a-z]{1,5})? \d{1,5}(?: \([A-Z]\w{1,7}\))?"
    r"|(?i:\b(?:case|docket|claim|civil action) (?:no\.?|number):?) ?(?=[\w:/-]{0,20}\d)[\w:/-]{2,30}"
)
_CASE_TITLE = re.compile(
    r"[A-Z][^\n]{0,100} (?:v|vs)\.? [A-Z][^\n]{0,100}|(?:In re|Re) [A-Z].{1,100}"
    r"|[^，。：]{4,80}(?:案|[判裁][决定]书)"
)
_OF_A_COURT = re.compile(r"(?i)\b(?:judgment|plaintiff|claimant|appellant|defendant)\b|判决|裁定|原告|上诉人")


def statutes(task: Task, encoding: Encoding) -> list[Candidate]:
    if not task.asks:
        return []
    ask = task.asks[0]
    articles = [[] if _is_contract(text) else articles_of(text.text) for text in task.texts]
    titles = [title_of(text) for text in task.texts]
    cited = list(_cited(ask.question, titles, articles))
    offers: dict[tuple[str, str], Candidate] = {}
    for at, article in (*cited, *_hit(task, articles)):
        words = one_line(task.texts[at].text[article.start : min(article.end, article.start + 600)])
        name = titles[at] if article.label in titles[at] else f"{titles[at]} {article.label}"
        offer = Candidate(
            ask=ask.id,
            status=FindingStatus.FOUND,
            value=name.strip(),
            summary=("Cited in the facts. " if (at, article) in cited else "") + shortened(words),
            spans=(Span(document=at, start=article.start, end=article.end),),
        )
        offers.setdefault((titles[at], article.number), offer)
        if len(offers) == MOST:
            break
    return list(offers.values())


def _hit(task: Task, articles: list[list[Article]]) -> Iterator[tuple[int, Article]]:
    """Yields the articles in the hits: each hit's closest to the facts in rank order, then the rest."""
    facts, rest = words_of(task.asks[0].question), []
    for hit in _hits(task):
        text, known = task.texts[hit.document].text, articles[hit.document]
        first = bisect_right(known, hit.start, key=lambda it: it.end)
        touched = [it for it in known[first : first + 2 * MOST] if it.start < hit.end]
        shared = {
            it: len(facts & words_of(text[max(it.start, hit.start) : min(it.end, hit.end)])) for it in touched
        }
        touched.sort(key=lambda it: -shared[it])
        yield from ((hit.document, it) for it in touched[:1])
        rest += [(hit.document, it) for it in touched[1:] if shared[it]]
    yield from rest


def _cited(facts: str, titles: list[str], articles: list[list[Article]]) -> Iterator[tuple[int, Article]]:
    meant: list[int] = []
    for citation in citations_in(facts):
        # "第五条、第六条" names its statute once.
        if not re.search(r"[条款项\d)](?:[、和及与，,]| and) ?\Z", citation.before) or _names_another(
            citation
        ):
            meant = [at for at, title in enumerate(titles) if _names(citation, title)]
            if (
                not meant
                and not _names_another(citation)
                and len({titles[at] for at, it in enumerate(articles) if it}) == 1
            ):
                meant = list(range(len(titles)))
        for at in meant:
            # A table of contents has the same headings, with less under them.
            same = [it for it in articles[at] if it.number == citation.number]
            if same:
                yield at, max(same, key=lambda it: it.end - it.start)


def _names(citation: ArticleReference, title: str) -> bool:
    short = re.sub(r"^中华人民共和国|^the |[（(][^（(]*[）)]$|,? (?:of )?\d{4}$", "", title.lower()).strip()
    if not short:
        return False
    if not short.isascii():
        before = citation.before.replace("中华人民共和国", "").rstrip(" 的")
        plain = short.replace("中华人民共和国", "")
        return before.endswith(f"《{plain}》" if before.endswith("》") else plain)
    name = rf"{re.escape(short)}(?: \d{{4}})?"
    after = re.match(rf"(?:\(\w+\))*(?: and \w+ \d+)? (?:of|in) (?:the )?{name}", citation.after.lower())
    return bool(after or re.search(rf"{name},? \Z", citation.before.lower()))


def _names_another(citation: ArticleReference) -> bool:
    return bool(
        re.search(
            r"(?:[》法典例]|解释|合同|协议|\b(?:Act|Code|[A-Z]{3,6})(?: \d{4})?,?)的? ?\Z", citation.before
        )
        or re.match(r"(?:\(\w+\))* (?:of|in) (?!the (?:Act|Code)\b)", citation.after)
    )


def cases(task: Task, encoding: Encoding) -> list[Candidate]:
    if not task.asks:
        return []
    hits: defaultdict[int, list[tuple[int, Span]]] = defaultdict(list)
    for rank, hit in enumerate(_hits(task)):
        hits[hit.document].append((rank, hit))
    # A case's second and third hits count for less, so that a long judgment does not win by its length.
    scores = {
        at: sum(0.5**nth / (rank + 3) for nth, (rank, _) in enumerate(its[:_PASSAGES]))
        for at, its in hits.items()
    }
    offers: dict[object, Candidate] = {}
    for at in sorted(scores, key=lambda at: -scores[at]):
        text = task.texts[at]
        if _is_contract(text) or (is_statute(text) and not _OF_A_COURT.search(text.text[:300])):
            continue
        number, name = _case_name(text)
        spans = tuple(hit for _, hit in hits[at][:_PASSAGES])
        summary = shortened(one_line(task.quote(spans[0])))
        offers.setdefault(
            number or text.text,
            Candidate(
                ask=task.asks[0].id, status=FindingStatus.FOUND, value=name, summary=summary, spans=spans
            ),
        )
        if len(offers) == MOST:
            break
    return list(offers.values())


def _case_name(text: TaskText) -> tuple[str | None, str]:
    """Returns a case's number, and its name with that number. Numbers in running text cite other cases."""
    lines = [one_line(line).strip("#*> ") for line in text.text[:_OPENING].splitlines() if line.strip()][:15]
    short = [line for line in lines if len(line) < 160 and not re.search(r"。|[a-z]{4}\.$", line)]
    number = next((found[0] for line in short if (found := _CASE_NUMBER.search(line))), None)
    title = next((line for line in short if _CASE_TITLE.fullmatch(line) and len(line) > 5), "")
    name = title if not number or number in title else f"{title} {number}".strip()
    return number, name or shortened(one_line(text.name)) or "Untitled"


def _hits(task: Task) -> list[Span]:
    texts = task.texts
    inside = (
        it
        for it in task.passages
        if it.document < len(texts) and it.start < it.end <= len(texts[it.document].text)
    )
    return list(dict.fromkeys(inside))


def _is_contract(text: TaskText) -> bool:
    """Whether a text is a contract, which has articles too but is not an authority."""
    opening = text.text[:_OPENING]
    return (
        bool(read_preamble(opening).title)
        and sum(party.is_named for party in find_parties(opening)) > 1
        and not _OF_A_COURT.search(opening)
        and not _CASE_NUMBER.search(opening[:300])
    )
