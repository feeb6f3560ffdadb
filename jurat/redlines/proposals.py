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
from jurat.infra.phrases import Language
from jurat.redlines import figures, interests, sentences
from jurat.redlines.edits import EditKind, Reason
from jurat.redlines.labels import say
from jurat.text.characters import HAN_RUN, one_line, width
from jurat.text.fields import is_row

Span = tuple[int, int]

_ITSELF = {
    "en": re.compile(r"\b([Tt]his )(Agreement|Contract|Addendum|Deed|Lease|Licen[cs]e|M?NDA|DPA|MSA)\b"),
    "zh": re.compile("(本)(合同|协议)"),
}
_THE_CONTRACT = re.compile(r"(?i)\b(?:agreement|contract|hereunder|rights|obligations)\b|合同|协议|权利|义务")
_SUBJECT = re.compile(
    r"(?<=\b[Tt]he )(?:services?|products|goods|software|fees)\b(?! (?:and|or|level|credit))"
)
# For these reasons the words are right, and only their place is in doubt.
_OFFERED = ("several", "other_terms", "part", "overlap", "protected", "not_located", "no_place")
_MOST_FIGURES = 12
_OPENING = 8


@dataclass(frozen=True)
class Proposal:
    kind: EditKind
    span: Span | None
    """The words that it is about. None for a clause that is missing."""
    after: str | None = None
    reason: Reason | None = None
    offer: str | None = None
    """The new words, for a comment to quote if they cannot be written in."""

    def withheld(self, reason: Reason | None) -> "Proposal":
        """Returns a comment on the same words, in place of the edit."""
        return Proposal("comment", self.span, reason=reason, offer=self.offer if reason in _OFFERED else None)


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

    def for_missing(self, item: PlaybookItem, wording: str) -> Proposal:
        if self.contract.is_cover_page:
            return Proposal("comment", None, reason="incorporates")
        proposal = self._worded(Proposal("insert", None), wording, self.language)
        if proposal.reason == "already":
            return replace(proposal, kind="dropped")
        kind = type_of(item)
        may_be_covered = (
            kind.act and interests.is_our_duty(wording) and kind.names_the_act(self.contract.text)
        )
        return proposal.withheld("our_duty") if proposal.after and may_be_covered else proposal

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
        if interests.favours_us(self._words(decisive), type_of(item).form, position, self.names):
            return comment.withheld("ours")
        if broken := next((it for it in breaches if it.reason.endswith("_broken")), None):
            if proposal := self._with_figure(item, clause, broken):
                return proposal
            # Wording in place of a figure that could not be placed might wipe out a schedule of them.
            has_figure = figures.states_a_figure(self.contract.quote(decisive), broken.wanted)
            if broken.definition or (has_figure and type_of(item).form is not Form.CAP):
                return comment
        if _is_owed(position):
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

    def _words(self, at: int) -> str:
        return self.contract.text[slice(*sentences.words_of(self.contract, at))]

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
        # More days would bring such a payment forward.
        if type_of(item).form is Form.PAYMENT and sentences.counts_backwards(before):
            return None
        tried = list(islice(figures.with_limit(before, broken.wanted, following), _MOST_FIGURES))
        tried = [it for it in tried if sentences.windows_in(it) == sentences.windows_in(before)]
        if not broken.definition:
            verdicts = [self._verdicts(item, _rewritten(clause, before, it)) for it in tried]
            tried = [it for it, found in zip(tried, verdicts, strict=True) if found and outcome_of(found)]
        return Proposal("figure", (start, end), tried[0], offer=tried[0]) if len(tried) == 1 else None

    def _with_wording(
        self,
        item: PlaybookItem,
        position: Position,
        decisive: int,
        cited: Sequence[int],
        taken: Collection[int],
    ) -> Proposal:
        """Puts the wording in the clause's place or, where that would take too much away, after it."""

        def has_keywords(at: int) -> bool:
            words = self.contract.quote(at)
            return _has_keywords(item, interests.without_names(words, self.names) if at in taken else words)

        own = [at for at in cited if at not in taken and has_keywords(at)]
        if own and not has_keywords(decisive) and self._may_offend(item, position, own[0]):
            decisive = own[0]
        # A sentence that only shares a verb with the item is left to the item that it is about.
        cited = [at for at in cited if at not in taken or has_keywords(at)]
        offending = self._offending(item, position, decisive, cited)
        if not offending:
            return self._added(decisive, position.wording)
        sides = {it.side for at in cited for it in self._bearings(item, at) if it.is_firm}
        if type_of(item).form is Form.EXCLUSIVITY and "them" in sides:
            return Proposal("comment", sentences.words_of(self.contract, decisive), reason="two_sided")
        proposal = self._in_place_of(offending, item, position, taken)
        is_blocked = proposal.reason in ("several", "part", "other_terms", "two_sided")
        # A duty of theirs can stand beside the clause, unless the clause denies it.
        if is_blocked and _is_owed(position) and not any(self._frees_them(item, at) for at in offending):
            added = self._added(decisive, position.wording)
            return added if added.after or added.reason == "already" else proposal
        return proposal

    def _offending(
        self, item: PlaybookItem, position: Position, decisive: int, cited: Sequence[int]
    ) -> list[int]:
        """Returns the sentences that would all have to go, in order: none, if the clause is only lacking."""
        contract, kind = self.contract, type_of(item)
        paragraph = sentences.paragraph_of(contract, decisive)
        others = [at for at in cited if at in paragraph or self._is_plainly(item, at)]
        if position.clause == "forbidden" and kind.act:
            others += [at for at in paragraph if kind.names_the_act(contract.quote(at))]
        others = [at for at in others if not is_row(contract.quote(at))]
        offending = sorted({at for at in (decisive, *others) if self._may_offend(item, position, at)})
        if offending or not _is_owed(position):
            return offending or [decisive]
        # Mutual wording takes the place of a one-sided term, since beside it that side would have two.
        is_a_term = any(it.effect is Effect.BINDS for it in self._bearings(item, decisive))
        return [decisive] if is_a_term and not sides_named_in(position.wording) else []

    def _in_place_of(
        self, offending: Sequence[int], item: PlaybookItem, position: Position, taken: Collection[int]
    ) -> Proposal:
        contract, first = self.contract, offending[0]
        paragraph = sentences.paragraph_of(contract, first)
        last = max(at for at in offending if at in paragraph)
        span = sentences.words_of(contract, first)[0], contract.sentences[last].end
        language = language_of(contract.quote(first))
        if position.clause == "forbidden" and not position.wording:
            # An emptied clause keeps its number, so that references to later ones stand.
            proposal = Proposal("delete", span, say("omitted", language) * (len(offending) == len(paragraph)))
        else:
            proposal = self._worded(Proposal("replace", span), position.wording, language)
        if proposal.reason == "already":
            return proposal
        reason = self._hindrance(offending, item, position, taken)
        return proposal.withheld(reason) if reason else proposal

    def _hindrance(
        self, offending: Sequence[int], item: PlaybookItem, position: Position, taken: Collection[int]
    ) -> Reason | None:
        """Returns why it is unsafe to strike some sentences out, if it is."""
        contract, kind, is_forbidden = self.contract, type_of(item), position.clause == "forbidden"
        first, last, paragraph = offending[0], offending[-1], sentences.paragraph_of(contract, offending[0])
        if not any(self._is_plainly(item, at) for at in offending):
            return "unsure"
        is_mutual = any(it.binds_both for at in offending for it in self._bearings(item, at))
        # One-sided wording would cost us our half of a mutual right or cap.
        if is_mutual and sides_named_in(position.wording) and not (is_forbidden and kind.is_a_ban):
            return "two_sided"
        if any(interests.gives_up_our_half(self._words(at), position.wording) for at in offending):
            return "two_sided"
        is_together = last in paragraph and len(offending) == last - first + 1
        if len(offending) > 1 and not (is_forbidden and is_together):
            return "several"
        if not all(sentences.stands_alone(contract, at) for at in offending):
            return "part"
        leaning = {at for at in paragraph[1:] if sentences.depends_on_earlier_words(contract.quote(at))}
        if not all(self._is_plainly(item, at) or at in leaning for at in offending):
            return "several"
        if any(at == first or at > last for at in leaning) or any(
            at in taken or sentences.carries_other_terms(contract, at, item, position.wording)
            for at in offending
        ):
            return "other_terms"
        return None

    def _added(self, at: int, wording: str) -> Proposal:
        """Adds the wording at the end of a sentence's paragraph, or of its list."""
        contract = self.contract
        last = sentences.end_of_clause(contract, at)
        first = max(at, sentences.paragraph_of(contract, last)[0]) if last is not None else at
        span = sentences.words_of(contract, first)[0], contract.sentences[last or at].end
        proposal = self._worded(Proposal("add", span), wording, language_of(contract.quote(at)))
        return proposal.withheld("part") if last is None and proposal.after else proposal

    def _frees_them(self, item: PlaybookItem, at: int) -> bool:
        bearings, words = self._bearings(item, at), self.contract.quote(at)
        if type_of(item).form is Form.RESTRICTION:
            # Leave to assign staff, say, is no leave to assign the contract.
            if not (_has_keywords(item, words) or _THE_CONTRACT.search(words)):
                return False
            # Nor is a right to do something else, such as to terminate if we assign it.
            bearings = [it for it in bearings if it.is_outright or it.is_direct]
        return any(it.effect is Effect.FREES and it.side != "us" for it in bearings)

    def _bearings(self, item: PlaybookItem, at: int) -> list[Bearing]:
        """Returns whom a sentence binds. Nothing, if it is not known which side is ours."""
        return self._views[0].bearings(item, self.contract.statement(at)) if len(self._views) == 1 else []

    def _may_offend(self, item: PlaybookItem, position: Position, at: int) -> bool:
        """False for the other side's half of a clause, and for a sentence that only stands near it."""
        if not position.bound_side or len(self._views) > 1:
            return True
        bearings = [it for it in self._bearings(item, at) if it.side != opposite(position.bound_side)]
        if _is_owed(position):
            return self._frees_them(item, at) or any(
                it.is_firm and it.effect is Effect.BINDS for it in bearings
            )
        return any(it.effect is Effect.BINDS for it in bearings)

    def _is_plainly(self, item: PlaybookItem, at: int) -> bool:
        """Whether a sentence is the item's clause by its own words, and not only by a model's guess."""
        words, kind = self.contract.quote(at), type_of(item)
        if _has_keywords(item, words):
            return True
        # Our wording would widen a right that they have only in some case.
        if kind.form is Form.RIGHT and sentences.has_a_condition(words):
            return False
        return kind.names_the_act(words) if kind.act else not item.look_for

    def _says(self, wording: str) -> bool:
        """Whether the contract has some wording as whole sentences, with no condition before them."""
        contract = self.contract
        starts = (
            sentences.words_of(contract, at)[0]
            for at in range(len(contract.sentences))
            if wording[:_OPENING] in one_line(contract.quote(at))
        )
        return any(one_line(contract.text[at : at + 2 * len(wording)]).startswith(wording) for at in starts)

    def _in_their_style(self, wording: str, language: Language) -> str:
        """Gives wording the contract's name for itself, its defined terms and its quotation marks."""
        text, terms = self.contract.text, {it.lower() for it in self.contract.definitions}
        wording = _ITSELF[language].sub(lambda it: it[1] + (self._own_names[language] or it[2]), wording)
        wording = _SUBJECT.sub(lambda it: it[0].title() if it[0] in terms else it[0], wording)
        if text.count("’") > text.count("'"):
            wording = wording.replace("'", "’")
        if 2 * text.count("“") > text.count('"'):
            wording = re.sub(r'"([^"]*)"', r"“\1”", wording)
        return one_line(wording)

    def _worded(self, proposal: Proposal, wording: str, language: Language) -> Proposal:
        if not wording:
            return proposal.withheld("no_wording")
        if language_of(wording) != language:
            return proposal.withheld("language")
        if (filled := self.names.fill(wording)) is None:
            return proposal.withheld("no_names")
        if self._says(filled := self._in_their_style(filled, language)):
            return proposal.withheld("already")
        before = self.contract.text[slice(*proposal.span)] if proposal.span else ""
        after = filled.upper() if before.isupper() and language == "en" else filled
        if proposal.kind == "add":
            after = before + " " * (language == "en") + after
        return replace(proposal, after=after, offer=filled)


def _has_keywords(item: PlaybookItem, words: str) -> bool:
    return any(has_wording(spelled(words), it) for it in item.look_for)


def _is_owed(position: Position) -> bool:
    """Whether a position asks for a duty of theirs, or a protection of ours."""
    return position.clause == "required" and position.bound_side == "them"


def _rewritten(clause: AmendedClause, before: str, after: str) -> AmendedClause:
    def changed(passages: list[ClausePassage]) -> list[ClausePassage]:
        return [
            replace(it, text=it.text.replace(before, after), statement=it.statement.replace(before, after))
            for it in passages
        ]

    return replace(clause, passages=changed(clause.passages), others=changed(clause.others))
