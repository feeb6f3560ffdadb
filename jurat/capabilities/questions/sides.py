"""Whom a question asks about, and whom a clause allows, obliges or forbids to do something."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from jurat.capabilities.tasks import TaskText
from jurat.text.names import name_key, same_name
from jurat.text.parties import Party, find_parties

Side = frozenset[int]
"""A set of indexes among the parties. Empty for someone who is not one of them."""

_WE = r"\b(?:we|us|our|ours|i|my)\b|我方|我们|我司|本公司|我公司|己方"
_THEY = r"\b(?:(?:the )?other (?:party|side)|(?:our |the )?counter-?party|they|their)\b|对方|相对方"
_ANYONE = (
    r"(?i:\b(?:(?:either|each|neither|any|no|a|both|one) (?:of the )?part(?:y|ies)|the parties"
    r"|(?:receiving|disclosing) party)\b)|任何一方|任一方|双方|各方|一方"
)
_MODAL = re.compile(
    r"(?P<free>\b(?:need not|(?:not|never) (?:be )?(?:required|obliged|obligated)|no obligation)\b|无[需须]"
    r"|不必|没有义务)"
    r"|(?P<forbids>\b"
    r"(?:(?:shall|will|may|must|can|agrees?|does|do),? ?(?:not|never)|no (?:\w+ )?right|no longer"
    r"|not (?:be )?(?:entitled|permitted|allowed)|prohibited)\b|不得|不能|不可(?!抗)|无权|禁止|不应|不再)"
    r"|(?P<allows>\b(?:may|can|(?:(?:shall|will) )?(?:(?:has|have|reserves?) the (?:\w+ )?(?:right|option)"
    r"|(?:be|is|are) (?:entitled|permitted|free)))\b|有权|可以|(?<![许认不])可(?![能靠用]))"
    r"|(?P<obliges>\b(?:shall|will|must|agrees? to|undertakes?)\b|(?<![相响供对适])应(?![用商])|须|负责|承诺)"
)
_NOBODY = re.compile(r"\b(?:neither|nor|none of|no party|in no event|under no circumstances)\b")
_BY = re.compile(r"\bby (?:the )?\Z|[由归]\Z")
_OBJECT = re.compile(
    r"\b(?:to|of|from|with|by|against|for|on|upon|give|notify|pay|grants?) (?:the )?\Z|[向给经对与]\Z|通知\Z"
    r"|未经\Z"
)
_CONDITION_ENDS = re.compile(r"的，|, (?:then )?this \w+ \Z")
_JOINED = re.compile(r",? (?:and|or|nor|and/or) (?:the )?|[和或与及、]")


class Mode(Enum):
    ALLOWS = auto()
    OBLIGES = auto()
    FORBIDS = auto()
    FREE = auto()


class PartyDuty(NamedTuple):
    mode: Mode | None
    side: Side | None
    """The parties that the clause applies to. None if it names nobody."""


class Sides:
    """The parties to one family of contracts, seen by one of them."""

    def __init__(self, texts: Sequence[TaskText], party: str | None) -> None:
        self.parties: list[Party] = find_parties(texts[0].text) if texts else []
        # A contract has two parties, even where only one was found.
        self.everyone = frozenset(range(max(2, len(self.parties))))
        self._called: dict[str, Side] = {}
        for at, found in enumerate(self.parties):
            for name in (found.name, *found.roles):
                self._called[name.lower()] = self._called.get(name.lower(), frozenset()) | {at}
        names = sorted(self._called, key=len, reverse=True)
        known = "|".join(rf"(?<![a-z]){re.escape(name)}(?![a-z])" for name in names) or "(?!)"
        self._mention = re.compile(f"{known}|{_ANYONE}")
        self._in_question = re.compile(f"(?P<they>{_THEY})|(?P<we>{_WE})|{known}|{_ANYONE}")
        self.ours = self.named(party) if party else frozenset()

    def named(self, name: str) -> Side:
        """Finds the parties with a name or a role, or the only one whose name contains it."""
        plain = " ".join(name.lower().split()).removeprefix("the ")
        key = name_key(name)
        same = {at for at, it in enumerate(self.parties) if same_name(key, name_key(it.name))}
        if exact := self._called.get(plain) or same:
            return frozenset(exact)
        part = re.compile(rf"(?<![a-z]){re.escape(plain)}(?![a-z])")
        holding = {
            at for at, it in enumerate(self.parties) if len(plain) > 1 and part.search(it.name.lower())
        }
        return frozenset(holding if len(holding) == 1 else ())

    def asked_about(self, question: str) -> tuple[Side | None, str]:
        """Returns the first side that a lower-case question names, and the question with no side in it."""
        found = self._in_question.search(question)
        rest = self._in_question.sub(" ", question)
        if not found:
            return None, rest
        if found["they"]:
            return self.everyone - self.ours if self.ours else frozenset(), rest
        return self.ours if found["we"] else self._called.get(found[0]), rest

    def names(self, side: Side) -> str:
        return "; ".join(party.name for at, party in enumerate(self.parties) if at in side)

    def stance(self, said: str, action: int) -> PartyDuty:
        """Returns who may, must or must not do the action at an offset in a lower-case sentence."""
        start = max(said.rfind(stop, 0, action) for stop in ";；") + 1
        modals = list(_MODAL.finditer(said, start, action))
        # "Shall" in "which shall not be withheld" governs nothing but its own aside.
        modals = [it for it in modals if not said.endswith(("which ", "which consent "), 0, it.start())]
        modals = [it for it in modals if not _CONDITION_ENDS.search(said, it.end(), action)]
        modal = modals[-1] if modals else None
        mode = Mode[(modal.lastgroup or "").upper()] if modal else None
        verb = modal.start() if modal else action
        opening = modals[-2].end() if len(modals) > 1 else start
        if mode in (Mode.ALLOWS, Mode.OBLIGES) and _NOBODY.search(said, opening, verb):
            mode = Mode.FORBIDS
        mentions = list(self._mention.finditer(said, start))
        agents = [it for it in mentions if _BY.search(said, max(0, it.start() - 8), it.start())]
        passive = re.search(r"\b(?:be|is|are) (?:\w+ )?\Z", said[verb:action]) or said.startswith(
            "归", action
        )
        if passive:
            subjects = [it for it in agents if 0 < it.start() - action < 60][:1]
        else:
            subjects = [
                it
                for it in mentions
                if it.end() <= verb and not _OBJECT.search(said, max(0, it.start() - 14), it.start())
            ]
        return PartyDuty(mode, self._last_subject(said, subjects))

    def _last_subject(self, said: str, subjects: list[re.Match[str]]) -> Side | None:
        if not subjects:
            return None
        joined = subjects[-1:]
        for earlier in reversed(subjects[:-1]):
            if not _JOINED.fullmatch(said, earlier.end(), joined[-1].start()):
                break
            joined.append(earlier)
        # In "If the Buyer is late, the other party may", the subject is not the Buyer.
        if (
            re.search(
                r"\b(?:other|non-\w+) party (?:may|shall)|(?:对|守约|另一)方(?:有权|可|应)",
                said[subjects[-1].end() :],
            )
            and subjects[-1][0] in self._called
        ):
            return self.everyone - self._called[subjects[-1][0]]
        return frozenset().union(*(self._called.get(it[0], self.everyone) for it in joined))
