"""A reviewer's screen says what is true, loses no work, and offers only what they may do."""

import re

from playwright.sync_api import expect

from tests.matters.deals import ALDER, cells, contract, opened, reviewed
from tests.support import files
from tests.support.platforms import until

PHONE = {"locale": "zh-CN", "viewport": {"width": 390, "height": 844}, "has_touch": True}
DOWN = {"status": 500, "json": {"detail": "The disk is full."}}
SELECT = """(it, words) => {
    const at = it.textContent.indexOf(words);
    getSelection().setBaseAndExtent(it.firstChild, at, it.firstChild, at + words.length);
}"""


def decisions(matter):
    return {place: it.decision.kind for place, it in cells(matter).items() if it.row and it.decision}


def press_five_keys_before_any_reply(desk, matter):
    held, found = [], cells(matter)
    desk.page.route("**/decisions", lambda route: held.append(route), times=1)
    desk.go("/matters/deal")
    desk.get_by_role("gridcell").first.click()
    for _ in range(5):
        desk.page.keyboard.press("a")
    expect(desk.get_by_role("img", name="Saving")).to_have_count(5)
    matter.decide(found["cedar.txt", "payment"].id, "reject", "A price list")
    held[0].fulfill(**DOWN)
    desk.sees("Perhaps not saved: alder.txt · Payment terms. The disk is full.")
    expect(desk.get_by_role("group", name="Their decision")).to_contain_text("A price list")
    desk.fits("acceptances that were not saved")
    desk.press("Keep theirs")
    desk.press("Try again")
    expect(desk.get_by_role("img", name="Accepted")).to_have_count(4)
    expect(desk.get_by_role("row", name="cedar.txt").get_by_role("gridcell").first).to_have_text("Rejected")
    assert sorted(decisions(matter).values()) == ["accept"] * 4 + ["reject"]


def correct_what_a_colleague_decides_meanwhile(desk, matter):
    place = "cedar.txt", "insurance"
    desk.field("Decision").select_option("undecided")
    expect(desk.get_by_role("gridcell")).to_have_count(1)
    desk.press("Modify")
    desk.fill({"Comment in the report": "Ask for cover"})
    matter.decide(cells(matter)[place].id, "modify", summary="In their side letter")
    desk.press("Save")
    desk.sees("Nothing fits these filters")
    expect(desk.get_by_role("group", name="Their decision")).to_contain_text("In their side letter")
    desk.fits("a colleague decided first")
    desk.press("Save")
    expect(desk.get_by_role("dialog")).to_have_count(0)
    assert cells(matter)[place].conclusion.summary == "Ask for cover"


def admit_and_decide_again(desk, matter):
    desk.locator(".empty").get_by_role("link", name=re.compile(r"Timeline: \d+ to decide")).click()
    desk.submit("Accept all", {}, "Accept in bulk")
    desk.has_no_dialog()
    desk.press("Admit")
    desk.sees("All is decided")
    matter.decide(cells(matter)["alder.txt", "law"].id, "reject", "Second thoughts")
    desk.press("Admit as version 1")
    expect(desk.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Second thoughts")
    desk.fits("the matter changed during admission")
    desk.press("Admit as version 1")
    expect(header := desk.locator(".page-head .badge")).to_have_text(["Version 1", "Valid"])

    desk.go("/matters/deal?decision=modify")
    desk.get_by_role("gridcell").first.click()
    desk.page.keyboard.press("a")
    desk.press("Admit")
    desk.sees("Nothing has changed since version 1")
    desk.press("Close")
    desk.submit("Reject", {}, "Reject")
    expect(header).to_have_text(["Changed since version 1"])
    desk.follow("Export and deliver")
    desk.submit("Deliver", {}, "Send version 1 all the same")
    expect(desk.field("Through")).to_have_accessible_description(re.compile("^Choose one"))
    desk.fits("delivering an earlier version")


def test_no_decision_is_lost_and_a_changed_review_is_not_called_valid(admin, jurat):
    matter = reviewed(opened(jurat, provider="rules", analyses=["timeline"]))
    press_five_keys_before_any_reply(admin, matter)
    correct_what_a_colleague_decides_meanwhile(admin, matter)
    admit_and_decide_again(admin, matter)


def test_the_grid_loads_later_rows_only_when_they_are_needed(admin, jurat):
    documents = {
        f"{number:02}.txt": contract(f"Buyer{number} Ltd", f"Seller{number} Ltd", "3 March 2025")
        for number in range(42)
    }
    matter = reviewed(opened(jurat, documents, provider="rules"))
    matter.decide(cells(matter)["00.txt", "payment"].id, "reject", "A price list")
    asked = []
    admin.page.on(
        "request", lambda it: re.search(r"/findings\?|/grid\?.*cursor", it.url) and asked.append(it)
    )

    admin.go("/matters/deal")
    expect(admin.get_by_role("columnheader").first).to_have_text("42 contracts")
    admin.press("Admit")
    admin.sees("These come first")
    admin.press("Close")
    assert not asked
    admin.get_by_role("grid").evaluate("it => it.scrollTo(0, it.scrollHeight)")
    expect(admin.get_by_role("rowheader", name="41.txt")).to_be_attached()

    admin.go("/matters/deal?column=payment")
    expect(admin.get_by_role("columnheader").first).to_have_text("More than 40 contracts")
    admin.press("Accept those shown")
    admin.sees("Accept 41 findings")

    matter.accept([it for (document, _), it in cells(matter).items() if document != "41.txt"])
    admin.go("/matters/deal")
    admin.page.reload()
    admin.get_by_role("gridcell").first.click()
    admin.page.keyboard.press("n")
    expect(admin.get_by_role("row", name="41.txt").locator("#cursor")).to_be_visible()


def meet_slow_lost_and_failed_replies(phone):
    page, held = phone.page, []
    page.clock.install()

    def once_asked(times, seconds):
        """Lets time pass only when the request is out, since a jump would end a login's refresh too."""
        until(lambda: page.clock.fast_forward(500) or len(held) >= times, seconds=60)
        page.clock.fast_forward(seconds * 1000)

    views = {
        "library/deals": ("collections/deals/documents", "alder.txt"),
        "library/deals/register": ("collections/deals/register", "60 日"),
        "library/deals/deadlines": ("collections/deals/deadlines", "无法推算的日期"),
        "matters/deal/redline": ("matters/deal/redline/edits", "Payment terms"),
        "matters/deal": ("matters/deal/grid", "份合同"),
    }
    for view, (path, content) in views.items():
        page.route(asked := re.compile(rf"/v1/{path}(\?|$)"), lambda route: held.append(route))
        held.clear()
        phone.go(f"/{view}")
        once_asked(1, 5)
        phone.sees("仍在等待")
        for attempt in (1, 2, 3):
            once_asked(attempt, 120)
        phone.sees("未能及时响应")
        page.route(asked, lambda route: route.fulfill(**DOWN))
        phone.press("重试")
        phone.sees("The disk is full.")
        page.unroute(asked)
        phone.press("重试")
        phone.sees(content)
        phone.fits(f"phone {view.replace('/', ' ')}")

    # What a view needs only for a part of it does not fail in silence.
    page.route("**/drafts", lambda route: route.fulfill(**DOWN))
    phone.go("/matters/deal/changes")
    phone.sees("此页面可能不是最新状态")

    # A double click sends once, even if the first click's reply has come before the second.
    sent = []
    page.route("**/estimate", lambda route: (sent.append(route), route.fulfill(**DOWN)))
    phone.get_by_role("button", name="重新审查").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        phone.sees("The disk is full.")
        expect(phone.locator("[aria-disabled]")).to_have_count(0)
    page.route("**/estimate", lambda route: held.append(route))
    held.clear()
    phone.press("重新审查")
    once_asked(1, 420)
    phone.sees("操作可能已经生效")
    assert len(sent) == 1
    page.unroute_all()


def cite_from_a_pdf(phone, matter):
    phone.go("/matters/deal?column=payment")
    phone.get_by_role("row", name="lease.pdf").get_by_role("gridcell").tap()
    expect(phone.locator(".sheet mark").first).to_be_visible()
    phone.locator(".textLayer span", has_text="Cover").evaluate(SELECT, "is $5,000.")
    phone.fits("phone, selecting in a PDF")
    phone.submit("引用所选内容", {}, "保存")
    phone.has_no_dialog()
    assert cells(matter)["2027/lease.pdf", "payment"].conclusion.citations[0].quote == "is $5,000."


def mind_the_library(phone, deals):
    phone.go("/library/deals")
    revised = {"name": "alder.txt", "mimeType": "text/plain", "buffer": ALDER.replace("30", "40").encode()}
    phone.locator("input[type=file]:not([webkitdirectory])").set_input_files(revised)
    expect(phone.get_by_role("dialog").get_by_label("alder.txt")).to_have_value("2027/alder.txt")
    phone.fits("phone, a revised file")
    phone.press("上传")
    expect(phone.get_by_role("row", name="alder.txt").locator("[data-heading=版本]")).to_have_text("2")
    assert len(list(deals.documents())) == 3

    phone.press("cut.pdf 的版本及更多")
    expect(phone.get_by_role("dialog").locator(".notice")).to_be_visible()
    expect(phone.get_by_role("button", name="提供密码")).to_have_count(0)
    phone.fits("phone, a corrupt file")
    phone.press("关闭")
    phone.press("删除 deals")
    expect(phone.get_by_role("dialog").get_by_role("listitem")).to_have_text(["deal"])
    phone.fits("phone, deleting a collection")
    phone.press("取消")


def read_errors_beside_their_fields(phone):
    phone.press("审查")
    for name, fault in {
        " ": "请填写此项。",
        "a/b": "名称中不能含有斜杠。",
    }.items():
        phone.get_by_role("dialog").get_by_label("名称").fill(name)
        phone.press("开始审查")
        expect(phone.get_by_role("dialog").get_by_label("名称")).to_have_accessible_description(fault)
    phone.get_by_role("dialog").get_by_label("名称").fill("other")
    phone.get_by_role("dialog").get_by_label("我方").fill("\n".join(map(str, range(51))))
    phone.press("开始审查")
    expect(phone.locator(".field", has_text="我方").get_by_role("alert")).to_have_text("最多 50 项。")
    phone.fits("phone, a field's error")
    phone.press("取消")


def correct_a_term_after_a_colleague(phone, api):
    phone.go("/library/deals/register")
    phone.press("40 日")
    phone.press("更正")
    phone.fill({"取值": "45 日", "理由": "电话确认"})
    correction = "/v1/collections/deals/corrections/payment_terms/2027/alder.txt"
    api.put(correction, json={"value": "50 days", "reason": "By mail"}).raise_for_status()
    phone.press("保存")
    expect(phone.get_by_role("alert")).to_contain_text(re.compile("50 日.*By mail"))
    phone.fits("phone, a colleague's correction")
    phone.press("保存")
    phone.sees("付款期限：45 日")


def be_a_viewer_in_one_space(phone, api, person):
    api.put("/v1/spaces/board").raise_for_status()
    api.put("/v1/collections/deals", json={"space": "board"}).raise_for_status()
    api.put(f"/v1/members/{person.email}", json={"role": "member"}).raise_for_status()
    api.put(f"/v1/spaces/board/members/{person.email}", json={"role": "viewer"}).raise_for_status()
    phone.page.reload()
    for path, word in {"/library/deals": "cut.pdf", "/matters/deal": "份合同"}.items():
        phone.go(path)
        phone.sees(word)
        expect(phone.get_by_role("button", name=re.compile("选择文件|审查|定稿|接受"))).to_have_count(0)
    phone.go("/library")
    phone.sees("新建文档集")


def test_a_reviewer_works_on_a_phone_in_chinese_with_a_failing_server(visitor, invited, api, jurat):
    lease = files.pdf(["1. Payment. The Buyer shall pay each invoice within 60 days.\n2. Cover is $5,000."])
    matter = reviewed(opened(jurat, {"2027/alder.txt": ALDER, "2027/lease.pdf": lease}, provider="rules"))
    api.put("/v1/collections/deals/documents/cut.pdf", content=b"%PDF-1.7 cut short").raise_for_status()
    assert api.get("/v1/collections/deals/readiness?wait=120").json()["pending"] == 0
    phone = visitor(**PHONE).logged_in(person := invited(role="admin"))
    meet_slow_lost_and_failed_replies(phone)
    cite_from_a_pdf(phone, matter)
    mind_the_library(phone, jurat.collection("deals"))
    read_errors_beside_their_fields(phone)
    correct_a_term_after_a_colleague(phone, api)
    be_a_viewer_in_one_space(phone, api, person)
