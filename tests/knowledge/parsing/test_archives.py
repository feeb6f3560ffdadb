import pytest

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, OversizedFile, Unreadable
from jurat.knowledge.parsing.archives import members
from tests.knowledge.parsing.builders import word
from tests.knowledge.parsing.reading import read, where
from tests.support.files import archive, pdf

# Made with `zip -P sesame`. It holds fee.txt.
SEALED = bytes.fromhex(
    "504b0304 0a000900 0000153f 9f5df377 51c81300 00000700 00000700 00006665 652e7478 74cb8a79 02f4872c"
    "a7ecccbb 803e128a 17dacbd3 504b0708 f37751c8 13000000 07000000 504b0102 1e030a00 09000000 153f9f5d"
    "f37751c8 13000000 07000000 07000000 00000000 01000000 a4810000 00006665 652e7478 74504b05 06000000"
    "00010001 00350000 00480000 000000"
)


@pytest.fixture
def unpack(tmp_path):
    def unpack(data: bytes, **options) -> dict[str, bytes]:
        (tmp_path / "a.zip").write_bytes(data)
        return {
            name: opener().read()
            for name, opener in members(tmp_path / "a.zip", limit_bytes=2**20, **options)
        }

    return unpack


def test_names_are_made_safe_and_litter_is_left_out(unpack):
    names = ["../../a.txt", "/a.txt", "C:\\deals\\b.txt", "deals/", "__MACOSX/._a.txt", "deals/~$b.docx"]
    assert list(unpack(archive(dict.fromkeys(names, "x")))) == ["a.txt", "a (2).txt", "deals/b.txt"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_chinese_names_with_no_flag_are_decoded(unpack, encoding):
    name = "合同".encode(encoding)
    data = archive({"#" * len(name) + ".txt": "x"}).replace(b"#" * len(name), name)
    assert list(unpack(data)) == ["合同.txt"]


def test_a_password_opens_the_members(unpack):
    assert unpack(SEALED, password="sesame") == {"fee.txt": b"Fee 500"}
    with pytest.raises(EncryptedFile, match="give its password"):
        unpack(SEALED)
    with pytest.raises(EncryptedFile, match="password is wrong"):
        read("a.zip", SEALED, password="other")


def test_a_bomb_is_refused_before_any_member_is_listed(tmp_path):
    (tmp_path / "a.zip").write_bytes(archive({"a.txt": bytes(2**21)}))
    with pytest.raises(OversizedFile, match="1 MB limit"):
        members(tmp_path / "a.zip", limit_bytes=2**20)


def test_a_member_that_lies_about_its_size_is_not_expanded(unpack):
    data = archive({"a.txt": bytes(2**21)}).replace((2**21).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(CorruptFile, match="member is corrupt"):
        unpack(data)


def test_the_limit_covers_office_files_and_everything_nested():
    inner = archive({"a.txt": "a" * 600_000})
    for name, data in {
        "a.docx": word("<w:p/>" * 200_000),
        "a.zip": archive({"1.zip": inner, "2.zip": inner}),
    }.items():
        with pytest.raises(OversizedFile, match="1 MB limit"):
            read(name, data, expanded=2**20)


def test_nesting_stops():
    data = archive({"a.txt": "deep"})
    for _ in range(6):
        data = archive({"a.zip": data})
    with pytest.raises(Unreadable, match="nested more than 5"):
        read("a.zip", data)


def test_an_archive_read_whole_has_a_part_for_each_member_and_a_gap_for_a_bad_one():
    data = archive({"deals/a.pdf": pdf(["One.", "The cap is 125%."]), "b.pdf": b"%PDF-1.7 broken"})
    extraction = read("a.zip", data)
    assert (where(extraction, "125%").part, where(extraction, "125%").page) == ("deals/a.pdf", 2)
    assert [gap.split(",")[0] for gap in extraction.gaps] == ["b.pdf: the file is corrupt"]


def test_hidden_files_and_folders_are_left_out(unpack):
    data = archive(dict.fromkeys([".env", "deals/.env", ".config/a.txt", "./deals/a.txt"], "x"))
    assert list(unpack(data)) == ["deals/a.txt"]
    assert read("a.zip", data).text == "[deals/a.txt]\n\nx"
