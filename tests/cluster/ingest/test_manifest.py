import pytest

from cluster.ingest.manifest import read_manifest
from jurat.infra.errors import InvalidInput

EXPECTED = {
    "租赁/合同.pdf": {
        "value": 1200.5,
        "signed": "2026-01-31",
        "party": "岚汀置业有限公司",
        "tags": ["a", "b"],
    }
}
HEADER = "document,value:number,signed:date,party,tags:list"
CLEAN = f"{HEADER}\n租赁/合同.pdf,1200.5,2026-01-31,岚汀置业有限公司,a;b\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("2026-01-31", "2026年1月31日").encode("gb18030"),
        CLEAN.replace("a;b", '"a;b"').replace(",", ";").encode(),
        f"Contracts 2026,,\n\n{CLEAN},,,,\n".replace("document,", "Document , ").replace("/", "\\").encode(),
        '{"document": "租赁/合同.pdf", "metadata": {"value": 1200.5, "signed": "2026-01-31",'
        ' "party": "岚汀置业有限公司", "tags": ["a", "b"]}}\n\n'.encode(),
    ],
)
def test_a_manifest_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "m").write_bytes(content)
    assert read_manifest(tmp_path / "m") == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "document,signed:date\na,01/02/2026",
            "line 2, signed: write the date '01/02/2026' with the year first",
        ),
        ("document;value:number\na;1.234", "line 2, value: write the number '1.234'"),
        ("document,value:number\na,1,234", "line 2 has a value in column 3"),
        ("document,value:money\na,1", "'money' is no type"),
        ("document,party\na,x\na,y", "line 3 describes 'a' a second time"),
        ("name,party\na,x", "'document' column"),
        ('{"document": "a"}', "line 1 must look like"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, message):
    (tmp_path / "m").write_text(content)
    with pytest.raises(InvalidInput, match=message):
        read_manifest(tmp_path / "m")
