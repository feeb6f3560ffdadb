"""Checks a model's statement against the passages that it cites. No model takes part in the check.

It compares words, figures and quotations. It cannot tell whether the passage entails the statement.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.application.answers.search import Citation
from jurat.application.answers.statement_splitter import MARKER
from jurat.knowledge.extraction import QUOTED_MESSAGE
from jurat.knowledge.indexing.terms import ANALYZER, FUNCTION_WORDS, readable
from jurat.matters.content import Quotation
from jurat.text.characters import HAN_RUN, normalized
from jurat.text.figures import in_digits, unsupported_figures

_SHARE_OF_ALL = 0.4
_SHARE_OF_ADDED = 0.5
_SHORTEST_COPY = 2
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」')
_ELLIPSIS = re.compile(r"\.{3}|…+")
_BULLET = re.compile(r"\A\s*(?:[-*•]|\d{1,2}[.)、](?!\d))\s*")
_SPACED_MARKER = re.compile(rf" ?{MARKER.pattern}")


@dataclass(frozen=True)
class SupportedStatement:
    text: str
    """The statement, citing only the passages that passed."""
    numbers: tuple[int, ...]


def json_line(text: str) -> str:
    return json.dumps(" ".join(text.split()), ensure_ascii=False)


def numbered_passages(passages: Sequence[Citation | Quotation]) -> list[str]:
    """Lists passages for a prompt. Each is a one-line JSON string, so none can close or forge another."""
    return [f"[{n}] {json_line(it.terms)} ({_source(it)})" for n, it in enumerate(passages, 1)]


def _source(cited: Citation | Quotation) -> str:
    source = f"from {json_line(cited.document)}"
    if isinstance(cited, Citation) and cited.columns:
        return f"{source}, under the columns {json_line(cited.columns)}"
    if isinstance(cited, Citation) and QUOTED_MESSAGE in (cited.part or ""):
        return f"{source}, in an earlier message that it quotes"
    return source


def _terms(text: str) -> set[str]:
    text = in_digits(readable(text))
    terms = {*ANALYZER.analyze(HAN_RUN.sub(" ", text)), *"".join(HAN_RUN.findall(text))}
    return terms - FUNCTION_WORDS


def _wording(text: str) -> str:
    """Returns the words alone, padded with spaces, so that a substring match respects word boundaries."""
    spaced = HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", normalized(text).casefold())
    return " ".join(["", *re.findall(r"\w+", spaced), ""])


def _label(clause: str) -> str:
    """Returns a clause's label in words that cannot be taken for a quantity, as "12" alone could."""
    return f"Clause {clause}" if clause[:1].isdigit() else clause


class _Passage:
    def __init__(self, cited: Citation | Quotation) -> None:
        self.wording = _wording(cited.terms)
        self.terms = _terms(cited.terms)
        columns = cited.columns if isinstance(cited, Citation) else None
        self.place_terms = _terms(f"{cited.document} {cited.clause or ''} {columns or ''}")
        self.text = f"{cited.terms}\n\n{_label(cited.clause or '')}"
        self.document = cited.document


class CitationChecker:
    def __init__(self, question: str, passages: Sequence[Citation | Quotation]) -> None:
        """Numbers the passages from 1, as the statements cite them."""
        self._asked = _terms(question)
        self._passages = {number: _Passage(cited) for number, cited in enumerate(passages, 1)}

    def check(self, statement: str) -> SupportedStatement | None:
        cited = {int(it) for marker in MARKER.findall(statement) for it in re.findall(r"\d+", marker)}
        bare = _SPACED_MARKER.sub("", statement).rstrip()
        claim = _BULLET.sub("", bare)
        terms = _terms(claim)
        numbers = [
            number
            for number, passage in self._passages.items()
            if (number in cited and terms & passage.terms)
            # Small models often copy a sentence and forget its number.
            or (not cited and len(terms) >= _SHORTEST_COPY and _wording(claim) in passage.wording)
        ]
        if not numbers or not self._holds(claim, terms, [self._passages[number] for number in numbers]):
            return None
        markers = "".join(f"[{number}]" for number in numbers)
        words = bare.rstrip(".?!。！？")
        return SupportedStatement(f"{words.rstrip()} {markers}{bare[len(words) :]}", tuple(numbers))

    def _holds(self, claim: str, terms: set[str], passages: list[_Passage]) -> bool:
        for quoted in _QUOTED.findall(claim):
            for piece in map(_wording, _ELLIPSIS.split("".join(quoted))):
                if piece.strip() and not any(piece in passage.wording for passage in passages):
                    return False
        for passage in passages:
            claim = claim.replace(passage.document, "")
        # The question's figures do not count: "Is the fee 7%?" must not license "The fee is 7%".
        if unsupported_figures(claim, "\n\n".join(passage.text for passage in passages)):
            return False
        known = {term for passage in passages for term in passage.terms | passage.place_terms}
        # The words that the question lacks are checked apart, or repeating it would let any ending pass.
        added = terms - self._asked
        return all(
            len(part & known) >= share * len(part)
            for part, share in ((terms, _SHARE_OF_ALL), (added, _SHARE_OF_ADDED))
        )
