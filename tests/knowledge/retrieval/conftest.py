from pathlib import Path

import pytest

from jurat.knowledge.parsing.isolation import IsolatedParser, Limits
from tests.knowledge.retrieval.searching import Library

SAMPLES = Path(__file__).parents[3] / "configs" / "samples"


@pytest.fixture(scope="package")
def contracts():
    parser = IsolatedParser(Limits())
    try:
        return {path.name: parser.parse(path, path.name, password=None) for path in sorted(SAMPLES.iterdir())}
    finally:
        parser.close()


@pytest.fixture(scope="package")
def mixed(contracts, tmp_path_factory):
    """The four sample contracts, with each language in a segment of its own."""
    english = {name: text for name, text in contracts.items() if name.isascii()}
    chinese = {name: text for name, text in contracts.items() if not name.isascii()}
    return Library(tmp_path_factory.mktemp("mixed"), english, chinese)
