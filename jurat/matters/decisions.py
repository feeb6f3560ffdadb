"""Human decisions on findings. None is ever edited: a later one on the same finding supersedes it."""

from collections.abc import Collection as Many
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from jurat.capabilities.tasks import FindingStatus
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.names import check_text
from jurat.matters.content import Conclusion, DecisionKind
from jurat.matters.findings import NewFinding, StoredFinding
from jurat.security import AuthorizedTransaction


@dataclass(frozen=True)
class Decision:
    id: UUID
    finding: UUID
    kind: DecisionKind
    by: str
    at: datetime
    reason: str | None
    bulk: bool
    carried_from: UUID | None


_DECISIONS = """
    SELECT id, finding_id AS finding, kind, author AS by, created_at AS at, reason, bulk, carried_from
    FROM decisions
"""


async def earlier(
    tx: Transaction, id: UUID, finding: UUID, kind: DecisionKind, reason: str
) -> Decision | None:
    found = await tx.first(Decision, f"{_DECISIONS} WHERE id = %(id)s", id=id)
    if found and (found.finding, found.kind, found.reason) != (finding, kind, reason):
        raise Conflict("This Idempotency-Key was used for another decision. Choose a new one.")
    return found


async def record(
    auth: AuthorizedTransaction,
    id: UUID,
    finding: UUID,
    kind: DecisionKind,
    reason: str,
    corrected: Conclusion | None,
) -> Decision:
    await auth.tx.run(
        "INSERT INTO decisions (id, finding_id, kind, author, reason, conclusion, bulk)"
        " VALUES (%(id)s, %(finding)s, %(kind)s, %(by)s, %(reason)s, %(conclusion)s, false)",
        id=id,
        finding=finding,
        kind=kind,
        by=auth.principal.user,
        reason=check_text("A reason", reason),
        conclusion=corrected and corrected.model_dump_json(),
    )
    await auth.audit("finding.decided", finding, decision=kind)
    return await auth.tx.one(Decision, f"{_DECISIONS} WHERE id = %(id)s", id=id)


async def accept_in_bulk(
    auth: AuthorizedTransaction, matter: UUID, findings: Many[UUID], reason: str
) -> None:
    await auth.tx.run(
        "INSERT INTO decisions (id, finding_id, kind, author, reason, bulk)"
        " SELECT gen_random_uuid(), unnest(%(findings)s::uuid[]), 'accept', %(by)s, %(reason)s, true",
        findings=list(findings),
        by=auth.principal.user,
        reason=check_text("A reason", reason),
    )
    await auth.audit("findings.accepted_in_bulk", matter, findings=len(findings))


async def of_findings(tx: Transaction, findings: Many[UUID]) -> list[Decision]:
    """Returns the decisions on some findings, the latest first."""
    sql = f"{_DECISIONS} WHERE finding_id = ANY(%(ids)s) ORDER BY number DESC LIMIT 1000"
    return await tx.rows(Decision, sql, ids=list(findings))


def gist_of(conclusion: Conclusion) -> Hashable:
    quotes = frozenset((it.document, " ".join(it.quote.split())) for it in conclusion.citations)
    return conclusion.status, conclusion.value, conclusion.position_met, quotes


def still_applies(old: StoredFinding, new: NewFinding, causes: Many[str]) -> bool:
    """Whether the decision on `old`, flagged for `causes`, holds for `new`, which has the same gist.

    That a clause is absent, or that a correction is right, was judged on text that has since changed.
    So was anything in a contract that has gained an amendment, whether or not the provider saw its bearing.
    """
    if old.kind == "ask_more":
        return False
    is_quoted = bool(new.conclusion.citations) and new.conclusion.status is not FindingStatus.UNCLEAR
    return not causes or (set(causes) == {"new_version"} and is_quoted and not old.is_corrected)


def succession(
    new: Sequence[NewFinding],
    replaced: Sequence[tuple[StoredFinding, set[str]]],
    decided: Sequence[StoredFinding],
) -> list[tuple[NewFinding, StoredFinding | None]]:
    """Pairs each new finding with the earlier one whose decision it inherits, if any.

    `replaced` are the current findings with their flags' causes. `decided` may be older: when a wrong link
    is rejected, a row rests again on just what people judged before.
    """
    last = {(it.slot, gist_of(it.proposed)): (it, causes) for it, causes in replaced}
    exact = {(it.slot, gist_of(it.proposed), it.inputs, frozenset(it.basis)): it for it in decided}
    refused_cells = {it.slot for it, _ in replaced if it.row_id and it.is_refused}
    pairs = []
    for finding in new:
        gist = gist_of(finding.conclusion)
        old, causes = last.pop((finding.slot, gist), (None, set()))
        is_refused = finding.slot in refused_cells or bool(old and old.is_refused)
        heir = old if old and old.kind and still_applies(old, finding, causes) else None
        same = exact.pop((finding.slot, gist, finding.inputs, frozenset(finding.basis)), None)
        if heir is None and same and same.kind != "ask_more" and (same.is_refused or not is_refused):
            heir = same
        pairs.append((replace(finding, overruled=is_refused and heir is None), heir))
    return pairs


async def carry(tx: Transaction, pairs: Sequence[tuple[StoredFinding, UUID]]) -> None:
    """Copies each finding's decision to the one that replaces it, keeping its author and time."""
    await tx.run_many(
        "INSERT INTO decisions"
        " (id, finding_id, kind, author, reason, conclusion, bulk, carried_from, created_at)"
        " SELECT gen_random_uuid(), %(finding)s, kind, author, reason, conclusion, bulk, id, created_at"
        " FROM decisions WHERE id = %(decision)s",
        [{"finding": new, "decision": old.decision_id} for old, new in pairs],
    )
