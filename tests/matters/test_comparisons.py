"""Comparing drafts through the API and the command line, alone and in a matter."""

import uuid
from datetime import UTC, datetime

from jurat.redlines.word.locator import Spot
from jurat.redlines.word.writer import Mark, Replacement, WordFile
from tests.matters.deals import ALDER, cells, opened, reviewed
from tests.support.files import docx
from tests.support.platforms import fill, no_work_is_recorded, problem
from tests.support.tracked import tracked_docx

NOW = datetime(2026, 3, 2, tzinfo=UTC)
OURS = [
    "Pay in 30 days.",
    "The Supplier is liable without limit.",
    "The Buyer may audit the Supplier.",
    "Law: Ohio.",
]


def edited(change):
    return [it.text.strip() for it in change.words if it.kind != "same"]


def citations_check(jurat, comparison):
    cited = [it for each in (*comparison.changes, *comparison.untracked) for it in (each.old, each.new) if it]
    return cited and all(map(jurat.check, cited))


def test_tracked_changes_are_given_by_author_and_untracked_ones_are_called_out(jurat, api):
    our_redline = ["Pay in [-Buyer:10-]{+Buyer:30+} days.", *OURS[1:]]
    theirs = [
        our_redline[0],
        "The Supplier is liable [-without limit-]{+up to the fees+}.",
        "[-Counsel:The Buyer may audit the Supplier.-]",
        "Law: Texas.",
    ]
    files = {
        "clean.docx": docx(OURS),
        "redline.docx": tracked_docx(our_redline),
        "theirs.docx": tracked_docx(theirs),
    }
    clean, redline, new = fill(jurat.collection("drafts"), files).values()
    for old in (clean, redline):
        found = jurat.compare(old, new)
        assert [(edited(it), it.authors, it.untracked) for it in found.changes] == [
            (["without limit", "up to the fees"], ("Supplier",), False),
            ([OURS[2]], ("Counsel",), False),
            (["Ohio", "Texas"], (), True),
        ]
        assert [edited(it) for it in found.untracked] == [["Ohio", "Texas"]]
        assert citations_check(jurat, found)

    own = jurat.compare(None, new)
    assert own.old.is_rejected_form and [it.authors for it in own.changes] == [
        ("Buyer",),
        ("Supplier",),
        ("Counsel",),
    ]
    assert citations_check(jurat, own) and "up to the fees" in jurat.text(new)
    problem(api.post("/v1/comparisons", json={"new": clean}), 422, "no tracked changes")


def test_the_comments_of_our_own_redline_come_back_as_no_untracked_change(jurat):
    supply = docx(ALDER.split("\n\n"))
    matter = reviewed(opened(jurat, {"alder.docx": supply}, party="Birch"))
    file = WordFile(docx(ALDER.replace("every week", "monthly").split("\n\n")))
    at = next(at for at, it in enumerate(file.paragraphs) if "30 days" in it.text)
    figure = Spot(at, start := file.paragraphs[at].text.index("30 days"), start + 2)
    ours = Mark("We need longer to pay.", (figure, figure), [Replacement(figure, "25")])
    reply = WordFile(file.marked_up([ours], "Birch", NOW)).marked_up([Mark("We agree.")], "Counsel", NOW)
    fill(jurat.collection("deals"), {"alder.docx": reply})
    [draft] = matter.new_drafts()
    found = jurat.compare(draft.old, draft.new, matter=matter.name)
    assert [(edited(it), it.authors, it.untracked, it.uncovered) for it in found.changes] == [
        (["[Comment by Counsel] We agree."], (), False, True),
        (["every week", "monthly"], (), True, True),
        (["30", "25"], ("Birch",), False, False),
        (["[Comment by Birch] We need longer to pay."], (), False, False),
    ]
    assert [edited(it) for it in found.untracked] == [["every week", "monthly"]]
    assert [edited(it) for it in jurat.compare(None, draft.new).changes] == [["30", "25"]]


def test_the_command_takes_files_names_and_ids_and_another_tenant_sees_nothing(
    platform, jurat, key, tmp_path
):
    deals = jurat.collection("deals")
    with no_work_is_recorded(platform):
        first = deals.upload("alder.txt", ALDER.encode()).version_id
        unread = deals.upload("alder.txt", ALDER.replace("every week", "monthly").encode()).version_id
        deals.upload("alder.txt", ALDER.replace("30 days", "45 days").encode())
    (file := tmp_path / "theirs.docx").write_bytes(
        docx(ALDER.replace("England and Wales", "Ohio").split("\n\n"))
    )

    def shown(*arguments, **options):
        done = platform.call("compare", *arguments, JURAT_TOKEN=key, **options)
        return done.stdout + done.stderr

    assert "[-30-]{+45+}" in shown("alder.txt") and "[-every week-]{+monthly+}" in shown(first, "alder.txt@2")
    assert citations_check(jurat, jurat.compare(first, unread))
    assert "共 1 处变更" in shown("alder.txt@1", file, "--language", "zh")
    assert "has no version 9" in shown("alder.txt@9", status=1) and "is no file" in shown(
        "absent", first, status=1
    )
    with platform.http(platform.key(uuid.uuid4().hex)) as stranger:
        problem(stranger.post("/v1/comparisons", json={"old": first, "new": unread}), 404)


def test_a_version_in_another_space_is_not_found_on_either_side(platform, api, jurat, enrolled):
    api.put("/v1/spaces/board").raise_for_status()
    api.put("/v1/collections/minutes", json={"space": "board"}).raise_for_status()
    secret, shared = (
        jurat.collection(it).upload("a.txt", it.encode()).version_id for it in ("minutes", "deals")
    )
    with platform.http(enrolled("otto", "member")) as outsider:
        for pair in ({"old": secret, "new": shared}, {"old": shared, "new": secret}, {"new": secret}):
            problem(outsider.post("/v1/comparisons", json=pair), 404)


def test_in_a_matter_each_change_shows_its_position_or_is_left_to_a_person(jurat):
    matter = reviewed(opened(jurat, {"alder.txt": ALDER}))
    second = ALDER.replace("30 days", "90 days").replace("every week", "when it can")
    second = second.replace("England and Wales", "Ohio")
    fill(jurat.collection("deals"), {"alder.txt": second})
    [draft] = matter.new_drafts()
    found = jurat.compare(draft.old, draft.new, matter=matter.name)
    delivery, payment, law = found.changes
    # The item finds this clause, but has no position by which to judge the change.
    assert law.uncovered and [it.new.verdict for it in law.positions] == ["found"]
    assert delivery.uncovered and not delivery.positions and not payment.uncovered
    assert [(it.item, it.old.verdict, it.new.verdict) for it in payment.positions] == [
        ("payment", "meets", "departs")
    ]
    assert found.positions == payment.positions

    # A verdict that stands speaks for a figure that it checks, and for no other words.
    for words, is_uncovered in (("25 days", False), ("30 days (if it has the funds)", True)):
        [other] = fill(jurat.collection("others"), {"a.txt": ALDER.replace("30 days", words)}).values()
        [change] = jurat.compare(draft.old, other, matter=matter.name).changes
        assert (change.uncovered, [it.new.verdict for it in change.positions]) == (is_uncovered, ["meets"])

    # Once a person has overruled the models on a clause, they give no verdict on its next wording.
    matter.decide(cells(reviewed(matter))["alder.txt", "payment"].id, "modify", position_met=True)
    [third] = fill(jurat.collection("deals"), {"alder.txt": second.replace("90 days", "95 days")}).values()
    [position] = jurat.compare(draft.new, third, matter=matter.name).changes[0].positions
    assert (position.old.verdict, position.old.decided, position.new.verdict) == ("meets", True, "unclear")
