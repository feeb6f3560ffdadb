"""Sharing a review in the browser."""

from playwright.sync_api import expect

from tests.matters.deals import opened, reviewed


def test_a_contract_is_assigned_and_its_reviewer_finds_it_and_comments(admin, visitor, invited, jurat, api):
    matter, person = reviewed(opened(jurat, provider="rules")), invited(role="member")
    admin.go("/matters/deal/reviewers")
    admin.field("cedar.txt").check()
    admin.submit("Assign", {"Reviewer": person.email}, "Save")
    expect(admin.get_by_role("row", name="cedar.txt")).to_contain_text(person.email)
    admin.inspect("reviewers")

    phone = visitor(locale="zh-CN", viewport={"width": 390, "height": 844}).logged_in(person)
    phone.go("/")
    phone.sees("分配给您的合同")
    phone.inspect("phone, assigned")
    phone.get_by_role("link", name="deal", exact=True).click()
    phone.sees("1 份合同")
    phone.get_by_role("row", name="cedar.txt").get_by_role("gridcell").first.click()
    phone.press("评论")
    phone.field("评论").fill("<b>账期太长</b>")
    phone.get_by_role("button", name="发表评论").dblclick()
    expect(phone.get_by_role("dialog").get_by_role("article")).to_contain_text(["<b>账期太长</b>"])
    phone.inspect("phone, comments")
    phone.press("编辑此评论")
    expect(phone.get_by_role("dialog", name="编辑此评论")).to_be_visible()
    phone.field("评论").fill("<b>账期太长</b>，需缩短")
    phone.press("保存")
    phone.sees("已编辑")
    phone.press("关闭")
    phone.picture("phone, a finding's comments")
    phone.go("/matters/deal/reviewers")
    phone.sees("评论 · 1")
    phone.inspect("phone, reviewers")
    assert [(it.column, it.by) for it in matter.comments()] == [("payment", person.email)]

    api.delete(f"/v1/members/{person.email}").raise_for_status()
    admin.follow("Grid")
    admin.sees("can no longer review 1 contract")
    admin.get_by_role("row", name="cedar.txt").get_by_role("gridcell").first.click()
    admin.sees("<b>账期太长</b>")
    admin.inspect("a finding's comments")
