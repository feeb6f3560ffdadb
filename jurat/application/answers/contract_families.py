"""Groups the contracts that a question is about with their amendments, by their cards."""

from collections.abc import Mapping, Set

from jurat.application.answers.contract_queries import DocumentCard, ReadRequest
from jurat.capabilities.families.profiles import DocumentProfile
from jurat.capabilities.families.proposals import propose
from jurat.infra.ids import VersionId
from jurat.text.names import name_key, same_name
from jurat.text.titles import title_words


def amendments_of(named: Set[VersionId], cards: Mapping[VersionId, DocumentCard]) -> set[VersionId]:
    """Returns the amendments that may belong to these contracts. One need not name the parties again."""
    profiles = {version: card.profile for version, card in cards.items() if card.profile}
    versions = list(profiles)
    links = propose(list(profiles.values()))
    bases = {versions[it.source]: versions[it.target] for it in links if it.relation == "amends"}

    def belongs(version: VersionId, profile: DocumentProfile) -> bool:
        if version in bases:
            return bases[version] in named
        agreements = (profiles[it] for it in named if it in profiles)
        return not profile.parties and any(_may_amend(profile, it) for it in agreements)

    return {version for version, it in profiles.items() if it.is_amendment and belongs(version, it)}


def families_of(request: ReadRequest) -> list[tuple[VersionId, ...]]:
    """Returns the chosen contracts, best first: each is an agreement, and then its amendments in order."""
    profiles = {version: card.profile for version, card in request.cards.items() if card.profile}
    versions = list(profiles)
    links = {versions[it.source]: it for it in propose(list(profiles.values()))}
    copies = {source: versions[it.target] for source, it in links.items() if it.relation == "duplicate"}
    bases = {source: versions[it.target] for source, it in links.items() if it.relation == "amends"}
    agreements = [it for it in versions if not profiles[it].is_amendment and it not in copies]
    for version in versions:
        # An amendment that says too little to be linked belongs to the only agreement that it was asked with.
        is_loose = profiles[version].is_amendment and version not in bases and version not in copies
        if is_loose and len(agreements) == 1 and _may_amend(profiles[version], profiles[agreements[0]]):
            bases[version] = agreements[0]
    for (source, target), is_confirmed in request.decided.items():
        if is_confirmed and target in profiles and source in profiles:
            bases[source] = target
        elif not is_confirmed and target in (None, bases.get(source)):
            bases.pop(source, None)
    chosen = (copies.get(it, it) for it in request.chosen if it in profiles)
    return [
        (head, *_in_order([it for it, base in bases.items() if base == head], profiles))
        for head in dict.fromkeys(bases.get(it, it) for it in chosen)
    ]


def _may_amend(amendment: DocumentProfile, agreement: DocumentProfile) -> bool:
    own, known = map(name_key, amendment.parties), [name_key(it) for it in agreement.parties]
    named = amendment.refers_to
    is_dated_otherwise = bool(
        named and named.dates and agreement.dates and {*named.dates}.isdisjoint(agreement.dates)
    )
    sought, title = title_words(named.title if named else ""), title_words(agreement.title)
    is_titled_otherwise = bool(sought and title and sought.isdisjoint(title))
    return not (is_dated_otherwise or is_titled_otherwise) and all(
        any(same_name(one, it) for it in known) for one in own
    )


def _in_order(amendments: list[VersionId], profiles: dict[VersionId, DocumentProfile]) -> list[VersionId]:
    is_dated = all(profiles[it].date for it in amendments)
    return sorted(amendments, key=lambda it: (is_dated and profiles[it].date, profiles[it].ordinal or 0))
