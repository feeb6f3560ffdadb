"""Works out a contract's date, its effective date and the other dates that it names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain, islice

from jurat.capabilities.key_terms.date_phrases import ITSELF, DateReader, WorkedDate
from jurat.capabilities.key_terms.marked_text import DATE
from jurat.capabilities.key_terms.passages import Passage, Sources
from jurat.capabilities.key_terms.signing import own_dates
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.text.characters import fold, one_line
from jurat.text.definitions import Definition

_MOST_TRIED = 80
_OPENING = 1000
_LONGEST_CHAIN = 5
_EFFECTIVE = ("effective date", "effectivedate", "agreement effective date", "生效日")
_STARTS = (
    *(f"{whose}start date" for whose in ("subscription ", "service ", "contract ", "")),
    *("commencement date", "order date", "起始日", "开始日", "起租日"),
)
_CIRCULAR = WorkedDate(None)
"""What a date is while it is being worked out, as when a term starts "on the Effective Date"."""

_MAY_TAKE_EFFECT = re.compile(
    r"(?i)\b(?:be|is|becomes?|deemed)\s+effective|(?:takes?|into)\s+(?:effect|force)|生效|agreement (?:\w+ )?"
    r"(?:commence|begin|start)"
)
_TAKES_EFFECT = re.compile(
    rf"(?<!of )(?<!to )(?<!under )\b{ITSELF}(?:(?!terminat|cease|\b(?:if|may|no longer)\b)[^.;]){{0,60}}?"
    r"\b(?:(?:be|is|becomes?|deemed) effective|(?:takes?|(?:comes?|enters?|goes|go) into) (?:full )?"
    r"(?:force and effect|effect|force)|(?:commence|begin|start)s?(?= on))\b(?! date| until| for| through"
    r"| unless| and)"
    r"|本(?:补充)?(?:合同|协议)书?(?:[^。；]{0,24}?，)?(?=[自于经在从][^。；]{0,50}?生效)"
)
_STARTS_ON = re.compile(
    r"\b(?:commenc(?:es?|ing)|begin(?:s|ning)?|start(?:s|ing)?|effective|effect|force|from)\b(?! date)"
    r"|(?:commencement|start|effective) date(?: [a-z]+){0,4}?(?: is| be|:)|[自从]"
    rf"|(?:\A|[为:：]|\bmeans|\bis) ?(?={DATE} ?(?:起|至|到|to|through|until|[-–—~]))"
)
_ON_AN_EVENT = re.compile(r" (?:only )?(?:on|upon|when|once|as of|at|after|following|with)\b")
_BRACKET_NEXT = re.compile(r"\s*[(（]")
_POINTS_TO_THE_OPENING = re.compile(r".{0,70}(?:preamble|first (?:paragraph|page)|introductory|above)")
_MADE_AS_OF_EFFECT = re.compile(
    r"(?i)\b(?:made|entered into|executed|agreed to)\b[^.;]{0,60}?\bthe Effective Date"
)
_UNFILLED = re.compile(r"""Effective Date["”]|(?m:^)Effective Date\b.{0,60}[:|]""")


class ContractDates:
    """The dates of one agreement. Each is worked out when it is asked for, and may rest on others."""

    def __init__(
        self, sources: Sources, term_clause: Sequence[Passage], corrected: Mapping[TermName, TermValue | None]
    ) -> None:
        """`term_clause` has the passages that state the term, best first."""
        self.say = sources.say
        self._sources, self._term_clause, self._corrected = sources, term_clause, corrected
        self._own = own_dates(sources)
        self._asked: set[str] = set()
        self._known: dict[str, WorkedDate] = {}

    def agreement(self) -> WorkedDate:
        own = self._own
        signed = own.signed if own.signed and own.signed.day else None
        if found := self._given(TermName.AGREEMENT_DATE) or own.made or signed:
            return found
        if own.effective:
            return own.effective.then(own.effective.day, self.say("dated_when_effective"))
        if _MADE_AS_OF_EFFECT.search(self._sources.contract.text) and (effective := self.effective()).day:
            return effective
        return own.signed or WorkedDate(None, steps=(self.say("undated"),))

    def signature(self) -> WorkedDate:
        is_corrected = TermName.AGREEMENT_DATE in self._corrected and not self._own.made
        return self.agreement() if is_corrected else self._own.signed or self.agreement()

    def effective(self) -> WorkedDate:
        return self.named(_EFFECTIVE[0])

    def term_start(self) -> WorkedDate:
        """Returns the start of a term whose clause names none."""
        defined = next(filter(self._definition, _STARTS), None)
        return self.named(defined) if defined else self.effective()

    def as_corrected(self, start: WorkedDate) -> WorkedDate:
        """Returns a person's effective date, where the text's own would be the same day as `start`."""
        if not (given := self._given(TermName.EFFECTIVE_DATE)):
            return start
        others = dict(self._corrected)
        del others[TermName.EFFECTIVE_DATE]
        own = ContractDates(self._sources, self._term_clause, others).effective()
        return given if own.day == start.day else start

    def named(self, name: str) -> WorkedDate:
        """Returns the date of a defined term, such as "commencement date"."""
        name = _EFFECTIVE[0] if name in _EFFECTIVE else name
        if name in self._asked or name in self._known or len(self._asked) > _LONGEST_CHAIN:
            return self._known.get(name, _CIRCULAR)
        self._asked.add(name)
        found = self._effective() if name == _EFFECTIVE[0] else self._defined(name)
        if not found and name in _STARTS:
            found = _first(map(self.start_in, self._term_clause[:2])) or self.effective()
        self._asked.remove(name)
        found = found or WorkedDate(None, steps=(self.say("event"),))
        if not self._asked:
            self._known[name] = found
        return found

    def start_in(self, passage: Passage) -> WorkedDate | None:
        """Returns the day on which a passage says that something starts, or None if it names no start."""
        reader, event = DateReader(passage.marked, self, self.effective), None
        for cue in _STARTS_ON.finditer(passage.marked):
            if found := reader.at(cue.end()):
                return found[0].citing(passage.span)
            if cue[0].startswith(("comm", "beg", "start")) and _ON_AN_EVENT.match(passage.marked, cue.end()):
                event = reader.unfixed().citing(passage.span)
            if cue[0] in ("自", "从") and re.match("[^，。；]{2,30}?起", passage.marked[cue.end() :]):
                event = reader.unfixed().citing(passage.span)
        return event

    def _given(self, name: TermName) -> WorkedDate | None:
        if name not in self._corrected:
            return None
        if not isinstance(value := self._corrected[name], str):
            return WorkedDate(None, steps=(self.say("blank"),))
        return WorkedDate(date.fromisoformat(value), steps=(self.say("corrected", name, value),))

    def _effective(self) -> WorkedDate:
        stated = chain(
            [self._given(TermName.EFFECTIVE_DATE)],
            map(self._defined, _EFFECTIVE),
            [self._own.effective],
            self._statements_of_effect(),
            map(self.start_in, self._term_clause[:1]),
            (self.named(name) for name in _STARTS if self._definition(name)),
        )
        if found := _first(stated):
            return found
        # The value belongs in a table that was left empty, or in another document.
        if unfilled := _UNFILLED.search(self._sources.contract.text):
            return WorkedDate(None, (self._sources.span_of(*unfilled.span()),), (self.say("blank"),))
        dated = self.agreement()
        return dated.then(dated.day, self.say("effective_when_dated")) if dated.day else dated

    def _statements_of_effect(self) -> Iterator[WorkedDate]:
        contract = self._sources.contract
        for at in self._sentences_with(_MAY_TAKE_EFFECT):
            if not _TAKES_EFFECT.search(one_line(fold(contract.quote(at)))):
                continue
            passage = self._sources.passage(at)
            if not (match := _TAKES_EFFECT.search(words := passage.marked)):
                continue
            reader = DateReader(words, self, self.agreement)
            if found := reader.at(match.end()):
                yield found[0].citing(passage.span)
            elif not match[0].isascii() or _ON_AN_EVENT.match(words, match.end()):
                is_signing = re.search("counterpart|signed|execut", words[match.end() :][:120])
                yield (self.signature() if is_signing else reader.unfixed()).citing(passage.span)

    def _sentences_with(self, words: re.Pattern[str]) -> Iterable[int]:
        contract = self._sources.contract
        found = islice(words.finditer(contract.text), _MOST_TRIED)
        return dict.fromkeys(contract.at(it.start()) for it in found)

    def _definition(self, name: str) -> Definition | None:
        contract = self._sources.contract
        return contract.definition_of(name) or contract.definition_of(f"{name}期")

    def _defined(self, name: str) -> WorkedDate | None:
        """Returns the date that the contract gives a name, as amended, or None if it gives it none."""
        found = self._meaning(definition) if (definition := self._definition(name)) else None
        if not (found and found.day):
            found = self._stated(name) or found
        changed = re.compile(
            rf"(?<!amendment )(?<!of the ){re.escape(name)}期?(?! of this amendment)"
            rf"(?:[^.;<]{{0,80}}?\b(?:to|be|means?|is|with|read:?)|[^。；<]{{0,12}}?[为至]) ?({DATE})"
        )
        for instruction in self._sources.instructions():
            if match := changed.search(instruction.marked):
                spans = (instruction.span, *(found.spans if found else ()))
                steps = (self.say("named", name, day := match[1][1:-1]), self.say("amended"))
                return WorkedDate(date.fromisoformat(day), spans, steps)
        return found

    def _stated(self, name: str) -> WorkedDate | None:
        """Returns the date of a plain statement, such as "The start date of this contract is 1 May 2026"."""
        words = r"\s+".join(map(re.escape, name.split()))
        near = re.compile(
            rf"(?i){words}(?=[^.;]{{0,90}}?(?:\b(?:is|be)\s|[:：为])[^.;]{{0,24}}?\d| {{1,40}}\d)"
        )
        stated = re.compile(
            rf"(?:\A|\bthe |[^a-z] |[^ -~]){re.escape(name)}期?(?: (?:of|for) {ITSELF})?"
            rf"(?: (?:is|shall be|will be)| ?[:：为])? ?(?:the )?({DATE})"
        )
        is_amendment = "amend" in fold(self._sources.contract.text[:_OPENING])
        for passage in map(self._sources.passage, self._sentences_with(near)):
            # An amendment that is bound in behind the agreement has a date of its own.
            if (match := stated.search(passage.marked)) and ("amendment" not in match[0] or is_amendment):
                step = self.say("named", name, day := match[1][1:-1])
                return WorkedDate(date.fromisoformat(day), (passage.span,), (step,))
        return None

    def _meaning(self, definition: Definition) -> WorkedDate:
        contract = self._sources.contract
        words = self._sources.marked(contract.text[definition.start : definition.end])
        reader, found = DateReader(words, self, self.agreement), None
        if _BRACKET_NEXT.match(contract.text, definition.end):
            for phrase, end in reader.all():
                found = None if re.search(r"<|\b(?:or|when|if)\b", words[end:]) else phrase
        elif first := reader.at(0):
            found = first[0]
        elif _POINTS_TO_THE_OPENING.match(words):
            found = self._own.effective or self.agreement()
        found = (found or reader.unfixed()).citing(self._sources.span_of(definition.start, definition.end))
        return found.then(found.day, self.say("named", definition.term, found.day)) if found.day else found


def _first(dates: Iterable[WorkedDate | None]) -> WorkedDate | None:
    """Returns the first that gives a day, or a reason why there is none."""
    return next((it for it in dates if it and (it.day or it.steps)), None)
