"""What counts as a change between two texts, and what does not."""

import random
import textwrap

import pytest

from jurat.comparison.changes import compare
from jurat.comparison.source import Region, Source

CLAUSES = [
    "Delivery. The Supplier shall deliver the cartons every week. Risk passes on delivery.",
    "Payment. The Buyer shall pay each invoice within thirty (30) days of receiving it.",
    "Liability. The Supplier's liability is limited to $1,000,000, except under Section {Secrecy}.",
    "Secrecy. Each party shall keep the other's information secret for five years.",
    "Law. This Agreement is governed by the laws of Delaware.",
]
PRICES = "1. Setup fee 10\n\n2. Licence fee 20\n\n3. Support fee 30\n\nEach fee is due now."
AUDIT = "Audit. The Buyer may inspect the plant once a year."


def numbered(clauses):
    numbers = {it.partition(".")[0]: at for at, it in enumerate(clauses, 1)}
    return "\n\n".join(f"{at}. {it.format(**numbers)}" for at, it in enumerate(clauses, 1))


def source(text):
    return text if isinstance(text, Source) else Source(text)


def changes(old, new):
    """Each change's kind, deleted words and inserted words."""
    return [
        (
            it.kind,
            *(
                "…".join(p.text.strip() for p in it.pieces if p.kind == kind)
                for kind in ("deleted", "inserted")
            ),
        )
        for it in compare(source(old), source(new))
    ]


def test_each_kind_of_change_is_found_and_cites_its_sentences():
    old = numbered(CLAUSES)
    new = numbered([CLAUSES[4], CLAUSES[0].partition(" Risk")[0], AUDIT, *CLAUSES[1:4]]).replace(
        "five", "two"
    )
    found = [
        (it.kind, it.old and old[slice(*it.old)], it.new and new[slice(*it.new)])
        for it in compare(Source(old), Source(new))
    ]
    secret = "Each party shall keep the other's information secret for {} years."
    assert found == [
        ("moved", f"5. {CLAUSES[4]}", f"1. {CLAUSES[4]}"),
        ("deleted", "Risk passes on delivery.", None),
        ("inserted", None, f"3. {AUDIT}"),
        ("changed", secret.format("five"), secret.format("two")),
    ]


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("The Buyer shall pay each invoice within {} days of it.", "thirty (30)", "one hundred (100)"),
        ("The Buyer shall pay each invoice within {} days of it.", "(30) calendar", "(45) business"),
        ("甲方应在收到发票后十日内支付{}元。", "三千五百（3500）", "一万二千（12000）"),
    ],
)
def test_a_change_takes_both_brackets_of_a_pair(sentence, old, new):
    assert changes(sentence.format(old), sentence.format(new)) == [("changed", old, new)]


def test_a_cross_reference_is_a_change_only_if_it_points_to_another_clause():
    old, new = numbered(CLAUSES), numbered([AUDIT, *CLAUSES])
    assert changes(old, new) == [("inserted", "", f"1. {AUDIT}")]
    assert changes(old, new.replace("Section 5", "Section 6"))[1:] == [("changed", "4", "6")]
    of_statute = [it.replace(".\n\n", " of the Sale of Goods Act.\n\n") for it in (old, new)]
    assert changes(*of_statute)[1:] == [("changed", "4", "5")]


def test_chinese_is_compared_by_character_and_its_renumbering_is_no_change():
    old = "第一条 付款\n甲方应在三十日内付款。\n第二条 违约\n违反第一条的，应支付违约金。"
    new = "第一条 定义\n设备指附件所列机器。\n"
    new += "第二条 付款\n甲方应在六十日内付款。\n第三条 违约\n违反第二条的，不应支付违约金。"
    assert changes(old, new) == [
        ("inserted", "", "第一条 定义 设备指附件所列机器。"),
        ("changed", "三十", "六十"),
        ("changed", "", "不"),
    ]


def test_items_are_relettered_with_no_change():
    old = "1. The Buyer may:\n\n(a) inspect the goods; and\n\n(b) return them.\n\n2. Section 1(b) survives."
    new = "1. The Buyer may:\n\n(a) resell at cost;\n\n"
    new += "(b) inspect the goods; and\n\n(c) return them.\n\n2. Section 1(c) survives."
    assert changes(old, new) == [("inserted", "", "(a) resell at cost;")]


@pytest.mark.parametrize("width", range(24, 90, 5))
def test_reflow_is_no_change_and_hides_none(width):
    def wrapped(text):
        return "\n\n".join(textwrap.fill(it, width) for it in text.split("\n\n"))

    old = numbered(CLAUSES)
    assert changes(old, wrapped(old)) == []
    new = old.replace("(30)", "(31)").replace("Section 4", "Section 5")
    assert changes(wrapped(old), wrapped(new)) == [("changed", "30", "31"), ("changed", "4", "5")]


def test_markup_quotes_hyphens_and_page_furniture_are_no_change():
    markdown = (
        '# Terms\n\n1. **Fees.** The <span class="term">Buyer</span>\'s'
        ' "Fees" are *non-refundable* -- see the'
        " [list](https://example.com).\n\n| Item | Fee |\n|---|---|\n| Set-up | 900 |\n"
    )
    word = (
        "Terms\n\n1. Fees. The Buyer’s “Fees” are non‑refundable — see the list.\n\nItem | Fee\nSet-up | 900"
    )
    pages = "TERMS\n\n1. Fees. The Buyer’s “Fees” are nonrefundable —\n\nsee the list.\n\n"
    pages += "Item\tFee\n\nSet-up\t900"
    footer = Region("running", len(pages) + 2, len(pages) + 14)
    forms = [
        Source(markdown, "markdown"),
        Source(word, "paragraphs"),
        Source(f"{pages}\n\nConfidential", "pages", [footer]),
    ]
    assert [changes(old, new) for old in forms for new in forms] == [[]] * 9


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The fee is 1,000 euros.", "The fee is 1.000 euros."),
        ("The fee is 10-20 euros.", "The fee is 1020 euros."),
        ("He may re-sign the deed.", "He may resign the deed."),
        ("Any one of them may act.", "Anyone of them may act."),
        ("It covers the Services.", "It covers the services."),
        ("It covers loss, caused by fire.", "It covers loss caused by fire."),
        ("It is the parties' duty.", "It is the parties duty."),
        ("The area is 10² metres.", "The area is 102 metres."),
        ("Rate:\n\n1.5 times the fee", "Rate:\n\n2.5 times the fee"),
        ("Cap: 1.1 Million", "Cap: 1.2 Million"),
        ("Units\n\n4\n\nTotal", "Units\n\n5\n\nTotal"),
        ("Units | Item\n3 | Laptops", "Units | Item\n4 | Laptops"),
        ("Credit:\n\n- 500", "Credit:\n\n500"),
        ("It applies as in (a) only.", "It applies as in (b) only."),
        ("Signed by:\n\nJ. Smith", "Signed by:\n\nK. Smith"),
        ("Option chosen: (a)", "Option chosen: (b)"),
        ("Days of notice:\n\n30.", "Days of notice:\n\n60."),
        (PRICES, PRICES.replace("20", "25")),
        ("☐ Renews", "☒ Renews"),
        ("Task | Us | Them\nBackups | X", "Task | Us | Them\nBackups | | X"),
    ],
)
def test_a_small_change_of_meaning_is_never_taken_for_layout(old, new):
    for layout in ("text", "markdown", "paragraphs"):
        assert [it[0] for it in changes(Source(old, layout), Source(new, layout))] == ["changed"], layout


def test_the_pages_in_a_table_of_contents_are_no_change():
    def contract(*pages):
        entries = [
            f"{at}. {it.partition('.')[0]} {page}"
            for at, (it, page) in enumerate(zip(CLAUSES, pages, strict=True), 1)
        ]
        return Source("\n\n".join(["Contents", *entries, numbered(CLAUSES)]), "paragraphs")

    assert changes(contract(1, 1, 2, 2, 3), contract(1, 2, 2, 3, 4)) == []


def test_a_pdf_may_give_a_tables_cells_in_another_order_but_not_swap_them():
    word = Source("Set-up fee | 900 euros, paid once on signing\nSupport | 50 euros a month", "paragraphs")
    lines = "900 euros, paid\n\nSet-up fee\n\nonce on signing\n\nSupport\t50 euros a month"
    assert changes(word, Source(lines, "pages")) == []
    assert changes(
        word, Source("Set-up fee\t50 euros a month\n\nSupport\t900 euros, paid once on signing", "pages")
    )
    names = Source("Name | Alder | Birch", "paragraphs")
    assert changes(names, Source("Name\tBirch\tAlder", "pages")) and changes(
        names, Source("Name Birch Alder", "pages")
    )


def test_a_pdf_may_scatter_a_tables_labels_and_only_what_changed_is_shown():
    long = "The Supplier shall keep {} for as long as this Agreement lasts, and shall prove that each year."
    values = [long.format(it) for it in ("insurance", "backups of all data", "a help desk")]
    rows = [f"{label} | {value}" for label, value in zip(("Cover", "Data", "Help"), values, strict=True)]
    word = Source("\n".join(rows), "paragraphs")
    by_column = "\n\n".join(["Cover", "Data", "Help", *values])
    in_a_line = "\n\n".join([values[0].replace("lasts, ", "lasts, Cover\n\n"), *rows[1:]]).replace(
        " | ", "\t"
    )
    assert changes(word, Source(by_column, "pages")) == changes(word, Source(in_a_line, "pages")) == []
    assert changes(word, Source(by_column.replace("all data", "some data"), "pages")) == [
        ("changed", "all", "some")
    ]


def test_a_pdf_may_set_a_rows_figure_apart_and_shows_no_marks_between_inner_cells():
    cap = Source("Cap on liability for most claims | $900", "paragraphs")
    assert changes(cap, Source("Cap on liability for most claims\n\n$100", "pages")) == [
        ("changed", "900", "100")
    ]
    nested = Source("Audits | Each year: ISO / SOC; PCI / HIPAA;", "paragraphs")
    page = "Audits\tEach year:\n\nISO\tSOC\nPCI\tHIPAA\n"
    assert changes(nested, Source(page, "pages")) == []
    assert changes(nested, Source(page.replace("year", "decade"), "pages")) == [("changed", "year", "decade")]


def test_words_that_became_struck_or_hidden_are_a_change():
    for kind, marked in (("struck", "~~not~~"), ("hidden", "⟦hidden: not⟧")):
        new = Source(f"The fee is {marked} due.", "paragraphs", omitted=[Region(kind, 11, 11 + len(marked))])
        [change] = compare(Source("The fee is not due."), new)
        assert [it for it in change.pieces if it.kind != "same"] == [
            ("deleted", "not", None),
            ("inserted", "not", kind),
        ]
        assert compare(new, new) == []


def test_a_passage_that_moved_and_changed_is_a_change():
    new = numbered([CLAUSES[3].replace("five", "two"), *CLAUSES[:3], CLAUSES[4]])
    found = compare(Source(numbered(CLAUSES)), Source(new))
    assert [(it.kind, it.is_moved) for it in found] == [("changed", True)]
    assert new[slice(*found[0].new)].startswith("1. Secrecy. Each party")


def test_no_edit_of_a_word_is_lost_among_repeated_sentences():
    chance = random.Random(2)
    for _ in range(60):
        words = [chance.choice(["The fee is due.", "It is not.", "Pay now.", "Fees"]) for _ in range(30)]
        at = chance.randrange(30)
        edited = [*words[:at], words[at].replace(words[at].split()[0], "Zebra"), *words[at + 1 :]]
        new = " ".join(edited)
        [change] = compare(Source(" ".join(words)), Source(new))
        assert "Zebra" in new[slice(*change.new)]
