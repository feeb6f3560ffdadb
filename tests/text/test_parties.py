import pytest

from jurat.text.reading import Reading

MADE = "SUPPLY AGREEMENT\n\nThis Agreement is made on 7 May 2026 by and between "
BUYER = ' and Rowan Mills Inc. ("Buyer").\n\n1. The Seller shall deliver.'


def parties(text):
    return [(party.name, *party.roles) for party in Reading(text).parties]


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("LARCH OLEO GmbH & Co. KG", ""),
        ("Larch Tools Sdn. Bhd.", " (Company No. 1234-X), of 5 Jalan Besar, Ipoh"),
        ("Larch Herramientas, S.A. de C.V.", ""),
        ("Larch Narzędzia sp. z o.o.", ", with its seat in Łódź"),
        ("Larch Værktøj A/S", ", CVR 1234"),
        ("Larch Tools (UK) Limited", ", a company registered in England and Wales"),
        ("larch-on-line services", ", a Utah corporation"),
        ("Larch Life and Annuity Company", ", of Reno, NV 89501"),
        ("Larch, Pine, Fir & Yew LLP", ""),
        ("Larch & Co. International plc", ""),
        ("The University of Larchmont", ", a public body of the State of Ohio"),
        ("Ada K. van Larch", ", an individual residing at 4 Mill St., Leeds"),
        ("Ada Larch", " of 4 Mill Street, Leeds"),
        ("1234567 Ontario Inc.", ""),
        ("Larch Tools, Inc.", " (formerly known as Fir Inc.), a subsidiary of Larch Holdings Ltd"),
        ("LARCH TOOLS", " A DELAWARE CORPORATION"),
    ],
)
def test_a_name_is_read_whole(name, description):
    text = f'{MADE}{name}{description} (the "Seller"){BUYER}'
    assert parties(text) == [(name, "Seller"), ("Rowan Mills Inc.", "Buyer")]
    assert Reading(text).parties_are_sure


@pytest.mark.parametrize(
    "text",
    [
        "THIS DEED is dated 7 May 2026\n\nPARTIES\n\n(1) Larch Ltd of 4 Mill Lane, Leeds (Supplier).\n\n"
        "(2) Rowan Inc. whose office is in Reno (Customer).\n\nBACKGROUND\n\nFir Ltd (“Bank”) lends.",
        "AGREEMENT\nbetween\nLARCH LTD\nand\nROWAN INC.\n\n"
        'This Agreement is between Larch Ltd ("Supplier"), of '
        'Reno, NV 89501 and Rowan Inc., hereinafter called the "Customer".',
        'Larch Ltd (the "Supplier") and Rowan Inc. (the "Customer") agree as follows:',
        "Order Form\n\nSupplier | Larch Ltd\nCustomer legal name | Rowan Inc.\nFee | $5",
        "Order Form\n\n**Supplier:** Larch Ltd, 4 Mill Lane\n**Customer:** Rowan Inc.",
        "1. Supplier shall host the site.\n\nSUPPLIER: Larch Ltd | | CUSTOMER: Rowan Inc.\nSignature | |",
        'This Agreement is between Larch Ltd ("Supplier") and the company named below ("Customer").\n\n'
        + "The Supplier shall host the site. " * 120
        + "\n\nCustomer: Rowan Inc.\nBy:",
        'This Agreement is between Larch Ltd ("Supplier") and the party named below ("Customer").\n\n'
        "LARCH LTD\nBy: ____\n\nRowan Inc.\nBy: ____",
        'Larch Ltd (the "Supplier") is glad to serve Rowan Inc. (the "Customer").\n\n'
        + "The Supplier shall host the site. " * 9
        + "\n\nLARCH LTD    ROWAN INC.\nBy: ____    By: ____",
        'This Agreement is between Larch Ltd ("Supplier") and Rowan Inc.\n\n1. The Customer shall pay.',
        'Terms\n\n"Supplier" means Larch Ltd, of Leeds.\n"Customer" means Rowan Inc.',
    ],
)
def test_parties_are_found_wherever_the_contract_names_them(text):
    assert parties(text) == [("Larch Ltd", "Supplier"), ("Rowan Inc.", "Customer")]
    assert Reading(text).parties_are_sure


@pytest.mark.parametrize(
    ("words", "role", "name"),
    [
        ("Ada Fir, managing director of Larch Tools", "Supplier", "Larch Tools"),
        ("Ada Fir, acting on behalf of Larch Ltd", "Seller", "Larch Ltd"),
        ("Ada Fir, President of Larch Ltd", "Executive", "Ada Fir"),
        ("Ada Fir, a director of Larch Ltd", "Guarantor", "Ada Fir"),
        ("Fir Ltd, on behalf of Larch Ltd", "Seller", "Fir Ltd"),
    ],
)
def test_the_party_is_the_company_that_a_person_signs_for(words, role, name):
    assert parties(f'{MADE}{words} (the "{role}"){BUYER}') == [(name, role), ("Rowan Mills Inc.", "Buyer")]


@pytest.mark.parametrize(
    "opening",
    [
        "Order Terms\n\nIn a conflict between the sections of this order, the first prevails.",
        "Order Terms\n\nThis order covers claims made by anyone other than Buyer, or its staff.",
        "RESELLER AGREEMENT",
        "Order Terms\n\n"
        + "Goods go by sea. " * 600
        + "This order is subject to rules made by the Port Board.",
    ],
)
def test_ordinary_words_and_a_title_name_no_party(opening):
    found = parties(f"{opening}\n\n1. Seller shall deliver.\n\n2. Buyer shall pay.")
    assert sorted(found) == [("Buyer", "Buyer"), ("Seller", "Seller")]


def test_a_trading_name_and_a_group_are_roles():
    text = (
        'This Agreement is among Larch LLC d/b/a Green Tools ("Larch"), Fir GmbH ("Fir" and, together with '
        'Larch, the "Sellers"), and Rowan Inc. ("Buyer") (each a "Party").'
    )
    assert parties(text) == [
        ("Larch LLC", "Larch", "Green Tools", "Sellers"),
        ("Fir GmbH", "Fir", "Sellers"),
        ("Rowan Inc.", "Buyer"),
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f'{MADE}__________, a ______ company ("Seller"){BUYER}', ["Seller", "Rowan Mills Inc."]),
        ("1. The Vendor shall host the site.\n2. The Client shall pay the Vendor.", ["Vendor", "Client"]),
        ("甲方：________\n乙方：青松工具有限公司\n第一条 乙方应交货。", ["甲方", "青松工具有限公司"]),
        ("第一条 乙方应向甲方交货。", ["乙方", "甲方"]),
        ("We met to choose between Paris and Rome for the party.", []),
    ],
)
def test_a_party_with_no_name_is_known_by_its_role_and_is_not_sure(text, names):
    assert [party[0] for party in parties(text)] == names
    assert not Reading(text).parties_are_sure


def test_two_columns_of_signatures_do_not_swap_the_parties():
    text = (
        "CONTENTS\n"
        + "Fees\n" * 400
        + 'This Licence Agreement between Larch LLC ("we" or "Licensor") and the '
        'Licensee ("you") is dated today.\n\nLICENSEE:    LICENSOR: Rowan Inc., of Reno   Larch LLC'
    )
    assert parties(text) == [("Larch LLC", "we", "Licensor"), ("Licensee", "Licensee", "you")]


def test_a_role_that_each_party_has_means_either():
    reading = Reading(
        'This NDA is between Larch Ltd ("Larch") and Rowan Inc. ("Rowan") (each a "Recipient").'
    )
    assert [(it.kind, it.parties) for it in reading.mentions_in("Recipient shall")] == [("each", {0, 1})]


def test_a_letter_is_written_to_you():
    reading = Reading(
        "Larch Ltd\n7 May 2026\nRowan Inc.\n4 Mill Lane\nDear Sirs:\nYou have asked "
        'about Larch Ltd (the "Company"). '
        "You agree to keep silent, and you will return our papers."
    )
    assert [(it.name, *it.roles) for it in reading.parties] == [
        ("Larch Ltd", "Company"),
        ("Rowan Inc.", "you"),
    ]
    assert [it.parties for it in reading.mentions_in("You will return our papers.")] == [{1}, {0}]


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("Ada Fir, an individual.", ("Ada Fir", "Artist")),
        ("the person who signs below.", ("Artist", "Artist")),
        ("Artist Management Ltd.", ("Artist Management Ltd.", "Artist")),
    ],
)
def test_whoever_keeps_making_promises_is_a_party(opening, expected):
    promises = "Artist agrees to sing. Artist shall attend. The Artist may rest. Products shall arrive. " * 2
    assert parties(f'This Agreement is between Larch Ltd ("Larch") and {opening}\n\n1. {promises}')[1:] == [
        expected
    ]


def test_we_and_you_are_the_parties_that_the_contract_calls_so():
    reading = Reading('These terms are between Larch Ltd ("we" or "us") and Rowan Inc. ("Customer").')
    found = reading.mentions_in("You must pay us.")
    assert [(it.kind, it.parties) for it in found] == [("second_person", {1}), ("first_person", {0})]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "甲方（买方）：青松（上海）工具有限公司北京分公司\n"
            "法定代表人：李明\n乙　方：花楸投资合伙企业（有限合伙）",
            [
                ("青松（上海）工具有限公司北京分公司", "甲方", "买方"),
                ("花楸投资合伙企业（有限合伙）", "乙方"),
            ],
        ),
        (
            "出租人（以下简称甲方）：李明 身份证号：110\n承租人：青松工具有限公司（以下简称“乙方”或“青松”）",
            [("李明", "出租人", "甲方"), ("青松工具有限公司", "承租人", "乙方", "青松")],
        ),
        (
            "本合同由青松工具有限公司（以下简称“甲方”）与李明（以下简称“乙方”）签订。",
            [("青松工具有限公司", "甲方"), ("李明", "乙方")],
        ),
        (
            "甲方：青松工具有限公司乙方：Rowan Mills Pte. Ltd.\n\n甲方（盖章）：  乙方（盖章）：\n日期：",
            [("青松工具有限公司", "甲方"), ("Rowan Mills Pte. Ltd.", "乙方")],
        ),
        (
            "甲方 | 青松市第一医院\n乙方 | 花楸纺织厂\n"
            "第一条 分工\n甲方：负责提供场地。\n乙方：安装设备并调试。",
            [("青松市第一医院", "甲方"), ("花楸纺织厂", "乙方")],
        ),
    ],
)
def test_chinese_parties_are_read_with_their_roles(text, expected):
    assert parties("采购合同\n" + text) == expected
    assert Reading("采购合同\n" + text).parties_are_sure
