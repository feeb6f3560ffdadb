"""Widens spans of a contract to whole statements, as an answer quotes them."""

from collections.abc import Iterable

from jurat.text.characters import width
from jurat.text.reading import Reading

_WIDEST_LIST = 1500
_WIDEST_GAP = 400
"""The items between a lead-in and the one that answers are quoted too, if they take no more than this."""


def whole_statements(contract: Reading, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Returns the spans' sentences with their lead-ins and lists, and without a bare number or heading.

    Sentences that adjoin are one span.
    """
    sentences = contract.sentences
    touched = {at for start, end in spans for at in range(contract.at(start), contract.at(end - 1) + 1)}
    wanted = {part for at in touched if not sentences[at].is_heading for part in contract.statement_parts(at)}
    for at in touched:
        items = [it for it in contract.items_of(at) if not contract.is_unchosen(it)]
        listed = (
            it for it in items if width(contract.text[sentences[at].end : sentences[it].end]) <= _WIDEST_LIST
        )
        wanted.update(listed)
    # A title or a field may be all that states something.
    wanted = wanted or {at for at in touched if sum(map(str.isalpha, contract.quote(at))) > 3}
    joined: list[tuple[int, int]] = []
    for at in sorted(wanted):
        start, end = sentences[at].start, sentences[at].end
        gap = contract.text[joined[-1][1] : start].strip() if joined else None
        if gap is not None and (not gap or (sentences[at].lead_in is not None and width(gap) <= _WIDEST_GAP)):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined
