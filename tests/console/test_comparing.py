"""Comparing two drafts in the browser."""

from playwright.sync_api import expect

from tests.support.files import docx
from tests.support.platforms import fill
from tests.support.tracked import tracked_docx


def test_two_drafts_are_chosen_in_the_library_and_both_citations_open(admin, jurat):
    ours = ["1. Payment. The Buyer shall pay in 30 days.", "2. Law. The laws of Ohio apply."]
    theirs = [ours[0].replace("30", "[-30-]{+10+}"), ours[1].replace("Ohio", "Texas")]
    fill(jurat.collection("drafts"), {"ours.docx": docx(ours), "theirs.docx": tracked_docx(theirs)})
    admin.go("/library/drafts")
    admin.follow("Compare")
    admin.get_by_role("combobox", name="Earlier draft: document").select_option(label="ours.docx")
    admin.get_by_role("combobox", name="Later draft: document").select_option(label="theirs.docx")
    admin.sees("1 change made without tracking")
    expect(admin.locator(".passage ins")).to_have_text(["Texas", "10", "Texas"])
    for link, name in (("Before · 1", "ours.docx"), ("After · 1", "theirs.docx")):
        admin.get_by_role("button", name=link).click()
        expect(admin.get_by_role("region", name=name)).to_contain_text("Quote checked")
    admin.inspect("comparison")
