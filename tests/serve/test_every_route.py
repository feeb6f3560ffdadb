"""What must hold for the whole API, route by route as its OpenAPI document lists them."""

import base64
import itertools
import re
import unittest
import uuid
from contextlib import suppress

import hypothesis
import pytest

from tests.matters.deals import admitted
from tests.runtime.graphs import finished, graph, node
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import fill
from tests.support.scripted_models import Call, Say, ScriptedModel, tool_results

OPEN = re.compile(r"/(healthz|readyz|v1/auth/|v1/calendars/|v1/billing/callbacks/)")
# These need a login, which no API key is.
FOR_PEOPLE = re.compile(r"/v1/(account|operator)\b")
ECHO = {"graph": graph(node("in", "input"))}
CLASSES = {"effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "MANUAL_ONLY"}
# They change nothing, or only what is the caller's own.
FOR_VIEWERS = re.compile(
    r"/(graph-checks|comparisons|search|answers|readiness|completions|embeddings|mcp|keys|tickets|memories|reminders|feeds|sessions/\{name\})$"
)
# A viewer may not see these.
FOR_ADMINS = re.compile(
    r"/v1/(mcp-servers|tool-definitions|secrets|callbacks|deliveries|purges|audit|invitations|data-sets|experiments|billing/(ledger|usage|orders)|account|operator|guardrail-events|tools/\{name\}/versions)\b"
)


@pytest.fixture
def world(api, jurat, tool, model):
    """One of everything, named `zebra` where it has a name. Gives the value of each path parameter."""
    version = fill(jurat.collection("zebra"), {"zebra.md": "The zebra is due monthly."})["zebra.md"]
    tool("zebra", lambda _: Reply(drop=True), writes=True)
    jurat.tools.store_secret("zebra", "heliotrope-4711")
    jurat.agents.save("zebra", {})
    finished(jurat, {}, "zebra", session="zebra")
    asking = [node("ok", "approval"), node("name", "input", prompt="zebra"), node("t", "tool", tool="zebra")]
    run = finished(jurat, {"nodes": asking})
    approval, request = jurat.runs.pending()
    fill(jurat.collection("gone"), {"a.txt": "zebra"})
    purge = api.post("/v1/purges", json={"collection": "gone", "document": "a.txt", "reason": "zebra"}).json()
    for route, body in {
        "spaces/zebra": None,
        "assistant": {"name": "zebra"},
        "assistant/speech-providers/zebra": {"kind": "openai", "base_url": model.base_url, "recognizer": "m"},
        "callbacks/zebra": {"url": model.base_url, "events": ["effect.unknown"]},
        "data-sources/zebra": {"host": "127.0.0.1", "database": "d", "user": "u", "password": "sesame"},
        f"versions/{version}/holds/zebra": {"reason": "zebra"},
    }.items():
        api.put(f"/v1/{route}", json=body).raise_for_status()
    api.post("/v1/models", json=model.spec("zebra")).raise_for_status()
    jurat.playbooks.save("zebra", {"items": [{"id": "zebra", "question": "When is the zebra due?"}]})
    (matter := jurat.matter("zebra")).save("zebra", playbook="zebra", provider="rules")
    admitted(matter)
    matter.assign(["zebra.md"], jurat.user_name())
    delivery = matter.deliver(1, "zebra", format="md")
    # Until its run rests, it writes to the audit log.
    assert jurat.runs.get(delivery.run).state(wait=60).status == "WAITING_RECONCILIATION"
    jurat.experiments.save_data_set("zebra", {"cases": [{"question": "zebra"}]})
    return {
        "finding": str(matter.findings()[0].id),
        "comment": str(matter.comment("zebra", document="zebra.md").id),
        "product": "1",
        "memory": api.post("/v1/memories", json={"text": "zebra"}).json()["id"],
        "experiment": jurat.experiments.begin(data_set="zebra", a=ECHO, b=ECHO)["id"],
        "invitation": api.post("/v1/invitations", json={}).json()["id"],
        "schedule": jurat.assistant.schedule("zebra", agent="zebra", at="2999-01-01T00:00Z").id,
        "reminder": str(jurat.collection("zebra").deadlines.remind().id),
        "feed": str(jurat.collection("zebra").deadlines.create_feed("zebra").id),
        "job": str(uuid.uuid4()),
        "order": str(uuid.uuid4()),
        "delivery": delivery.id,
        "version": version,
        "run": run.id,
        "approval": approval.id,
        "request": request.id,
        "effect": jurat.tools.effects(run.id)[0].id,
        "purge": purge["id"],
        "key": api.post("/v1/keys", json={"name": "zebra"}).json()["id"],
        "user": jurat.user_name(),
        "digest": "0" * 64,
        "term": "governing_law",
    }


def bodies(url):
    """Sound ones, so that a refusal is for the caller and not for the body. The first pattern that fits."""
    reason = {"reason": "why"}
    return {
        "PATCH .*/(agents|spaces|keys|secrets|playbooks)/|/name$": {"name": "mine"},
        "/search$": {"query": "monthly"},
        "/answers$": {"question": "When?"},
        "/completions$": {"model": "zebra", "messages": [{"role": "user", "content": "When?"}]},
        "/comparisons$": {"old": str(uuid.uuid4()), "new": str(uuid.uuid4())},
        "/rollback$": {"to": 1},
        "/decision$": {"decision": "grant"},
        "/answer$|/secrets/": {"value": "heliotrope"},
        "/resolution$": {"executed": True, **reason},
        "/retention$": {"until": "2999-01-01T00:00:00Z", **reason},
        "/purges$": {"collection": "zebra", "document": "zebra.md", **reason},
        "/revocation$|/holds/|/exclusions/|/no-recall/": reason,
        "/corrections/": {"value": "Delaware", **reason},
        "/documents/": {"metadata": {}},
        "/memories": {"text": "Mine"},
        "/data-sets/": {"cases": [{"question": "When?"}]},
        "/experiments$": {"data_set": "zebra", "a": ECHO, "b": ECHO},
        "/calibrations$": {"answers": [{"question": "Q", "answer": "A", "label": "ok"}] * 20},
        "/turns$": {"message": "When?"},
        "/speech-providers/": {"kind": "openai", "base_url": url, "recognizer": "m"},
        "/schedules$": {"name": "mine", "instruction": "Look", "at": "2999-01-01T00:00Z"},
        "/tickets$": {"url": "/v1/me"},
        "/model-settings$": {"use_operator_models": True},
        "/budget$": {"credits": 1},
        "/redemptions$": {"code": "A"},
        "/orders$": {"offer": "pack", "channel": "stripe"},
        "/matters/{matter}$": {"sources": [{"collection": "zebra"}]},
        "/questions$": {"question": "When?"},
        "/{matter}/playbooks$": {"document": "zebra.md", "playbook": "zebra"},
        "/assignments$": {"documents": ["zebra.md"]},
        "/comments$": {"document": "zebra.md", "text": "Mine"},
        "/comments/": {"text": "Mine"},
        "/claims$": {"claim": "It is due."},
        "/links$": {"source": "zebra.md", "relation": "amends", "confirmed": False},
        "/decisions$": {"decision": "accept"},
        "/acceptances$": {"findings": [str(uuid.uuid4())]},
        "/acknowledgements$": {"input_hash": "0", **reason},
        "/acknowledgement$": reason,
        "/admissions$": {"expected_version": 1, "input_hash": "0"},
        "/redline/deliveries$": {"document": "zebra.md", "sha256": "0" * 64, "tool": "zebra"},
        "/redline/.*/draft$": {"document": "zebra.md"},
        "/redline/edits/": {"document": "zebra.md", "choice": "drop"},
        "/deliveries$": {"tool": "zebra"},
        "/calls$": {"collection": "zebra", "documents": ["zebra.md"]},
        "/evaluations$": {"collection": "zebra", "examples": [{"documents": ["zebra.md"], "labels": [{}]}]},
        "/playbooks/{name}$": {"playbook": {"items": [{"id": "a", "question": "When?"}]}},
        "/playbooks/{name}/trials$": {"item": "zebra", "clause": "It is due in May."},
        "/runs$": {"agent": "zebra"},
        "/tenant$": {"title": "Mine"},
        "/agents/|/graph-checks$": {"graph": {}},
        "/email$": {"email": None},
        "/members/": {"role": "viewer"},
        "/keys$": {"name": "mine"},
        "/handling$|/tools/{name}$": CLASSES,
        "/tools$": {"name": "mine", "method": "POST", "url": url, **CLASSES},
        "/mcp-servers/": {"url": url},
        "/mcp$": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list"}},
        "/callbacks/": {"url": url, "events": ["run.ended"]},
        "/data-sources/": {"host": "127.0.0.1", "database": "d", "user": "u", "password": "sesame"},
        "/{collection}/models$": {},
        "/models$": {"name": "mine", "base_url": url, "model": "m"},
        "/key$": {"api_key": "sesame"},
        "/prompts/.*/versions$": {"text": "Mine"},
        "/prompts/.*/activate$": {"version": "default"},
        "/prompts/.*/split$": {"shares": {"default": 100}},
        "/embeddings$": {"model": "m", "input": "text"},
        "": {},
    }


def walk(http, document, world, url):
    for path, operations in document["paths"].items():
        name = (
            "zebra.md"
            if re.search("/(documents|history|exclusions|no-recall|register|corrections)/", path)
            else "zebra"
        )
        values = (
            world
            | {"capability": "events"}
            | ({"name": "agent", "version": "default"} if "/prompts/" in path else {})
        )
        address = re.sub(r"\{(\w+)\}", lambda it, values=values, name=name: values.get(it[1], name), path)
        for method in map(str.upper, operations):
            body = next(
                body for pattern, body in bodies(url).items() if re.search(pattern, f"{method} {path}")
            )
            query = {"old": "default", "new": "default"} if path.endswith("/diff") else None
            query = {"document": "zebra.md"} if "/redline" in path else query
            if not OPEN.match(path):
                yield (
                    method,
                    path,
                    http.request(
                        method, address, params=query, json=None if method in ("GET", "DELETE") else body
                    ),
                )


def test_every_route_refuses_no_key_another_tenants_and_a_viewers(
    platform, api, jurat, enrolled, world, model
):
    document = api.get("/openapi.json").json()
    viewer = platform.http(enrolled("viewer", "viewer"))
    began = next(jurat.security.audit()).at

    with platform.http() as nobody:
        del nobody.headers["Authorization"]
        statuses = [reply.status_code for *_, reply in walk(nobody, document, world, model.base_url)]
    assert len(statuses) > 100 and set(statuses) == {401}

    faults = []
    for method, path, reply in walk(viewer, document, world, model.base_url):
        is_barred = FOR_ADMINS.search(path) or not (method == "GET" or FOR_VIEWERS.search(path))
        if (
            reply.status_code >= 500
            or reply.status_code == 422
            or (is_barred and reply.status_code not in (403, 404))
        ):
            faults.append(("viewer", method, path, reply.text))

    # The other tenant's owner may make things of the same names, so it reads in one walk before it writes.
    with platform.http(platform.key(uuid.uuid4().hex)) as stranger:
        reads = {"paths": {path: ["get"] for path, it in document["paths"].items() if "get" in it}}
        for method, path, reply in walk(stranger, reads, world, model.base_url):
            has_subject = "{" in path and "/prompts/" not in path
            if reply.status_code != (403 if FOR_PEOPLE.match(path) else 404 if has_subject else 200) or (
                not has_subject
                and re.search("zebra|" + "|".join(it for it in world.values() if it != "1"), reply.text)
            ):
                faults.append(("stranger", method, path, reply.text))
        for method, path, reply in walk(stranger, document, world, model.base_url):
            is_by_id = (
                re.search(
                    r"\{(version|run|approval|request|effect|purge|key|user|finding|comment|product|invitation|memory|experiment|schedule|reminder|feed)\}",
                    path,
                )
                and "/prompts/" not in path
                and not FOR_PEOPLE.match(path)
            )
            if reply.status_code >= 500 or (is_by_id and reply.status_code != 404):
                faults.append(("stranger", method, path, reply.text))
    assert not faults, "\n".join(map(str, faults))
    changes = {it.event for it in jurat.security.audit() if it.at > began and it.actor}
    assert changes == {"access.denied", "key.created", "matter.exported", "feed.created", "reminder.created"}


@pytest.mark.ray
def test_a_planted_secret_is_in_no_table_log_event_or_file(platform, api, jurat, tool):
    planted = "heliotrope" + uuid.uuid4().hex
    jurat.tools.store_secret("token", planted)
    jurat.tools.store_data_source("db", host="127.0.0.1", port=1, database="d", user="u", password=planted)

    def echo(request):
        sent = request.headers["x-key"]
        body = {"id": sent, "encoded": base64.b64encode(sent.encode()).decode()}
        return Reply((request.json or {}).get("status", 200), body)

    asked = {"reconcile_url": "/{key}", "reconcile_id": "/id", "headers": {"X-Key": "{secret:token}"}}
    remote = tool("remote", echo, effect_class="IRREVERSIBLE_OR_HIGH_RISK", **asked)
    calls = [
        *(Call("remote", {"status": it}) for it in (200, 401, 500)),
        Call("sql_query", {"source": "db", "query": "SELECT 1"}),
    ]
    with ScriptedModel(
        lambda body: " ".join(tool_results(body)) or Say(calls=calls), api_key=planted
    ) as model:
        api.post("/v1/models", json=model.spec())
        run = jurat.runs.start(
            "Go", graph=graph(node("a", "agent", tools=["remote", "sql_query"], retries=0)), session="s"
        )
        while (state := run.state(wait=60)).status == "WAITING_APPROVAL":
            jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    refused = api.put("/v1/mcp-servers/s", json={"url": remote.url, "headers": asked["headers"]})
    assert state.status == "COMPLETED" and "[redacted]" in state.output and "[redacted]" in refused.text
    assert {request.headers["x-key"] for request in remote.requests} == {planted}

    routes = [
        path
        for path, it in api.get("/openapi.json").json()["paths"].items()
        if "get" in it and "{" not in path
    ]
    shown = [api.get(path).text for path in [*routes, f"/v1/runs/{run.id}/events"]]
    assert planted not in "".join([*shown, str(model.requests), platform.all_rows(), platform.output])
    for folder in ("logs", "blobs", "scratch", "run"):
        for path in filter(lambda it: it.is_file(), (platform.data / folder).rglob("*")):
            with suppress(FileNotFoundError):
                assert planted.encode() not in path.read_bytes(), path


def on_loopback(value, url):
    """No generated address is ever contacted."""
    if isinstance(value, dict):
        kept = {"url": url, "base_url": url, "reconcile_url": url + "/{key}", "host": "127.0.0.1"}
        return {
            name: kept[name] if name in kept and isinstance(it, str) else on_loopback(it, url)
            for name, it in value.items()
        }
    return [on_loopback(it, url) for it in value] if isinstance(value, list) else value


@pytest.mark.long
def test_schemathesis_finds_no_5xx(platform, api, key, jurat, world, operator, request):
    import schemathesis  # Here, or each process of the suite would spend seconds on it.

    schema, failures = schemathesis.openapi.from_dict(api.get("/openapi.json").json()), {}
    schema.config.generation.update(with_security_parameters=False)
    examples = request.config.getoption("--examples")
    operations = [result.ok() for result in schema.get_all_operations()]
    # Generated input would reconfigure the platform under the other tests, or end the login.
    operations = [it for it in operations if not FOR_PEOPLE.match(it.path) or it.method.upper() == "GET"]
    # What takes things away goes last, and the policy after that.
    operations.sort(key=lambda it: (it.label == "PUT /v1/policy", it.method.upper() == "DELETE"))
    jurat.security.set_policy('forbid (principal, action == Action::"call", resource);')
    subjects = {name: it for name, it in world.items() if name not in ("key", "user")} | {
        "capability": "events"
    }
    with CountingServer(lambda _: Reply(404)) as server:
        for operation, mode in itertools.product(operations, schemathesis.GenerationMode):

            @hypothesis.seed(request.config.getoption("--examples"))
            @hypothesis.settings(
                max_examples=examples,
                database=None,
                deadline=None,
                phases=[hypothesis.Phase.generate],
                suppress_health_check=list(hypothesis.HealthCheck),
            )
            @hypothesis.given(operation.as_strategy(generation_mode=mode), hypothesis.strategies.booleans())
            def attempt(case, is_generated):
                # Generated names find nothing, so every other case aims at what exists.
                if not is_generated and case.path_parameters:
                    case.path_parameters = {
                        name: subjects.get(name, "zebra") for name in case.path_parameters
                    }
                if "wait" in (case.query or {}):
                    case.query["wait"] = 0
                case.body = on_loopback(case.body, server.url)
                if not case.path.endswith("/events") or is_generated:
                    bearer = operator.token if FOR_PEOPLE.match(case.path) else key
                    reply = case.call(platform.instance.url, headers={"Authorization": f"Bearer {bearer}"})
                    # The stand-in for every remote system answers 404, and 502 is the right word for that.
                    if reply.status_code >= 500 and b"models-refused" not in reply.content:
                        failures[case.operation.label] = (
                            case.path_parameters,
                            case.query,
                            case.headers,
                            case.body,
                        )

            with suppress(hypothesis.errors.Unsatisfiable, unittest.SkipTest):
                attempt()
    assert len(operations) > 100 and failures == {}
