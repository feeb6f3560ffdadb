"""Proposes the smallest safe edit that brings a departing clause into line. In doubt it proposes none."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from statistics import mode

from jurat.capabilities.clause_review.amended_clause import AmendedClause
from jurat.capabilities.clause_review.bearings import Bearing, Effect
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.clause_types import Form, type_of
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.grammar.provision import opposite
from jurat.capabilities.clause_review.judgement import judge
from jurat.capabilities.clause_review.keyword_match import has_wording, spelled
from jurat.capabilities.clause_review.passages import ClausePassage
from jurat.capabilities.clause_review.positions import PositionVerdict, outcome_of
from jurat.capabilities.clause_review.sides import viewpoints
from jurat.capabilities.playbooks.schema import PlaybookItem, Position
from jurat.capabilities.playbooks.wording import side_names, sides_named_in
from jurat.redlines import figures, sentences
from jurat.redlines.edits import EditKind, Reason
from jurat.redlines.labels import Language, say
from jurat.text.characters import HAN_RUN, one_line, width

Span = tuple[int, int]

_INCORPORATES = re.compile(
    r"(?i)standard terms|cover page|incorporat\w+ (?:\w+ )?by reference|(?:available|posted) at|通用条款"
)
_ITSELF = {
    "en": re.compile(r"\b([Tt]his )(Agreement|Contract|Addendum|Deed|Lease|Licen[cs]e|M?NDA|DPA|MSA)\b"),
    "zh": re.compile("(本)(合同|协议)"),
}
_MOST_FIGURES = 12


@dataclass(frozen=True)
class Proposal:
    kind: EditKind
    span: Span | None
    """The words that it is about. None for a clause that is missing."""
    after: str | None = None
    reason: Reason | None = None

    def withheld(self, reason: Reason | None) -> "Proposal":
        """Returns a comment on the same words, in place of the edit."""
        return Proposal("comment", self.span, reason=reason)


def language_of(text: str) -> Language:
    return "zh" if 6 * sum(map(len, HAN_RUN.findall(text))) > width(text) else "en"


class Proposer:
    """Proposes edits to one contract, for our side."""

    def __init__(self, text: str, our_names: Sequence[str]) -> None:
        self.contract = ParsedContract(text)
        self.names = side_names(self.contract, our_names)
        self.language = language_of(text)
        self._views = viewpoints(self.contract, our_names)
        self._is_party_given = bool(our_names)

    def sentences_in(self, spans: Iterable[Span]) -> list[int]:
        """Returns the sentences that some quotations cover, in their order, without any heading."""
        contract = self.contract
        found = [at for start, end in spans for at in range(contract.at(start), contract.at(end - 1) + 1)]
        return list(dict.fromkeys([at for at in found if contract.is_body[at]] or found))

    def for_missing(self, wording: str) -> Proposal:
        if self._is_a_cover_page:
            return Proposal("comment", None, reason="incorporates")
        return self._worded(Proposal("insert", None), wording, self.language)

    def for_clause(
        self, item: PlaybookItem, position: Position, cited: Sequence[int], taken: Collection[int]
    ) -> Proposal:
        """Proposes how a clause can meet a position. `taken` are the sentences of other items' clauses."""
        item = item.bare().model_copy(update={"position": position, "fallbacks": ()})
        meanings = {it.sentence for it in self.contract.terms_in(cited[0])}
        cited = [at for at in cited if at not in meanings]
        clause = AmendedClause()
        clause.begin(item, self.contract, ClauseCandidate(tuple(cited), is_sure=True))
        breaches = [it for it in self._verdicts(item, clause) if it.met is False]
        decisive = next((self.contract.at(it.passage.span.start) for it in breaches if it.passage), cited[0])
        comment = Proposal("comment", sentences.words_of(self.contract, decisive), reason="unsure")
        if not breaches:
            return comment
        if broken := next((it for it in breaches if it.reason.endswith("_broken")), None):
            if proposal := self._with_figure(item, clause, broken):
                return proposal
            # Wording in place of a figure that could not be placed might wipe out a schedule of them.
            has_figure = figures.states_a_figure(self.contract.quote(decisive), broken.wanted)
            if broken.definition or (has_figure and type_of(item).form is not Form.CAP):
                return comment
        if position.clause == "required" and position.bound_side == "them":
            # Our wording must not be left standing beside a sentence that says the opposite.
            uncited = (self.contract.at(it.span.start) for it in clause.others)
            cited += [at for at in uncited if self._frees_them(item, at)]
        return self._with_wording(item, position, decisive, cited, taken)

    @cached_property
    def _own_names(self) -> dict[str, str | None]:
        """What the contract most often calls itself in each language: "this Contract", or 本协议."""
        found = {
            key: [it[2] for it in pattern.finditer(self.contract.text)] for key, pattern in _ITSELF.items()
        }
        return {key: mode(names) if names else None for key, names in found.items()}

    @cached_property
    def _is_a_cover_page(self) -> bool:
        has_clauses = sum(it.opens for it in self.contract.sentences) >= 3
        return not has_clauses and bool(_INCORPORATES.search(self.contract.text))

    def _verdicts(self, item: PlaybookItem, clause: AmendedClause) -> list[PositionVerdict]:
        if not clause.clause:
            return []
        return judge(item, clause, self._views, is_party_given=self._is_party_given).verdicts

    def _with_figure(
        self, item: PlaybookItem, clause: AmendedClause, broken: PositionVerdict
    ) -> Proposal | None:
        """Tries the limit in place of each figure. It stands if exactly one makes the clause meet it."""
        contract, place = self.contract, broken.definition or (broken.passage and broken.passage.span)
        if not place:
            return None
        at = contract.at(place.start)
        start, end = max(place.start, sentences.words_of(contract, at)[0]), place.end
        paragraph_end = contract.sentences[sentences.paragraph_of(contract, at)[-1]].end
        before, following = contract.text[start:end], contract.text[end:paragraph_end]
        tried = list(islice(figures.with_limit(before, broken.wanted, following), _MOST_FIGURES))
        if not broken.definition:
            verdicts = [self._verdicts(item, _rewritten(clause, before, it)) for it in tried]
            tried = [it for it, found in zip(tried, verdicts, strict=True) if found and outcome_of(found)]
        return Proposal("figure", (start, end), tried[0]) if len(tried) == 1 else None

    def _with_wording(
        self,
        item: PlaybookItem,
        position: Position,
        decisive: int,
        cited: Sequence[int],
        taken: Collection[int],
    ) -> Proposal:
        contract, kind = self.contract, type_of(item)
        paragraph, is_forbidden = sentences.paragraph_of(contract, decisive), position.clause == "forbidden"
        if self._is_lacking_for_us(item, position, [decisive, *cited]):
            last = paragraph[-1]
            added = Proposal("add", sentences.words_of(contract, last))
            if not sentences.stands_alone(contract, last):
                return added.withheld("part")
            return self._worded(added, position.wording, language_of(contract.quote(last)))
        offending = self._offending(item, position, decisive, cited)
        paragraph = sentences.paragraph_of(contract, offending[0])
        is_together = offending == list(range(offending[0], offending[-1] + 1)) and {*offending} <= {
            *paragraph
        }
        if len(offending) > 1 and not (is_forbidden and is_together):
            return Proposal("comment", sentences.words_of(contract, decisive), reason="several")
        start, end = sentences.words_of(contract, offending[0])[0], contract.sentences[offending[-1]].end
        proposal, language = Proposal("replace", (start, end)), language_of(contract.text[start:end])
        if not all(sentences.stands_alone(contract, at) for at in offending):
            return proposal.withheld("part")
        if not all(self._is_plainly(item, at) for at in offending):
            return proposal.withheld("unsure")
        following = [contract.quote(at) for at in paragraph if at > offending[-1]]
        if any(map(sentences.depends_on_earlier_words, following)) or any(
            at in taken or sentences.carries_other_terms(contract, at, item, position.wording)
            for at in offending
        ):
            return proposal.withheld("other_terms")
        if is_forbidden and not position.wording:
            # An emptied clause keeps its number, so that references to later ones stand.
            return Proposal(
                "delete", (start, end), say("omitted", language) * (len(offending) == len(paragraph))
            )
        return self._worded(proposal, position.wording, language)

    def _offending(
        self, item: PlaybookItem, position: Position, decisive: int, cited: Sequence[int]
    ) -> list[int]:
        """Returns the sentences that would all have to go, in order."""
        kind, paragraph = type_of(item), sentences.paragraph_of(self.contract, decisive)
        others = [at for at in cited if at in paragraph or self._is_plainly(item, at)]
        if position.clause == "forbidden" and kind.act:
            others += [at for at in paragraph if kind.names_the_act(self.contract.quote(at))]
        return sorted(
            {at for at in (decisive, *others) if self._may_offend(item, position, at)} or {decisive}
        )

    def _frees_them(self, item: PlaybookItem, at: int) -> bool:
        bearings = self._bearings(item, at)
        return any(it.effect is Effect.FREES and it.is_outright and it.side != "us" for it in bearings)

    def _bearings(self, item: PlaybookItem, at: int) -> list[Bearing]:
        """Returns whom a sentence binds. Nothing, if it is not known which side is ours."""
        return self._views[0].bearings(item, self.contract.statement(at)) if len(self._views) == 1 else []

    def _may_offend(self, item: PlaybookItem, position: Position, at: int) -> bool:
        """False for a sentence that binds only the other side, which is the half that we want to keep."""
        sides = {it.side for it in self._bearings(item, at)}
        return not position.bound_side or sides != {opposite(position.bound_side)}

    def _is_lacking_for_us(self, item: PlaybookItem, position: Position, cited: Sequence[int]) -> bool:
        """Whether a clause neither gives nor denies what we require, so that wording can stand beside it."""
        if position.clause != "required" or position.bound_side != "them":
            return False
        bearings = [it for at in cited for it in self._bearings(item, at)]
        terms = [it for it in bearings if it.effect is not Effect.EXCLUDES]
        # Mutual wording beside a one-sided term would give that side two.
        is_doubled = terms and not sides_named_in(position.wording)
        return bool(bearings) and not is_doubled and all(it.side == "us" for it in terms)

    def _is_plainly(self, item: PlaybookItem, at: int) -> bool:
        """Whether a sentence is the item's clause by its own words, and not only by a model's guess."""
        words, kind = self.contract.quote(at), type_of(item)
        is_worded = any(has_wording(spelled(words), it) for it in item.look_for)
        return is_worded or (kind.names_the_act(words) if kind.act else not item.look_for)

    def _worded(self, proposal: Proposal, wording: str, language: Language) -> Proposal:
        if not wording:
            return proposal.withheld("no_wording")
        if language_of(wording) != language:
            return proposal.withheld("language")
        if (filled := self.names.fill(wording)) is None:
            return proposal.withheld("no_names")
        filled = _ITSELF[language].sub(lambda it: it[1] + (self._own_names[language] or it[2]), filled)
        if self.contract.text.count("’") > self.contract.text.count("'"):
            filled = filled.replace("'", "’")
        before = self.contract.text[slice(*proposal.span)] if proposal.span else ""
        after = one_line(filled.upper() if before.isupper() and language == "en" else filled)
        if proposal.kind == "add":
            after = before + " " * (language == "en") + after
        return replace(proposal, after=after)


def _rewritten(clause: AmendedClause, before: str, after: str) -> AmendedClause:
    def changed(passages: list[ClausePassage]) -> list[ClausePassage]:
        return [
            replace(it, text=it.text.replace(before, after), statement=it.statement.replace(before, after))
            for it in passages
        ]

    return replace(clause, passages=changed(clause.passages), others=changed(clause.others))
