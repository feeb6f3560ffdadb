"""Reads the name that starts at an offset, up to where its description or its address begins."""

import re
from typing import NamedTuple

from jurat.text.characters import one_line
from jurat.text.names import LEGAL_FORMS

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_ENDS_A_NAME = (
    r"(?i:(?:with|having|whose|which|who|that|this|dated|effective\s+(?:as|on|date)|located|residing"
    r"|situated|acting"
    r"|hereinafter|hereafter|herein|hereby|whereas|recitals?|witnesseth|between|table\s+of|through|formerly"
    r"|trading\s+as|doing\s+business|is|are|shall|will|agrees?|as|on|at|by|its|to|from|pursuant|under"
    r"|together"
    r"|each|both|collectively|d/?b/?a|f/?k/?a|[ot]/a|c/o|p\.?o\.?\s?box)(?![\w-]))"
    r"|(?:an?|in|or|organi[sz]ed|registered|incorporated\s(?:in|under)|duly|regarding|concerning|relating"
    r"|being)\b(?![-.])"
    r"|(?:A|AN|An)\s+(?:[\w.]+\s+){1,3}(?i:corporation|company|limited|individual|partnership)"
    rf"|(?i:{_MONTH})\s+\d|[A-Z]\w+:|Exhibit\b|Page\b|(?i:of)\s+\d"
)
# "A Delaware corporation" is a description.
_FORM = (
    rf"(?!corporation|company|limited)(?:(?i:{LEGAL_FORMS})|AS(?!\s[A-Z]{{2}})|a\.s)(?![\w/-])"
    r"(?!\s+(?i:liability|partnership|number|no\b|name|by\s))"
)
_WORD = r"(?:[^\W_][\w'’&+!/@®™.-]{0,40}+|[&+])"
_NEXT = re.compile(
    rf"(?:[ \xa0]{{1,6}}|[ \xa0]{{0,6}}\r?\n[ \xa0]{{0,30}})"
    rf"(?:{_FORM}\.?+(?!\w)|(?!{_ENDS_A_NAME}){_WORD}"
    rf"|\([A-Z][\w .]{{1,24}}\)(?=(?:,?\s{{1,3}}[A-Z][\w&-]{{1,20}}){{0,4}},?\s{{1,3}}{_FORM}))"
    rf"|\s?,\s{{0,6}}(?!NV\b|C[Oo]\b(?!\.?,? L)|SA\s\d|AB\s[A-Z]\d)(?:{_FORM}|Jr|Sr|II+|M\.D|Ph\.?D"
    r"|National\sAssociation)\.?"
    rf"|,\s(?=(?:[A-Z][a-z]+,?\s){{1,3}}&\s){_WORD}"
)
_FIRST = re.compile(rf"(?:(?=(?:A[Tt]|O[Nn])[ &][A-Z])|(?!{_ENDS_A_NAME}|(?i:and|any|all|such)\b)){_WORD}")
_IS_FORM = re.compile(rf"[\s,]*{_FORM}\.?")
_MAY_GO_ON = re.compile(r"(?i)[\s,]*(?:co|company)\.?")
_TAKES_OF = re.compile(
    r"(?i)bank|university|college|city|county|state|town|borough|government|department|ministry|office"
    r"|institute"
    r"|trustees|regents|board|council|association|society|school|museum|house|republic|commonwealth"
    r"|chamber|church"
    r"|centre|center|academy|authority|federation|foundation|hospital|states|secretary|company|corporation"
)
_JOINS = re.compile(r"(?i:of|and|the|for)|&|\+|d[eui]|del|der|des|la|le|van|von|y|et|und")
_ENDS_A_SENTENCE = re.compile(r"(?:[a-z]{4}|[A-Z]{4}|\.com|\d)\.\Z")
_DESCRIBED = re.compile(
    r"""\s{0,6},?\s{0,6}(?:[(（]|(?i:an?|hereinafter|having|whose|with|d/?b/?a|residing|located)\s|of\s+\w)"""
)
_MOST_WORDS = 14


class LegalName(NamedTuple):
    words: str
    start: int
    end: int
    has_form: bool
    is_described: bool
    """Whether a description, an address or a bracket follows, which shows where it ends."""


def read_name(text: str, start: int, *, with_and: bool = True) -> LegalName | None:
    """Returns the name at an offset. `with_and` allows one such as "Rowan Life and Annuity Company"."""
    first = _FIRST.match(text, start)
    if not first or re.fullmatch(r"(?i)(?:inc|ltd|llc|corp)\.?", first[0]):
        return None
    words = [first]
    while len(words) < _MOST_WORDS and (word := _NEXT.match(text, words[-1].end())):
        is_end = _ENDS_A_SENTENCE.search(words[-1][0]) and not _IS_FORM.fullmatch(word[0])
        is_and = word[0].strip().lower() == "and"
        if is_end or (is_and and (not with_and or words[-1][0][-1].isdigit())):
            break
        words.append(word)
    count = _up_to_the_form(words)
    small = [it[0].strip() for it in words[1 : max(1, count - 1)] if it[0].strip().islower()]
    if sum(not _JOINS.fullmatch(it) for it in small) > 1 or (first[0].islower() and "the" in small):
        count = 0
    has_form = count > 0
    count = count or _up_to_the_address(text, words)
    if not count:
        return None
    end = words[count - 1].end()
    if text[end - 1] == "." and not re.search(
        r"(?i)\b(?:inc|ltd|corp|co|jr|sr|bhd|ltda|\w)\.\Z", text[start:end]
    ):
        end -= 1
    name = one_line(text[start:end])
    if not any(map(str.isalpha, name)):
        return None
    return LegalName(name, start, end, has_form, _DESCRIBED.match(text, words[count - 1].end()) is not None)


def _up_to_the_form(words: list[re.Match[str]]) -> int:
    """Counts the words up to the end of the legal form, as in "Alder GmbH & Co KG", or returns 0."""
    count = 0
    for at, word in enumerate(words[1:], 1):
        plain = word[0].strip().lower()
        if _IS_FORM.fullmatch(word[0]) and words[at - 1][0].strip().lower() != "the":
            count = at + 1
        elif count and plain != "&" and not (_MAY_GO_ON.fullmatch(words[count - 1][0]) and at < count + 3):
            if plain == "of" and at == count and words[at - 1][0].strip().lower() == "corporation":
                return (
                    count + 2
                    if at + 1 < len(words) and words[at + 1][0].strip().lower() == "america"
                    else count
                )
            break
        elif (count and (plain == "and" or "\n" in word[0])) or (not count and plain.isdigit() and at > 2):
            break
    return count


def _up_to_the_address(text: str, words: list[re.Match[str]]) -> int:
    """Counts the words of a name that has no legal form."""
    is_lower = words[0][0].islower()
    is_closed = _DESCRIBED.match(text, words[-1].end()) is not None and len(words) <= 4
    count = 1
    for at, word in enumerate(words[1:], 1):
        plain = word[0].strip()
        if "\n" in word[0] and not _DESCRIBED.match(text, words[-1].end()):
            break
        if plain.lower() == "of" and not _TAKES_OF.fullmatch(words[at - 1][0].strip()):
            break
        # "Ada Larch and Ben Fir" are two people, and "a Delaware corporation" is a description.
        if (
            plain.lower() == "and"
            and 1 < at < len(words) - 2
            and not _TAKES_OF.search(text, words[0].start(), words[-1].end())
        ):
            break
        if plain in ("corporation", "company", "partnership"):
            return 0
        if _JOINS.fullmatch(plain):
            continue
        if (plain.islower() and not (is_lower or is_closed)) or (
            plain.isdigit() and at + 1 < len(words) and at > 1
        ):
            break
        count = at + 1
    return 0 if is_lower and count > 4 else count
