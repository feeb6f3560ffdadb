"""Fills approved wording with the names by which a contract calls the two sides."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jurat.text.characters import HAN_RUN, one_line

if TYPE_CHECKING:
    from jurat.text.reading import Reading

# A name brings its own article, so one that the wording puts before it is dropped.
_PLACEHOLDER = re.compile(r"(?P<article>\b(?i:the)\s+)?\{(?P<side>us|them)\}(?P<stop>\.?)")
_BRACED = re.compile(r"[{｛][^{}｛｝]{0,40}[}｝]|[{}｛｝]")
_OPENS_A_SENTENCE = re.compile(r"""(?:\A|\n|[.!?]["”’)]?\s)\s*["“‘]?\Z""")
_PRONOUN = re.compile(r"(?i)we|us|our|you|your|i|me|my|undersigned")
_AN_ARTICLE = re.compile(r"""(?i)\bthe\s+["“‘']?\Z""")
_POSSESSIVE = re.compile(r"['’][sS]?\Z")
_SEARCHED = 60_000


def check_placeholders(wording: str) -> str:
    """Returns the wording, or raises ValueError if it has braces that are not `{us}` or `{them}`."""
    for found in _BRACED.findall(wording):
        if found not in ("{us}", "{them}"):
            raise ValueError(
                f"{found!r} is no placeholder. Write {{us}} for our party and {{them}} for the other"
            )
    return wording


def sides_named_in(wording: str) -> set[str]:
    """Returns which of `us` and `them` a wording needs a name for."""
    return {it["side"] for it in _PLACEHOLDER.finditer(wording)}


def filled(wording: str, us: str, them: str) -> str:
    """Puts in the names, each as it stands inside a sentence: "the Supplier", "Customer" or "甲方"."""
    is_chinese = bool(HAN_RUN.search(wording))

    def name_at(place: re.Match[str]) -> str:
        name = us if place["side"] == "us" else them
        before = wording[max(0, place.start() - 40) : place.start()]
        if is_chinese:
            name = name.removeprefix("the ")
        elif _is_in_capitals(before, wording[place.end() : place.end() + 40], place["stop"]):
            name = name.upper()
        elif name.startswith("the ") and (place[0][0] == "T" or _OPENS_A_SENTENCE.search(before)):
            name = f"T{name[1:]}"
        return name if name.endswith(".") else name + place["stop"]

    return _PLACEHOLDER.sub(name_at, wording)


def _is_in_capitals(before: str, after: str, stop: str) -> bool:
    """Whether a placeholder stands in a sentence that is written in capitals, as a disclaimer may be."""
    around = before.rpartition(". ")[2] + ("" if stop else after.partition(".")[0])
    around = re.sub(r"\{?\b(?:us|them)\b\}?|^[a-z]+\}|\{[a-z]*$", "", around)
    return around.isupper() and sum(map(str.isalpha, around)) > 8


@dataclass(frozen=True)
class SideNames:
    """What a contract calls each side. None where that is not known, or the side is several parties."""

    us: str | None = None
    them: str | None = None

    def fill(self, wording: str) -> str | None:
        """Returns the wording filled in, or None if it needs a name that is not known."""
        if any(getattr(self, side) is None for side in sides_named_in(wording)):
            return None
        return filled(wording, self.us or "", self.them or "")


def side_names(reading: "Reading", our_names: Iterable[str]) -> SideNames:
    """Returns a contract's own names for our party and the other, with "the" where it uses one."""
    ours, parties = reading.party_indexes(our_names), reading.parties
    # A party that shares a role with ours, as a second buyer does, is on our side.
    roles = {role for at, it in enumerate(parties) if at in ours for role in it.roles}
    others = frozenset(range(len(parties))) - ours
    theirs = frozenset(at for at in others if roles.isdisjoint(parties[at].roles)) or others
    ours |= others - theirs
    return SideNames(_name_of(reading, ours), _name_of(reading, theirs)) if ours else SideNames()


def _name_of(reading: "Reading", side: frozenset[int]) -> str | None:
    """Returns the role that a side is most often called by, or else its legal name."""
    text, parties = reading.text, reading.parties
    if not side:
        return None
    others = {role.lower() for at, it in enumerate(parties) if at not in side for role in it.roles}
    roles = {
        role.lower(): role
        for role in parties[min(side)].roles
        if role.lower() not in others and not _PRONOUN.fullmatch(role)
        if all(role.lower() in map(str.lower, parties[at].roles) for at in side)
    }
    if not roles:
        party = parties[min(side)]
        return one_line(party.name) if len(side) == 1 and party.is_named and party.is_sure else None
    uses: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    articles: Counter[str] = Counter()
    for mention in reading.mentions(0, min(len(text), _SEARCHED)):
        words = _POSSESSIVE.sub("", one_line(text[mention.start : mention.end]))
        if (key := words.lower()) not in roles or text.startswith((":", "：", " |"), mention.end):
            continue
        # The definition, in its quotation marks, only settles a tie between the uses.
        is_defined = text.endswith(tuple("\"“‘'("), 0, mention.start)
        weight = 1 if is_defined else 2
        uses[key] += weight
        spellings[words] += weight
        has_article = _AN_ARTICLE.search(text, max(0, mention.start - 12), mention.start)
        articles[key] += weight if has_article else -weight
    key = max(roles, key=lambda it: uses[it])
    name = roles[key]
    if name.isupper():
        name = next((it for it, _ in spellings.most_common() if it.lower() == key), name)
    return f"the {name}" if articles[key] > 0 else name
