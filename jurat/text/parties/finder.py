"""Puts together what a contract's introduction, labels and signatures say of its parties."""

from collections.abc import Iterable

from jurat.text.names import name_key, same_name
from jurat.text.parties.introduction import addressee, described_parties, introduced_parties
from jurat.text.parties.labels import han_described_parties, labelled_parties
from jurat.text.parties.party import Party
from jurat.text.parties.signatures import is_signed_by, signing_parties
from jurat.text.parties.usage import with_promisors, with_roles_in_use
from jurat.text.titles import OPENING

_MOST_PARTIES = 8
_MOST_LABELS = 40


def find_parties(text: str) -> list[Party]:
    """Returns the parties in the order in which the contract names them."""
    labelled = [party for _, party in zip(range(_MOST_LABELS), labelled_parties(text), strict=False)]
    on_the_cover = _merged([], (party for party in labelled if party.start < OPENING))
    introduced = _merged([], introduced_parties(text))
    parties = max(on_the_cover, introduced, key=_worth)
    if len(parties) < 2 or not any(party.is_sure for party in parties):
        described = described_parties(text) or ([] if text.isascii() else han_described_parties(text))
        if you := addressee(text):
            # A letter may go on to describe advisers, who are no parties.
            writers = [party for party in described if not _are_one(party, you)]
            described = [*(party for party in described if party not in writers[1:]), you]
        parties = max(parties, _merged([], described), key=_worth)
    # A name that is spelled another way where it signs is not a second party in the same role.
    taken = {role.lower() for party in parties if party.is_named for role in party.roles}
    labelled = [party for party in labelled if taken.isdisjoint(map(str.lower, party.roles[:1]))]
    parties = _merged(parties, [*introduced, *labelled], may_add=len(parties) < 2)
    if len(parties) < 2 or not all(party.is_sure for party in parties):
        parties = _with_signers(text, parties)
    return with_promisors(text, with_roles_in_use(text, parties))[:_MOST_PARTIES]


def _with_signers(text: str, parties: list[Party]) -> list[Party]:
    """Adds, names and confirms parties by who signs."""
    signers = _merged([], signing_parties(text))
    strangers = [it for it in signers if not any(_are_one(party, it) for party in parties)]
    blank = [party for party in parties if not party.is_named]
    parties = _merged(parties, signers, may_add=len(parties) < 2)
    if len(blank) == len(strangers) == 1 and len(signers) == len(parties) > 1 and strangers[0] not in parties:
        parties = [strangers[0].also_called(*it.roles) if it in blank else it for it in parties]
    # Where others sign too, or many who were never introduced, the list may be incomplete.
    is_left_out = any(not any(_are_one(party, it) for party in parties) for it in strangers)
    if is_left_out or len(strangers) > 2 or not all(party.is_named for party in parties):
        return parties
    signed = {name_key(it.name) for it in signers}
    return [
        it._replace(
            is_sure=it.is_sure or name_key(it.name) in signed or (bool(it.roles) and is_signed_by(text, it))
        )
        for it in parties
    ]


def _worth(parties: list[Party]) -> tuple[int, int, int]:
    named = [party for party in parties if party.is_named]
    return min(2, len(named)), min(2, len(parties)), sum(bool(party.roles) for party in named)


def _merged(known: list[Party], found: Iterable[Party], *, may_add: bool = True) -> list[Party]:
    """Adds what was found to the parties of the same name, and names those known only by the same role."""
    parties = list(known)
    for party in found:
        at = next((at for at, it in enumerate(parties) if _are_one(it, party)), None)
        if at is None:
            parties += [party] if may_add else []
        elif party.is_named and not _has_own_name(parties[at], party):
            parties[at] = party.also_called(*parties[at].roles)
        else:
            taken = {role.lower() for it in parties for role in it.roles}
            parties[at] = parties[at].also_called(*(it for it in party.roles if it.lower() not in taken))
    return parties


def _are_one(known: Party, found: Party) -> bool:
    if known.is_named and found.is_named and same_name(name_key(known.name), name_key(found.name)):
        return True
    one, other = ({it.lower() for it in (party.name, *party.roles)} for party in (known, found))
    return bool(one & other) and not (_has_own_name(known, found) and _has_own_name(found, known))


def _has_own_name(party: Party, other: Party) -> bool:
    """Whether a party has a name that is more than the short name of another reading of it."""
    is_short = party.name.lower() in (role.lower() for role in other.roles) and party.name != other.name
    return party.is_named and not is_short
