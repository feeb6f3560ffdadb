import json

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
ROWS = [{"document": name, "metadata": fields} for name, fields in EXPECTED.items()]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        "sep=;\nDOCUMENT;VALUE:Number;Signed：date;PARTY\xa0;tags:list\n"
        '租赁/合同.pdf;1200,50;31.01.2026;岚汀置业有限公司;"a;b"'.encode(),
        CLEAN.replace("1200.5,2026-01-31", '"1,200.50",1/31/2026').encode(),
        json.dumps(ROWS, indent=2).encode(),
        json.dumps(ROWS[0], indent=2).encode(),
        json.dumps([{"Document": it["document"], **it["metadata"]} for it in ROWS]).encode(),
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
        ("document;value:number\na;1,234", "line 2, value: write the number '1,234'"),
        ("document;value:number\na;1.234.56", "line 2, value: write the number"),
        ("document,signed:date\na,31/01/2026\nb,01/31/2026", "line 2, signed: write the date"),
        ("document,party,PARTY\na,x,y", "column 3, which needs a header of its own"),
        ('[{"document": "a", "party": "x"},\n', "not closed"),
        ('[{"document": "a", "party": "x"},\n\n {"document": }]', "line 3 is not one whole"),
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


def test_a_european_table_has_its_numbers_dates_and_booleans(tmp_path):
    rows = ["a;12.000,50;01/02/2026;WAHR", "b;-12\u202f000,5;28/02/2026;faux", "c;0,125;;", "d;1.234.567;;"]
    (tmp_path / "m").write_text("\n".join(["document;value:number;signed:date;live:boolean", *rows]))
    assert [list(it.values()) for it in read_manifest(tmp_path / "m").values()] == [
        [12000.5, "2026-02-01", True],
        [-12000.5, "2026-02-28", False],
        [0.125, None, None],
        [1234567, None, None],
    ]
