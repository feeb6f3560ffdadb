"""Learns what a contract calls its parties from its clauses, where its opening does not say."""

import re
from collections import Counter

from jurat.text.parties.party import Party
from jurat.text.parties.roles import OPPOSITES, is_a_role

_SEARCHED = 30_000
_SIDE_OF = {
    role.lower(): (kind, side)
    for kind, pair in enumerate(OPPOSITES)
    for side, roles in enumerate(pair)
    for role in roles.split("|")
}
_ROLE_IN_USE = re.compile(
    "|".join(
        rf"\b(?:{role.title()}|{role.upper()})\b(?! [A-Z][a-z]| AGREEMENT| CONTRACT)"
        if role.isascii()
        else role
        for role in sorted(_SIDE_OF, key=len, reverse=True)
    )
)
_PROMISES = re.compile(
    r"\b(?P<who>(?:(?!(?:The|If|And|Each|Either|Neither"
    r"|This)\b)[A-Z][\w&-]{1,30}+ ){0,2}[A-Z][\w&-]{1,30}+)\s"
    r"(?:(?:hereby\s|further\s)?(?P<personal>agrees|acknowledges|represents|warrants|grants|undertakes)"
    r"|shall|will|may|must)\b"
)
_ANYONE = re.compile(r"(?i)\b(?:part(?:y|ies)|each|it|he|she|they|we|you|recipient|discloser|indemnit\w+)$")
_FEWEST_PROMISES = 3
_A_TERM = re.compile(r'["“]([A-Z][\w &-]{1,30})["”]')
_INTRODUCTION = 350


def with_roles_in_use(text: str, parties: list[Party]) -> list[Party]:
    """Adds the roles that a contract uses and never introduces, where only one party could have each."""
    bare = [at for at, party in enumerate(parties) if not party.roles]
    if len(parties) > 2 or (len(parties) == 2 and len(bare) != 1) or (len(parties) == 1 and bare):
        return parties
    uses = list(_ROLE_IN_USE.finditer(text, 0, _SEARCHED))
    taken = {_SIDE_OF.get(role.lower()) for party in parties for role in party.roles} - {None}
    counts = Counter(use[0].title() for use in uses if _SIDE_OF[use[0].lower()] not in taken)
    kinds = {side[0] for side in taken if side} or {
        _SIDE_OF[it.lower()][0] for it, _ in counts.most_common(1)
    }
    roles: dict[tuple[int, int], str] = {}
    for role, _ in counts.most_common():
        if (side := _SIDE_OF[role.lower()])[0] in kinds:
            roles.setdefault(side, role)
    if parties and len(roles) != 1:
        return parties
    if bare:
        return [party if party.roles else party.also_called(*roles.values()) for party in parties]
    firsts = [next(use for use in uses if use[0].title() == role) for role in roles.values()]
    return [
        *parties,
        *(Party.unnamed((it[0].title(),), *it.span()) for it in sorted(firsts, key=re.Match.start)),
    ]


def with_promisors(text: str, parties: list[Party]) -> list[Party]:
    """Adds the names that a contract keeps making the subject of "agrees" or "shall"."""
    if len(parties) > 1 and all(party.roles for party in parties):
        return _with_a_missed_role(text, parties) if len(parties) == 2 else parties
    parties, strangers = list(parties), []
    called = {role.lower() for party in parties for role in party.roles}
    for promise in _promisors(text):
        who = promise["who"]
        if who.lower() in called:
            continue
        owners = [at for at, party in enumerate(parties) if _is_short_for(who, party.name)]
        if len(owners) == 1:
            parties[owners[0]] = parties[owners[0]].also_called(who)
        elif not owners:
            strangers.append(Party.unnamed((who,), *promise.span("who")))
    bare = [party for party in parties if not party.roles]
    if not bare and len(parties) + len(strangers) <= 2:
        return parties + strangers
    if len(parties) == 2 and len(bare) == len(strangers) == 1:
        return [party if party.roles else party.also_called(strangers[0].name) for party in parties]
    return parties


def _with_a_missed_role(text: str, parties: list[Party]) -> list[Party]:
    """Gives a party that seems to promise little the busy promisor that is defined just after its name."""
    counts = Counter(it["who"].lower() for it in _PROMISES.finditer(text, 0, _SEARCHED))
    promised = [sum(counts.pop(it.lower(), 0) for it in party.roles) for party in parties]
    quiet, other = sorted(range(2), key=promised.__getitem__)
    party, following = parties[quiet], parties[other].start
    end = min(party.end + _INTRODUCTION, following if following > party.start else len(text))
    for term in _A_TERM.findall(text, party.end, end):
        is_busy = counts[term.lower()] > 5 * promised[quiet] + _FEWEST_PROMISES
        if is_busy and promised[other] >= _FEWEST_PROMISES and is_a_role(term) and not _ANYONE.search(term):
            return [it.also_called(term) if it is party else it for it in parties]
    return parties


def _promisors(text: str) -> list[re.Match[str]]:
    """Returns the first promise of each subject that makes several, one of them as only a person can."""
    promises = list(_PROMISES.finditer(text, 0, _SEARCHED))
    counts = Counter(it["who"].lower() for it in promises)
    firsts = {it["who"].lower(): it for it in reversed(promises) if it["personal"]}
    return sorted(
        (
            it
            for who, it in firsts.items()
            if counts[who] >= _FEWEST_PROMISES and is_a_role(who) and not _ANYONE.search(who)
        ),
        key=re.Match.start,
    )


def _is_short_for(short: str, name: str) -> bool:
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return f" {short.lower()} " in f" {name.lower().replace(',', '')} " or initials.startswith(short)
