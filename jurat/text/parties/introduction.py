"""Reads the sentence that introduces the parties: "between A, a company ("Supplier"), and B ("Customer")"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jurat.text.dates import find_dates
from jurat.text.names import COMPANY, name_key, without_form
from jurat.text.parties.legal_names import LegalName, read_name
from jurat.text.parties.party import Party
from jurat.text.parties.roles import (
    ENGLISH_ROLE,
    RoleClause,
    find_brackets,
    find_role_clauses,
    is_a_role,
    is_common_role,
    trading_names,
)
from jurat.text.sentences import sentence_ends
from jurat.text.titles import AGREEMENT_KINDS, OPENING

# A cover and a table of contents may come first.
_SEARCHED = 30_000
_MOST_TRIED = 8
_LONGEST = 2500

_BETWEEN = re.compile(
    r"(?i)\b(?:between|among(?:st)?)\b(?:\s+the\s+(?:(?:following|undersigned"
    r"|two)\s+){0,2}parties[^:.]{0,60}:)?"
    r"|\b(?:made|entered\s+into|executed)\b[^.;]{0,120}?\bby\b(?!\s+and\b)"
    r"|^[#* ]{0,4}(?:the\s)?parties[:*\s]{0,4}$",
    re.MULTILINE,
)
_INTRODUCES = re.compile(
    r"(?i)\bthis\b[^;]{0,400}\b(?:is|made|entered|dated)\b|\b(?:is|are)\s+(?:made|entered)\b"
    r"|\bthis\s(?:\w+\s){0,5}agreement\W{1,4}(?:by\sand\s)?between"
    r"|\(this\s\W?agreement|^\W{0,4}parties\W{0,4}\Z",
    re.MULTILINE,
)
_RECITALS = re.compile(
    r"(?i:\b(?:whereas|recitals?|background|witnesseth|now,?\s+therefore|table\s+of\s+contents"
    r"|as\s+follows|between)\b)"
    r"|\bDear\s|\bGentlemen\b"
    r"|\n\s{0,40}(?:#|1\.1\b|Source:|Introduction\b)|\b(?:THIS|This)\s(?:[A-Z]\w+\s){1,5}(?:is|\()"
)
_OTHER_MATTERS = re.compile(
    r"\b(?:amends|pursuant\s+to\s+which|whereby|regarding|concerning|sets\s+forth|relat\w+\s+to|covers"
    r"|agrees?|understands?"
    r"|is\s+pleased|consists|issued|proposes)\b"
)
_LEAD = (
    r"[\s:,*•●–—-]{0,200}+(?:(?:on\s+the\s+(?:one|other)\s+\w+|(?:\(?\d|\(?[ivx]{1,3}"
    r"|\([A-Za-z])[.)])[\s,:*]{1,40}+){0,2}"
)
_FIRST_ENTRY = re.compile(_LEAD)
_SEPARATOR = re.compile(
    rf"(?:(?:[;,]\s{{0,40}}+)?(?P<and>\b(?:and|AND|And)\b|(?<=\)\s)&)|[;,\n]|(?<=\s)(?=\(\d\)\s)"
    rf"|(?<=[\"”]\))\s(?!\s{{0,9}}(?i:and)\b)(?=[A-Z])){_LEAD}"
)
_BLANK = re.compile(
    r"[_….]{3}|[\[<{][^\]>}\n]{0,80}[\]>}]|\(|you\b"
    r"|(?i:the\s+(?:\w+\s+)?(?:party|entit(?:y|ies)|persons?|undersigned|individual|above|(?-i:company))\b)"
)
_CLOSES_AN_ENTRY = re.compile(r"(?i)[\s,;.–—-]{0,200}+(?:o[nf]\s+the\s+(?:one|first)\s+\w+[\s,;]{0,9})?")
_ONE_PLACE = re.compile(r"(?i)(?:england|trinidad|antigua|bosnia|turks|kitts|newfoundland)\s+\Z")
_DESCRIBED_NAME = re.compile(
    r"\b(?:[A-Z][\w&.-]{0,30}+ ){0,4}[A-Z][\w&.-]{1,30}+"
    rf"(?=, (?:an? (?:\w+ ){{0,3}}(?i:corporation|company|individual)|hereinafter)"
    rf"| \((?:the )?[\"“](?:{ENGLISH_ROLE}))"
)
_AGREE = re.compile(r"(?s).{0,600}?\b(?:agree|have\s+(?:entered|concluded|agreed))\b")
_CONTRACT = re.compile(rf"(?i)\b(?:{AGREEMENT_KINDS}|amendment|addendum|terms|order|parties|memorandum)\b")
_SALUTATION = re.compile(r"\bDear\s|\b(?:Ladies\sand\s)?Gentlemen\b")
_YOU_PROMISE = re.compile(r"(?i)\byou\s(?:hereby\s|further\s)?(?:agree|shall|will|undertake|acknowledge)\b")
_IS_MADE = re.compile(r"\bis\s+(?:made|entered)\b[^.]*\Z")
_ENDS_A_LOWER_CASE_NAME = re.compile(
    r"\.|\s{0,6},?\s{0,6}(?:\(|(?:an?|hereinafter|having|whose|with|located|residing|of(?=\s+\d))\s)"
)
_ON_BEHALF = re.compile(r"(?i),?\s+(?:acting\s+)?(?:for\s+and\s+)?on\s+behalf\s+of\s+(?=(?-i:[A-Z]))")
_OFFICER = re.compile(
    r"(?i),\s+(?:(?:as|the|an?|managing|general|authori[sz]ed)\s+){0,3}"
    r"(?:director|president|manager|ceo|chief\s\w+\sofficer|representative)\s+of\s+(?=(?-i:[A-Z]))"
)
_PERSONAL_ROLES = ("Employee", "Consultant", "Contractor", "Guarantor", "Seller")
_GROUP = re.compile(r"(?i)collectively|together|jointly|\beach\b")


class _Entry(NamedTuple):
    start: int
    end: int
    name: LegalName | None
    """None where the name is left blank."""


def introduced_parties(text: str) -> list[Party]:
    """Returns the parties of the first introduction that gives them roles, or else of the first."""
    lists = [parties for parties in _introductions(text) if parties]
    whole = [parties for parties in lists if len(parties) > 1]
    if not whole:
        likely = [parties for parties in lists if _can_stand_alone(parties[0])]
        return max(likely, key=lambda it: bool(it[0].roles), default=[])
    # A cover page names the parties, and the opening then names them again with their roles.
    first = {name_key(party.name)[0] for party in whole[0] if party.is_named}
    again = [
        parties
        for parties in whole
        if not any(it.is_sure for it in whole[0])
        or parties is whole[0]
        or first & {name_key(name)[0] for it in parties for name in (it.name, *it.roles)}
    ]
    return max(again, key=lambda it: min(2, sum(bool(party.roles) and party.is_named for party in it)))


def _can_stand_alone(party: Party) -> bool:
    """Whether a lone name is a party's, and not from a later clause's "a ruling made by the Court"."""
    is_company = without_form(party.name) != party.name
    return bool(party.roles) or (party.is_sure and (party.start < OPENING or is_company))


def described_parties(text: str) -> list[Party]:
    """Returns those whom the opening gives roles, without saying that the contract is between them."""
    starts = {
        match.start()
        for pattern in (COMPANY, _DESCRIBED_NAME)
        for match in pattern.finditer(text, 0, OPENING)
    }
    parties: list[Party] = []
    for start in sorted(starts)[: _MOST_TRIED * 3]:
        is_a_description = re.search(
            r"(?:\b(?i:an?|(?:subsidiary|division|affiliate)\sof)|\d,?)\s+\Z",
            text[max(0, start - 20) : start],
        )
        if len(parties) > 1 or is_a_description or (parties and start < parties[-1].end):
            continue
        found = [it for it in _listed(text, start) if it.roles and it.is_named and it.is_sure]
        is_made = _IS_MADE.search(text, max(0, start - 200), start)
        if len(found) == 2 and not parties and (is_made or _AGREE.match(text, found[1].end)):
            return found
        parties += [it for it in found if all(it.roles != known.roles for known in parties)]
    return [party._replace(is_sure=False) for party in parties]


def addressee(text: str) -> Party | None:
    """Returns the party that a letter agreement is written to, and calls "you"."""
    salutation = _SALUTATION.search(text, 0, OPENING)
    if not salutation or len(_YOU_PROMISE.findall(text, salutation.end(), _SEARCHED)) < 2:
        return None
    lines = re.compile(r"(?:^|(?<=  ))\w", re.MULTILINE).finditer(
        text, max(0, salutation.start() - 400), salutation.start()
    )
    companies = [name for line in lines if (name := read_name(text, line.start())) and name.has_form]
    # The sender's own name comes above the date.
    dates = find_dates(text[: salutation.start()])
    if not companies or (dates and dates[0].start > companies[-1].start and len(companies) == 1):
        return Party.unnamed(("you",), *salutation.span())
    return Party(companies[-1].words, ("you",), companies[-1].start, companies[-1].end, is_sure=False)


def _introductions(text: str) -> Iterator[list[Party]]:
    anchors = (
        it
        for it in _BETWEEN.finditer(text, 0, _SEARCHED)
        if (it.start() < OPENING // 2 and _CONTRACT.search(text, 0, it.end() + 300))
        or _INTRODUCES.search(text, max(0, it.start() - 500), it.end())
    )
    for _, anchor in zip(range(_MOST_TRIED), anchors, strict=False):
        yield _listed(text, anchor.end())


def _listed(text: str, start: int) -> list[Party]:
    stop = _RECITALS.search(text, start, start + _LONGEST)
    end = stop.start() if stop else min(len(text), start + _LONGEST)
    clauses = find_role_clauses(text, start, end)
    entries, last = _entries(text, start, end, clauses, with_and=True)
    if len(entries) < 2:
        entries, last = max(
            (entries, last), _entries(text, start, end, clauses, with_and=False), key=lambda it: len(it[0])
        )
    parties: list[Party] = []
    for entry, limit in zip(entries, [*(it.start for it in entries[1:]), last], strict=False):
        own = [it for it in clauses if entry.end <= it.start < limit]
        own[1:] = [it for it in own[1:] if _is_also_its_own(text, it)]
        if party := _party(text, entry, own, limit):
            parties = [*(_grouped(text, it, own) for it in parties), party]
    # Beside parties that have roles, words with no role and no legal form were part of a description.
    if sum(bool(party.roles) for party in parties) > 1:
        return [party for party in parties if party.roles or without_form(party.name) != party.name]
    return parties


def _entries(
    text: str, start: int, end: int, clauses: list[RoleClause], *, with_and: bool
) -> tuple[list[_Entry], int]:
    """Returns where each party of a list is named, and where the list ends."""
    lead = _FIRST_ENTRY.match(text, start, end)
    if not lead or not (first := _entry(text, lead.end(), with_and=with_and)):
        return [], start
    entries = [first]
    brackets = find_brackets(text, start, end)
    stops = [
        *sentence_ends(text, start, end),
        *(it.start() for it in _OTHER_MATTERS.finditer(text, start, end)),
    ]
    stops = sorted(it for it in stops if not any(a < it < b for a, b in brackets))
    for separator in _SEPARATOR.finditer(text, first.end, end):
        at, previous = separator.start(), entries[-1]
        if at < previous.end or _OFFICER.match(text, at) or any(a < at < b for a, b in brackets):
            continue
        stop = next((it for it in stops if previous.end <= it <= at), None)
        has_role = any(previous.end <= it.start < at for it in clauses)
        # A stop in an address ends nothing, and nor does one at the end of an item.
        is_item = bool(separator["and"] or re.search(r"\d[.)]", separator[0])) and not text[stop:at].strip()
        if stop is not None and not is_item and (len(entries) > 1 or at - stop > 200):
            break
        closed = max([previous.end, *(it.end for it in clauses if previous.end <= it.start < at)])
        is_adjacent = _CLOSES_AN_ENTRY.fullmatch(text, closed, at) is not None
        entry = _entry(text, separator.end(), with_and=is_adjacent or bool(separator["and"]))
        if (
            not entry
            and separator["and"]
            and has_role
            and is_adjacent
            and text.startswith("a ", separator.end())
        ):
            entry = _Entry(separator.end(), separator.end(), None)
        # Past the second party, a few capitalised words after "and" are more likely something else.
        is_adjacent &= len(entries) < 2 or bool(
            entry and entry.name and (entry.name.has_form or entry.name.is_described)
        )
        if entry and _is_party(text, entry, separator, clauses, has_role=has_role, is_adjacent=is_adjacent):
            entries.append(entry)
    return entries, next((it for it in stops if it >= entries[-1].end and _ends_the_list(text, it)), end)


def _ends_the_list(text: str, stop: int) -> bool:
    return not re.match(r"\s{0,9}(?:[(\d]|[A-Z][a-z]{2,12},|(?i:hereinafter))", text[stop : stop + 30])


def _entry(text: str, at: int, *, with_and: bool) -> _Entry | None:
    if _BLANK.match(text, at):
        return _Entry(at, at, None)
    name = read_name(text, at + 4 if text.startswith("the ", at) else at, with_and=with_and)
    if name and not name.has_form:
        # "Between the parts of this order" and "made by someone other than Buyer" introduce nobody.
        if name.words[0].islower() and not _ENDS_A_LOWER_CASE_NAME.match(text, name.end):
            return None
        name = _represented(text, name.end) or name
    return _Entry(at, name.end, name) if name and (name.has_form or is_a_role(name.words)) else None


def _represented(text: str, at: int) -> LegalName | None:
    """Returns the company that the person named before an offset signs for, and that is the real party."""
    if behalf := _ON_BEHALF.match(text, at):
        return read_name(text, behalf.end(), with_and=False)
    officer = _OFFICER.match(text, at)
    if not officer or not (company := read_name(text, officer.end(), with_and=False)):
        return None
    # An office alone may only describe someone who contracts in person, so the role must be a company's.
    roles = [role for it in find_role_clauses(text, company.end, company.end + 60)[:1] for role in it.roles]
    return company if any(is_common_role(it) and it.title() not in _PERSONAL_ROLES for it in roles) else None


def _is_party(
    text: str,
    entry: _Entry,
    separator: re.Match[str],
    clauses: list[RoleClause],
    *,
    has_role: bool,
    is_adjacent: bool,
) -> bool:
    """Whether what follows a separator is the next party, and not more about the last one."""
    name, is_joined = entry.name, bool(separator["and"])
    is_set_apart = bool(re.search(r"[;\n]|\d[.)]", separator[0])) or text.endswith("\n", 0, separator.start())
    if not name:
        is_bracket = text.startswith("(", entry.start)
        return (is_joined and (has_role or is_adjacent or not is_bracket)) or (
            is_set_apart and has_role and not is_bracket
        )
    if _ONE_PLACE.search(text, max(0, separator.start() - 20), separator.start()):
        return False
    if (
        name.has_form
        and not name.words[0].islower()
        and (is_joined or not re.match(r"\d+\s\S+$", name.words))
    ):
        is_listed = text.endswith(("corporation", "company", "partnership"), 0, separator.start())
        return is_joined or has_role or is_adjacent or is_listed
    gives_role = any(0 <= it.start - name.end < 4 for it in clauses)
    is_presented = name.has_form or gives_role or bool(re.match(r",?\s+an?\s", text[name.end : name.end + 9]))
    if name.words.islower():
        return is_joined and (is_adjacent or has_role) and (is_presented or text.startswith(".", name.end))
    if is_joined:
        is_after_a_pause = is_set_apart or separator[0].startswith(",")
        return (
            is_adjacent
            or (is_presented and (has_role or is_after_a_pause))
            or (name.is_described and is_after_a_pause)
        )
    return has_role and is_adjacent and is_presented and not name.words[0].isdigit()


def _party(text: str, entry: _Entry, clauses: list[RoleClause], limit: int) -> Party | None:
    roles = tuple(dict.fromkeys(role for clause in clauses for role in clause.roles))
    name = entry.name
    is_own_role = name and not name.has_form and name.words in roles and text.startswith("the ", entry.start)
    # "Between Larch and Investor" uses names that are defined elsewhere.
    is_defined = name and not name.has_form and name.words not in roles and _is_defined(text, name.words)
    if name and (is_common_role(name.words) or is_own_role or is_defined):
        roles, name = tuple(dict.fromkeys((re.sub("(?i)^the ", "", name.words), *roles))), None
    if not name:
        return Party.unnamed(roles, entry.start, entry.end) if roles else None
    if name.words.islower() and not (
        name.has_form or roles or name.is_described or text.startswith(".", name.end)
    ):
        return None
    is_sure = name.has_form or name.is_described or bool(roles) or bool(re.search(r"\w[ .]\w", name.words))
    party = Party(name.words[:120], roles, name.start, name.end, is_sure=is_sure)
    return party.also_called(*trading_names(text, name.end, limit))


def _is_also_its_own(text: str, clause: RoleClause) -> bool:
    """Whether a second bracket is about the same party, and not about its parent or another party."""
    before = text[max(0, clause.start - 40) : clause.start].strip(", ")
    is_anothers = without_form(before) != before and not before.split()[-1].islower()
    return bool(_GROUP.search(text, clause.start, clause.end)) or (
        is_common_role(clause.roles[0]) and not is_anothers
    )


def _is_defined(text: str, words: str) -> bool:
    return any(f"{mark}{words}{end}" in text[:OPENING] for mark, end in ('""', "“”"))


def _grouped(text: str, earlier: Party, clauses: list[RoleClause]) -> Party:
    """Gives an earlier party the role of a group that it is in: `("B" and, together with A, "Sellers")`."""
    for clause in clauses:
        words = text[clause.start : clause.end]
        if not (group := _GROUP.search(words)) or clause.roles[-1] not in words[group.end() :]:
            continue
        is_cited = any(
            re.search(rf"(?<![\w\"“]){re.escape(role)}\b(?![\"”])", words) for role in earlier.roles
        )
        is_mutual = re.match(r"(?i)\(\s?each\s(?:an?|as|the)\b", words)
        is_for_all = not earlier.roles or is_mutual
        if is_cited or (is_for_all and not re.search(r"(?i)\bwith\b|affiliate|subsidiar", words)):
            earlier = earlier.also_called(clause.roles[-1])
    return earlier
