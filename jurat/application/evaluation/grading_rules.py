"""Rules that grade an answer without a model. Each fault caps its score."""

import re
from collections.abc import Iterator

from jurat.application.answers.statement_splitter import MARKER
from jurat.capabilities.quoting import find_quote
from jurat.evaluation.answers import RunAnswer
from jurat.text.figures import unsupported_figures
from jurat.text.sentences import split_sentences

# A few quoted words are more often a name or a term than a quotation.
_QUOTED = re.compile(r'"([^"\n]{30,})"|[“「]([^”」\n]{30,}|[一-鿿，、]{12,})[”」]')
_JSON = re.compile(r"\s*[\[{]\s*\"")


def faults_of(given: RunAnswer) -> Iterator[tuple[float, str]]:
    if not (given.completed and given.answer.strip()):
        yield 0, "It gave no answer."
        return
    if _JSON.match(given.answer):
        return
    sentences = [
        given.answer[start:end] for start, end, _ in split_sentences(given.answer) if end - start > 8
    ]
    if len(sentences) >= 4 and len(set(sentences)) * 2 <= len(sentences):
        yield 0.3, "It repeats itself."
    if given.dropped:
        yield 0.7, "Some of its statements were dropped, since no passage supported them."
    if not given.sources or given.has_other_sources:
        return
    known = "\n".join([given.question, *given.sources])
    quoted = (piece for it in _QUOTED.findall(given.answer) for piece in re.split(r"…|\.{3}", "".join(it)))
    if any(
        not find_quote(known.casefold(), words.casefold()) for it in quoted if (words := it.strip(" .,;。，"))
    ):
        yield 0.4, "It quotes words that are in none of its sources."
    if unsupported_figures(re.sub(r"(?m)^\s*\d{1,2}[.)、]", "", MARKER.sub("", given.answer)), known):
        yield 0.6, "It has a figure that is in none of its sources."
