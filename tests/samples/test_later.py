from tests.knowledge.parsing.reading import lines, read
from tests.samples.build import DRAFTS, LATER, NEW_CAP, OLD_CAP, SAMPLES, as_docx, drafts, later_contracts


def test_the_later_files_read_back_as_their_sources():
    contracts = later_contracts()
    assert {path.name for path in LATER.iterdir()} == {contract.name for contract in contracts}
    for contract in contracts:
        paragraphs = [f"{block.number} {block.text}".lstrip() for block in contract.blocks]
        extraction = read(contract.name, (LATER / contract.name).read_bytes())
        assert lines(extraction) == paragraphs + [" | ".join(row) for row in contract.rows]


def test_the_suppliers_drafts_read_as_their_sources():
    for folder, contract in drafts().items():
        shipped = (DRAFTS / folder / contract.name).read_bytes()
        assert read(contract.name, shipped).text == read(contract.name, as_docx(contract)).text


def test_the_new_version_changes_only_the_liability_cap():
    name = "quillfern-cloud-services-agreement.docx"
    old, new = (read(name, (folder / name).read_bytes()).text for folder in (SAMPLES, LATER))
    assert old.count(OLD_CAP) == 1
    assert new == old.replace(OLD_CAP, NEW_CAP)
