"""Metrics, traces, logs, and what happens under overload."""

import asyncio
import json
import re
import uuid
from pathlib import Path

import pytest
import yaml
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from jurat.infra.backlogs import Overloaded
from serve.gateway.problems import Problem
from tests.runtime.graphs import finished, graph, node
from tests.runtime.rig import chain, rigged
from tests.support.counting_server import Reply
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Say

MONITORING = Path(__file__).parents[2] / "k8s" / "monitoring"


def test_the_metrics_need_their_token_name_no_tenant_and_have_all_that_is_charted(
    platform, api, jurat, model, tenant_name
):
    problem(api.get("/metrics"), 401)
    model.script = lambda _: Say("One two three four", pace=0.02)
    finished(jurat, {}, "Hello")
    api.get("/v1/collections/zebra/readiness"), api.request("ZEBRA", "/zebra")
    rules = yaml.safe_load((MONITORING / "alerts.yaml").read_text())
    panels = json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    used = set(re.findall(r"jurat_\w+", str([rules, panels])))

    def scraped():
        text = api.get("/metrics", headers={"Authorization": "Bearer for the scraper alone"}).text
        names = {it.name for family in text_string_to_metric_families(text) for it in family.samples}
        return used <= names and '/readiness",status="404"' in text and text

    assert len(used) > 10 and not re.search(f"(?i)zebra|{tenant_name}|scripted", until(scraped, 30))


@pytest.mark.ray
def test_one_trace_runs_from_the_request_through_actors_models_and_tools(api, jurat, model, tool, collector):
    fill(jurat.collection("zebra"), {"zebra.txt": "The zebra is due monthly."})
    tool("pay", lambda _: Reply(400, "The zebra is refused"), writes=True)
    steps = [node("find", "retriever", collection="zebra", query="zebra"), node("say", "agent")]
    trace = uuid.uuid4()
    headers = {"traceparent": f"00-{trace.hex}-{'1' * 16}-01", "X-Request-Id": "my-own-id"}
    body = {"graph": graph(*steps, node("pay", "tool", tool="pay")), "input": "zebra"}
    reply = api.post("/v1/runs?wait=60", json=body, headers=headers)
    assert (reply.json()["status"], reply.headers["x-request-id"]) == ("FAILED", "my-own-id")
    wanted = {"POST /v1/runs", "run", "step agent", "model", "tool", "index-shard search", "embedder embed"}
    wanted |= {"effect-executor attempt", "security-authority decide_call"}

    def arrived():
        batches = (
            ExportTraceServiceRequest.FromString(it.body).resource_spans for it in list(collector.requests)
        )
        spans = (
            span for batch in batches for it in batch for scope in it.scope_spans for span in scope.spans
        )
        found = {it.name: it for it in spans if it.trace_id == trace.bytes}
        return wanted <= found.keys() and found

    spans = until(arrived, 30)
    assert spans["run"].parent_span_id == spans["POST /v1/runs"].span_id
    assert "ToolFailed" in str(spans["tool"].events) and not spans["model"].events
    assert "zebra" not in str(spans)


@pytest.mark.ray
def test_a_failure_is_logged_as_json_under_its_request_id(platform, api, jurat, tenant_name):
    jurat.assistant.change(name="Quill")
    damage = (
        "UPDATE assistants a SET profile = '{' FROM tenants t WHERE t.tenant_id = a.tenant_id AND name = %s"
    )
    platform.sql(damage, tenant_name)
    problem(reply := api.get("/v1/assistant"), 500)

    def logged():
        logs = (platform.data / "logs" / "ray" / "session_latest" / "logs").glob("worker-*.err")
        return [
            it for log in logs for it in log.read_text().splitlines() if reply.headers["x-request-id"] in it
        ]

    line = json.loads(until(logged, 30)[0])
    assert (line["level"], line["service"]) == ("ERROR", "gateway") and "ValidationError" in line["exception"]


def test_a_tenants_full_queue_refuses_its_runs_and_no_others(stores):
    async def main():
        async with rigged(stores.model_copy(update={"max_queued_runs": 3})) as rig:
            busy, other = await rig.tenant(), await rig.tenant()
            burst = [rig.start(busy, chain(1), 0) for _ in range(50)]
            runs = [
                it for it in await asyncio.gather(*burst, return_exceptions=True) if isinstance(it, uuid.UUID)
            ]
            with pytest.raises(Overloaded) as refusal:
                await rig.start(busy, chain(1), 0)
            runs.append(await rig.start(other, chain(1), 0))
            rig.hire()
            for who, run in zip([busy] * 3 + [other], runs, strict=True):
                await rig.run_service.view(who, run, wait=60)
            return Problem.from_error(refusal.value).response()

    reply = asyncio.run(main())
    assert reply.status_code == 429 and reply.headers["Retry-After"]
