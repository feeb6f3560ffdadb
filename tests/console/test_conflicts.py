"""A save that meets a colleague's keeps what was typed, and shows what they changed."""

from playwright.sync_api import expect

from tests.matters.deals import PLAYBOOK
from tests.runtime.graphs import graph, node


def merge_a_playbook_and_rename_it(admin, api, jurat):
    jurat.playbooks.save("supply", PLAYBOOK)
    admin.go("/playbooks/supply")
    admin.fill({"Heading": "Time to pay"})
    jurat.playbooks.save("supply", PLAYBOOK.replace("carry insurance", "carry cover"))
    admin.press("Save")
    expect(admin.locator(".change ins")).to_have_text("cover")
    admin.inspect("a colleague's playbook")
    admin.press("Save both")
    admin.has_no_dialog()
    admin.submit("Rename supply", {"Name": "house"}, "Rename")
    expect(admin.get_by_role("heading", name="house")).to_be_visible()
    source = api.get("/v1/playbooks/house").json()["source"]
    assert "Time to pay" in source and "carry cover" in source


def replace_the_same_node(admin, api, jurat):
    jurat.agents.save("greeter", graph(node("say", "output", value="Hello")))
    admin.go("/studio/greeter")
    admin.get_by_role("group", name="say").click()
    admin.fill({"Value": "Mine"})
    jurat.agents.save("greeter", graph(node("say", "output", value="Theirs")))
    admin.press("Save")
    expect(admin.locator(".change ins")).to_have_text("Theirs")
    expect(admin.get_by_role("button", name="Save both")).to_have_count(0)
    admin.press("Go on editing")
    expect(admin.field("Value")).to_have_value("Mine")
    admin.press("Save")
    admin.press("Save only mine")
    admin.sees("Version 3")
    assert api.get("/v1/agents/greeter").json()["graph"]["nodes"][0]["value"] == "Mine"


def replace_the_same_field(admin, api, jurat):
    admin.go("/organisation/tools")
    admin.press("Edit pay")
    admin.fill({"What it does, for models": "Mine"})
    jurat.tools.edit("pay", description="Theirs")
    admin.press("Save")
    admin.sees("+Theirs")
    assert api.get("/v1/tools/pay").json()["description"] == "Theirs"
    admin.press("Save")
    admin.has_no_dialog()
    assert api.get("/v1/tools/pay").json()["description"] == "Mine"


def test_no_save_overwrites_a_colleagues_unawares(admin, api, jurat, tool):
    tool("pay")
    for job in (merge_a_playbook_and_rename_it, replace_the_same_node, replace_the_same_field):
        job(admin, api, jurat)
