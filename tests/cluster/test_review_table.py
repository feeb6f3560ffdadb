import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from cluster.cli.display import review_table
from jurat.client.matters import GridRow
from jurat.matters.content import Column
from tests.support.work_products import entry, quotation, row

OF_A_PLAYBOOK = {"capability": "clause_review", "position": "Ours.", "playbooks": ["house"]}
CAP = Column(id="cap", title="Liability cap", severity="high", **OF_A_PLAYBOOK)
RIVALS = Column(id="rivals", title="竞业限制", severity="low", **OF_A_PLAYBOOK)
ASKED = Column(id="question:1", title="When does it end?", capability="question")


def contract(number):
    """The first departs on both items. The others meet the cap, and have no other clause."""
    it, cited = row(f"供应商 {number} master services agreement.pdf", playbook="house"), [quotation("Words.")]
    entries = [
        entry(it, CAP, position_met=number > 1, citations=cited),
        entry(it, RIVALS, "not_found") if number > 1 else entry(it, RIVALS, position_met=False, fallback=2),
        entry(it, ASKED, value=f"2031-01-{number:02}"),
    ]
    return GridRow(**dict(it), cells={found.column: found for found in entries})


def printed(monkeypatch, width, contracts):
    monkeypatch.setattr(review_table, "out", Console(file=(file := io.StringIO()), width=width))
    review_table.review([RIVALS, CAP, ASKED], [contract(it + 1) for it in range(contracts)])
    assert max(map(cell_len, file.getvalue().splitlines())) <= width
    return [" ".join(line.split()) for line in file.getvalue().splitlines()]


@pytest.mark.parametrize("width", [80, 160])
def test_a_few_contracts_are_shown_in_words_with_the_gravest_item_first(monkeypatch, width):
    lines = printed(monkeypatch, width, 2)
    assert lines.index("Liability cap DEPARTS meets") < lines.index("竞业限制 fallback 2 not seen")


@pytest.mark.parametrize("width", [80, 160])
def test_many_contracts_lose_no_cell_and_their_signs_are_explained(monkeypatch, width):
    lines = printed(monkeypatch, width, 30)
    caps = [mark for line in lines if line.startswith("Liability cap") for mark in line.split()[2:]]
    assert caps == ["X", *["ok"] * 29] and "X does not meet the position" in lines
    assert [line.split()[-1] for line in lines if "2031" in line] == [
        f"2031-01-{it:02}" for it in range(1, 31)
    ]
