from playwright.sync_api import expect

from tests.matters.deals import opened, reviewed


def test_a_fallback_is_written_tried_saved_and_then_shown_in_the_grid(admin, jurat):
    matter = opened(jurat)
    admin.go("/playbooks/supply")
    admin.press("Add a fallback")
    admin.fill(
        {"In words": "Sixty days.", "At most": "60 days", "Approved wording": "{us} pays {them}: soon."}
    )
    admin.fill({"Severity": "high", "Internal note": "Ask finance first."})
    clause = "The Buyer shall pay each invoice within 50 days."
    admin.fill({"Paste a clause": clause, "It calls us": "Buyer", "It calls them": "the Seller"})
    admin.press("Try it")
    admin.sees("Meets fallback 1")
    admin.sees("The Buyer pays the Seller: soon.")
    admin.inspect("playbook trial")
    admin.press("Save")
    admin.sees("Saved")

    reviewed(matter)
    admin.go("/matters/deal")
    admin.sees("2 contracts")
    admin.fill({"Severity": "high"})
    expect(admin.locator("[role=gridcell] .badge")).to_have_text(["Meets", "Fallback 1"])
    admin.locator("[role=gridcell] .badge.warn").click()
    admin.sees("Ask finance first.")
    admin.inspect("fallback")
    admin.page.keyboard.press("m")
    admin.fill({"The playbook's position": "departs"})
    admin.press("Save")
    expect(admin.locator("[role=gridcell] .badge")).to_have_text(["Meets", "Departs"])
