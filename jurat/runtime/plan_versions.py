"""Resolves a graph against the current tools, and replans when a step's dependencies change."""

from typing import Any

from jurat.infra.errors import Conflict
from jurat.runtime.context import RunContext
from jurat.runtime.document_access import DocumentAccess
from jurat.runtime.inbox import Waiting
from jurat.runtime.plans import Plan
from jurat.runtime.states import EventKind, RunStatus
from jurat.security import Principal
from jurat.tools import Toolbox, ToolSpec

MAX_PLAN_VERSIONS = 20
# A run must neither complete nor go on to send while one of these has lapsed.
_WARRANTS = ("receipt:", "product:", "redline:")
_REVALIDATED = ("generation:", "document:", "recall:", "memory:", *_WARRANTS)
_GONE = {"version": None, "writes": False, "trusted": False}


def pin_of(spec: ToolSpec) -> dict[str, Any]:
    return {"version": spec.version, "writes": spec.acts_outside, "trusted": spec.trusted_output}


class Planner:
    def __init__(self, toolbox: Toolbox, document_access: DocumentAccess) -> None:
        self._toolbox = toolbox
        self._document_access = document_access

    async def activate(self, run: RunContext, plan: Plan) -> dict[str, Any] | None:
        """Activates or revises the plan at each claim of the run. Returns the run's document, if any."""
        active = run.history.plan
        if not (active or plan.tools or run.spec.document):
            run.journal.append(EventKind.PLAN_ACTIVATED, version=1)
            return None
        principal = await run.principal()
        document = None
        if run.spec.document:
            document = await self._document_access.document(
                principal, run.spec.document, active.get("text_hash")
            )
            if document is None:
                raise Waiting([RunStatus.RUNNING])
        specs = await self._toolbox.listed(principal) if plan.tools else []
        # A tool that is gone fails only a step that still calls it.
        pins = {name: active.get("tools", {}).get(name, _GONE) for name in plan.tools}
        pins |= {spec.name: pin_of(spec) for spec in specs if spec.name in plan.tools}
        redo, stale = await self._outdated(run, plan, principal, pins)
        if not active or redo or stale != active.get("stale", []) or pins != active.get("tools", {}):
            version = active.get("version", 0) + 1
            if version > MAX_PLAN_VERSIONS:
                raise Conflict(f"What the run rests on changed {MAX_PLAN_VERSIONS} times. Start it again.")
            fields = {
                "tools": pins,
                "text_hash": document and document["text_hash"],
                "redo": redo,
                "stale": stale,
            }
            run.journal.append(
                EventKind.PLAN_ACTIVATED, version=version, **{k: v for k, v in fields.items() if v}
            )
        if run.history.rounds:
            await run.journal.flush()
            await run.inbox.withdraw_superseded()
        return document

    async def _outdated(
        self, run: RunContext, plan: Plan, principal: Principal, pins: dict[str, dict[str, Any]]
    ) -> tuple[list[str], list[str]]:
        """Returns the nodes to redo, and the outdated ones that cannot be redone as a write followed."""
        history, current = run.history, {f"tool:{name}": pin["version"] for name, pin in pins.items()}
        changed = set()
        for node, versions in history.assumed.items():
            for name, version in versions.items():
                if name.startswith(_REVALIDATED) and name not in current:
                    current[name] = await self._document_access.current(principal, name)
                # Another model or prompt undoes no result, nor does a new version of a tool that wrote.
                is_final = name.startswith("tool:") and node in history.wrote
                if current.get(name, version) != version and not is_final:
                    changed.add(node)
        redo: set[str] = set()
        stale = []
        for node in sorted(changed):
            following = plan.descendants({node})
            if following & history.wrote:
                for name, version in history.assumed[node].items():
                    if name.startswith(_WARRANTS) and current[name] != version:
                        raise Conflict(f"The run rests on {name}, which is {current[name] or 'gone'}.")
                stale.append(node)
            else:
                redo |= following
        return sorted(redo & history.steps.keys()), stale
