"""What a search makes of struck words, of a sheet's rows and of a mail thread."""

import pytest

from jurat.knowledge.column_names import ColumnNames
from tests.knowledge.parsing.reading import read, where
from tests.knowledge.retrieval.searching import Library, versions

MARKED = """<p>The Buyer shall pay each invoice within <s>30</s> 45 days.
<p><s>The Supplier shall indemnify the Buyer. It shall defend each claim. It shall pay all damages.</s>
<p>Notices must be in writing. <span hidden>The Buyer owes a zebra.</span> They take effect on receipt."""
ROWS = "".join(f"Site {number},{number * 7},{number + 1000}\n" for number in range(2, 61))
HEAD = "From: ana@example.org\nSubject: Re: Licence\nContent-Type: text/plain; charset=utf-8\n\n"
OLD, REPLY = "The annual licence fee is £40,000.", "After the call we settled on £45,000 instead."
THREADS = {
    "bars.eml": f"{REPLY}\n\nOn 3 March 2025, Bo wrote:\n> {OLD}\n",
    "below.eml": f"On 3 March 2025, Bo wrote:\n> {OLD}\n\n{REPLY}\n",
    "outlook.eml": f"{REPLY}\n\n-----Original Message-----\nFrom: Bo\nSent: 3 March 2025\n\n{OLD}\n",
    "chinese.eml": f"{REPLY}\n\n发件人：Bo\n发送时间：2025年3月3日\n\n{OLD}\n",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    files = {
        "marked.html": MARKED,
        "gone.html": "<p hidden>A zebra.",
        "sites.csv": f"Site,Seats,Rent\n{ROWS}",
    }
    files |= {name: HEAD + body for name, body in THREADS.items()}
    return Library(tmp_path_factory.mktemp("kinds"), {name: read(name, it) for name, it in files.items()})


def test_omitted_sentences_are_never_found_and_a_quotation_tells_of_words_within_it(library):
    hits = library.search("indemnify damages zebra", limit=100)
    assert hits and not any(word in it.quote for it in hits for word in ("indemnify", "defend", "zebra"))
    quoted = library.answer("When must the Buyer pay an invoice?", only=versions("marked.html"))[0]
    assert quoted.quote == "The Buyer shall pay each invoice within ~~30~~ 45 days."
    assert quoted.terms == "The Buyer shall pay each invoice within 45 days."


def test_a_row_comes_with_the_names_of_its_columns(library):
    question, scope = "What is the rent of Site 57?", versions("sites.csv")
    for found in (library.search(question, only=scope), library.answer(question, only=scope)):
        assert "Site 57," in found[0].quote and found[0].columns == "Site,Seats,Rent"


@pytest.mark.parametrize(
    ("sheet", "names"),
    [
        ("Price list,,\n,,\nItem,2024,2025\nDesk,5,6\nLamp,7,8", "Item,2024,2025"),
        ("Item,Price\nDesk,5\n,\nSite,Seats\nLamp,7", "Site,Seats"),
        (",Owner,State,Room\nDesk,Ana,Open,East\nLamp,Bo,Shut,West", ",Owner,State,Room"),
        ("Item,Price,Note\nDesk,5,\nSofa,on request,ask us\nLamp,7,", "Item,Price,Note"),
        ("Desk,5,6\nSofa,1,2\nLamp,7,8", None),
        ("Supplier,Acme\nLamp,Brass", None),
    ],
)
def test_the_row_that_names_the_columns_is_found_if_there_is_one(sheet, names):
    at = (found := read("a.csv", sheet)).text.index("Lamp")
    assert ColumnNames(found).over(at, at + 4) == names


@pytest.mark.parametrize("name", THREADS)
def test_a_reply_comes_before_the_text_that_it_quotes(library, name):
    question = "What is the annual licence fee?"
    for found in (
        library.search(question, only=versions(name)),
        library.answer(question, only=versions(name)),
    ):
        older = next(it for it in found if OLD in it.quote)
        assert REPLY in found[0].quote and older.location.part == "quoted message 1"


def test_each_earlier_message_has_a_higher_number():
    body = "Yes.\n\nFrom: Bo\nSent: 4 May\n\nSure?\n\nOn 3 May 2025, Ana wrote:\n> Fine.\n> > First.\n"
    found = read("a.eml", HEAD + body)
    parts = [where(found, it).part for it in ("Yes", "Sure", "Fine", "First")]
    assert parts == [None, *(f"quoted message {age}" for age in (1, 2, 3))]
