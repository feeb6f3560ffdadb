import pytest

from jurat.text.reading import Reading

OPENING = (
    "SERVICES AGREEMENT\n\nThis Agreement is made on 7 May 2026 (the “Start Date”) between Larch Tools Ltd "
    '("Supplier") and Rowan Mills Inc. ("Customer").\n\n'
)
COVER = (
    "Hosting Agreement: Cover Page\n\nProvider | Larch Tools Ltd\nCustomer | Rowan Mills Inc.\n"
    "General Cap Amount Limitation of liability amount for most claims | $5,000\n"
    "Term of Secrecy How long information is protected | [ ] For ever. [ x ] Three years. [ ] One year.\n"
    "Governing Law | The laws of Singapore\nCourts | {courts}\n\n"
    "1. Neither party's liability will be more than the General Cap Amount.\n\n"
    '2. "Governing Law" means the law stated on the Cover Page.\n'
)


def find(reading, words):
    return reading.at(reading.text.index(words))


def meaning(reading, term):
    found = reading.definition_of(term)
    return found and reading.text[found.start : found.end]


def mentions(text, opening=OPENING):
    reading = Reading(opening + text)
    found = reading.mentions(len(opening), len(reading.text))
    return [(reading.text[it.start : it.end], it.kind, sorted(it.parties)) for it in found]


def test_an_item_is_stated_after_the_lead_ins_of_its_lists():
    reading = Reading(
        OPENING + "The parties agree as follows:\n\n1. The Customer shall not:\n(a) sell the Goods:\n"
        "(i) abroad; or\n(ii) online;\n(b) copy them. Copies are lost.\n(c) lend them.\n\n2. Fees are due.\n"
    )
    lead_in = find(reading, "1. The Customer")
    assert reading.statement(find(reading, "online")) == (
        "1. The Customer shall not: (a) sell the Goods: (ii) online;"
    )
    assert [reading.quote(at)[:3] for at in reading.items_of(lead_in)] == ["(a)", "(b)", "(c)"]
    assert reading.sentences[lead_in].lead_in is None
    assert reading.statement(find(reading, "Fees are")) == "2. Fees are due."


def test_a_list_may_start_in_the_sentence_of_its_lead_in():
    reading = Reading("1. The Buyer must not do any of these: (a) Sell the goods. (b) Copy them.")
    assert reading.statement(find(reading, "Copy")) == "1. The Buyer must not do any of these: (b) Copy them."


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [("第 2 种", "起诉"), ("第（一）项", "仲裁"), ("第__2__种", "起诉"), ("第___种", None), ("两种", None)],
)
def test_a_numbered_choice_passes_over_its_other_options(choice, chosen):
    reading = Reading(
        f"第九条 争议按以下{choice}方式解决：\n1．提交仲裁。\n2．向法院起诉。\n第十条 本合同一式两份。"
    )
    options = {word: find(reading, word) for word in ("仲裁", "起诉")}
    assert reading.items_of(0) == list(options.values())
    assert reading.chosen_item(0) == options.get(chosen)
    assert [reading.is_unchosen(at) for at in options.values()] == [
        chosen not in (it, None) for it in options
    ]


def test_a_cover_table_defines_terms():
    reading = Reading(COVER)
    assert meaning(reading, "governing law") == "The laws of Singapore"
    assert meaning(reading, "Term of Secrecy") == "Three years."
    assert meaning(reading, "Courts") is None
    assert [it.term for it in reading.terms_in(find(reading, "Neither"))] == ["General Cap Amount"]
    assert meaning(reading, "the General Cap Amount") == "$5,000"


@pytest.mark.parametrize(
    ("text", "term", "words"),
    [
        ('1.1 "Fees" means $40 a day. Tax is extra.', "fee", "$40 a day."),
        ("“Term” or “Period” shall mean two years.", "Period", "two years."),
        ("1.2 Notice Period means 30 days.", "Notice Period", "30 days."),
        (
            '"Area" means:\n(a) Kent; and\n(b) Essex.\n"Day" means a weekday.',
            "Area",
            "(a) Kent; and\n(b) Essex.",
        ),
        ('It starts today (the "Start") and runs for a year (the "Term").', "Term", "and runs for a year"),
        (
            '"Term" has the meaning in clause 2. It runs for a year (the "Term").',
            "Term",
            "It runs for a year",
        ),
        ('The first term (the "Term") is a year.', "Term", 'The first term (the "Term") is a year.'),
        ("Start Date: 1 May 2026\nFee: $5", "Start Date", "1 May 2026"),
        ("Start Date | Term | Fee\n1 May 2026 | 12 months | $5", "Term", "12 months"),
        ("“服务期”是指自签字之日起两年。", "服务期", "自签字之日起两年。"),
        ("1.2 验收期：指交付之日起十日。", "验收期", "交付之日起十日。"),
        ("第三条 合同期限：两年", "合同期限", "两年"),
        ("租金为每月五千元（以下简称“租金”）。", "租金", "租金为每月五千元"),
        ("合同金额 | 五万元 | 签订日期 | 2026年5月1日", "签订日期", "2026年5月1日"),
    ],
)
def test_a_term_is_followed_to_the_words_that_define_it(text, term, words):
    assert meaning(Reading(text), term) == words


def test_parties_are_mentioned_by_role_by_name_and_in_any_case():
    assert mentions("SUPPLIER’S fees, Larch and the customer owe Rowan Mills a duty.") == [
        ("SUPPLIER’S", "named", [0]),
        ("Larch", "named", [0]),
        ("customer", "named", [1]),
        ("Rowan Mills", "named", [1]),
    ]


def test_words_that_only_look_like_a_party_are_no_mentions():
    assert (
        mentions('"Customer Data" is data. A third party, a supplier or its Suppliers may see Customer Data.')
        == []
    )


def test_the_other_party_is_whoever_was_not_named():
    assert mentions("Customer may sue the other party.")[1] == ("the other party", "other", [0])
    assert mentions("Either party may sue the other.") == [
        ("Either party", "each", [0, 1]),
        ("the other", "other", [0, 1]),
    ]


def test_the_receiving_party_is_one_party_only_in_a_one_way_nda():
    one_way = 'This NDA is between Larch Tools Ltd ("Discloser") and Rowan Mills Inc. ("Recipient").\n\n'
    assert mentions("The Receiving Party shall be silent.", one_way) == [("Receiving Party", "named", [1])]
    assert mentions("The Receiving Party shall be silent.") == [("Receiving Party", "each", [0, 1])]


def test_chinese_parties_are_mentioned_by_role():
    opening = "采购合同\n甲方（买方）：青松工具有限公司\n乙方（卖方）：花楸纺织有限公司\n"
    assert mentions("卖方应通知对方，任何一方不得向第三方透露甲方的价格。", opening) == [
        ("卖方", "named", [1]),
        ("对方", "other", [0]),
        ("任何一方", "each", [0, 1]),
        ("甲方", "named", [0]),
    ]


@pytest.mark.parametrize(
    ("names", "indexes"),
    [
        (["ROWAN MILLS, INC"], {1}),
        (["the supplier"], {0}),
        (["Larch", "Oak"], {0}),
        (["Larch Tools GmbH"], set()),
    ],
)
def test_a_party_is_known_by_its_name_or_its_role(names, indexes):
    assert Reading(OPENING).party_indexes(names) == indexes
