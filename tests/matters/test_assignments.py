"""Assigning a matter's contracts to reviewers, and their comments."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from jurat.client import ApiError
from tests.matters.deals import ALDER, AMENDMENT, CEDAR, admitted, cells, deleted, opened, reviewed
from tests.support.platforms import fill, problem, until

COMMENTS, ASSIGNMENTS = "/v1/matters/deal/comments", "/v1/matters/deal/assignments"


def work(assignments):
    return {it.document: (it.reviewer, it.undecided, it.unreviewed) for it in assignments}


def said(matter, **selection):
    return [(it.document, it.column, it.by, it.text) for it in matter.comments(**selection)]


def events(jurat, start):
    return [it.event for it in jurat.security.audit() if it.event.startswith(start)][::-1]


def test_reviewers_see_what_is_theirs_and_no_contract_is_left_with_someone_who_cannot_review_it(
    platform, jurat, api, key, member
):
    ann, eve = member("ann"), member("eve", "viewer")
    member("bob")
    matter = reviewed(opened(jurat, provider="rules"))
    (other := jurat.matter("other")).save("deals", playbook="supply")
    assert set(matter.reviewers()) == {"ann", "bob", jurat.user_name()}
    for documents, reviewer, status, words in (
        (["alder.txt"], "eve", 422, "may not review"),
        (["alder.txt"], "nobody", 404, "not a member"),
        (["alder.txt"], "", 404, "not a member"),
        (["alder.txt", "elm.txt"], "ann", 404, "elm.txt"),
    ):
        problem(api.post(ASSIGNMENTS, json={"documents": documents, "reviewer": reviewer}), status, words)
    problem(api.get("/v1/matters/deal/grid?reviewer=anne"), 404, "not a member")
    assert not matter.assignments(assigned=True)

    seen = matter.state().input_hash
    for _ in range(2):
        matter.assign(["alder.txt", "cedar.txt"], "ann")
    ann.matter("deal").assign(["cedar.txt"], "bob")
    other.assign(["cedar.txt"], "ann")
    assert matter.state().input_hash == seen and len(events(jurat, "contract.")) == 4
    matter.decide(cells(matter)["alder.txt", "law"].id, "accept")
    assert [it.matter for it in ann.assignments()] == ["deal", "other"]
    assert work(ann.assignments()) == {"alder.txt": ("ann", 2, 0), "cedar.txt": ("ann", 0, 3)}
    assert [it.document for it in eve.matter("deal").grid(reviewer="bob")] == ["cedar.txt"]
    assert len(matter.findings(reviewer="ann", decision="undecided")) == 2
    assert jurat.assignments() == []

    api.delete("/v1/members/bob").raise_for_status()
    for told in (jurat, ann):
        assert [(it.document, it.former_reviewer) for it in told.assignments() if not it.reviewer] == [
            ("cedar.txt", "bob")
        ]
    assert [it.document for it in matter.grid(assigned=False)] == ["cedar.txt"]

    def typed(*arguments, **options):
        return platform.call(
            "matter", *arguments, JURAT_URL=platform.instance.url, JURAT_TOKEN=key, **options
        )

    assert "bob can no longer review 1 contract" in typed("show", "deal").stderr
    typed("assign", "deal", "alder.txt", status=1)
    typed("assign", "deal", "--from", "bob", "--to", "ann")
    typed("assign", "deal", "alder.txt", "--clear")
    assert "Accepted 3 findings" in typed("accept", "deal", "--reviewer", "ann").stderr
    assert [line.split() for line in typed("assignments", "deal").stdout.splitlines()[1:]] == [
        ["deal", "alder.txt", "·", "2", "0"],
        ["deal", "cedar.txt", "ann", "0", "0"],
    ]
    finding = str(cells(matter)["cedar.txt", "payment"].id)[:8]
    comment = typed("comment", "deal", "Too long", "--finding", finding).stdout[:8]
    typed("comment", "deal", "[red]太长\x1b[2J", "--edit", comment)
    shown = typed("comments", "deal", "-d", "cedar.txt").stdout
    assert "Payment terms" in shown and "[red]太长" in shown and "\x1b" not in shown

    api.put("/v1/spaces/board").raise_for_status()
    api.put("/v1/collections/deals", json={"space": "board"}).raise_for_status()
    assert ann.assignments() == [] and [it.former_reviewer for it in jurat.assignments()] == ["ann", "ann"]
    with pytest.raises(ApiError, match="no matter"):
        ann.matter("deal").comments()
    api.put("/v1/spaces/board/members/ann", json={"role": "member"}).raise_for_status()
    assert len(ann.assignments()) == 2
    jurat.security.set_policy('forbid (principal == User::"ann", action == Action::"write", resource);')
    assert matter.reviewers() == [jurat.user_name()] and ann.assignments() == []
    typed("remove-comment", "deal", comment)
    assert json.loads(typed("comments", "deal", "--json").stdout) == {"items": []}


def test_a_comment_is_made_once_is_its_authors_own_and_is_in_no_export(platform, jurat, api, member):
    matter, me = opened(jurat, {"alder.txt": ALDER}, provider="rules"), jurat.user_name()
    anns = member("ann").matter("deal")
    payment = cells(reviewed(matter))["alder.txt", "payment"].id

    def send(text="Heliotrope"):
        return matter.comment(text, finding=payment, idempotency_key="k")

    with ThreadPoolExecutor() as pool:
        (id,) = {it.id for it in pool.map(send, ["Heliotrope"] * 4)}
    with pytest.raises(ApiError, match="another comment"):
        send("Other words")
    reply = anns.comment("Agreed", document="alder.txt")
    for body in (
        {"text": " "},
        {"text": "a\0"},
        {"text": "a" * 10_001},
        {"text": "a", "finding": str(payment)},
    ):
        problem(api.post(COMMENTS, json={"document": "alder.txt"} | body), 422)
    problem(api.patch(f"{COMMENTS}/{reply.id}", json={"text": "Mine now"}), 403, "Only ann")
    problem(api.delete(f"{COMMENTS}/{reply.id}"), 403, "Only ann")
    jurat.matter("other").save("deals")
    problem(api.delete(f"/v1/matters/other/comments/{id}"), 404)
    assert matter.edit_comment(id, "Heliotrope again").edited_at == send().edited_at is not None
    assert said(anns) == [
        ("alder.txt", "payment", me, "Heliotrope again"),
        ("alder.txt", None, "ann", "Agreed"),
    ]
    assert said(anns, finding=payment) == said(anns)[:1]

    admitted(matter)
    files = [matter.export("md", appendix=True), str(matter.findings()).encode()]
    for packed in (matter.export("bundle", 1), matter.redline("alder.txt").export()):
        archive = zipfile.ZipFile(io.BytesIO(packed))
        files += map(archive.read, archive.namelist())
    assert not any(b"Heliotrope" in it for it in files)

    matter.remove_comment(id)
    with pytest.raises(ApiError, match="removed"):
        send()
    assert len(said(matter)) == 1 and "Heliotrope" not in platform.all_rows()
    assert events(jurat, "comment.") == [
        "comment.added",
        "comment.added",
        "comment.edited",
        "comment.removed",
    ]


def test_both_follow_a_contract_through_versions_names_and_copies_until_it_is_purged(
    platform, jurat, api, member
):
    matter, deals, me = (
        reviewed(opened(jurat, provider="rules")),
        jurat.collection("deals"),
        jurat.user_name(),
    )
    member("ann")
    matter.assign(["alder.txt", "cedar.txt"], "ann")
    matter.comment("Quince", finding=cells(matter)["alder.txt", "payment"].id)
    matter.comment("Medlar", document="cedar.txt")
    second = ALDER.replace("30 days", "40 days")
    fill(deals, {"alder.txt": second})
    assert work(matter.assignments())["alder.txt"] == ("ann", 0, 3)

    deleted(platform, deals, "alder.txt")
    assert [it.text for it in matter.comments()] == ["Medlar"]
    copy = fill(deals, {"signed.txt": second, "amendment.txt": AMENDMENT, "cedar.md": CEDAR + "\n"})[
        "cedar.md"
    ]
    payment = cells(reviewed(matter))["signed.txt", "payment"].id
    assert said(matter, finding=payment) == [("signed.txt", "payment", me, "Quince")]
    assert matter.comment("Sloe", document="amendment.txt").document == "signed.txt"
    passed_on = "SELECT 1 FROM assignments JOIN versions USING (document_id) WHERE id = %s"
    until(lambda: platform.sql(passed_on, copy))
    deals.delete("cedar.txt")
    assert {it.document: it.reviewer for it in matter.assignments()} == {
        "cedar.md": "ann",
        "signed.txt": "ann",
    }

    def stored():
        return [
            text
            for (text,) in platform.sql(
                "SELECT text FROM comments WHERE text ~ 'Quince|Medlar|Sloe' ORDER BY 1"
            )
        ]

    for document, left in (("amendment.txt", ["Medlar", "Quince"]), ("signed.txt", ["Medlar"])):
        purge = api.post(
            "/v1/purges", json={"collection": "deals", "document": document, "reason": "why"}
        ).json()
        until(lambda id=purge["id"]: "matters" in api.get(f"/v1/purges/{id}").json()["confirmed"])
        assert stored() == left
    api.delete("/v1/collections/deals").raise_for_status()
    until(lambda: not stored())
