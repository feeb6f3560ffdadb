"""The assistant in a browser, whose microphone plays a recording."""

import pytest
from playwright.sync_api import expect

from tests.support.scripted_models import Call, Say, last_text, offered, tool_results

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
    expect(admin.get_by_role("row", name="Leases")).to_contain_text("30 8 * * 1-5Asia/Shanghai")
    admin.inspect("schedules")
    admin.submit("Delete Leases", {}, "Delete")
    admin.sees("Nothing is scheduled")

    admin.follow("Your computer")
    admin.submit("Edit", {"Denied paths": "*.xlsx, hr/*"}, "Save")
    admin.has_no_dialog()
    admin.sees("*.xlsx, hr/*")
