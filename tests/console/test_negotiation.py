"""A lawyer's whole job in the browser: their draft, our redline, their second draft, and the calendar."""

import zipfile

import httpx
from icalendar import Calendar
from playwright.sync_api import expect

from tests.samples.build import DRAFTS

NAME = "tarnwick-subscription.docx"
LEASE = """OFFICE LEASE

This Lease is made between Alder Estates Ltd (the "Landlord") and Veldmoor Cycles Ltd (the "Tenant").

1. Term. The term of this Lease is three years from the day on which the Tenant takes possession.

2. Rent. The Tenant shall pay the rent monthly in advance.
"""


def upload(lawyer, files):
    lawyer.locator("input[type=file]:not([webkitdirectory])").set_input_files(files)


def downloaded(lawyer, button):
    with lawyer.page.expect_download() as download:
        lawyer.press(button)
    return download.value.path()


def review_and_mark_up(lawyer):
    lawyer.go("/library")
    upload(lawyer, DRAFTS / "first" / NAME)
    lawyer.fill({"Name": "deal"})
    lawyer.press("Upload")
    lawyer.sees("1 of 1 read in full")
    lawyer.submit("Review", {"Our side": "Veldmoor Cycles Ltd"}, "Start the review")
    expect(lawyer.locator("[role=gridcell] .badge").first).to_be_visible()
    lawyer.follow("Redline")
    fees = lawyer.get_by_role("region", name="Fee increases")
    expect(fees.locator("ins")).to_have_text("5")
    fees.get_by_role("button", name="Fallback 1").click()
    expect(fees.locator("ins")).to_have_text("7")
    lawyer.inspect("redline")
    body = zipfile.ZipFile(downloaded(lawyer, "Download the redline")).read("word/document.xml").decode()
    assert ">12</w:delText>" in body and ">7</w:t></w:r></w:ins>" in body


def compare_the_second_draft(lawyer):
    lawyer.follow("Changes")
    reply = (DRAFTS / "second" / NAME).read_bytes()
    upload(lawyer, {"name": "Subscription v2.pdf", "mimeType": "application/pdf", "buffer": b"%PDF"})
    lawyer.press("Upload and compare")
    lawyer.sees("different formats")
    lawyer.press("Cancel")
    upload(lawyer, {"name": "Subscription v2.docx", "mimeType": "application/zip", "buffer": reply})
    lawyer.press("Upload and compare")
    lawyer.sees("1 change made without tracking")
    expect(lawyer.locator(".passage").first).to_contain_text("one hundred and eighty")
    lawyer.inspect("second draft")

    lawyer.follow("Compare any two drafts")
    for side in ("Earlier", "Later"):
        lawyer.get_by_role("combobox", name=f"{side} draft: document").select_option(label=NAME)
    lawyer.sees("Both are the same version")
    lawyer.get_by_role("combobox", name="Earlier draft: version").select_option(index=0)
    for link, words in (("Before · 6.2", "ninety (90)"), ("After · 6.2", "eighty (180)")):
        lawyer.get_by_role("button", name=link).first.click()
        expect(lawyer.locator(".reader mark")).to_contain_text(words)
        lawyer.sees("Quote checked")
    lawyer.inspect("comparison")


def keep_the_deadlines(lawyer, collection):
    collection.upload("lease.txt", LEASE.encode())
    lawyer.go("/library/deal/deadlines?month=2027-10")
    lawyer.get_by_role("cell", name="3 Last day for notice").get_by_role("button").click()
    lawyer.sees("180 days before 2028-03-31 is 2027-10-03")
    expect(lawyer.locator(".reader mark")).to_contain_text("one hundred and eighty (180) days")
    lawyer.sees("its start is not known")
    lawyer.inspect("calendar")

    lawyer.press("Effective date")
    lawyer.submit("Correct", {"Value": "2024-10-15", "Reason": "The day of the keys"}, "Save")
    expect(lawyer.get_by_role("cell", name="14 End of term lease.txt")).to_be_visible()
    expect(lawyer.get_by_role("group", name="lease.txt")).to_have_count(0)
    lawyer.get_by_role("radio", name="List").click()
    events = Calendar.from_ical(downloaded(lawyer, "Calendar file").read_bytes()).events
    expect(lawyer.locator(".item.deadline")).to_have_count(len(events))

    lawyer.press("Reminders")
    lawyer.submit("New reminder", {"Days before": "60, 14"}, "Save")
    lawyer.sees("Days before: 60, 14")
    lawyer.inspect("reminders")
    lawyer.submit("Remove the reminder", {}, "Remove")
    lawyer.sees("You have no reminders")
    lawyer.press("Close")

    lawyer.press("Subscribe")
    lawyer.submit("New feed", {}, "Create")
    feed = lawyer.locator(".copyable code").text_content()
    assert NAME in httpx.get(feed, trust_env=False).text.replace("\r\n ", "")
    lawyer.press("Close")
    lawyer.submit("Revoke My calendar", {}, "Revoke")
    lawyer.sees("You have no feeds")
    assert httpx.get(feed, trust_env=False).status_code == 404


def test_their_draft_is_marked_up_their_reply_compared_and_its_deadlines_kept(admin, jurat):
    review_and_mark_up(admin)
    compare_the_second_draft(admin)
    keep_the_deadlines(admin, jurat.collection("deal"))
