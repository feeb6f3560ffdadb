"""The console neither weakens a safeguard by accident, nor ends its own login."""

import pytest
from playwright.sync_api import expect

from jurat.client.connection import ApiError
from tests.matters.deals import opened, reviewed
from tests.matters.test_omitted_text import marked_contract
from tests.runtime.graphs import graph, node
from tests.support.platforms import fill
from tests.support.scripted_models import Call, Say, tool_results

HIGH = "IRREVERSIBLE_OR_HIGH_RISK"


def test_a_tool_gets_a_new_address_and_keeps_its_class_and_approvers(admin, api, jurat, tool):
    remote = tool("pay", effect_class=HIGH, approvers=[jurat.user_name()], second_person=True)

    def current():
        return api.get("/v1/tools/pay/versions").json()["items"][-1]

    admin.go("/organisation/tools")
    admin.submit("Add a tool", {"Name": "pay", "Address": f"{remote.url}/new"}, "Save")
    admin.sees("There is a tool of that name already")
    admin.press("Cancel")
    with pytest.raises(ApiError, match="cannot lower"):
        jurat.tools.register(
            "pay", method="POST", url=remote.url, effect_class="READ_ONLY", retry_safety="MANUAL_ONLY"
        )
    assert current() == remote.registered

    admin.press("Edit pay")
    expect(admin.field("Address")).to_have_value(remote.url)
    admin.inspect("edit a tool")
    # The open form does not undo what another admin changes meanwhile.
    jurat.tools.edit("pay", description="Pays an invoice.")
    admin.fill({"Address": f"{remote.url}/new"})
    admin.press("Save")
    admin.has_no_dialog()
    changed = {name for name, it in current().items() if it != remote.registered[name]}
    assert changed == {"url", "description", "id", "version", "created_at"}

    admin.press("Edit pay")
    expect(admin.field("Approvers")).to_have_value(jurat.user_name())
    admin.fill({"What a call does": "IDEMPOTENT_WRITE", "Approvers": ""})
    admin.press("Save")
    admin.has_no_dialog()
    assert (current()["effect_class"], current()["approvers"]) == ("IDEMPOTENT_WRITE", [])
    assert jurat.tools.edit("pay", description=None).description == ""


def test_a_demotion_shows_the_spaces_that_it_lowers_and_the_last_owner_stays(visitor, api, invited):
    api.put("/v1/spaces/board").raise_for_status()
    owner, lowered, kept = invited(), *(invited(spaces={"board": "member"}) for _ in "12")
    api.put(f"/v1/members/{owner.email}", json={"role": "owner"}).raise_for_status()
    desk = visitor(locale="zh-CN").logged_in(owner)
    desk.go("/organisation/members")
    for person in (lowered, kept, owner):
        desk.get_by_role("row", name=person.email).first.get_by_role("button", name="更改角色").click()
        desk.get_by_role("dialog").get_by_role("combobox").select_option("viewer")
        if person is kept:
            desk.sees("否则将一并降级。当前：board")
            desk.field("保留其在各空间中的较高角色").check()
            desk.inspect("demotion")
        desk.press("保存")
        if person is not owner:
            desk.has_no_dialog()
    desk.sees("必须保留一位能够登录的所有者")
    desk.inspect("last owner")
    assert api.get("/v1/spaces").json()["items"][0]["members"] == {
        lowered.email: "viewer",
        kept.email: "member",
    }


@pytest.mark.parametrize("has_locks", [True, False])
def test_tabs_share_a_login_whose_token_rotates(admin, has_locks):
    context, stored = admin.page.context, "localStorage.login"
    if not has_locks:
        context.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    first = admin.page.evaluate(stored)
    tabs = [admin.page, context.new_page()]
    for tab in tabs:
        tab.goto(f"{admin.url}/#/library", wait_until="commit")
    for tab in tabs:
        expect(tab.get_by_text("No collections yet")).to_be_visible()
    admin.page.evaluate("window.isTheSamePage = true")
    tabs[1].reload()
    for tab in reversed(tabs):
        tab.get_by_role("link", name="Matters").click()
        expect(tab.get_by_text("No matters yet")).to_be_visible()
    assert admin.page.evaluate("window.isTheSamePage") and admin.page.evaluate(stored) != first
    token = admin.page.evaluate("currentLogin()")[2]
    assert context.request.get(f"{admin.url}/v1/me", headers={"Authorization": f"Bearer {token}"}).ok

    assert context.request.post(f"{admin.url}/v1/auth/refresh", data={"refresh_token": first}).status == 401
    admin.page.evaluate("location.hash = '/playbooks'")
    for tab in tabs:
        expect(tab.get_by_text("Sign in", exact=True).first).to_be_visible()


def test_an_owner_sees_all_that_would_leave_and_chooses_what_may(visitor, api, jurat, invited, tool, model):
    api.put(f"/v1/members/{(owner := invited()).email}", json={"role": "owner"}).raise_for_status()
    remote, words = tool("lookup"), "price" * 600
    fill(jurat.collection("deals"), {"a.txt": "The price is 40 pounds."})
    search = Call("knowledge_search", {"collection": "deals", "query": "price"})
    model.script = lambda body: Say(calls=[Call("lookup", {"q": words}) if tool_results(body) else search])
    run = jurat.runs.start("Go", graph=graph(node("a", "agent", tools=["knowledge_search", "lookup"])))
    desk = visitor(locale="zh-CN", viewport={"width": 800, "height": 900}).logged_in(owner)
    desk.go("/inbox")
    desk.sees("对外发送其撰写的内容需要审批")
    expect(sent := desk.locator(".asking .code")).to_contain_text(words)
    assert sent.evaluate("it => it.scrollHeight <= it.clientHeight && it.scrollWidth <= it.clientWidth")
    desk.inspect("approval of a read")
    run.cancel()
    assert remote.count == 0

    desk.go("/organisation/policy")
    desk.press("编辑")
    desk.get_by_role("dialog").get_by_label("无需审批即可接收模型所写内容的工具").fill("lookup")
    desk.inspect("policy")
    desk.press("保存")
    desk.has_no_dialog()
    assert api.get("/v1/policy").json()["exempt_tools"] == ["lookup"]

    desk.go("/organisation/models")
    expect(switch := desk.field("使用平台运营者的模型")).not_to_be_checked()
    switch.click()
    expect(switch).to_be_checked()
    desk.inspect("the operator's models")
    assert api.get("/v1/model-settings").json() == {"use_operator_models": True}


def test_a_reviewer_is_told_of_hidden_text_and_can_look_at_it(admin, jurat):
    jurat.collection("deals").upload("alder.docx", marked_contract())
    reviewed(opened(jurat, {}, provider="rules"))
    admin.go("/library/deals")
    admin.sees("Has text that a reader cannot see")
    admin.go("/matters/deal?column=payment")
    expect(admin.get_by_role("img", name="Has text that a reader cannot see")).to_be_visible()
    admin.get_by_role("gridcell").first.click()
    admin.sees("Has struck words")
    expect(admin.locator("mark .struck-words")).to_have_text(["~~30~~", "~~5~~"])
    admin.inspect("struck words")
    admin.press("Show it")
    expect(admin.locator("mark .hidden-words")).to_contain_text("shall carry insurance")
    admin.picture("hidden words")
