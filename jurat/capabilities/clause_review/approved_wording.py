"""Settles a position or a fallback by its approved wording, where a contract has just those words.

This follows the ordinary verdict, which it withholds if the wording was altered. Other clauses keep theirs.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from jurat.capabilities.clause_review.altered_wording import (
    ITSELF,
    alteration_of,
    cites,
    sentences_like,
    without_number,
)
from jurat.capabilities.clause_review.amended_clause import AmendedClause
from jurat.capabilities.clause_review.amendments import AmendmentChange
from jurat.capabilities.clause_review.bearings import Effect
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.clause_types import type_of
from jurat.capabilities.clause_review.contract import ParsedContract, words_of
from jurat.capabilities.clause_review.fallbacks import as_position
from jurat.capabilities.clause_review.grammar.provision import opposite
from jurat.capabilities.clause_review.judgement import judge
from jurat.capabilities.clause_review.keyword_match import matches_of, spelled, with_phrase
from jurat.capabilities.clause_review.positions import outcome_of
from jurat.capabilities.clause_review.sides import Viewpoint
from jurat.capabilities.clause_review.summaries import say
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.playbooks.wording import SideNames, side_names
from jurat.capabilities.tasks import Candidate, FindingStatus, Span
from jurat.text.captions import split_caption
from jurat.text.characters import fold
from jurat.text.markers import HANGING_MARKER
from jurat.text.negation import is_negated
from jurat.text.placeholders import BLANK, UNTICKED

# These can only withhold a verdict, so they are broad.
_POINTS_BESIDE = re.compile(
    r"(?i)\b(?:foregoing|preceding|previous|above|aforesaid|however|nevertheless|but|notwithstanding|despite"
    r"|(?:following|next) (?:sentence|paragraph|clause|section))\b|前[款述项句条]|上[述款一]|以上|但|尽管"
)
_QUALIFIES = re.compile(
    r"(?i)\b(?:except\w*|unless|provided|subject to|save|only|until|if|appl(?:y|ies|icable)|effect|void|may"
    r"|entitled|ceases?|lapses?|waive\w*|prevails?|overrid\w*|supersed\w*|delet\w*|reject\w*|notwithstanding"
    r"|despite)\b|除|适用|[无失生]效|为准|仅|如果|若|尽管|放弃|但|有权|可以|[☐□]|\[ +\]"
)
_A_SECTIONS_NAME = re.compile(r"(?<=\d) \([A-Z][a-z][^()]{1,60}\)")
_UNIT = re.compile(rf"{ITSELF}|[a-z]+|\S")
_VARIES = rf"{ITSELF}|\{{\w+\}}(?:'s)?|\bthe\b|[.;:] |[。；：]"
_REACH = 4
_PHRASE = 8


@dataclass
class WordingJudge:
    """Judges one contract, with its amendments, by each item's approved wording."""

    readings: Sequence[ParsedContract]
    changes: Sequence[list[AmendmentChange]]
    views: Sequence[Viewpoint]
    our_names: Sequence[str]

    def settled(self, item: PlaybookItem, result: Candidate, located: Sequence[ClauseCandidate]) -> Candidate:
        """Returns the result, as the wording settles it. `located` is what was found in each text."""
        result = self.unless_altered(item, result)
        if not item.position or result.position_met or any(it.sentences for it in located[1:]):
            return result
        positions = [item.position, *item.fallbacks][: result.fallback if result.spans else None]
        for number, position in enumerate(positions):
            for own in self._places_of(position.wording):
                clause = self._clause_at(item, own, located[0])
                captioned = range(own.start - self._is_title(item, own.start - 1), own.stop)
                if clause.clause and not (
                    clause.changes
                    or self._is_taken_back(captioned)
                    or self._has_a_rival(item, captioned, clause, located[0])
                    or self._departs(item, number, clause, result)
                ):
                    return Candidate(
                        ask=item.id,
                        status=FindingStatus.FOUND,
                        position_met=not number,
                        fallback=number or None,
                        binds=result.binds if number else None,
                        benefits=result.benefits if number else None,
                        summary=say(item, "approved_fallback" if number else "approved", str(number)).strip(),
                        spans=tuple(it.span for it in clause.clause),
                    )
        return result if any(self.changes) else self._unless_overlooked(item, result)

    def unless_altered(self, item: PlaybookItem, result: Candidate) -> Candidate:
        """Returns the result, without the position or fallback that it meets if their wording was altered."""
        met = item.position if result.position_met else None
        met = item.fallbacks[result.fallback - 1] if result.fallback else met
        for document, reading in enumerate(self.readings if met and met.wording else ()):
            own = [it for it in result.spans if it.document == document]
            cited = [at for it in own for at in range(reading.at(it.start), reading.at(it.end - 1) + 1)]
            if met and (altered := self._altered(met.wording, document, cited)):
                withheld = {"fallback": None} if result.fallback else {"position_met": None}
                summary = f"{say(item, 'altered')}{result.summary if result.fallback else ''}".strip()
                spans = tuple(dict.fromkeys([*result.spans, *altered]))
                return result.model_copy(update={**withheld, "summary": summary, "spans": spans})
        return result

    def _unless_overlooked(self, item: PlaybookItem, result: Candidate) -> Candidate:
        """Returns the result, or `unclear` if a clause that was not found is its denial with an exception."""
        position = item.position
        if not position or position.clause == "required" or result.status is not FindingStatus.NOT_FOUND:
            return result
        if altered := self._altered(position.wording, 0, sentences_like(position.wording, self._contract)):
            summary = say(item, "altered").strip()
            return Candidate(ask=item.id, status=FindingStatus.UNCLEAR, summary=summary, spans=altered)
        return result

    def _altered(self, wording: str, document: int, cited: Sequence[int]) -> tuple[Span, ...]:
        # Finding the sides' names takes a pass over the contract.
        if not (wording and cited):
            return ()
        reading = self.readings[document]
        sentences = (reading.sentences[at] for at in alteration_of(wording, self._names, reading, cited))
        return tuple(Span(document=document, start=it.start, end=it.end) for it in sentences)

    @property
    def _contract(self) -> ParsedContract:
        return self.readings[0]

    @cached_property
    def _names(self) -> SideNames:
        return side_names(self._contract, self.our_names)

    def _places_of(self, wording: str) -> Iterator[range]:
        """Yields each run of whole sentences that is the wording, after at most a number and a caption."""
        contract = self._contract
        if not (wording and with_phrase(contract, _longest_phrase(wording))):
            return
        if not (words := self._names.fill(wording)) or BLANK.search(words):
            return
        for found in _pattern_of(words).finditer(_with_plain_quotes(contract.folded)):
            own = range(contract.at(found.start()), contract.at(found.end() - 1) + 1)
            first, last = contract.sentences[own[0]], contract.sentences[own[-1]]
            is_whole = not contract.text[found.end() : last.end].strip(".。* ") and all(
                contract.is_body[at]
                and set(contract.statement_parts(at)) <= set(own)
                and not contract.items_of(at)
                for at in own
            )
            if is_whole and _is_only_a_label(contract.text[first.start : found.start()]):
                yield own

    def _clause_at(self, item: PlaybookItem, own: range, located: ClauseCandidate) -> AmendedClause:
        clause = AmendedClause()
        clause.begin(item, self._contract, ClauseCandidate(tuple(own), likely=located.likely))
        for document in range(1, len(self.readings)):
            clause.amend(document, self.readings[document], self.changes[document], ClauseCandidate())
        return clause

    def _is_title(self, item: PlaybookItem, at: int) -> bool:
        """Whether a sentence is the item's title, which the outline takes for a term if it is long."""
        words = spelled(without_number(self._contract.quote(at))) if at >= 0 else ""
        return words in map(spelled, filter(None, (item.title, *item.aliases)))

    def _is_taken_back(self, own: range) -> bool:
        """Whether its own clause, a sentence beside it or one that cites its section may qualify it."""
        contract, first = self._contract, self._contract.sentences[own[-1]]
        body = [at for at in map(int, contract.is_body.nonzero()[0]) if at not in own]
        beside = [*[at for at in body if at < own[0]][-1:], *[at for at in body if at > own[-1]][:1]]

        def is_near(at: int) -> bool:
            is_in_reach = bool(first.section) or own.start - _REACH <= at < own.stop + _REACH
            return is_in_reach and contract.sentences[at].block == first.block

        for at in body:
            words = _A_SECTIONS_NAME.sub("", contract.quote(at))
            if (at in beside or is_near(at)) and _POINTS_BESIDE.search(words):
                return True
            if _QUALIFIES.search(words) and (is_near(at) or cites(words, first.section)):
                return True
        return bool(_QUALIFIES.search(first.heading))

    def _has_a_rival(
        self, item: PlaybookItem, own: range, clause: AmendedClause, located: ClauseCandidate
    ) -> bool:
        """Whether another sentence may be a clause on the same point, that the position is against."""
        contract, position = self._contract, item.position
        assert position
        spared = opposite(position.bound_side) if position.bound_side else "nobody"

        def binds(statement: str, *, is_cited: bool) -> list[bool]:
            each = (it for view in self.views for it in view.bearings(item, statement, is_cited=is_cited))
            return [it.effect is Effect.BINDS and it.side != spared for it in each]

        marked = map(int, matches_of(item, contract)[0].nonzero()[0])
        rivals = {at for at in (*located.sentences, *marked) if contract.is_body[at]} - set(own)
        if position.clause != "forbidden":
            return bool(rivals)
        if any(any(binds(contract.statement(at), is_cited=True) or [True]) for at in rivals):
            return True
        context = [*(it for it in clause.passages if it.is_context), *clause.others]
        return any(
            any(binds(it.statement, is_cited=it.is_neighbour))
            for it in context
            if contract.at(it.span.start) not in own and type_of(item).is_about(it.statement)
        )

    def _departs(self, item: PlaybookItem, number: int, clause: AmendedClause, result: Candidate) -> bool:
        """Whether the wording itself departs, as it does if a position was edited and its wording was not."""
        position = [item.position, *item.fallback_positions][number]
        assert position
        if position.clause != "forbidden":
            judged = judge(as_position(item, position), clause, self.views, is_party_given=True)
            return outcome_of(judged.verdicts) is False
        if result.position_met is not False:
            return False
        # A denial may have been taken for the thing denied. A ban is worded in the negative anyway.
        own = {it.span: is_negated(it.text) and not type_of(item).is_a_ban for it in clause.clause}
        return not all(own.get(it, self._is_title(item, self._contract.at(it.start))) for it in result.spans)


@lru_cache(maxsize=1024)
def _longest_phrase(wording: str) -> str:
    """Returns stems that one sentence of the wording has, whatever the names, to rule out most texts."""
    words = max(map(words_of, re.split(_VARIES, fold(wording))), key=len)
    return f" {' '.join(words[:_PHRASE])} "


def _pattern_of(words: str) -> re.Pattern[str]:
    """Matches the words in a folded text, whatever its layout, its use of "the" and its name for itself."""
    units = _UNIT.findall(_with_plain_quotes(fold(words)).rstrip(".。 "))
    parts = [ITSELF if re.fullmatch(ITSELF, it) else re.escape(it) for it in units if it != "the"]
    return re.compile(r"(?:the )?" + r"[\s*]*+(?:the\b[\s*]*+)?".join(parts))


def _with_plain_quotes(text: str) -> str:
    return re.sub("[“”]", '"', text)


def _is_only_a_label(before: str) -> bool:
    """Whether the words before a sentence are just its number, its bullet and its caption."""
    rest = without_number(before).strip("* ")
    if (marker := HANGING_MARKER.match(rest)) and not UNTICKED.match(rest):
        rest = rest[marker.end() :].strip("* ")
    is_caption = rest.endswith((".", ":", "：", "】")) and not split_caption(rest).body.strip("* ")
    return not rest or (is_caption and not _QUALIFIES.search(rest))
