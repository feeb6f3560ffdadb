import pytest

from jurat.capabilities.key_terms.contract_types import contract_type_of, playbook_for
from jurat.text.reading import Reading

BODY = "\n\n1. Each party shall perform this Agreement in good faith."


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("MUTUAL NON-DISCLOSURE AGREEMENT" + BODY, "nda"),
        ("Supply and Confidentiality Agreement" + BODY, "supply"),
        ("Cloud Services Agreement" + BODY, "saas"),
        ("Data Processing Addendum" + BODY, "data_protection"),
        ("Executive Employment Agreement" + BODY, "employment"),
        ("Software Licence and Support Agreement" + BODY, "licence"),
        ("房屋租赁合同\n\n第一条 甲方将房屋出租给乙方。", "lease"),
        ("AGREEMENT\n\nThe Tenant shall pay the rent to the Landlord. The Tenant shall not sublet.", "lease"),
        (
            "Exhibit 10.1 SERVICES AGREEMENT dated 1 May 2026, under which the parties keep to its terms.",
            "services",
        ),
        ("AMENDMENT NO. 2\n\nSection 4 is deleted.", None),
        ("Order Form\n\nCustomer | Tern Bakery Inc.\nSeats | 40\nPrice for the year | $9,600", None),
        ("Terms of Use\n\nBy using the site you accept the rules below. We may close your account.", None),
        ("The Supplier shall deliver the flour on Mondays.", None),
        ("Rahmenvertrag\n\nDer Lieferant liefert das Mehl bis zum Montag.", None),
        (
            "Note on the Larch Supply Agreement\n\nWe spoke to Larch, and the price is too high.",
            "not_a_contract",
        ),
        (
            "Minutes of the board\n\nIt was agreed that the lease of the mill is to be renewed.",
            "not_a_contract",
        ),
        (
            "Dear Ms Reed,\n\nThank you for the samples. We will look at the contract next week.",
            "not_a_contract",
        ),
        ("Remember to call Larch about the renewal of the supply contract.", "not_a_contract"),
        ("会议纪要\n\n会议讨论了采购合同的续签和付款安排。", "not_a_contract"),
    ],
)
def test_the_type_comes_from_the_title_or_else_the_body(text, kind):
    assert contract_type_of(Reading(text)) == kind


def test_each_type_and_language_has_a_starter():
    chosen = [playbook_for(*it) for it in (("saas", "en"), (None, "en"), ("nda", "zh"), ("saas", "zh"))]
    assert chosen == ["saas", "commercial", "nda-zh", "commercial-zh"]
