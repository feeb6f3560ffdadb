"""The assistant in a browser, whose microphone plays a recording."""

import pytest
from playwright.sync_api import expect

from tests.assistant.scripts import LEASES, MONDAYS, NOTICE, script, search
from tests.support.platforms import fill
from tests.support.scripted_models import Call, Fail, Say, last_text, offered, tool_results

LOUD = "name => Number(getComputedStyle(document.querySelector('.rings')).getPropertyValue(name)) > 0.1"
REPLY = "The invoice is due within thirty days, and interest runs after that."


@pytest.mark.long
def test_holding_space_asks_aloud_and_the_reply_is_played(launch, spoken_question, visitor, invited, model):
    with_microphone = launch(
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={spoken_question}%noloop",
    )
    admin = visitor(with_microphone).logged_in(invited(role="admin"))
    model.script = lambda _: REPLY
    admin.go("/assistant")
    admin.sees("Hold space to talk")
    admin.press("Full screen")
    admin.page.keyboard.down("Space")
    admin.page.wait_for_function(LOUD, arg="--heard")
    expect(admin.locator(".said h3")).to_contain_text("invoice", ignore_case=True)
    admin.page.keyboard.up("Space")
    admin.page.wait_for_function(LOUD, arg="--spoken")
    admin.sees(REPLY)
    admin.inspect("assistant full screen")
    assert "invoice" in last_text(model.requests[0]).lower()
    admin.press("Close")
    expect(admin.locator(".turn")).to_have_count(1)
    admin.inspect("assistant")


def test_typing_opens_a_view_and_the_forms_keep_what_is_set(admin, model):
    opening = Say(calls=[Call("jurat_open_view", {"view": "schedules"})])
    model.script = lambda body: "Here." if tool_results(body) or not offered(body) else opening
    admin.go("/assistant/settings")
    admin.fill({"Name": "Quill", "Time zone": "Asia/Shanghai"})
    admin.press("Save")
    provider = {"Name": "mine", "Address": "http://127.0.0.1:9/v1", "Listens with": "ears"}
    admin.submit("Add a provider", provider, "Save")
    admin.has_no_dialog()
    admin.sees("ears")
    admin.inspect("assistant settings")

    admin.follow("Conversation")
    admin.sees("Hold space to talk")
    admin.field("Tell Quill").fill("Show my schedules")
    admin.page.keyboard.press("Enter")
    admin.submit("New schedule", {"Name": "Leases", "Instruction": "Look", "At": "08:30"}, "Save")
    expect(admin.get_by_role("row", name="Leases")).to_contain_text("Every weekday at 08:30Asia/Shanghai")
    admin.inspect("schedules")
    admin.submit("Delete Leases", {}, "Delete")
    admin.sees("Nothing is scheduled")

    admin.follow("Your computer")
    admin.submit("Edit", {"Denied paths": "*.xlsx, hr/*"}, "Save")
    admin.has_no_dialog()
    admin.sees("*.xlsx, hr/*")


def test_a_reply_is_formatted_opens_its_passage_and_survives_a_reload_like_a_failure_and_a_wait(
    admin, jurat, model
):
    def tell(message):
        admin.sees("Hold space to talk")
        admin.field("Tell Jurat").fill(message)
        admin.page.keyboard.press("Enter")

    fill(jurat.collection("leases"), LEASES)
    admin.go("/assistant")
    script(model, [search("shop.html")], f"See ![x](/x.png) [this](/y).\n\n- {NOTICE}\n- It is $9 [1].")
    tell("What is the notice?")
    admin.sees("Removed 1 statement")
    model.script = lambda _: Fail(400, "The key is out of date.")
    tell("Hello")
    admin.sees("The key is out of date.")
    script(model, [MONDAYS], "It is scheduled.")
    tell("Look every Monday")
    admin.sees("That needs an approval first")

    admin.page.reload()
    for text in ("The key is out of date.", "That needs an approval first", "Open the inbox", "not checked"):
        admin.sees(text)
    expect(admin.locator(".turn")).to_have_count(3)
    expect(admin.locator(".turn li strong")).to_have_text("90 days'")
    expect(admin.locator(".written img, .written a")).to_have_count(0)
    admin.press("Source 1")
    expect(admin.locator(".reader mark").first).to_contain_text("The tenant may terminate")
    admin.inspect("assistant with a citation")
