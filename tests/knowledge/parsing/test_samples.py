import pytest

from tests.knowledge.parsing.reading import lines, read
from tests.samples.build import SAMPLES, SOURCES, Contract


@pytest.mark.parametrize("contract", list(map(Contract, SOURCES)), ids=lambda contract: contract.name[-4:])
def test_a_bundled_sample_reads_back_as_its_source(contract):
    extraction = read(contract.name, (SAMPLES / contract.name).read_bytes())
    paragraphs = [f"{block.number} {block.text}".lstrip() for block in contract.blocks]
    assert lines(extraction) == paragraphs + [" | ".join(row) for row in contract.rows]
    assert extraction.gaps == ()


def test_the_folder_holds_only_the_samples():
    assert {path.name for path in SAMPLES.iterdir()} == {source.stem for source in SOURCES}
