"""What can be made can be edited and renamed, and nobody overwrites a colleague's change unawares."""

import pytest

from jurat.client import ApiError
from tests.matters.deals import PLAYBOOK, admitted, cells, decided, opened
from tests.runtime.graphs import graph, node
from tests.support.counting_server import Reply
from tests.support.platforms import problem, until
from tests.support.scripted_models import ScriptedModel


def test_a_save_over_another_version_is_refused_unless_it_names_none(api, tool):
    tool("bank")
    for method, path, body_with in (
        ("PUT", "/v1/agents/payer", lambda text: {"graph": {"description": text}}),
        ("PUT", "/v1/playbooks/house", lambda text: {"playbook": f"# {text}\n{PLAYBOOK}"}),
        ("PATCH", "/v1/tools/bank", lambda text: {"description": text}),
    ):

        def save(text, method=method, path=path, body_with=body_with, **params):
            return api.request(method, path, json=body_with(text), params=params)

        first = int(save("first").json()["version"])
        save("theirs", replaces=first).raise_for_status()
        for stale in (0, first):
            problem(save("mine", replaces=stale), 409, f"now at version {first + 1}")
        assert "theirs" in api.get(path).text
        if method == "PUT":  # As after a lost reply.
            assert save("theirs", replaces=first).json()["version"] == first + 1
        assert int(save("a program's").json()["version"]) == first + 2


def test_a_renamed_playbook_keeps_its_matters_decisions_and_what_was_admitted(api, jurat):
    matter = opened(jurat, playbooks={"cedar.txt": "supply"})
    admitted(matter)

    def decisions():
        return {place: (it.id, it.decision) for place, it in cells(matter).items()}

    def product():
        found = api.get("/v1/matters/deal/products/1").raise_for_status().json()
        return {name: it for name, it in found.items() if name != "as_of"}

    before = decisions(), product()
    jurat.playbooks.save("nda", PLAYBOOK)
    for name, to, cause in (
        ("supply", "saas", "already"),
        ("nda", "mine", "starter"),
        ("none", "x", "no playbook"),
    ):
        with pytest.raises(ApiError, match=cause):
            jurat.playbooks.rename(name, to)

    assert jurat.playbooks.rename("supply", "house").version == 1
    problem(api.get("/v1/playbooks/supply"), 404)
    assert (matter.terms()["playbook"], matter.terms()["playbooks"]) == ("house", {"cedar.txt": "house"})
    assert (decisions(), product()) == before
    assert admitted(matter).version == 2
    assert decisions() == before[0]


def test_a_playbook_is_not_renamed_where_that_would_lose_findings_or_change_a_hidden_matter(
    platform, api, jurat, enrolled
):
    jurat.playbooks.save("strict", PLAYBOOK.replace("45 days", "10 days"))
    matter = decided(opened(jurat, playbooks={"cedar.txt": "strict"}))
    assert ("cedar.txt", "strict/payment") in cells(matter)
    problem(api.patch("/v1/playbooks/strict", json={"name": "firm"}), 409, "would lose findings")
    assert matter.terms()["playbooks"] == {"cedar.txt": "strict"}
    problem(api.get("/v1/playbooks/firm"), 404)

    api.put("/v1/spaces/legal").raise_for_status()
    api.put("/v1/collections/deals", json={"space": "legal"}).raise_for_status()
    with platform.http(enrolled("max", "member")) as member:
        refusal = member.patch("/v1/playbooks/supply", json={"name": "house"})
    problem(refusal, 409, "A matter that you may not change")
    assert "deal" not in refusal.text


def test_a_renamed_secret_takes_its_tools_along_once_their_writes_are_settled(api, jurat, tool):
    for name in ("desk", "desk2"):
        jurat.tools.store_secret(name, f"value-of-{name}")
    headers = {"Authorization": "Bearer {secret:desk}", "X-Other": "{secret:desk2}"}
    desk = tool("file", lambda it: Reply(drop=it.number == 1), writes=True, headers=headers)
    filing = graph(node("file", "tool", tool="file"))

    def rename(to):
        return api.patch("/v1/secrets/desk", json={"name": to})

    assert jurat.runs.start(graph=filing).state(wait=60).status == "WAITING_RECONCILIATION"
    problem(rename("helpdesk"), 409, "not settled")
    [effect] = until(
        lambda: [
            it for it in api.get("/v1/effects").json()["items"] if it["state"] == "MANUAL_RECONCILIATION"
        ]
    )
    jurat.tools.resolve(effect["id"], executed=True, reason="It is ticket 7")
    problem(rename("desk2"), 409, "already")
    problem(rename("no name"), 422)
    jurat.tools.store_secret("former", "value-of-former")
    tool("other", headers={"Authorization": "Bearer {secret:former}"})
    api.delete("/v1/secrets/former").raise_for_status()
    problem(rename("former"), 409, "The tool 'other'")
    jurat.security.set_policy('forbid (principal == Tool::"other", action, resource == Secret::"desk");')
    problem(rename("helpdesk"), 409, "The policy names 'desk'")
    jurat.security.set_policy(None)

    jurat.tools.rename_secret("desk", "helpdesk")
    assert jurat.tools.secret_names() == ["desk2", "helpdesk"]
    assert jurat.runs.start(graph=filing).state(wait=60).status == "COMPLETED"
    sent = desk.requests[-1].headers
    assert (sent["authorization"], sent["x-other"]) == ("Bearer value-of-desk", "value-of-desk2")


def test_the_operator_edits_a_shared_model(operator):
    with ScriptedModel() as model:
        spec = {"name": "edited", "base_url": model.base_url, "model": "small", "roles": ["rerank"]}
        operator.post("/operator/models?check=false", json=spec).raise_for_status()
        edited = operator.patch("/operator/models/edited?check=false", json={"model": "large"}).json()
        operator.delete("/operator/models/edited").raise_for_status()
    assert (edited["model"], edited["roles"]) == ("large", ["rerank"])


def test_an_edited_model_keeps_its_key_and_settings_but_no_new_address_gets_the_key(api):
    with ScriptedModel(api_key="sesame") as model, ScriptedModel() as other:
        spec = model.spec() | {"name": "mine", "api_key": "sk-wrong", "parameters": {"seed": 7}}
        assert not api.post("/v1/models", json=spec).json()["check"]["ok"]

        def edit(**changes):
            return api.patch("/v1/providers/mine", json=changes)

        assert edit(api_key="sesame").json()["check"]["ok"]
        edited = edit(priority=5, context_tokens=8000).json()
        assert (edited["check"]["ok"], edited["priority"], edited["context_tokens"]) == (True, 5, 8000)
        assert model.test_calls[-1]["seed"] == 7
        problem(edit(base_url=other.base_url), 422, "key again")
        for wrong in ({"name": "yours"}, {"priority": -1}, {"colour": "red"}, {"base_url": None}):
            problem(edit(**wrong), 422)
        assert other.test_calls == []
        assert edit(base_url=other.base_url, api_key=None).json()["has_key"] is False
