"""Ties each item of a list to the sentence that leads into it, and reads which item a lead-in chooses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.text.headings import caption_of
from jurat.text.markers import Marker, markers_of
from jurat.text.numerals import han_number
from jurat.text.sentences import Break, SentenceSpan

_DEEPEST = 6
_UNMARKED = Marker("unmarked", 0)
_LABEL = re.compile(
    r"[(（]?(?:\d{1,3}(?:\.\d{1,3}){0,4}|[A-Za-z]{1,4}|[一二三四五六七八九十]{1,3})[)）、．.]?\s*|\W\s*"
)
_LEADS = re.compile(
    r"(?:[:：—–-]|\b[a-z]+,?|[，,])[*\s]{0,4}\Z|\b(?:the following|as follows)\b|下列|[以如]下"
)
_WORDS_OF_AGREEMENT = re.compile(
    r"(?i)\b(?:parties|now,? therefore|it is)\b.{0,400}\bagreed?s?\b.{0,60}\Z|达成|订立|签订|协议如下",
    re.DOTALL,
)
_INTRODUCES_CLAUSES = re.compile(
    r"(?i)agree|terms|conditions|amend|witness|follows|recital|whereas|provisions"
)
_INLINE_ITEM = re.compile(r"[:：]\s{0,20}(?=[(（][ai1A一][)）]|1[.、．](?!\d))")
_CHOICE = re.compile(
    r"(?:[以如]下|下[列述面])的?第?[\s_＿【\[（(]{0,12}(?P<chosen>\d{1,2}|[一二三四五六七八九十]|[A-Ea-e])"
    r"[\s_＿】\]）)]{0,12}[种项款]"
)


@dataclass(slots=True)
class _OpenList:
    lead_in: int | None
    expects: Marker
    has_captions: bool = False


def find_lead_ins(text: str, spans: Sequence[SentenceSpan], skipped: Sequence[bool]) -> list[int | None]:
    """Returns, for each sentence that is a list's item, the index of its lead-in.

    `skipped` marks page furniture, which may stand in the middle of a list.
    """
    lead_ins: list[int | None] = [None] * len(spans)
    lists: list[_OpenList] = []
    previous, before = 0, ""
    in_clause = False
    for at, (start, end, after) in enumerate(spans):
        if skipped[at]:
            continue
        words = text[start:end]
        if after is Break.PHRASE:
            lead_ins[at] = lead_ins[previous]
        elif markers := markers_of(words) or _unmarked(words, after, before, lists):
            has_caption = _has_caption(words)
            if not _continue(lists, markers, has_caption):
                first = next((it for it in markers if it.ordinal <= 1), None)
                leads = bool(first and _leads(before, words, first, in_clause))
                marker = first or markers[0]
                if marker.numbers_clauses and not leads:
                    _close_inner(lists, marker)
                    in_clause = True
                inline = not first and marker.ordinal == 2 and _INLINE_ITEM.search(before)
                lists.append(_OpenList(previous if leads or inline else None, marker.following, has_caption))
                del lists[:-_DEEPEST]
            lead_ins[at] = lists[-1].lead_in
        elif after >= Break.PARAGRAPH and lists and not lists[-1].expects.ordinal:
            lists.pop()
        previous, before = at, words
    return lead_ins


def lead_in_words(sentence: str) -> str:
    """Returns a lead-in without the first item of its list, where that runs on in the same sentence."""
    inline = _INLINE_ITEM.search(sentence)
    return sentence[: inline.start() + 1] if inline and not sentence.endswith((":", "：")) else sentence


def chosen_ordinal(lead_in: str) -> int | None:
    """Returns the position of the item that a lead-in chooses: 2 for "按以下第 2 种方式解决"."""
    if not (match := _CHOICE.search(lead_in)):
        return None
    chosen = match["chosen"]
    if chosen.isascii():
        return int(chosen) if chosen.isdigit() else ord(chosen.lower()) - ord("a") + 1
    # "以下三种方式" counts the items, and chooses none.
    if "第" not in match[0]:
        return None
    return int(chosen) if chosen.isdigit() else int(han_number(chosen))


def _unmarked(words: str, after: Break, before: str, lists: list[_OpenList]) -> list[Marker]:
    """Reads a paragraph with no label as an item, where its case or its punctuation shows it to be one."""
    if after < Break.PARAGRAPH:
        return []
    if before.endswith((":", "：")):
        return [_UNMARKED] if words[0].islower() or words.endswith((";", "；", "; or", "; and")) else []
    is_open = bool(lists) and lists[-1].expects == _UNMARKED
    return [_UNMARKED] if is_open and before.endswith((";", "；", ",", " or", " and")) else []


def _body(item: str) -> str:
    return item[label.end() :] if (label := _LABEL.match(item)) else item


def _has_caption(item: str) -> bool:
    body = _body(item)
    return bool(body) and not body.endswith((";", "；", "。")) and caption_of(body) == body.rstrip(".:：")


def _continue(lists: list[_OpenList], markers: list[Marker], has_caption: bool) -> bool:
    """Closes the lists inside the one that an item continues, and says whether it continues one."""
    depths = [depth for depth, it in enumerate(lists) if it.expects in markers]
    if not depths:
        return False
    # "4." after "3. Rates: 1. 2. 3." may continue either list, and looks like the items of its own.
    depth = max(depths, key=lambda it: (lists[it].has_captions == has_caption, it))
    del lists[depth + 1 :]
    lists[depth].expects = lists[depth].expects.following
    return True


def _close_inner(lists: list[_OpenList], clause: Marker) -> None:
    """Closes every list but the numbering of the clauses that may enclose a new one."""
    lists[:] = [
        it
        for it in lists
        if it.lead_in is None and it.expects.numbers_clauses and it.expects.style != clause.style
    ]


def _leads(before: str, item: str, marker: Marker, in_clause: bool) -> bool:
    goes_on = _body(item)[:1].islower()
    if before.isupper() and len(before) < 30 and not goes_on:
        return False
    if marker.numbers_clauses and not goes_on and not in_clause:
        return before.endswith(":") and marker.style == "1." and not _INTRODUCES_CLAUSES.search(before)
    if marker.numbers_clauses and not goes_on:
        is_announced = before.endswith((":", "：")) or bool(_CHOICE.search(before))
        return is_announced and not _has_caption(item) and not _WORDS_OF_AGREEMENT.search(before[-500:])
    return bool(before) and (bool(_LEADS.search(before[-120:])) or (goes_on and before[-1] != "."))
