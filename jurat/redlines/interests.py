"""Tells from who acts in a sentence, and in the approved wording, whether an edit would cost our side."""

import re

from jurat.capabilities.clause_review.clause_types import Form
from jurat.capabilities.playbooks.schema import Position
from jurat.capabilities.playbooks.wording import SideNames, sides_named_in
from jurat.text.characters import one_line

_OUR_DUTY = re.compile(r"(?i)(?:the )?\{us\}(?: (?:shall|will|must)\b|应|须)")
_THEY_ACT = re.compile(r"(?i)(?:the )?\{them\}")
_MAY = r"(?: (?:may(?! not| only)|is entitled|has the right|shall have the right)\b|有权|可以)"
_A_RIGHT_OF_BOTH = re.compile(rf"(?i)(?:(?:either|each) party|任何一方|各方|双方)均?{_MAY}")
_A_BENEFIT = rf"{_MAY}|['’]s [^.]*\b(?:are|is) (?!not|no\b)[^.]*beneficiar"
_GIVES_NOTICE = r" (?:gives|provides|serves|delivers|notifies)\b"


def is_our_duty(wording: str) -> bool:
    return bool(_OUR_DUTY.match(wording))


def gives_up_our_half(sentence: str, wording: str) -> bool:
    """Whether one-sided wording would take the place of a right that both sides have."""
    return bool(sides_named_in(wording) and _A_RIGHT_OF_BOTH.search(one_line(sentence)))


def favours_us(sentence: str, form: Form, position: Position, names: SideNames) -> bool:
    """Whether the sides stand the other way round from what a position expects."""
    if not (names.us and names.them):
        return False
    sentence, us, them = one_line(sentence), _pattern_of(names.us), _pattern_of(names.them)
    if position.bound_side:
        # A shorter notice that only they must give would leave us less warning.
        is_theirs = re.search(rf"\bunless {them}{_GIVES_NOTICE}", sentence) and not re.search(us, sentence)
        return bool(is_theirs and position.bound_side == "us" and position.at_most and form is Form.MUTUAL)
    if position.clause == "forbidden":
        return bool(re.match(rf"{us}(?:{_A_BENEFIT})", sentence))
    we_act = re.match(rf"{us}(?:{_MAY}| (?:shall|will|must)(?! pay)\b|应)", sentence)
    return bool(we_act and _THEY_ACT.match(position.wording))


def without_names(sentence: str, names: SideNames) -> str:
    """Returns a sentence without the parties' names, since "the Customer" is not about customers."""
    for name in filter(None, (names.us, names.them)):
        sentence = re.sub(rf"{_pattern_of(name)}\b(?! [A-Z])", "", sentence)
    return sentence


def _pattern_of(name: str) -> str:
    return f"(?:[Tt]he )?{re.escape(name.removeprefix('the '))}"
