"""Small made-up contracts, a playbook for them, and the steps that most tests of a matter share."""

from tests.support.platforms import fill, until

PLAYBOOK = """
items:
  - id: payment
    title: Payment terms
    question: When must invoices be paid?
    look_for: pay + invoice
    position: {at_most: 45 days}
  - id: law
    title: Governing law
    question: Which law governs the agreement?
    look_for: governed by + law | laws
  - id: insurance
    title: Insurance
    question: Must the supplier carry insurance?
    look_for: insurance
"""


def contract(buyer, supplier, made, days=30, law="England and Wales"):
    return (
        f"SUPPLY AGREEMENT\n\nThis Supply Agreement is made on {made} between {buyer} (the “Buyer”)"
        f" and {supplier} (the “Supplier”).\n\n"
        "1. Delivery. The Supplier shall deliver the cartons to the Buyer's warehouse every week.\n\n"
        f"2. Payment. The Buyer shall pay each invoice within {days} days of receiving it.\n\n"
        f"3. Governing law. This Agreement is governed by the laws of {law}.\n"
    )


ALDER = contract("Alder Foods Ltd", "Birch Packaging Ltd", "3 March 2025")
CEDAR = contract("Cedar Mills Inc", "Damson Cartons LLC", "9 June 2024", 60, "Delaware")
AMENDMENT = (
    "AMENDMENT NO. 1 TO SUPPLY AGREEMENT\n\nThis Amendment is made on 1 October 2025 between Alder Foods Ltd"
    " and Birch Packaging Ltd, and amends the Supply Agreement dated 3 March 2025 between them.\n\n"
    "1. Section 2 (Payment) is deleted and replaced with the following: The Buyer shall pay each invoice"
    " within 90 days of receiving it.\n\n2. All other terms of the Agreement remain in force.\n"
)
BOTH = {"alder.txt": ALDER, "cedar.txt": CEDAR}


def opened(client, documents=BOTH, **terms):
    fill(client.collection("deals"), documents)
    client.playbooks.save("supply", PLAYBOOK)
    matter = client.matter("deal")
    matter.save("deals", **{"playbook": "supply"} | terms)
    return matter


def deleted(platform, collection, *names):
    """Deletes documents, and waits until their rows are gone."""
    versions = [it.version_id for it in collection.documents() if it.document in names]
    for name in names:
        collection.delete(name)
    until(lambda: not platform.sql("SELECT 1 FROM versions WHERE id = ANY(%s)", versions))


def as_after_an_upgrade(platform):
    """Has the platform read its matters anew, as it does on starting. It knows of no change made by SQL."""
    platform.sql(
        "UPDATE generations SET damage_revision = damage_revision + 1;"
        " UPDATE row_revisions SET revision = DEFAULT"
    )


def reviewed(matter):
    state = matter.review().state(wait=120)
    assert state.status == "COMPLETED", state.error
    return matter


def decided(matter):
    matter.accept(reviewed(matter).findings(decision="undecided"))
    return matter


def admitted(matter):
    return decided(matter).admit(matter.state())


def cells(matter, **selection):
    return {(it.document, it.column): it for it in matter.findings(**selection)}


def flags(matter, **selection):
    found = cells(matter, flagged=True, wait=120, **selection)
    return {place: [flag.cause for flag in it.flags] for place, it in found.items()}


def whole_row(document, cause):
    return {(document, column): [cause] for column in ("payment", "law", "insurance")}


def blockers(matter):
    return {it.cause: it.count for it in matter.state(wait=120).blockers}
