"""Each person's whole job, in the browser."""

import base64
import re

import pypdfium2
from playwright.sync_api import expect

from tests.matters.deals import ALDER, BOTH, PLAYBOOK, cells, reviewed
from tests.runtime.graphs import graph, node
from tests.support import files
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Say, ScriptedModel
from tests.support.stripe_server import StripeServer

DEPOSIT = "The deposit of 𠮷 500 pounds is returned within ten days."
HOSTILE = '<img src="http://127.0.0.1:9/x" onerror="window.struck = 1"><script>window.struck = 1</script>'


def test_the_printed_link_signs_the_first_user_in(platform, visitor):
    first = visitor()
    first.go("/")
    first.sees("Contract review that shows its evidence")
    first.inspect("landing")
    first.follow("Sign in")
    first.sees("First time here?")
    first.inspect("login")
    first.page.goto(re.search(r"Console +(\S+)", platform.output)[1])
    first.sees("Get started")
    first.inspect("home, at first")
    first.press("Try the samples")
    first.locator(".quoted").first.click()
    first.sees("Quote checked")
    expect(first.locator(".reader mark").first).to_be_in_viewport()
    first.sees("of 4 documents")
    expect(first.locator(".notice")).to_have_count(0)
    first.inspect("ask, samples")


def test_upload_ask_and_see_the_citation_highlighted(admin, api, tmp_path):
    (folder := tmp_path / "leases").mkdir()
    filler = "".join(f"{n}. 😀𠮷 Schedule {n} lists the furniture of room {n}.\n\n" for n in range(300))
    (folder / "flat.txt").write_text(f"{filler}{DEPOSIT} {HOSTILE}\n")
    notice = "The tenant may terminate the lease on ninety days' written notice."
    (folder / "shop.pdf").write_bytes(
        files.pdf(["The rent is due monthly.", f"The roof is shared.\n{notice}"])
    )
    (folder / "locked.pdf").write_bytes(files.pdf(["The key is under the mat."], password="sesame"))
    (folder / "~$flat.docx").write_bytes(b"litter")

    admin.go("/library")
    admin.locator("input[webkitdirectory]").set_input_files(folder)
    admin.press("Upload")
    admin.sees("2 of 3 read in full")
    admin.sees("Skipped 1 hidden or temporary file")
    expect(admin.locator(".notice.warn")).to_contain_text(re.compile("locked.pdf.*password"))
    admin.inspect("collection")
    admin.field("Filter by name").fill("LOCKED")
    expect(admin.locator("tbody tr")).to_have_count(1)
    admin.press("Versions and more for locked.pdf")
    admin.inspect("versions")
    admin.submit("Give its password", {"Password": "hunter2"}, "Save")
    admin.sees("That password does not open the file")
    admin.fill({"Password": "sesame"})
    admin.press("Save")
    admin.sees("3 of 3 read in full")
    expect(admin.get_by_role("dialog")).to_have_count(1)
    admin.press("Close")

    # A file that cannot be sent leaves the version that is there.
    admin.page.route(
        re.compile("keep_unreadable"),
        lambda route: route.fulfill(status=413, json={"detail": "Too large"}),
        times=1,
    )
    (tmp_path / "again" / "leases").mkdir(parents=True)
    (tmp_path / "again" / "leases" / "flat.txt").write_text("Changed")
    admin.locator("input[webkitdirectory]").set_input_files(tmp_path / "again" / "leases")
    admin.sees("flat.txt: Too large")
    expect(admin.locator("progress")).to_have_count(0)
    assert api.get("/v1/collections/leases/documents/flat.txt").json()["version"] == 1

    def ask(question, quoted):
        admin.field("Ask about your documents").fill(question)
        admin.page.keyboard.press("Enter")
        admin.locator(".turn").last.locator(".quoted", has_text=quoted).first.click()
        admin.sees("Quote checked")
        expect(admin.locator(".reader mark").first).to_be_in_viewport()
        return admin.locator(".quoted[aria-pressed=true] q").text_content()

    admin.get_by_role("main").get_by_role("link", name="Ask").click()
    quote = ask("When is the deposit returned?", "deposit")
    assert quote.startswith(DEPOSIT) and "".join(admin.locator(".reader mark").all_text_contents()) == quote
    admin.sees(HOSTILE)
    assert admin.page.evaluate("window.struck") is None and admin.locator(".reader-text p").count() < 8
    ask("How much notice ends the lease?", "ninety")
    admin.sees("Page 2 of 2")
    assert admin.locator(".sheet mark").get_attribute("data-words") == notice.rstrip(".")
    admin.inspect("ask, on a PDF")
    admin.page.reload()
    expect(admin.locator(".turn h2")).to_contain_text(["deposit returned", "ends the lease"])
    admin.locator(".turn").first.locator(".quoted", has_text="deposit").first.click()
    admin.sees("Quote checked")

    with ScriptedModel(lambda _: Say(f"{notice} [1]")) as model:
        api.post("/v1/models", json=model.spec()).raise_for_status()
        admin.field("Ask about your documents").fill("How much notice must the tenant give to terminate?")
        admin.press("Ask")
        expect(admin.locator(".written").last.get_by_role("button", name="Source 1")).to_be_visible()
    api.delete(f"/v1/providers/{model.spec()['name']}").raise_for_status()
    admin.submit("Ask every document", {}, "Start")
    expect(admin.locator("[role=gridcell] .badge")).to_have_count(3)


def test_review_decide_admit_download_and_see_it_go_stale(admin, jurat, tool):
    fill(jurat.collection("deals"), BOTH)
    jurat.playbooks.save("supply", f"# Our own wording.{PLAYBOOK}")
    remote, keys, matter = tool("archive", writes=True), admin.page.keyboard, jurat.matter("deals")
    admin.go("/playbooks/supply")
    admin.fill({"At most": "40 days"})
    admin.inspect("playbook")
    admin.press("Save")
    admin.sees("Saved")
    assert jurat.playbooks.get("supply").source.startswith("# Our own wording.")

    admin.go("/library/deals")
    admin.submit("Review", {"Playbook": "supply"}, "Start the review")
    expect(admin.locator("[role=gridcell] .badge")).to_have_count(6)
    admin.submit(
        "New column", {"Question": "Which law governs?", "Short heading": "Law"}, "Ask every contract"
    )
    expect(admin.locator("[role=gridcell] .badge")).to_have_count(8)

    def at(title):
        admin.has_no_dialog()
        expect(admin.get_by_role("region", name="Finding").get_by_role("heading")).to_have_text(title)

    admin.get_by_role("grid").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        keys.press(key)
    at("Payment terms")
    expect(admin.locator(".reader mark")).to_contain_text("within 60 days")
    admin.inspect("grid")
    jurat.matter("deals").decide(cells(matter)["cedar.txt", "payment"].id, "reject", "By a colleague")
    keys.press("a")
    admin.sees("has decided this finding since you looked")
    admin.sees("By a colleague")
    admin.press("Accept all the same")
    at("Governing law")
    keys.press("r")
    keys.type("Not the signed copy")
    keys.press("Enter")
    at("Insurance")
    keys.press("m")
    admin.fill({"Finding": "found", "Quote instead": "The Supplier shall deliver the cartons"})
    admin.inspect("modify")
    admin.press("Save")
    at("Law")
    decided = {column: it.decision.kind for (_, column), it in cells(matter).items() if it.decision}
    assert cells(matter)["cedar.txt", "law"].decision.reason == "Not the signed copy"
    assert decided == {"payment": "accept", "law": "reject", "insurance": "modify"}

    admin.follow("Timeline")
    admin.get_by_role("button", name="2025-03-03").click()
    admin.inspect("timeline")
    admin.submit("Admit", {}, "Accept the rest in bulk")
    admin.press("Accept in bulk")
    admin.press("Admit as version 1")
    admin.page.get_by_label("Report title").fill("Deals & risks")
    admin.page.get_by_label("Add every finding as an appendix").check()
    with admin.page.expect_download() as download:
        admin.get_by_role("region", name="Version 1").get_by_role("button", name="PDF").click()
    text = "".join(it.get_textpage().get_text_range() for it in pypdfium2.PdfDocument(download.value.path()))
    assert all(it in text for it in ("VALID", "within 60 days", "Deals & risks", "Appendix"))
    admin.submit("Deliver", {"Through": "archive", "As": "md"}, "Send")
    expect(admin.get_by_role("cell", name="Delivered")).to_be_visible()
    assert remote.requests[0].json["receipt"]["version"] == 1
    assert base64.b64decode(remote.requests[0].json["files"][0]["base64"]).startswith(b"# Deals")
    admin.inspect("products")

    fill(jurat.collection("deals"), {"alder.txt": ALDER.replace("30 days", "75 days")})
    admin.follow("Changes")
    admin.page.reload()
    admin.sees("Version 1 is out of date")
    expect(admin.locator(".passage del")).to_have_text("30")
    expect(admin.locator(".passage ins")).to_have_text("75")
    admin.inspect("changes")

    matter.decide(cells(reviewed(matter))["alder.txt", "payment"].id, "modify", summary="Agreed by phone")
    fill(jurat.collection("deals"), {"alder.txt": ALDER.replace("30 days", "80 days")})
    reviewed(matter)
    admin.go("/matters/deals?column=payment")
    admin.locator("[role=gridcell]").first.click()
    earlier = admin.get_by_role("group", name="Earlier decision")
    expect(earlier).to_contain_text("Agreed by phone")
    expect(earlier.locator("ins")).to_have_text("80")
    admin.inspect("an earlier correction")
    keys.press("a")
    admin.sees("Accepting sets that aside")
    assert cells(matter)["alder.txt", "payment"].decision is None


def test_draw_a_graph_run_it_approve_and_see_the_result(admin, jurat, tool):
    remote = tool("pay", lambda _: Reply(body="receipt 7"), effect_class="IRREVERSIBLE_OR_HIGH_RISK")
    admin.go("/studio")
    admin.submit("New agent", {"Name": "payer"}, "Create")

    def box(id):
        return admin.locator(f".react-flow__node[data-id={id}]")

    box("start").click()
    admin.press("Tool")
    admin.fill({"Tool": "pya"})
    expect(box("tool")).to_contain_text("there is no tool named 'pya'")
    admin.fill({"Tool": "pay", "Arguments": 'to: "{{ input.message }}"'})
    admin.locator(".react-flow__pane").click(position={"x": 20, "y": 20})
    admin.press("Output")
    admin.fill({"Value": "Paid: {{ tool }}"})
    expect(box("output")).to_contain_text("no path of edges")
    admin.inspect("studio, with a fault")
    box("tool").locator(".source").drag_to(box("output").locator(".target"))
    expect(admin.locator(".react-flow__edge")).to_have_count(2)
    expect(admin.locator(".node .fault")).to_have_count(0)
    admin.press("Save")
    admin.sees("Version 2")

    admin.submit("Test run", {"Message": "Alder\u202eFoods"}, "Run")
    expect(box("start")).to_contain_text("Done")
    expect(box("tool")).to_contain_text("Waiting")
    expect(admin.get_by_role("region", name="Approval")).to_contain_text(
        re.compile(r"Alder(<U\+202E>|\\u202e)Foods")
    )
    admin.inspect("studio, waiting")
    assert remote.count == 0
    admin.submit("Approve", {}, "Approve")
    expect(admin.get_by_role("region", name="Test run")).to_contain_text("Paid: receipt 7")
    assert [it.json for it in remote.requests] == [{"to": "Alder\u202eFoods"}]

    with admin.page.expect_download() as download:
        admin.press("Export")
    for kind in (
        "Input",
        "Retriever",
        "Memory",
        "Agent",
        "Coordinator",
        "Approval",
        "Branch",
        "For each",
        "Aggregate",
        "Template",
    ):
        admin.press(kind)
        expect(admin.locator(".inspector h2")).to_have_text(kind)
    admin.locator("input[type=file]").set_input_files(download.value.path())
    expect(admin.locator(".node")).to_have_count(3)

    tool("ticket", lambda _: Reply(drop=True), writes=True, retry_safety="MANUAL_ONLY", settle_s=0)
    doubted = jurat.runs.start(graph=graph(node("file", "tool", tool="ticket", args={"title": "Renewal"})))
    waiting = jurat.runs.start({"message": "Cedar Mills"}, agent="payer")
    admin.go("/inbox")
    admin.sees("Did ticket do this?")
    admin.sees("Cedar Mills")
    admin.inspect("inbox, full")
    admin.submit("It happened", {"How do you know?": "It is ticket 12"}, "Save")
    until(lambda: doubted.state().status == "COMPLETED")
    admin.go(f"/runs/{waiting.id}")
    admin.sees("Exactly this will leave Jurat")
    admin.inspect("run")
    admin.press("Cancel the run")
    admin.sees("Cancelled")
    assert remote.count == 1


def test_an_invited_viewer_can_read_and_cannot_write(admin, visitor, platform, jurat):
    fill(jurat.collection("deals"), BOTH)
    admin.go("/organisation/members")
    admin.submit("Invite", {"Role": "viewer"}, "Make the link")
    expect(admin.get_by_role("img", name="The invitation as a QR code")).to_be_visible()
    admin.inspect("invitation")

    viewer = visitor()
    viewer.page.goto(admin.locator(".copyable code").text_content())
    viewer.fill(
        {
            "Email": f"viewer-{jurat.user_name().partition('@')[2]}@example.org",
            "Password": "a long enough one",
        }
    )
    viewer.sees("Your role: Viewer")
    viewer.inspect("sign-up")
    with viewer.page.expect_request("**/v1/me") as asked:
        viewer.press("Create account")
    viewer.go("/library/deals")
    viewer.press("alder.txt")
    viewer.sees("SUPPLY AGREEMENT")
    expect(viewer.get_by_role("button", name=re.compile("Choose files|Review"))).to_have_count(0)
    with platform.http(asked.value.headers["authorization"].split()[1]) as http:
        problem(http.put("/v1/collections/deals/documents/mine.txt", content="Mine"), 403)
    for place, title in {
        "organisation/audit": "Organisation",
        "operator": "Operator",
        "usage": "Usage",
    }.items():
        viewer.go(f"/{place}")
        expect(viewer.locator("h1")).to_have_text(title)
        viewer.sees("You do not have permission")
    viewer.inspect("no permission")
    viewer.go("/memory")
    viewer.sees("Nothing is remembered")
    expect(viewer.get_by_role("button", name="Add a fact")).to_have_count(0)
    viewer.go("/organisation")
    expect(viewer.locator(".tabs")).to_have_text("MembersSpacesAPI keysModelsToolsPolicyHoldsBilling")
    viewer.page.route("**/v1/playbooks*", lambda route: route.abort())
    viewer.go("/playbooks")
    viewer.sees("Jurat cannot be reached")
    viewer.inspect("failure")
    viewer.locator(".user").click()
    viewer.get_by_role("menuitem", name="Sign out").click()
    expect(viewer.get_by_role("heading", name="Sign in")).to_be_visible()
    viewer.page.goto(admin.locator(".copyable code").text_content())
    viewer.sees("This invitation no longer works")


def test_redeem_a_code_buy_a_pack_and_be_refunded(admin, visitor, operator, api, tenant_name):
    seller, stripe = visitor().logged_in(operator), StripeServer()
    seller.go("/operator/selling")
    seller.submit("New pack or plan", {"Name": "Starter", "Credits": "1000", "Price in USD": "19.99"}, "Save")
    seller.has_no_dialog()
    seller.submit("Issue codes", {"Credits": "2500"}, "Issue")
    code = seller.locator(".copyable code").text_content()

    with CountingServer(
        lambda it: Reply(*stripe.answer(it.method, it.target, it.headers, it.body))
    ) as server:
        operator.patch("/operator/billing-settings", json={"stripe": stripe.settings(server.url)})
        try:
            admin.go("/organisation/billing")
            admin.submit("Redeem a code", {"Code": "WRONG"}, "Redeem")
            expect(admin.get_by_role("dialog").get_by_role("alert")).to_be_visible()
            admin.fill({"Code": code})
            admin.press("Redeem")
            expect(admin.locator(".figures")).to_contain_text("Balance2,500")
            admin.submit("Redeem a code", {"Code": code}, "Redeem")
            admin.sees("Nothing more was added")
            admin.press("Cancel")

            admin.locator(".card", has_text="Starter").get_by_role("button", name="Buy").click()
            admin.press("Check out")
            admin.sees("Pay at Stripe")
            (order,) = api.get("/v1/billing/orders").json()["items"]
            headers, body = stripe.callback(stripe.pay(order["remote_id"]))
            api.post("/v1/billing/callbacks/stripe", headers=headers, content=body).raise_for_status()
            expect(admin.get_by_role("dialog")).to_contain_text("Paid")
            admin.press("Close")
            expect(admin.locator(".figures")).to_contain_text("Balance3,500")
            admin.inspect("billing")

            seller.press("Close")
            seller.follow("Orders")
            seller.get_by_role("row", name=tenant_name).get_by_role("button", name="Refunds").click()
            seller.submit("Refund", {"Reason": "Bought twice"}, "Send the money back")
            seller.sees("Succeeded")
        finally:
            operator.patch("/operator/billing-settings", json={"stripe": None})
            operator.delete("/operator/offers/Starter")
    assert (order["amount"], api.get("/v1/billing").json()["balance"]) == (1999, 2500)
