import pytest

from jurat.text.reading import Reading
from jurat.text.sections import follows

LAW = "This Agreement is governed by the laws of Ohio."
CAP = "The Supplier's liability is limited to the fees that were paid."


def sentence(text, words):
    reading = Reading(text)
    return reading.sentences[reading.at(text.rindex(words))]


@pytest.mark.parametrize(
    ("text", "section", "heading", "label"),
    [
        (f"7. Fees. They are due.\n\n8. Governing Law. {LAW}", "8", "Governing Law", "8. Governing Law"),
        (f"7. RATE It is $5 an hour. 8. GOVERNING LAW {LAW}", "8", "GOVERNING LAW", "8. GOVERNING LAW"),
        (f"7. RATE It is $5 an hour 8. GOVERNING LAW: {LAW}", "8", "GOVERNING LAW", "8. GOVERNING LAW"),
        (f"1. Fees are due. ARTICLE 2 GENERAL 2.1 Law. {LAW}", "2.1", "Law", "2.1 Law"),
        (
            f"8.1 Notices. Fax: 555-0350 8.2 Law and Courts {LAW}",
            "8.2",
            "Law and Courts",
            "8.2 Law and Courts",
        ),
        (f"8.\nGoverning Law\n{LAW}", "8", "Governing Law", "8. Governing Law"),
        (f"8. General\n8.1 {LAW}", "8.1", "General", "8.1"),
        (f"8. General\n(a) Notices. They are written.\n(b) {LAW}", "8.b", "General", "8. General"),
        (
            f"Scope\n\nWe supply:\n1. paper\n2. ink\n\nGoverning law\n\n{LAW}",
            "",
            "Governing law",
            "Governing law",
        ),
        (
            f"TERMS\nScope\nWe supply these things to the Customer each month:\n1. Paper\n2. Ink\n{LAW}",
            "",
            "Scope",
            "Scope",
        ),
        ("The Recipient undertakes:\n1. to be silent;\n2. to sue only in Ohio.", "2", "", "2."),
        (f"1. Fees are due.\n2. {CAP} GOVERNING LAW. {LAW}", "", "GOVERNING LAW", "GOVERNING LAW"),
        (f"1. General\n{CAP}\n\nLaw\n\n{LAW}\n\n2. Fees", "1", "Law", "1. General"),
        (
            f"3. Notices\nSend them to:\n\nLarch Tools\n\nUnited Kingdom\n\n{LAW}",
            "3",
            "Notices",
            "3. Notices",
        ),
        (f"3. Law. The terms are as we set out in Section\n9.2. {LAW}", "3", "Law", "3. Law"),
        (f"3. Law. Fees are as in clause 4. THE PARTIES SO AGREE. {LAW}", "3", "Law", "3. Law"),
        (
            f"9. Fees. They are due.\n\nSchedule 2 - Local Terms\n\n{LAW}",
            "",
            "Local Terms",
            "Schedule 2 Local Terms",
        ),
        (f"9. Fees. They are due.\n\nIN WITNESS WHEREOF they sign. {LAW}", "", "", ""),
        (f"CONTENTS\n1. Fees 2\n2. Notices 3\n\n{LAW}", "", "", ""),
        (f"SUPPLY AGREEMENT\n\n{LAW}", "", "SUPPLY AGREEMENT", ""),
        (
            "Provider | Larch Tools Ltd of 14 Mill Lane, Leeds, England\nGoverning Law | Ohio",
            "",
            "Governing Law",
            "",
        ),
        ("第八条 价款已付。第九条 适用法律 本合同适用Ohio法律。", "9", "适用法律", "第九条 适用法律"),
        (
            "第九条 争议解决\n1、双方先行协商。\n2、协商不成的，在Ohio起诉。",
            "9.2",
            "争议解决",
            "第九条 争议解决",
        ),
    ],
)
def test_a_sentence_is_in_the_right_clause(text, section, heading, label):
    found = sentence(text, "Ohio")
    assert (found.section, found.heading, found.label, found.is_heading) == (section, heading, label, False)


def test_contents_and_page_furniture_are_no_terms():
    footer = "\n\n{}\n\nLarch Tools confidential\n\n\n\n\n"
    text = (
        "TABLE OF CONTENTS\n1. Fees 1\n2. Governing Law 3\n\n1. Fees\nThe Customer shall pay each invoice"
        f"\n\nSource: LARCH TOOLS, 8-K, 1/2/2020{footer.format(1)}within 30 days.{footer.format('- 2 -')}"
        f"2. Governing Law\n{LAW}{footer.format('Page 3 of 3')}"
    )
    reading = Reading(text)
    terms = [reading.quote(at) for at, it in enumerate(reading.sentences) if not it.is_heading]
    assert terms == ["The Customer shall pay each invoice", "within 30 days.", LAW]
    assert reading.statement(reading.at(text.index("within"))) == " ".join(terms[:2])
    assert [it.section for it in reading.sentences if it.opens] == ["1", "2"]


def test_a_lead_in_is_no_heading_and_what_follows_its_list_is_in_no_item():
    text = "四、付款\n（一）甲方按下列方式付款：\n1. 首付三成；\n2. 验收后付清。\n逾期加收利息。"
    assert not sentence(text, "下列").is_heading
    assert sentence(text, "逾期").section == "4"


def test_a_short_item_or_field_is_no_heading():
    assert not sentence("1. The Territory is:\n(a) Kent; and\n(b) Essex.", "Essex").is_heading
    assert not sentence("Order Form\n\nFee: $500\nTerm: 12 months", "$500").is_heading


@pytest.mark.parametrize(
    ("number", "following", "expected"),
    [("4.2", it, True) for it in ("4.2.1", "4.3", "5", "5.1", "5.0")]
    + [("4.2", it, False) for it in ("4.2", "4", "4.4", "5.2", "1")]
    + [("", "1.1", True), ("", "2", False)],
)
def test_one_section_follows_another(number, following, expected):
    assert follows(number, following) is expected
