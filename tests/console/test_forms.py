"""What admins and operators set up, each through its form."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.support.counting_server import CountingServer
from tests.support.platforms import fill
from tests.support.scripted_models import ScriptedModel
from tests.support.search_providers import KEY, SearchProvider
from tests.tenancy.test_single_sign_on import Provider


@pytest.mark.long
def test_an_owner_sets_up_the_organisation(visitor, invited, platform, api, jurat):
    person = invited()
    api.put(f"/v1/members/{person.email}", json={"role": "owner"}).raise_for_status()
    fill(jurat.collection("deals"), {"a.txt": "The rent is due monthly."})
    owner = visitor().logged_in(person)

    def done(place, button, fields, verb="Save"):
        owner.go(place)
        owner.submit(button, fields, verb)
        owner.has_no_dialog()

    def items(path):
        return api.get(f"/v1/{path}").json()["items"]

    done("/organisation/spaces", "New space", {"Name": "board"}, "Create")
    done("/organisation/spaces", "Add someone", {"Member": person.email, "Role": "viewer"})
    assert items("spaces")[0] == {"name": "board", "members": {person.email: "viewer"}}
    done("/library/deals", "Collection settings", {"Space": "board", "Classification": "public"})
    assert [(it["space"], it["classification"]) for it in items("collections")] == [("board", "public")]
    owner.press("Versions and more for a.txt")
    owner.submit("Hold", {"Name of the hold": "Dispute", "Reason": "Asked by counsel"}, "Save")
    owner.sees("This version is on hold")
    done("/organisation/holds", "Release Dispute", {}, "Release")
    assert items("pins") == []

    owner.go("/organisation/keys")
    owner.submit("New key", {"Name": "reader", "It may": "read", "Last day": "2999-01-01"}, "Create")
    with platform.http(owner.locator(".copyable code").text_content()) as http:
        assert http.get("/v1/me").json()["role"] == "viewer"
    rule = 'forbid (principal, action == Action::"call", resource);'
    owner.go("/organisation/policy")
    owner.press("Edit")
    owner.fill({"Rules, in Cedar": rule})
    jurat.security.set_policy(f"// A colleague's\n{rule}")
    owner.press("Save")
    owner.sees("+// A colleague's")
    owner.picture("a colleague's policy")
    owner.press("Save")
    owner.has_no_dialog()
    assert api.get("/v1/policy").json()["rules"] == rule

    with ScriptedModel(api_key=KEY) as model, CountingServer() as remote:
        given = {"Name": "ours", "Address": model.base_url, "The model's name there": "m"}
        owner.go("/organisation/models")
        owner.submit("Add a model", given, "Save")
        expect(owner.get_by_role("dialog")).to_contain_text("HTTP 401")
        owner.picture("a model that failed its test")
        owner.press("Close")
        done("/organisation/models", "Edit ours", {"API key": KEY})
        owner.sees("The model answered a test call.")
        assert [it["name"] for it in items("providers")] == ["ours"]
        done("/organisation/tools", "Store a secret", {"Name": "token", "Value": "heliotrope"})
        done("/organisation/tools", "Rename token", {"Name": "desk"}, "Rename")
        assert [it["name"] for it in items("secrets")] == ["desk"]
        owner.submit("Add a tool", {"Name": "file", "Address": remote.url}, "Save")
        expect(owner.get_by_role("dialog")).to_contain_text("At most once")
        owner.press("Close")
        asking = {
            "May it be sent again?": "REQUIRES_RECONCILIATION",
            "Where to ask whether it happened": remote.url + "/{key}",
        }
        done("/organisation/tools", "Edit file", asking)
        assert api.get("/v1/tools/file").json()["guarantee"] == "ONCE"

    login = {"Host": "127.0.0.1", "Database": "shop", "User": "reader", "Password": "a long enough one"}
    done("/organisation/tools", "Add a data source", {"Name": "orders", "Space": "board"} | login)
    done("/organisation/tools", "Edit orders", {"What it holds": "Orders"} | login)
    assert items("data-sources") == [{"name": "orders", "description": "Orders", "space": "board"}]

    with SearchProvider() as provider:
        jurat.models.add("order", provider.base_url, "m", api_key=KEY, roles=["rerank"])
        done("/library/deals", "Search models", {"Reranker (optional)": "order"})
        assert jurat.collection("deals").models().reranker == "order"
        done("/library/deals", "Search models", {"Reranker (optional)": "—"})
        assert jurat.collection("deals").models().reranker is None

    cases = '[{"question": "When is the rent due?", "spans": [{"doc_id": "a.txt", "start": 0, "end": 8}]}]'
    done(
        "/quality/experiments",
        "Add a data set",
        {"Name": "rent", "Collection": "deals", "Cases, as JSON": cases},
    )
    owner.submit("New experiment", {}, "Begin")
    expect(owner.get_by_role("row", name="cited_right")).to_contain_text("1.000")
    owner.inspect("experiment")


@pytest.mark.long
def test_the_operator_sets_up_single_sign_on_and_someone_comes_in_by_it(visitor, operator):
    desk, newcomer, email = visitor().logged_in(operator), visitor(), f"{uuid.uuid4().hex[:8]}@example.org"
    with Provider() as provider:

        def authorize(route):
            back = provider.visit({"url": route.request.url, "flow": None}, email=email, email_verified=True)
            location = f"{newcomer.url}/?code={back['code']}&state={back['state']}"
            route.fulfill(status=302, headers={"Location": location})

        desk.go("/operator/login")
        desk.locator(".card", has_text="Single sign-on").get_by_role("button", name="Set up").click()
        desk.fill({"Issuer": provider.url, "Client ID": "jurat", "Client secret": "sesame"})
        desk.field("Everyone whom the provider knows may sign up").check()
        desk.press("Save")
        desk.has_no_dialog()
        try:
            newcomer.page.route(f"{provider.url}/authorization_endpoint*", authorize)
            newcomer.go("/library")
            newcomer.press("Continue with single sign-on")
            newcomer.sees("No collections yet")
            newcomer.sees(email)
        finally:
            operator.patch("/operator/login-settings", json={"oidc": None})


@pytest.mark.long
def test_a_second_organisation_gets_an_owner_who_can_log_in(visitor, platform):
    tenant = uuid.uuid4().hex
    ann = {"Email": f"ann-{tenant}@example.org", "Password": "a long enough one"}
    platform.key(tenant, "--user", ann["Email"])
    guest = visitor()
    guest.go(f"/reset/{platform.run('user', 'reset', ann['Email']).stdout.strip()}")
    guest.locator("input[type=password]").fill(ann["Password"])
    guest.press("Set password")
    expect(guest.get_by_role("heading", name="Sign in")).to_be_visible()
    guest.fill({"Email or user name": ann["Email"], "Password": ann["Password"]})
    guest.press("Sign in")
    guest.sees(f"{tenant} · Owner")
