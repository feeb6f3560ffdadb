import io
import zipfile

import pytest

from jurat.knowledge.extraction import Extraction, Place, PlaceKind
from jurat.knowledge.indexing.chunks import split_chunks
from tests.knowledge.parsing.reading import read, where

LAW = "This Agreement is governed by the laws of Ohio."
RATE = "The Customer shall pay $50 for each hour."


@pytest.mark.parametrize(
    ("name", "text", "label"),
    [
        ("a.txt", f"3. RATE. {RATE} 4. TERM. It lasts a year. 5. GOVERNING LAW {LAW}", "5. GOVERNING LAW"),
        ("a.txt", f"Hire\n\n1. Paper is supplied.\n2. {RATE}\n\nGoverning Law\n\n{LAW}", "Governing Law"),
        ("a.txt", f"13. Fees. They are due.\n\n14. {RATE} GOVERNING LAW. {LAW}", "GOVERNING LAW"),
        ("a.txt", f"4. Disputes. The steps are:\n1. Talk;\n2. Sue. {LAW}\n\n5. Fees", "4. Disputes"),
        ("a.txt", f"1. TERM\n\nA year.\n\n3. RATE\n\n{RATE} 8. GOVERNING LAW. {LAW}", "8. GOVERNING LAW"),
        ("a.txt", "1.1 原合同第9.1条修改为：\n\n本合同适用Ohio法律。", "1.1"),
        ("a.txt", f"CONTENTS\n1. Fees 2\n2. Notices 3\n\n{LAW}", None),
        ("a.txt", f"9. Fees. {RATE}\n\nIN WITNESS WHEREOF the parties sign in Ohio.", None),
        (
            "a.md",
            f"# Terms\n\n1. {RATE}\n\n## What law applies to 2 parties?\n\n{LAW}",
            "What law applies to 2 parties?",
        ),
        (
            "a.html",
            f"<h2>Scope</h2><p>We do these:</p><ol><li>Print</li><li>Post</li></ol><p>{LAW}</p>",
            "Scope",
        ),
    ],
)
def test_a_citation_has_the_right_clause_or_none(name, text, label):
    extraction = read(name, text)
    at = extraction.text.index("Ohio")
    chunk = next(it for it in split_chunks(extraction, 800) if it.start <= at < it.end)
    place = next(it[2] or chunk.location for it in chunk.sentences if it.start <= at < it.end)
    assert (where(extraction, "Ohio").clause, place.clause) == (label, label)


def test_a_clause_does_not_reach_into_the_next_file_of_an_archive():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", f"HIRE TERMS\n\n{RATE} GOVERNING LAW. {LAW}")
        archive.writestr("b, final.txt", "The kettle is in the hall.")
    extraction = read("both.zip", packed.getvalue())
    assert [where(extraction, it).clause for it in ("Ohio", "kettle")] == ["GOVERNING LAW", None]


def test_the_number_of_a_footnote_opens_no_clause():
    note = "7. See the Act."
    text = f"2. Law. {RATE}\n\n{note}\n\n{LAW}"
    at = text.index(note)
    places = (
        Place(PlaceKind.CLAUSE, 0, len(text), "2. Law", 1),
        Place(PlaceKind.PART, at, at + len(note), "note 7"),
    )
    assert where(Extraction(text=text, places=places), "Ohio").clause == "2. Law"
