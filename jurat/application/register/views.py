"""Composes the register's items from the stored terms, the corrections and the caller's side."""

from collections.abc import Sequence

from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.key_terms.working import Wording
from jurat.knowledge.indexing.terms import language_of
from jurat.matters.content import FamilyMember, Unread
from jurat.register.corrections import Correction, Corrections
from jurat.register.entries import FamilyEntries, Listed
from jurat.register.items import ItemStatus, RegisterItem, RegisterTerm, TermCorrection, TermStatus
from jurat.register.stored_terms import StoredTerms
from jurat.text.definitions import Glossary
from jurat.text.parties import Party
from jurat.text.party_mentions import PartyNames

_NO_BASE = "It is an amendment, and its base agreement was not found in the collection."
_NOT_EXAMINED = "pending: Its key terms are being worked out."


def item_of(
    listed: Listed, family: FamilyEntries | None, corrected: Corrections, our_names: Sequence[str]
) -> RegisterItem:
    """Returns a contract's item. A document with no `family` has not been examined yet."""
    is_settled = family and not family.head.is_due and all(it.status != "pending" for it in family.operative)
    stored = family.terms if family and is_settled else None
    members = [
        FamilyMember(
            document=it.name, version_id=it.current_version, relation=it.part, confirmed=it.is_confirmed
        )
        for it in (family.members if family else ())
        if it.current_version
    ]
    missing = _missing(listed.name, family, stored)
    status: ItemStatus = "pending"
    if stored:
        status = "failed" if not stored.extracted else "partly_read" if missing else "read"
    terms = {name.value: _term(name, stored, corrected.get(name)) for name in TermName}
    return RegisterItem(
        document=listed.name,
        version_id=listed.version_id,
        status=status,
        members=(*members,)
        or (FamilyMember(document=listed.name, version_id=listed.version_id, relation="base"),),
        missing=(*missing,),
        counterparty=_counterparty(terms[TermName.PARTIES], stored, our_names) if our_names else None,
        **terms,
    )


def _missing(name: str, family: FamilyEntries | None, stored: StoredTerms | None) -> list[Unread]:
    reasons = [
        (it.name, it.why)
        for it in (family.operative if family else ())
        if it.current_version == it.version_id
    ]
    if family and stored:
        reasons += [(name, stored.failure), (name, _NO_BASE if family.head.lacks_base else None)]
    elif not any(why for _, why in reasons):
        reasons.append((name, _NOT_EXAMINED))
    return [Unread(document=document, reason=why) for document, why in reasons if why]


def _term(name: TermName, stored: StoredTerms | None, correction: Correction | None) -> RegisterTerm:
    found = stored and (stored.recomputed.get(name) or stored.extracted.get(name))
    if correction is None:
        if found:
            return RegisterTerm(**dict(found), status=found.certainty)
        return _without_value("not_read" if stored else "pending")
    extracted = stored.extracted.get(name) if stored else None
    has_changed = bool(stored and extracted and stored.fingerprint(name) != correction.replaced)
    is_at_odds = bool(extracted and (extracted.value is None or extracted.value != correction.value))
    return RegisterTerm(
        value=correction.value,
        citations=(),
        status="corrected",
        correction=TermCorrection(
            by=correction.author,
            at=correction.created_at,
            reason=correction.reason,
            extracted=extracted,
            contract_changed=has_changed and is_at_odds,
        ),
    )


def _without_value(status: TermStatus, working: str | None = None) -> RegisterTerm:
    return RegisterTerm(value=None, citations=(), working=working, status=status)


def _counterparty(
    parties: RegisterTerm, stored: StoredTerms | None, our_names: Sequence[str]
) -> RegisterTerm:
    """Returns the parties other than ours. It has no value unless one of the parties is ours."""
    if not parties.value:
        return _without_value("not_known" if parties.status == "corrected" else parties.status)
    roles = stored.roles if stored else {}
    named = [Party(name, roles.get(name, ()), 0, 0) for name in parties.value]
    ours = PartyNames("", named, Glossary("", (), ())).indexes(our_names)
    others = tuple(party.name for at, party in enumerate(named) if at not in ours)
    if ours and others:
        quoting = tuple(it for it in parties.citations if any(name in it.quote for name in others))
        return RegisterTerm(value=others, citations=quoting or parties.citations, status="known")
    given = "; ".join(our_names)
    why = Wording(language_of(given))("only_us" if ours else "not_a_party", given)
    return RegisterTerm(value=None, citations=parties.citations, working=why, status="not_known")
