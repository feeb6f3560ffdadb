"""Random graphs, with a crash at a random commit, against an interpreter that knows nothing of journals."""

import asyncio
import random
import zlib
from collections import Counter

from jurat.effects import versions
from jurat.effects.definitions import HttpDefinition
from jurat.runtime.requests import RequestStatus
from jurat.runtime.states import ENDED
from tests.runtime.rig import rigged
from tests.support.counting_server import CountingServer, Reply

GRAPHS = 80
LABELS = {"branch": ["even", "else"], "approval": ["granted", "denied"]}


def random_graph(chance, depth=0):
    """Every value is a number. `uses` is kept beside the graph for the reference."""
    nodes, edges, uses = [], [], {}
    for number in range(chance.randint(1, 4 if depth else 9)):
        name = f"d{depth}n{number}"
        kind = chance.choice(
            ["render"] * 3 + ["branch", "branch", "tool", "approval", "fragile"] + ["map"] * (depth < 2)
        )
        sources = chance.sample(nodes, min(len(nodes), chance.choice([0, 1, 1, 2, 3])))
        for source in sources:
            label = chance.choice(
                [None, *LABELS.get(source["kind"], [None, None]), *["failed"] * source["fragile"]]
            )
            edges.append({"from": source["id"], "to": name} | ({"when": label} if label else {}))
        terms = [
            source["id"]
            for source in sources
            if source["kind"] in ("render", "tool") and not source["fragile"]
        ]
        value = " + ".join([f"({term} or 0)" for term in terms] + ["item" if depth else "input", str(number)])
        inner = random_graph(chance, depth + 1) if kind == "map" else (None, None)
        uses[name] = terms, number, inner
        fields = {
            "render": {"template": f"{{{{ {value} }}}}"},
            "fragile": {"kind": "render", "template": f"{{{{ 6 // (({value}) % 3) }}}}"},
            "branch": {"cases": {"even": f"({value}) % 2 == 0"}},
            "tool": {"tool": "double", "args": {"n": f"{{{{ {value} }}}}"}},
            "approval": {},
            "map": {
                "items": f"{{{{ [{value}, 1] }}}}",
                "graph": inner[0],
                "concurrency": chance.randint(1, 2),
            },
        }[kind]
        nodes.append({"id": name, "kind": kind, **fields, "fragile": kind == "fragile"})
    nodes.append({"id": f"d{depth}out", "kind": "output"})
    uses[nodes[-1]["id"]] = [], 0, None
    edges += [{"from": node["id"], "to": nodes[-1]["id"]} for node in nodes[:-1] if chance.random() < 0.6]
    fragile = {node["id"] for node in nodes if node.pop("fragile", False)}
    return {"nodes": nodes, "edges": edges}, (uses, fragile)


def is_granted(position):
    return zlib.crc32(position.encode()) % 5 > 0


class Failure(Exception):
    pass


def interpret(graph, notes, seed, prefix, statuses):
    """The nodes are already in order, so one pass does."""
    (uses, fragile), outputs, labels = notes, {}, {}
    for node in graph["nodes"]:
        name, kind, position = node["id"], node["kind"], prefix + node["id"]
        incoming = [edge for edge in graph["edges"] if edge["to"] == name]
        taken = [
            edge["from"]
            for edge in incoming
            if edge["from"] in labels
            and (
                edge["when"] == labels[edge["from"]]
                if "when" in edge
                else labels[edge["from"]] not in ("failed", "denied")
            )
        ]
        statuses[position] = "SKIPPED" if incoming and not taken else "ACCEPTED"
        if statuses[position] == "SKIPPED":
            continue
        terms, number, inner = uses[name]
        value, label = sum(outputs.get(term, 0) for term in terms) + seed + number, None
        if name in fragile:
            value, label = (6 // (value % 3), None) if value % 3 else (None, "failed")
        elif kind == "tool":
            value, statuses["writes"] = value * 2, statuses.get("writes", 0) + 1
        elif kind == "branch":
            value = label = "else" if value % 2 else "even"
        elif kind == "approval":
            label = "granted" if is_granted(position) else "denied"
            value = {"decision": label, "reason": ""}
        elif kind == "map":
            results = [
                interpret(*inner, item, f"{position}/{at}/", statuses) for at, item in enumerate([value, 1])
            ]
            value = {"results": results, "failed": [], "abstained": []}
        elif kind == "output":
            value = (
                {each: outputs[each] for each in taken}
                if len(taken) > 1
                else outputs[taken[0]]
                if taken
                else None
            )
        if label in ("failed", "denied") and not any(
            (e["from"], e.get("when")) == (name, label) for e in graph["edges"]
        ):
            raise Failure
        if label == "failed":
            statuses[position] = "TERMINAL_FAILURE"
        outputs[name], labels[name] = value, label
    return outputs.get(graph["nodes"][-1]["id"])


def without_names(value):
    if isinstance(value, dict):
        return {name: without_names(each) for name, each in value.items() if name != "by"}
    return list(map(without_names, value)) if isinstance(value, list) else value


def crash_at(worker_services, countdown, is_written):
    """The worker freezes at that commit, just before it or just after."""
    crashed, write = asyncio.Event(), worker_services.commits._write

    async def counted(*arguments):
        nonlocal countdown
        countdown -= 1
        held = await write(*arguments) if countdown > 0 or is_written else None
        if countdown <= 0:
            crashed.set()
            await asyncio.Future()
        return held

    worker_services.commits._write = counted
    return crashed


async def to_its_end(rig, principal, run):
    while (view := await rig.run_service.view(principal, run, wait=60)).status not in ENDED:
        for request in await rig.pending(principal, run):
            status = RequestStatus.GRANTED if is_granted(request.node) else RequestStatus.DENIED
            await rig.approval_service.answer(principal, "approval", request.id, status)
    return view


async def crash_again_and_again(rig, chance, counts):
    while True:
        worker_services = rig.hire()
        await crash_at(worker_services, chance.randint(1, 40), chance.random() < 0.5).wait()
        counts["crashes"] += 1
        await asyncio.shield(rig.stop(worker_services))


async def check_all(stores, server):
    chance, counts = random.Random(7), Counter()
    async with rigged(stores) as rig:
        principal = await rig.tenant()
        tool = HttpDefinition(
            name="double",
            kind="http",
            method="POST",
            url=server.url,
            timeout_s=2,
            effect_class="IDEMPOTENT_WRITE",
            retry_safety="SAFE_WITH_REMOTE_IDEMPOTENCY",
        )
        async with rig.access.writing(principal) as auth:
            await versions.register(auth, tool, frozenset())
        crashing = asyncio.create_task(crash_again_and_again(rig, random.Random(8), counts))
        for _ in range(GRAPHS // 4):
            cases = [(*random_graph(chance), chance.randint(0, 9)) for _ in range(4)]
            runs = [await rig.start(principal, graph, seed) for graph, _, seed in cases]
            views = await asyncio.gather(*(to_its_end(rig, principal, run) for run in runs))
            for (graph, notes, seed), view in zip(cases, views, strict=True):
                statuses = {}
                try:
                    output = interpret(graph, notes, seed, "", statuses)
                except Failure:
                    assert view.status == "FAILED", graph
                else:
                    counts["writes"] += statuses.pop("writes", 0)
                    assert (view.status, without_names(view.output)) == ("COMPLETED", output), (
                        view.error,
                        graph,
                    )
                    assert {step.node: step.status for step in view.steps} == statuses, graph
                counts[view.status] += 1
                counts["repeated"] += any(step.attempts > 1 for step in view.steps)
        crashing.cancel()
    return counts


def test_a_crash_at_any_commit_changes_no_result(stores, monkeypatch):
    # A crash loses its hints, and the test should not wait a second for each poll.
    monkeypatch.setattr("jurat.infra.signals.POLL_S", 0.1)
    monkeypatch.setattr("jurat.effects.attempts.RECORDING_S", 0.1)
    with CountingServer(
        lambda request: Reply(
            body=str(request.body and request.json["n"] * 2), headers={"Content-Type": "application/json"}
        )
    ) as server:
        counts = asyncio.run(check_all(stores, server))
    assert (
        counts["COMPLETED"] > 40
        and counts["FAILED"] > 5
        and counts["crashes"] > 10
        and counts["repeated"] > 10
    )
    bodies = {}
    whole = [request for request in server.requests if request.body]
    assert all(bodies.setdefault(request.key, request.body) == request.body for request in whole)
    assert len(bodies) >= counts["writes"] > 20
