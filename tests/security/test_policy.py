import os
import signal

import pytest

from jurat.client import ApiError
from tests.runtime.graphs import finished, graph, node
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Fail, ScriptedModel

PAYING = graph(node("ok", "approval"), node("pay", "tool", tool="pay"))


def forbidding(action, resource="resource", condition=""):
    return f'@id("our rule") forbid (principal, action == Action::"{action}", {resource}) {condition};'


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("permit (principal, action, resource);", "only `forbid`"),
        ("forbid (principal", "not Cedar"),
        (forbidding("cal"), "schema"),
        (forbidding("call", condition="when { context.aproved }"), "schema"),
        (forbidding("call", condition=f"when {{ {'(' * 5000}true{')' * 5000} }}"), "deep"),
        (forbidding("call", condition=f"when {{ {'1+' * 9000}1 > 0 }}"), "operators"),
    ],
    ids=["permit", "syntax", "action", "field", "nesting", "chain"],
)
def test_a_policy_that_would_loosen_or_could_not_work_is_refused(api, rules, cause):
    problem(api.put("/v1/policy", json={"rules": rules}), 422, cause)
    assert api.get("/v1/policy").json()["version"] == 0


def test_policy_is_versioned_and_cannot_lock_its_owner_out(platform, key, api, jurat, member, tmp_path):
    with pytest.raises(ApiError, match="owner"):
        member("admin", "admin").security.set_policy("")
    (file := tmp_path / "policy.cedar").write_text("forbid (principal, action, resource);", encoding="utf-16")
    platform.run("policy", "set", file, JURAT_TOKEN=key)
    problem(api.get("/v1/collections"), 403, "policy")
    problem(api.put("/v1/policy?replaces=0", json={}), 409, "version 1")
    jurat.security.set_policy(None)
    assert "untrusted" in platform.run("policy", "show", JURAT_TOKEN=key).stdout
    assert [it["version"] for it in api.get("/v1/policy/versions").json()["items"]] == [1, 2]


def test_a_change_of_policy_keeps_the_fields_that_it_leaves_out(api, jurat):
    jurat.security.set_policy(rules := forbidding("lease"))
    jurat.security.set_exempt_tools(["web_search"])
    api.put("/v1/policy", json={"guardrails": {"rules": False}}).raise_for_status()
    kept = jurat.security.policy()
    assert (kept.rules, kept.exempt_tools, kept.guardrails["rules"]) == (rules, ["web_search"], False)


def test_a_rule_can_close_a_space_and_one_that_fails_forbids(api, jurat, member):
    api.put("/v1/spaces/board")
    for name, space in (("open", "everyone"), ("merger", "board")):
        api.put(f"/v1/collections/{name}", json={"space": space})
    admin = member("admin", "admin")
    jurat.security.set_policy(
        forbidding("read", 'resource == Space::"board"', 'when { principal.role == "admin" }')
    )
    assert (admin.collection_names(), jurat.collection_names()) == (["open"], ["merger", "open"])
    with pytest.raises(ApiError, match="our rule"):
        admin.collection("merger").search("price")
    jurat.security.set_policy(forbidding("write", condition=f"when {{ {2**62} * 4 < 0 }}"))
    problem(api.put("/v1/collections/new"), 403, "could not be evaluated")


@pytest.mark.parametrize("rule", [forbidding("call"), forbidding("lease", 'resource == Secret::"bank"')])
def test_a_run_is_authorized_again_after_its_wait(jurat, tool, rule):
    jurat.tools.store_secret("bank", "heliotrope-4711")
    bank = tool("pay", writes=True, headers={"X-Key": "{secret:bank}"})
    run = jurat.runs.start(graph=PAYING)
    run.state(wait=60)
    jurat.security.set_policy(rule)
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert "our rule" in run.state(wait=60).error and bank.count == 0
    ((denial,), (effect,)) = jurat.security.audit("decision."), jurat.tools.effects(run.id)
    assert (denial.event, denial.subject, denial.detail["purpose"]) == (
        "decision.denied",
        effect.id,
        "tool call",
    )
    assert effect.state == "CONFIRMED_NOT_EXECUTED"


def test_a_rule_with_an_empty_name_forbids_all_the_same(jurat, tool):
    jurat.tools.store_secret("bank", "heliotrope-4711")
    bank = tool("pay", writes=True, headers={"X-Key": "{secret:bank}"})
    jurat.security.set_policy(forbidding("lease").replace("our rule", ""))
    assert "forbids" in finished(jurat, graph(node("pay", "tool", tool="pay"))).error and bank.count == 0


@pytest.mark.ray
def test_with_the_authority_down_writes_stop_and_reads_go_on(platform, jurat, tool):
    bank, _ = tool("pay", writes=True), tool("look")
    authority = platform.actors()["security-authority-0"]
    os.kill(authority, signal.SIGSTOP)
    try:
        run = jurat.runs.start(graph=graph(node("pay", "tool", tool="pay", retries=0)))
        until(lambda: jurat.tools.effects(run.id))
        assert finished(jurat, graph(node("look", "tool", tool="look"))).status == "COMPLETED"
        assert (run.state(wait=1).status, bank.count) == ("RUNNING", 0)
    finally:
        platform.kill(authority)
    assert (run.state(wait=60).status, bank.count) == ("COMPLETED", 1)


def test_a_tenant_chooses_whether_to_use_the_operators_models(jurat, member):
    assert jurat.models.settings().use_operator_models
    jurat.models.add("own", "https://models.test/v1", "m")
    assert not member("viewer", "viewer").models.settings().use_operator_models
    jurat.models.configure(use_operator_models=True)
    assert jurat.models.settings().use_operator_models
    assert [it.detail for it in jurat.security.audit("model.settings_changed")] == [
        {"use_operator_models": "True"}
    ]


def test_a_classification_decides_the_models_and_failover_stays_inside_it(api, jurat):
    deals = jurat.collection("deals")
    fill(deals, {"a.txt": "The rent is due monthly."})
    asking = graph(
        node("found", "retriever", collection="deals"), node("say", "agent", prompt="{{ found }}", retries=0)
    )
    with (
        ScriptedModel(lambda _: Fail()) as inside,
        ScriptedModel(lambda _: "The rent is due monthly [1].") as outside,
    ):
        for name, server in (("inside", inside), ("outside", outside)):
            api.post("/v1/models", json=server.spec(name))
        api.put("/v1/collections/deals", json={"classification": "restricted"}).raise_for_status()
        answer = deals.ask("When is the rent due?")
        assert (answer.mode, "Jurat serves" in answer.fallback) == ("extractive", True)
        assert "Jurat serves" in finished(jurat, asking, "rent").error and not inside.requests

        unless = 'when { context.classification == "restricted" } unless { resource == Model::"inside" }'
        jurat.security.set_policy(forbidding("send", condition=unless))
        assert deals.ask("When is the rent due?").mode == "extractive"
        assert (len(inside.requests), outside.requests) == (1, [])
        api.put("/v1/collections/deals", json={"classification": "internal"})
        assert deals.ask("When is the rent due?").model == "outside"
