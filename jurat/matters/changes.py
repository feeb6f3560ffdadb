"""Finds what became of a quotation in a newer version of its document."""

import re
from collections import Counter
from itertools import pairwise

from jurat.matters.content import Change, Conclusion
from jurat.text.sentences import split_sentences

_PHRASE = re.compile(r"[^;；]+[;；]?")
_WORD = re.compile(r"[一-鿿]|[^\W一-鿿]+")
_ALIKE = 0.5


def _pairs(text: str) -> Counter[tuple[str, ...]]:
    words = _WORD.findall(text.casefold())
    return Counter([*zip(words), *pairwise(words)])


def _bare(text: str) -> str:
    return " ".join(text.split())


class Revision:
    def __init__(self, text: str) -> None:
        self._text, self._bare = text, _bare(text)
        self._sentences = [
            (found.span(), _pairs(found[0]))
            for start, end, _ in split_sentences(text)
            for found in _PHRASE.finditer(text, start, end)
        ]

    def change_of(self, quote: str) -> Change:
        if _bare(quote) in self._bare:
            return Change(cited_text="unchanged", before=quote)
        wanted, best, span = _pairs(quote), _ALIKE, None
        shared = [(wanted & pairs).total() for _, pairs in self._sentences]
        for first in sorted(range(len(shared)), key=lambda at: -shared[at])[:20]:
            # The passage is the run of sentences from here that is most like the quotation.
            seen: Counter[tuple[str, ...]] = Counter()
            for (_, end), pairs in self._sentences[first : first + 40]:
                seen += pairs
                likeness = 2 * (wanted & seen).total() / (wanted.total() + seen.total() or 1)
                if likeness > best:
                    best, span = likeness, slice(self._sentences[first][0][0], end)
                if seen.total() > 2 * wanted.total():
                    break
        if span is None:
            return Change(cited_text="removed", before=quote)
        return Change(cited_text="changed", before=quote, after=self._text[span].strip())


def change_between(was: Conclusion, now: Conclusion) -> Change | None:
    """Returns what one finding quoted beside what its successor quotes, or None if that is the same."""
    old, new = ({_bare(it.quote): it.quote for it in each.citations} for each in (was, now))
    gone, fresh = [old[it] for it in old if it not in new], [new[it] for it in new if it not in old]
    if not old or not (gone or fresh):
        return None
    if new and not fresh:  # A passage that is no longer quoted may still be in the contract.
        gone, fresh = [*old.values()], [*new.values()]
    # A finding on an amended clause goes on quoting the clause as it was.
    before = "\n".join(gone or old.values())
    return Change(cited_text="changed" if fresh else "removed", before=before, after="\n".join(fresh) or None)
