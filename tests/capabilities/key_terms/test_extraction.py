import pytest

from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.key_terms.extraction import extract_key_terms
from jurat.capabilities.key_terms.terms import KeyTerm, TermName
from jurat.capabilities.tasks import TaskText
from tests.capabilities.key_terms.extracting import (
    OPENING,
    agreement,
    amendment,
    task_of,
    terms_of,
    values_of,
)

TERM = "Term. This Agreement starts on the date first above written and continues for two (2) years."
RENEWAL = (
    "Renewal. This Agreement renews automatically for successive one-year terms unless either party gives"
    " written notice of non-renewal at least ninety (90) days before the end of the current term."
)
PAYMENT = "Payment. Buyer shall pay each invoice within thirty (30) days of its date."
LAW = "Governing Law. This Agreement is governed by the laws of the State of Ohio."
CHINESE_TERM = "合同期限 本合同有效期为两年，自签订之日起计算。"
CHINESE_RENEWAL = "续期 期满前三十日内双方均未提出异议的，本合同自动续期一年。"


@pytest.mark.parametrize(
    ("clause", "length", "expiry"),
    [
        ("starts on the date first above written and continues for two (2) years", "P2Y", "2027-09-13"),
        ("shall continue until the third anniversary of the Effective Date", "P3Y", "2028-09-14"),
        ("shall continue until December 31 of the year after the Effective Date", "P1Y3M18D", "2026-12-31"),
        ("shall remain in force from 1 January 2026 to 30 June 2027", "P1Y6M", "2027-06-30"),
        ("shall commence on 31 January 2026 and continue for one month", "P1M", "2026-02-28"),
        ("shall expire on the date that is eighteen months after the date hereof", "P1Y6M", "2027-03-14"),
        ("shall, unless ended on 30 days' notice, remain in effect for 5 years", "P5Y", "2030-09-13"),
        (
            "shall continue until the earlier of (a) 1 March 2026 and (b) the last delivery",
            "P5M16D",
            "2026-03-01",
        ),
        ("shall continue until the later of (a) 1 March 2026 and (b) the last delivery", None, None),
        ("shall remain in effect for three years from the first delivery", "P3Y", None),
        ("shall expire one year after the last delivery", None, None),
        ("shall continue for two years from 1 January 2026 until 31 December 2028", None, None),
        ("shall remain in effect for [***] years", None, None),
        ("shall remain in effect for two (3) years", None, None),
        ("shall continue until terminated by either party", "evergreen", None),
        ("takes effect on the date on which it is made and continues for two years", "P2Y", "2027-09-13"),
        ("shall continue in perpetuity", "perpetual", None),
    ],
)
def test_the_term_is_computed_or_else_left_open_with_the_reason(clause, length, expiry):
    terms = terms_of(agreement(f"Term. This Agreement {clause}."))
    assert (terms["initial_term"].value, terms["expiry_date"].value) == (length, expiry)
    assert terms["expiry_date"].spans
    assert expiry or terms["expiry_date"].working


def test_a_computed_date_shows_its_working_and_cites_each_input():
    text = agreement(TERM)
    expiry = terms_of(text)["expiry_date"]
    assert expiry.working == "The agreement is dated 2025-09-14. 2 years from 2025-09-14 ends on 2027-09-13."
    clause, opening = map(task_of(text).quote, expiry.spans)
    assert "two (2) years" in clause
    assert "14 September 2025" in opening


SIGNED = "\n\nBy: /s/ A. Reed\nTitle: Director\nDate: 2 May 2026\n\nBy: /s/ B. Tan\nTitle: CEO\nDate: {}\n"


@pytest.mark.parametrize(
    ("opening", "rest", "dated", "effective"),
    [
        ('is made on 7/15/26 (the "Effective Date")', "", "2026-07-15", "2026-07-15"),
        ('is made on 3/4/26 (the "Effective Date")', "", None, None),
        ("is made on 3/4/26", "1. The first delivery is on 25/4/26.", "2026-04-03", "2026-04-03"),
        ("is made on 2 May 2026 and is effective as of 1 April 2026", "", "2026-05-02", "2026-04-01"),
        ("is made on 2 May 2026", "1. This Agreement takes effect when the mill opens.", "2026-05-02", None),
        ("is made on 2 May 2026", '1. "Effective Date" means the Closing Date.', "2026-05-02", None),
        ("is made this ___ day of ______, 2026", "", None, None),
        (
            "is made",
            '1. "Effective Date" means the last date of signature.' + SIGNED.format("6 May 2026"),
            "2026-05-06",
            "2026-05-06",
        ),
        (
            "is made",
            '1. "Effective Date" means the last date of signature.' + SIGNED.format("______"),
            None,
            None,
        ),
    ],
)
def test_the_effective_date_is_the_agreements_only_where_nothing_suggests_another(
    opening, rest, dated, effective
):
    terms = terms_of(
        f"SUPPLY AGREEMENT\n\nThis Agreement {opening} between Larch Ltd and Tern Inc.\n\n{rest}"
    )
    assert (terms["agreement_date"].value, terms["effective_date"].value) == (dated, effective)


@pytest.mark.parametrize(
    ("clause", "kind", "length", "notice"),
    [
        (RENEWAL, "automatic", "P1Y", "P90D"),
        (
            "It then renews for six-month periods unless a party gives two months' notice that it will"
            " not renew.",
            "automatic",
            "P6M",
            "P2M",
        ),
        (
            "This Agreement renews automatically for terms of the same length unless a party objects 30"
            " days before the end.",
            "automatic",
            "P2Y",
            "P30D",
        ),
        (
            "After the initial term this Agreement shall continue from month to month until terminated"
            " on 15 days' notice.",
            "automatic",
            "P1M",
            "P15D",
        ),
        (
            "Buyer has the option to renew this Agreement for a further three years by notice 60 days"
            " before it ends.",
            "option",
            "P3Y",
            None,
        ),
        (
            "This Agreement shall continue for successive two-year terms unless ended on 60 days' notice.",
            "automatic",
            "P2Y",
            "P60D",
        ),
        (
            "During an arbitration under this Agreement, any time period shall automatically be extended.",
            None,
            None,
            None,
        ),
        ("This Agreement may be renewed by mutual written agreement.", "by_agreement", None, None),
        ("This Agreement shall not renew automatically.", "none", None, None),
        (
            "This Agreement renews automatically for [***] unless a party gives [***] days' notice.",
            "automatic",
            None,
            None,
        ),
        (
            "If a strike delays delivery, the term is automatically extended by the time lost.",
            None,
            None,
            None,
        ),
        (CHINESE_RENEWAL, "automatic", "P1Y", "P30D"),
        ("合同期满后，经双方协商一致可以续签。", "by_agreement", None, None),
        ("本合同期满后不自动续期。", "none", None, None),
    ],
)
def test_a_renewal_has_a_kind_a_length_and_a_notice(clause, kind, length, notice):
    terms = terms_of(agreement(TERM if clause.isascii() else CHINESE_TERM, clause))
    assert [terms[name].value for name in ("renewal", "renewal_term", "renewal_notice")] == [
        kind,
        length,
        notice,
    ]


@pytest.mark.parametrize(
    ("clause", "name", "value"),
    [
        (LAW, "governing_law", "Ohio"),
        (
            "THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE UNITED STATES AND OF THE STATE OF NEW YORK.",
            "governing_law",
            "New York",
        ),
        ("This Agreement is governed by English law.", "governing_law", "England and Wales"),
        ("This Agreement is governed by the laws of Papua New Guinea.", "governing_law", "Papua New Guinea"),
        (
            "This Agreement is governed by the laws of Texas for a Buyer in America, and otherwise by"
            " Irish law.",
            "governing_law",
            None,
        ),
        (
            "Supplier is organized under the laws of Delaware and shall comply with applicable law.",
            "governing_law",
            None,
        ),
        (
            "The parties submit to the exclusive jurisdiction of the courts located in Cook County,"
            " Illinois.",
            "forum",
            "Courts in Cook County, Illinois",
        ),
        (
            "Any dispute shall be finally resolved by arbitration under the LCIA Rules. The seat of"
            " arbitration shall be London.",
            "forum",
            "LCIA arbitration in London",
        ),
        (
            "Buyer shall obey the export laws of the United States that apply to this Agreement.",
            "governing_law",
            None,
        ),
        (
            "The licence shall terminate upon the effective date of the termination of this Agreement.",
            "expiry_date",
            None,
        ),
        (
            "Supplier may terminate (i) at any time if it is sued or (ii) upon 60 days' written notice.",
            "termination_notice",
            "P60D",
        ),
        ("Buyer submits to the jurisdiction of the State of Texas.", "forum", "Courts in the State of Texas"),
        ("The licence fee is fixed for two years.", "expiry_date", None),
        (
            "This Agreement shall cease to be effective two years after its date.",
            "effective_date",
            "2025-09-14",
        ),
        (PAYMENT, "payment_terms", "P30D"),
        ("Payment terms are net 45 from the invoice date.", "payment_terms", "P45D"),
        (
            "Buyer must dispute an invoice within 10 days, and shall pay it within 60 days of receipt.",
            "payment_terms",
            "P60D",
        ),
        (
            "Either party may terminate this Agreement for convenience on sixty (60) days' written notice.",
            "termination_notice",
            "P60D",
        ),
        (
            "Either party may terminate this Agreement on 30 days' notice if the other is in breach.",
            "termination_notice",
            None,
        ),
        ("本合同适用中华人民共和国法律（不含港澳台地区法律）。", "governing_law", "中华人民共和国"),
        ("因本合同发生的争议，提交上海仲裁委员会仲裁。", "forum", "上海仲裁委员会"),
        ("协商不成的，任何一方均可向甲方所在地人民法院提起诉讼。", "forum", "甲方所在地人民法院"),
        ("甲方应于收到发票后十五个工作日内支付服务费用。", "payment_terms", "P15D"),
        ("任何一方可提前六十日书面通知对方，随时解除本合同。", "termination_notice", "P60D"),
        (CHINESE_TERM, "expiry_date", "2027-09-13"),
        ("服务期限自2026年1月1日起至2026年12月31日止。", "initial_term", "P1Y"),
        ("本合同自双方盖章之日起生效，有效期三年。", "expiry_date", "2028-09-13"),
        ("服务期限为一年，自系统验收合格之日起算。", "expiry_date", None),
        ("服务期限为2年。\n\n自2025年7月1日至2027年6月30日止。", "expiry_date", "2027-06-30"),
    ],
)
def test_a_clause_gives_its_value(clause, name, value):
    assert terms_of(agreement(clause))[name].value == value


@pytest.mark.parametrize(
    ("clauses", "value"),
    [
        (
            ["Each party's total liability is limited to the fees paid in the last twelve months."],
            "Each party: 12 months of fees",
        ),
        (
            ["Supplier's aggregate liability shall not exceed $50,000.", "Buyer's liability is unlimited."],
            "Larch Mills Ltd: USD 50,000; Tern Bakery Inc.: unlimited",
        ),
        (
            ["Neither party's total liability will exceed the Cap Amount.", '"Cap Amount" means EUR 9,000.'],
            "Each party: EUR 9,000",
        ),
        (["Supplier's total liability shall not exceed [***]."], None),
        (["Neither party is liable for indirect or consequential damages."], None),
        (["乙方的赔偿责任总额不超过人民币50万元。"], "远帆软件有限公司：CNY 500,000"),
    ],
)
def test_a_cap_says_whose_it_is(clauses, value):
    term = terms_of(agreement(*clauses))["liability_cap"]
    assert term.value == value
    assert term.spans


def test_the_working_says_who_may_terminate():
    text = agreement("Buyer may terminate this Agreement without cause on 30 days' written notice.")
    assert terms_of(text)["termination_notice"].working == "Tern Bakery Inc. may end it."


def test_business_days_are_said_in_the_working():
    term = terms_of(agreement("Buyer shall pay each invoice within ten (10) business days."))["payment_terms"]
    assert (term.value, term.working) == ("P10D", "These are business days.")


def test_a_cover_page_gives_the_terms_that_its_clauses_name():
    terms = terms_of(
        "Cloud Service Agreement\n\nProvider | Larch Systems Ltd\nCustomer | Tern Bakery Inc.\n"
        "Effective Date | March 1, 2026\nSubscription Period | 24 months\nAuto-renewal | Yes\n"
        "Renewal Term | 12 months\nNon-Renewal Notice | 45 days\nPayment Terms | Net 30\n"
        "Governing Law | Singapore\nChosen Courts | Singapore\n\n"
        "1. The Governing Law will govern this Agreement, which starts on the Effective Date."
    )
    expected = {
        "contract_type": "saas",
        "parties": ("Larch Systems Ltd", "Tern Bakery Inc."),
        "expiry_date": "2028-02-29",
        "renewal": "automatic",
        "renewal_term": "P12M",
        "renewal_notice": "P45D",
        "payment_terms": "P30D",
        "governing_law": "Singapore",
        "forum": "Courts in Singapore",
    }
    assert values_of(terms, expected) == expected


ORIGINAL = {
    "initial_term": "P2Y",
    "expiry_date": "2027-09-13",
    "renewal": "automatic",
    "renewal_term": "P1Y",
    "renewal_notice": "P90D",
    "payment_terms": "P30D",
    "governing_law": "Ohio",
}


@pytest.mark.parametrize(
    ("points", "changed"),
    [
        (
            ["The term of the Agreement is extended to 13 March 2028."],
            {"initial_term": "P2Y6M", "expiry_date": "2028-03-13"},
        ),
        (
            ["The Term is extended by one year.", "The Term is extended for a further six months."],
            {"initial_term": "P3Y6M", "expiry_date": "2029-03-13"},
        ),
        (
            ['In Section 2, "two (2) years" is replaced by "five (5) years".'],
            {"initial_term": "P5Y", "expiry_date": "2030-09-13"},
        ),
        (
            ['Section 2 is replaced with the following: "This Agreement expires on 13 September 2029."'],
            {"initial_term": "P4Y", "expiry_date": "2029-09-13"},
        ),
        (
            ["The notice period for non-renewal in Section 3 is changed from 90 days to 30 days."],
            {"renewal_notice": "P30D"},
        ),
        (["Supplier grants a discount for a term of six months."], {}),
        (["Each renewal term shall be two years instead of one year."], {"renewal_term": "P2Y"}),
        (
            ["The Agreement shall terminate on 13 September 2026."],
            {"initial_term": "P1Y", "expiry_date": "2026-09-13"},
        ),
        (["Section 3 is deleted."], {"renewal": None, "renewal_term": None, "renewal_notice": None}),
        (
            ["Section 4 is amended to read: Buyer shall pay each invoice within 45 days."],
            {"payment_terms": "P45D"},
        ),
        (
            ["Section 5 is amended to read: This Agreement is governed by the laws of Texas."],
            {"governing_law": "Texas"},
        ),
        (["The price is increased by 3%. This Amendment is governed by the laws of Utah."], {}),
    ],
)
def test_an_amendment_changes_its_terms_alone_and_is_cited_first(points, changed):
    terms = terms_of(agreement(TERM, RENEWAL, PAYMENT, LAW), *map(amendment, points))
    assert values_of(terms, ORIGINAL) == ORIGINAL | changed
    assert all(terms[name].spans[0].document == len(points) for name in changed)


@pytest.mark.parametrize(
    ("point", "expiry"),
    [("原合同有效期延长一年。", "2028-09-13"), ("原合同期限延长至2028年12月31日。", "2028-12-31")],
)
def test_a_chinese_amendment_extends_the_term(point, expiry):
    terms = terms_of(agreement(CHINESE_TERM, CHINESE_RENEWAL), amendment(point))
    assert (terms["expiry_date"].value, terms["renewal_term"].value) == (expiry, "P1Y")
    assert "补充协议" in terms["expiry_date"].working


def test_a_table_after_the_seals_dates_no_signature():
    table = "附件 费用表\n第一年 | 2026年7月1日至2027年6月30日 | 9,000\n"
    assert terms_of(agreement(CHINESE_TERM) + table)["agreement_date"].value == "2025-09-14"


def test_a_correction_reaches_the_terms_that_rest_on_it():
    text = agreement(TERM, RENEWAL)
    assert terms_of(text, agreement_date="2026-01-01")["expiry_date"].value == "2027-12-31"
    assert terms_of(text, effective_date="2026-02-01")["expiry_date"].value == "2028-01-31"
    assert terms_of(text, initial_term="P3Y")["expiry_date"].value == "2028-09-13"
    assert terms_of(text, initial_term="evergreen")["expiry_date"].value is None
    assert terms_of("", effective_date="2026-02-01", initial_term="P1Y")["expiry_date"].value == "2027-01-31"


def test_unread_text_leaves_terms_open():
    assert terms_of(OPENING)["governing_law"] == KeyTerm()
    assert "not read" in terms_of(TaskText("scan", OPENING, ("page 2",)))["governing_law"].working
    law = terms_of(agreement(LAW), TaskText("scan", "", ("page 1",)))["governing_law"]
    assert law.value is None
    assert "Ohio" in law.working


def test_a_note_has_no_terms():
    terms = terms_of("Note to file\n\nLarch wants to renew for two years from 1 May 2026, under Ohio law.")
    assert [name for name, term in terms.items() if term.value] == [TermName.CONTRACT_TYPE]


def test_a_term_that_is_wanted_alone_is_the_same_as_among_all():
    texts = (
        agreement(TERM, RENEWAL, PAYMENT, LAW),
        amendment('In clause 4, "thirty (30)" is replaced by "60".'),
    )
    for name, term in terms_of(*texts).items():
        alone = extract_key_terms(task_of(*texts), starter_finder(), wanted=[name])
        assert alone[name] == term and len(alone) < len(TermName)
