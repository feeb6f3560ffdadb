import time

import pytest

from jurat.capabilities.families.profiles import DocumentProfile, Reference
from jurat.capabilities.families.proposals import profile_of, propose
from jurat.capabilities.tasks import TaskText

PARTIES = 'between Tarnwick Tools Ltd (the "Supplier") and Oxbarrow Farms LLC (the "Buyer")'
HAN_PARTIES = "甲方（买方）：苏州青屿食品有限公司\n乙方（卖方）：宁波石澜机械有限公司\n"


def agreement(title="Supply Agreement", date="3 March 2025", parties=PARTIES, rest=""):
    return (
        f'{title}\nThis {title} (the "Agreement") is made on {date} {parties}.\n1. The price is $1.50. {rest}'
    )


def purchase(date="2025年4月18日", number="QY-2025-04"):
    return f"设备采购合同\n合同编号：{number}\n{HAN_PARTIES}双方于{date}订立本合同。\n第一条 总价为100万元。"


def profiles(*texts):
    return [profile_of(TaskText("file", text)) for text in texts]


def links(*texts):
    proposed = propose(profiles(*texts))
    return [(link.source, link.relation, link.target) for link in proposed]


LOOKALIKES = (
    agreement(date="9 May 2023"),
    agreement(title="Non-Disclosure Agreement"),
    agreement(parties=PARTIES.replace("Oxbarrow", "Pellmere")),
)
AMENDMENTS = [
    f"Amendment No. 1 to Supply Agreement\nThis Amendment is made on 1 September 2025 {PARTIES}.\n"
    "It amends the Supply Agreement dated 3 March 2025.",
    f"This First Amendment to the Supply Agreement dated March 3, 2025 is made on"
    f" September 1, 2025 {PARTIES}.",
    "FIRST AMENDMENT\nThis First Amendment to Supply Agreement, dated 1 September 2025"
    f" (this “Amendment”), is {PARTIES}.\n"
    "WHEREAS, on 3 March 2025 the parties entered into a Supply Agreement.",
    f"Deed of Variation\nDated 1 September 2025\nThis deed is {PARTIES}.\nBackground\n"
    "They are parties to a supply agreement dated 3 March 2025, as amended on 2 June 2025,"
    " and a Non-Disclosure Agreement dated 3 March 2025.",
    f"Addendum\nThis Addendum to the Supply Agreement {PARTIES} dated 3 March 2025"
    " takes effect on 1 September 2025.",
    f"1 September 2025\nDear Sirs\nThis letter amends the Supply Agreement of 3 March 2025 {PARTIES}.",
]


@pytest.mark.parametrize("amendment", AMENDMENTS)
def test_an_amendment_finds_its_base_and_never_a_lookalike(amendment):
    [profile] = profiles(amendment)
    assert (profile.is_amendment, profile.date) == (True, "2025-09-01")
    assert links(*LOOKALIKES, agreement(), amendment) == [(4, "amends", 3)]
    assert links(*LOOKALIKES, amendment) == []


@pytest.mark.parametrize(
    "amendment",
    [
        f"补充协议\n{HAN_PARTIES}鉴于双方于2025年4月18日签订了《设备采购合同》，现约定如下。\n签订日期：2025年9月1日",
        f"设备采购合同变更协议\n{HAN_PARTIES}就《设备采购合同》（合同编号：QY-2025-04），双方于2025年9月1日订立本协议。",
        f"《设备采购合同》补充协议（一）\n协议编号：QY-B1\n{HAN_PARTIES}双方于二〇二五年四月十八日签订的设备采购合同继续有效。"
        "本补充协议自2025年9月1日起生效。",
    ],
)
def test_a_chinese_amendment_finds_its_base(amendment):
    other = purchase("2024年1月5日", "QY-2024-01")
    assert profiles(amendment)[0].date == "2025-09-01"
    assert links(other, purchase(), amendment) == [(2, "amends", 1)]
    assert links(other, amendment) == []


def test_an_amendment_that_fits_two_agreements_gets_neither():
    amendment = f"Amendment to Supply Agreement\nThis Amendment is made on 1 September 2025 {PARTIES}."
    assert links(agreement(), amendment) == [(1, "amends", 0)]
    assert links(agreement(), LOOKALIKES[0], amendment) == []


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("Amended and Restated Supply Agreement", "The parties made a Supply Agreement dated 3 March 2025."),
        ("Supply Agreement", "This Agreement replaces the Supply Agreement dated 3 March 2025."),
    ],
)
def test_a_replacement_supersedes_what_it_names(title, rest):
    later = agreement(title, "5 January 2026", rest=rest)
    assert (profiles(later)[0].is_amendment, profiles(later)[0].dates) == (False, ("2026-01-05",))
    assert links(*LOOKALIKES, agreement(), later) == [(4, "supersedes", 3)]


def test_a_chinese_replacement_supersedes_what_it_names():
    later = purchase("2026年1月5日", "QY-2026-01") + "本合同取代双方于2025年4月18日签订的《设备采购合同》。"
    assert links(purchase(), later) == [(1, "supersedes", 0)]


def test_an_entire_agreement_clause_supersedes_nothing():
    clause = "This Agreement is the entire agreement and supersedes all prior agreements."
    assert links(agreement(), agreement(date="5 January 2026", rest=clause)) == []


def test_mail_about_an_amendment_is_not_one():
    mail = "Subject: Amendment to the Supply Agreement\nShall we discuss a draft next week?"
    assert not profiles(mail)[0].is_amendment


def test_duplicates_have_the_same_words_and_links_go_to_the_earliest():
    relaid = "# " + agreement().replace(" (the", "\n(the").replace('"', "”") + "\nPage 1 of 1"
    texts = (agreement(), relaid, AMENDMENTS[0], AMENDMENTS[0])
    assert links(*texts) == [(1, "duplicate", 0), (3, "duplicate", 2), (2, "amends", 0)]
    assert links(agreement(), agreement().replace("1.50", "150"), "", " ") == []


@pytest.mark.parametrize(
    ("title", "ordinal"),
    [
        ("AMENDMENT NO. 12 TO SUPPLY AGREEMENT", 12),
        ("Second Amendment to Lease", 2),
        ("3rd Amendment to the 2019 Licence Agreement", 3),
        ("租赁合同补充协议（二）", 2),
        ("第三方服务合同补充协议", None),
        ("Amendment to First Refusal Agreement", None),
    ],
)
def test_an_amendment_s_number_is_read_from_its_title(title, ordinal):
    assert profiles(f"{title}\n\n1. The rent is waived.")[0].ordinal == ordinal


def test_a_base_that_arrives_late_is_linked():
    assert links(AMENDMENTS[0], agreement()) == [(0, "amends", 1)]


def test_thousands_of_one_company_s_contracts_are_quick():
    def profile(at):
        return DocumentProfile(
            digest=str(at),
            is_amendment=bool(at % 2),
            date=None,
            title="Supply Agreement",
            parties=("Tarnwick Tools Ltd", f"Buyer {at // 2} LLC"),
            dates=("2025-01-01",),
            refers_to=Reference(title="Supply Agreement", dates=("2025-01-01",)) if at % 2 else None,
        )

    many, began = [profile(at) for at in range(5000)], time.process_time()
    assert len(propose(many)) == 2500
    assert time.process_time() - began < 3


@pytest.mark.parametrize(
    "piece", ["", "\0", "\ud800", "Amendment\0 ", "Acme Ltd and ", "甲方：", "This Agreement replaces "]
)
def test_any_text_has_a_small_profile_that_can_be_stored(piece):
    stored = profiles(piece * 3000)[0].model_dump_json()
    assert len(stored) < 4000 and "\\u0000" not in stored
