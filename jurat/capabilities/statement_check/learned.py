"""Checks statements with a model that a playbook learns from labelled contracts.

The clause learner finds a statement's evidence, and a classifier tells support from contradiction.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from jurat.capabilities.clause_review import learned as clauses
from jurat.capabilities.clause_review.contract import words_of
from jurat.capabilities.clause_review.findings import review_with
from jurat.capabilities.clause_review.learned import LearnedFinder, TrainedPlaybook
from jurat.capabilities.clause_review.model_file import pack, unpack
from jurat.capabilities.families.proposals import profile_of
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.statement_check.passages import passages_of, with_lead_ins
from jurat.capabilities.statement_check.rules import UNSETTLED
from jurat.capabilities.statement_check.stance_model import Evidence, StanceClassifier, StanceTrainer
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.capabilities.tasks import Ask, Candidate, Example, FindingStatus, Span, Task, TaskText
from jurat.infra.errors import InvalidInput
from jurat.models import Encoding

FORMAT = 1

_FOLDS = 5
_CLOSE = 0.25
"""The score below which a result says that it is a close call."""


@dataclass(frozen=True)
class StatementModel:
    evidence_model: bytes
    """A clause model, with an item for each statement."""
    stances: dict[str, StanceClassifier]
    """Each statement's classifier, by its words. Where the evidence model is a correction, so is this."""

    def wording_of(self, statement: str) -> str | None:
        """Returns the words in which it learned a statement, if it did."""
        return next((it for it in self.stances if meaning_of(it) == meaning_of(statement)), None)


@dataclass(frozen=True)
class _Finding:
    """What the evidence model found for a statement, and then the score of that evidence."""

    found: Candidate
    evidence: Evidence | None
    score: float = 0

    @classmethod
    def of(cls, statement: str, texts: Sequence[TaskText], found: Candidate) -> Self:
        widened = found.model_copy(update={"spans": with_lead_ins(texts, found.spans)})
        return cls(widened, Evidence.of(statement, passages_of(texts, found.spans)))

    def scored_by(self, stance: StanceClassifier) -> Self:
        return replace(self, score=stance.score(self.evidence)) if self.evidence else self

    @property
    def rank(self) -> tuple[float, bool, bool]:
        """Orders unrelated documents' findings: the clearest, then one that was not read, then silence."""
        is_unread = self.found.status in (FindingStatus.NOT_READ, FindingStatus.REDACTED)
        return 0 if is_unread else abs(self.score), is_unread, bool(self.evidence)

    def result(self, ask: Ask, texts: Sequence[TaskText]) -> Candidate:
        found, is_close = self.found, abs(self.score) < _CLOSE
        status, summary = FindingStatus.NOT_MENTIONED, ""
        if found.status is FindingStatus.NOT_READ:
            status, summary = FindingStatus.NOT_READ, found.summary
        elif found.status is FindingStatus.REDACTED:
            status, summary = FindingStatus.NOT_READ, "The passage on this is partly redacted."
        elif self.evidence and self.evidence.is_short and is_close and self.score >= 0:
            # A short passage that plainly supported it would score high. This one may well say the opposite.
            status = FindingStatus.NOT_READ if any(it.gaps for it in texts) else FindingStatus.NOT_MENTIONED
            summary = UNSETTLED
        elif self.evidence:
            status = FindingStatus.SUPPORTED if self.score > 0 else FindingStatus.CONTRADICTED
            is_doubtful = is_close or found.status is FindingStatus.UNCLEAR
            summary = "This is a close call. Read the quotation." if is_doubtful else ""
            return Candidate(ask=ask.id, status=status, summary=summary, spans=found.spans)
        return Candidate(ask=ask.id, status=status, summary=summary, nearest=found.spans[:1] or found.nearest)


@dataclass(frozen=True)
class _Trial:
    """A statement in one example, as found by an evidence model that was not fitted on that example."""

    example: int
    finding: _Finding
    labelled: Evidence | None
    supports: bool

    @classmethod
    def of(cls, at: int, example: Example, ask: Ask, found: Candidate) -> Self:
        label, texts = example.labels[ask.id], example.texts
        labelled = Evidence.of(ask.question, passages_of(texts, _best_first(label.spans, found)))
        return cls(
            at, _Finding.of(ask.question, texts, found), labelled, label.answer == FindingStatus.SUPPORTED
        )


def learn(
    asks: Sequence[Ask], examples: Sequence[Example], encoding: Encoding, base: bytes | None = None
) -> TrainedPlaybook:
    """Learns statements from labels whose `answer` is a status. If `base` has one, it only corrects that."""
    covered = [ask for ask in asks if any(ask.id in it.labels for it in examples)]
    known, finder = _base_of(base)
    items = {ask.id: _item_of(known.wording_of(ask.question) or ask.question) for ask in covered}
    by_item = [
        replace(it, labels={items[id].id: label for id, label in it.labels.items() if id in items})
        for it in examples
    ]
    located = clauses.learn(list(items.values()), by_item, encoding, finder)
    trials: dict[str, list[_Trial]] = {ask.id: [] for ask in covered}
    for at, (example, candidates) in enumerate(zip(examples, located.held_out, strict=True)):
        by_id = {it.ask: it for it in candidates}
        for ask in covered:
            if found := by_id.get(items[ask.id].id):
                trials[ask.id].append(_Trial.of(at, example, ask, found))
    folds = list(map(_fold_of, examples))
    held_out: list[list[Candidate]] = [[] for _ in examples]
    stances = {}
    for ask in covered:
        # It learns from the labelled passages, and from those that it will really be given.
        lessons = [
            (it, each)
            for it in trials[ask.id]
            if it.labelled
            for each in (it.labelled, it.finding.evidence or it.labelled)
        ]
        prior = known.stances.get(statement := items[ask.id].question)
        trainer = StanceTrainer([each for _, each in lessons], [it.supports for it, _ in lessons], prior)
        without = [
            trainer.fit([folds[it.example] != fold for it, _ in lessons]).on(prior) for fold in range(_FOLDS)
        ]
        for it in trials[ask.id]:
            finding = it.finding.scored_by(without[folds[it.example]])
            held_out[it.example].append(finding.result(ask, examples[it.example].texts))
        stances[statement] = trainer.fit([True] * len(lessons))
    return TrainedPlaybook(_dump(StatementModel(located.model, stances)), tuple(items), held_out)


def provide(model: bytes, task: Task, encoding: Encoding, base: bytes | None = None) -> list[Candidate]:
    """Checks statements with a learned model. Each ask must mean the same as one that it learned."""
    loaded = _load(model)
    known = {meaning_of(it): it for it in loaded.stances}
    if strange := [ask.id for ask in task.asks if meaning_of(ask.question) not in known]:
        raise InvalidInput(f"The model did not learn the statement {strange[0]!r}. Learn again.")
    statements = list(dict.fromkeys(known[meaning_of(ask.question)] for ask in task.asks))
    items = tuple(map(_item_of, statements))
    shipped, base_finder = _base_of(base)
    finder = LearnedFinder(loaded.evidence_model, base_finder)
    corrected = {it.question for it in items if finder.corrects(it)}
    if dropped := corrected - shipped.stances.keys():
        raise InvalidInput(f"The model builds on one of {min(dropped)!r} that no longer ships. Learn again.")
    stances = {
        it: loaded.stances[it].on(shipped.stances[it] if it in corrected else None) for it in statements
    }
    findings: dict[str, list[_Finding]] = {it: [] for it in statements}
    for family in _families(task.texts):
        texts = tuple(task.texts[at] for at in family)
        candidates = review_with(finder, Task(texts, items))
        for statement, candidate in zip(statements, candidates, strict=True):
            finding = _Finding.of(statement, task.texts, _renumbered(candidate, family))
            findings[statement].append(finding.scored_by(stances[statement]))
    best = {meaning_of(statement): max(each, key=lambda it: it.rank) for statement, each in findings.items()}
    return [best[meaning_of(ask.question)].result(ask, task.texts) for ask in task.asks]


def _base_of(stored: bytes | None) -> tuple[StatementModel, LearnedFinder | None]:
    if stored is None:
        return StatementModel(b"", {}), None
    return (model := _load(stored)), LearnedFinder(model.evidence_model)


def _item_of(statement: str) -> PlaybookItem:
    return PlaybookItem(id=meaning_of(statement), question=statement)


def _fold_of(example: Example) -> int:
    """Deals an example into a fold by its words, so that copies of one agreement share a fold."""
    words = [word for it in example.texts[:1] for word in words_of(it.text)]
    return zlib.crc32(" ".join(words).encode()) % _FOLDS


def _families(texts: Sequence[TaskText]) -> list[list[int]]:
    """Groups the texts' indexes: an amendment goes with the agreement before it."""
    families: list[list[int]] = []
    for at, text in enumerate(texts):
        if at and profile_of(text).is_amendment:
            families[-1].append(at)
        else:
            families.append([at])
    return families


def _renumbered(candidate: Candidate, family: Sequence[int]) -> Candidate:
    spans, nearest = (
        tuple(it.model_copy(update={"document": family[it.document]}) for it in each)
        for each in (candidate.spans, candidate.nearest)
    )
    return candidate.model_copy(update={"spans": spans, "nearest": nearest})


def _best_first(labelled: Sequence[Span], candidate: Candidate) -> list[Span]:
    def is_cited(span: Span) -> bool:
        cited = candidate.spans or candidate.nearest
        return any(
            it.document == span.document and it.start < span.end and span.start < it.end for it in cited
        )

    return sorted(labelled, key=lambda it: not is_cited(it))


def _dump(model: StatementModel) -> bytes:
    arrays: dict[str, object] = {
        "format": FORMAT,
        "evidence_model": np.frombuffer(model.evidence_model, np.uint8),
        "statements": list(model.stances),
        "intercepts": [it.intercept for it in model.stances.values()],
    }
    for at, stance in enumerate(model.stances.values()):
        arrays[f"terms_{at}"] = np.fromiter(stance.weights, np.uint32)
        arrays[f"weights_{at}"] = np.fromiter(stance.weights.values(), np.float16)
    return pack(arrays)


@lru_cache(maxsize=3)
def _load(stored: bytes) -> StatementModel:
    arrays = unpack(stored)
    if arrays["format"] != FORMAT:
        raise InvalidInput(f"The model has format {arrays['format']}, not {FORMAT}. Learn again.")
    stances = {}
    for at, statement in enumerate(arrays["statements"].tolist()):
        weights = zip(arrays[f"terms_{at}"].tolist(), arrays[f"weights_{at}"].tolist(), strict=True)
        stances[statement] = StanceClassifier(dict(weights), float(arrays["intercepts"][at]))
    return StatementModel(arrays["evidence_model"].tobytes(), stances)
