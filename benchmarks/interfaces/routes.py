"""Pages, single reads and decisions, through HTTP."""

import random
import time
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import psycopg

from benchmarks.interfaces.bench import Bench
from benchmarks.interfaces.timing import Figures, Probe, measure_all
from benchmarks.interfaces.workspaces import NAME, Workspace
from jurat.documents import CHANGED
from jurat.documents.collections import CHANGED_JOB
from jurat.documents.versions import DELETION_JOB
from jurat.knowledge.lifecycle.generations import MERGE_JOB
from jurat.matters.matters import MATTER_JOB
from jurat.register.registers import REGISTER_JOB

COLLECTION, MATTER = f"/v1/collections/{NAME}", f"/v1/matters/{NAME}"
_EVER = {"from": "1990-01-01", "to": "2040-01-01"}
_CHANGES = 7
"""The most repeats of a call that follows a change, since its jobs take seconds."""
_BUSY = f"""
    SELECT FROM outbox WHERE topic = '{CHANGED}' UNION ALL SELECT FROM backlog
    UNION ALL SELECT FROM jobs WHERE died_at IS NULL
        AND kind IN {CHANGED_JOB, MATTER_JOB, REGISTER_JOB, DELETION_JOB, MERGE_JOB}
"""


def _send(workspace: Workspace, method: str, path: str, params: dict[str, Any], body: Any = None) -> bytes:
    """Sends a request, in whose strings `{it.document}` and the like stand for the workspace's own."""

    def filled(values: dict[str, Any]) -> dict[str, Any]:
        return {name: it.format(it=workspace) if isinstance(it, str) else it for name, it in values.items()}

    connection = workspace.client.connection
    return connection.send(
        method, path.format(it=workspace), params=filled(params), body=body and filled(body)
    )


def _read(path: str, **params: Any) -> Probe:
    return Probe(lambda it: _send(it, "GET", path, params))


def _write(method: str, path: str, **body: Any) -> Probe:
    return Probe(lambda it: _send(it, method, path, {}, body))


def _page(path: str, limit: int, **params: Any) -> Probe:
    params |= {"limit": limit}
    return Probe(lambda it: len(it.client.connection.fetch_json("GET", path, params=params)["items"]))


def _describe(workspace: Workspace) -> None:
    workspace.collection.describe(workspace.document, {"changed": time.time()})


def _correct_a_date(workspace: Workspace) -> None:
    day = date(2030, 1, 1) + timedelta(random.randrange(365))
    workspace.collection.register.correct(workspace.document, "expiry_date", str(day), "It was extended.")


def _changed(change: Callable[[Workspace], object], database_url: str) -> Callable[[Workspace], None]:
    """Makes a change, and waits for the jobs that follow it. Asking the gateway would be the first read."""

    def make(workspace: Workspace) -> None:
        change(workspace)
        with psycopg.connect(database_url, autocommit=True) as database:
            while database.execute(_BUSY).rowcount:
                time.sleep(0.05)

    return make


def probes(size: int, database_url: str) -> dict[str, Probe]:
    # A filter leaves fewer rows, and its page has to be full all the same.
    limit, filtered = min(size // 2, 100), min(size // 5, 100)
    grid, finding = f"{MATTER}/grid", f"{MATTER}/findings/{{it.finding}}"
    decision = _write("POST", f"{finding}/decisions", decision="accept")
    by_severity = _page(grid, filtered, sort="severity")
    term = f"{COLLECTION}/corrections/governing_law/{{it.document}}"
    correction = _write("PUT", term, value="Delaware", reason="The side letter says so.")
    deadlines = _page(f"{COLLECTION}/deadlines", filtered, **_EVER)

    def after(change: Callable[[Workspace], object], read: Probe) -> Probe:
        return Probe(read.call, before=_changed(change, database_url), most_repeats=_CHANGES)

    return {
        "collections": _read("/v1/collections"),
        "documents": _page(f"{COLLECTION}/documents", limit),
        "history": _read(f"{COLLECTION}/history/{{it.document}}"),
        "readiness": _read(f"{COLLECTION}/readiness"),
        "text": _read("/v1/versions/{it.versions[0]}/text"),
        "search in a contract": Probe(lambda it: it.collection.search("renewal", documents=[it.document])),
        "register": _page(f"{COLLECTION}/register", limit, party="Company"),
        "register item": _read(f"{COLLECTION}/register/{{it.document}}"),
        "correction": correction,
        "deadlines": deadlines,
        "calendar": Probe(lambda it: it.collection.deadlines.calendar(), kind="whole"),
        "comparison": _write("POST", "/v1/comparisons", old="{it.versions[0]}", new="{it.versions[1]}"),
        "matters": _read("/v1/matters"),
        "matter": _read(MATTER),
        "grid": _page(grid, limit),
        "grid by severity": by_severity,
        "grid of departures": _page(grid, filtered, position_met=False),
        "grid of a reviewer": _page(grid, limit, assigned=True),
        "grid of a product": _page(grid, limit, product=1),
        "findings": _page(f"{MATTER}/findings", 100),
        "flagged findings": _page(f"{MATTER}/findings", 100, flagged=True),
        "finding": _read(finding),
        "decision": decision,
        "matter after a decision": Probe(_read(MATTER).call, before=decision.call),
        "grid after a decision": Probe(by_severity.call, before=decision.call),
        "acceptance": Probe(
            lambda it: _send(it, "POST", f"{MATTER}/acceptances", {}, {"findings": [it.finding]})
        ),
        "links": _read(f"{MATTER}/links", limit=1),
        "new drafts": _read(f"{MATTER}/drafts", limit=1),
        "assignments": _page(f"{MATTER}/assignments", limit),
        "my assignments": _page("/v1/assignments", limit),
        "comments": _read(f"{MATTER}/comments", finding="{it.finding}"),
        "comment": _write("POST", f"{MATTER}/comments", text="Agreed.", document="{it.document}"),
        "redline's edits": _read(f"{MATTER}/redline/edits", document="{it.document}"),
        "redline": _read(f"{MATTER}/redline", document="{it.document}"),
        "products": _read(f"{MATTER}/products"),
        "product": _read(f"{MATTER}/products/1"),
        "runs": _page("/v1/runs", limit),
        "run": _read("/v1/runs/{it.run}"),
        "inbox": _page("/v1/approvals", limit, status="PENDING"),
        "audit": _page("/v1/audit", limit),
        "deadlines after a correction": Probe(deadlines.call, before=_correct_a_date),
        "matter after a change": after(_describe, _read(MATTER)),
        # Each contract that one probe adds, the next deletes.
        "grid after an upload": after(Workspace.add_contract, _page(grid, limit)),
        "matter after a deletion": after(Workspace.delete_added, _read(MATTER)),
        "deadlines after an upload": after(Workspace.add_contract, deadlines),
        "deadlines after a deletion": after(Workspace.delete_added, deadlines),
    }


def measure(bench: Bench) -> Figures:
    return measure_all(bench, probes(bench.size, bench.running.database_url), bench.repeats)
