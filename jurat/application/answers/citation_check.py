"""Checks a model's statement against the passages that it cites.

Code compares quotations, figures and words, and then an entailment model judges the meaning.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.application.answers.rival_readings import rivals_of
from jurat.application.answers.search import Citation
from jurat.application.answers.statement_splitter import MARKER, without_markers
from jurat.infra.errors import Unavailable
from jurat.infra.phrases import Phrases
from jurat.knowledge.extraction import QUOTED_MESSAGE
from jurat.knowledge.indexing.terms import ANALYZER, FUNCTION_WORDS, readable
from jurat.matters.content import Quotation
from jurat.models.entailment import Entailment
from jurat.text.characters import HAN_RUN, language_to_answer, normalized, width
from jurat.text.figures import in_digits, unsupported_figures
from jurat.text.sentences import split_sentences

ENTAILED = 0.5
"""The probability of entailment that a statement needs if its passage has most of its words."""
SURELY_ENTAILED = 0.8
"""What a paraphrase or a translation needs."""

# A rival that says the same, as "A and B agree" does with "B and A agree", is about as likely.
_RIVALS_LEAD = 0.02
_SHARE_OF_ALL = 0.4
_SHARE_OF_ADDED = 0.5
_SHORTEST_COPY = 2
_SHORTEST_PARAPHRASE = 3
# Together these fit the model's 512 tokens.
_WIDEST_PREMISE = 1200
_WIDEST_CLAIM = 700
_EMPHASIS = re.compile(r"\*{1,3}(?!\d)|(?<!\d)\*{1,3}|`|^#+ ")
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」')
_ELLIPSIS = re.compile(r"\.{3}|…+")
_BULLET = re.compile(r"\A\s*(?:[-*•]|\d{1,2}[.)、](?!\d))\s*")
_MARKS = Phrases("cited reply", {"unchecked": " (meaning not checked)"})


@dataclass(frozen=True)
class SupportedStatement:
    text: str
    """The statement, citing only the passages that passed."""
    numbers: tuple[int, ...]
    is_checked: bool = True
    """Whether its meaning was checked. If it cites a passage and was not, its text says so."""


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


class _Claim:
    """A statement without its citations and its markup."""

    def __init__(self, statement: str) -> None:
        self.cited = {int(it) for marker in MARKER.findall(statement) for it in re.findall(r"\d+", marker)}
        self._bare = without_markers(statement).rstrip()
        self.text = _EMPHASIS.sub("", _BULLET.sub("", self._bare).strip())
        self.terms = _terms(self.text)

    def citing(self, numbers: Sequence[int], *, is_checked: bool = True) -> SupportedStatement:
        markers = "".join(f"[{number}]" for number in numbers)
        if not is_checked:
            markers += _MARKS(language_to_answer(self.text), "unchecked")
        words = self._bare.rstrip(".?!。！？")
        text = f"{words.rstrip()} {markers}{self._bare[len(words) :]}"
        return SupportedStatement(text, tuple(numbers), is_checked)


class _Passage:
    def __init__(self, cited: Citation | Quotation) -> None:
        self._quote = cited.terms
        self.wording = _wording(cited.terms)
        self.terms = _terms(cited.terms)
        columns = cited.columns if isinstance(cited, Citation) else None
        self._place = ", ".join(filter(None, [cited.document, _label(cited.clause or ""), columns]))
        self.place_terms = _terms(f"{cited.document} {cited.clause or ''} {columns or ''}")
        self.text = f"{cited.terms}\n\n{_label(cited.clause or '')}"
        self.document = cited.document

    def premise(self, claim: _Claim, room: int) -> str:
        """Returns the passage after its place. A long one keeps the sentences most like the claim."""
        sentences = [self._quote[it.start : it.end] for it in split_sentences(self._quote)]
        kept: list[int] = []
        for at in sorted(range(len(sentences)), key=lambda it: -len(_terms(sentences[it]) & claim.terms)):
            if (room := room - width(sentences[at]) - 1) < 0 and kept:
                break
            kept.append(at)
        return " ".join(" ".join([f"{self._place}:", *(sentences[at] for at in sorted(kept))]).split())


class CitationChecker:
    def __init__(
        self, question: str, passages: Sequence[Citation | Quotation], model: Entailment | None
    ) -> None:
        """Numbers the passages from 1, as the statements cite them."""
        self._asked = _terms(question)
        self._passages = {number: _Passage(cited) for number, cited in enumerate(passages, 1)}
        self._model = model
        self._probabilities: dict[tuple[str, str], float] = {}
        self.has_passages = bool(passages)

    async def check(self, statement: str) -> SupportedStatement | None:
        """Returns the statement if the passages that it cites bear it out, each alone or else together."""
        claim = _Claim(statement)
        numbers = [
            number
            for number, passage in self._passages.items()
            if number in claim.cited
            # Small models often copy a sentence and forget its number.
            or (
                not claim.cited
                and len(claim.terms) >= _SHORTEST_COPY
                and _wording(claim.text) in passage.wording
            )
        ]
        related = [it for it in numbers if claim.terms & self._passages[it].terms]
        if self._model and width(claim.text) <= _WIDEST_CLAIM:
            try:
                passed = [it for it in related or numbers if await self._follows(self._model, claim, [it])]
                if not passed and len(together := related or numbers) > 1:
                    passed = together if await self._follows(self._model, claim, together) else []
                return claim.citing(passed) if passed else None
            except Unavailable:
                # The later statements do not wait for it again.
                self._model = None
        is_alike = related and self._is_exact(claim, related) and self._has_its_words(claim, related)
        return claim.citing(related, is_checked=False) if is_alike else None

    def with_source(self, statement: str) -> str | None:
        """Returns a statement with its own citations, or else those of the passages whose words it uses.

        None means that it is about something else.
        """
        claim = _Claim(statement)
        if claim.cited:
            return statement
        is_long_enough = len(claim.terms) >= _SHORTEST_PARAPHRASE
        alike = [it for it in self._passages if is_long_enough and self._has_its_words(claim, [it])]
        return claim.citing(alike).text if alike else None

    async def _follows(self, model: Entailment, claim: _Claim, numbers: list[int]) -> bool:
        has_its_words = self._has_its_words(claim, numbers)
        if not (
            self._is_exact(claim, numbers) and (has_its_words or len(claim.terms) >= _SHORTEST_PARAPHRASE)
        ):
            return False
        premise = " ".join(
            self._passages[it].premise(claim, _WIDEST_PREMISE // len(numbers)) for it in numbers
        )
        probability = await self._probability(model, premise, claim.text)
        if probability < (ENTAILED if has_its_words else SURELY_ENTAILED):
            return False
        to_beat = probability + _RIVALS_LEAD
        for rival in rivals_of(claim.text, premise) if to_beat < 1 else ():
            if await self._probability(model, premise, rival) > to_beat:
                return False
        return True

    async def _probability(self, model: Entailment, premise: str, hypothesis: str) -> float:
        if (pair := (premise, hypothesis)) not in self._probabilities:
            (self._probabilities[pair],) = await model.entailment([pair])
        return self._probabilities[pair]

    def _is_exact(self, claim: _Claim, numbers: list[int]) -> bool:
        """Whether the passages have each of the claim's quotations and figures."""
        text, passages = claim.text, [self._passages[it] for it in numbers]
        for quoted in _QUOTED.findall(text):
            for piece in map(_wording, _ELLIPSIS.split("".join(quoted))):
                if piece.strip() and not any(piece in passage.wording for passage in passages):
                    return False
        for passage in passages:
            text = text.replace(passage.document, "")
        # The question's figures do not count: "Is the fee 7%?" must not license "The fee is 7%".
        return not unsupported_figures(text, "\n\n".join(passage.text for passage in passages))

    def _has_its_words(self, claim: _Claim, numbers: list[int]) -> bool:
        passages = [self._passages[it] for it in numbers]
        known = {term for passage in passages for term in passage.terms | passage.place_terms}
        # The words that the question lacks are checked apart, or repeating it would let any ending pass.
        added = claim.terms - self._asked
        return any(claim.terms & passage.terms for passage in passages) and all(
            len(part & known) >= share * len(part)
            for part, share in ((claim.terms, _SHARE_OF_ALL), (added, _SHARE_OF_ADDED))
        )
