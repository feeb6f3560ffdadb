import random
import shutil
import subprocess

import pytest

from jurat.knowledge.extraction import CorruptFile, EmptyFile, OversizedFile, UnsupportedFile
from jurat.knowledge.parsing.kinds import is_litter
from tests.knowledge.parsing.builders import compound, saved, written
from tests.knowledge.parsing.reading import read, where
from tests.samples.build import SAMPLES
from tests.support.files import docx, pdf

NOISE = random.Random(1).randbytes(3000)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", b""),
        ("a.txt", b"\xef\xbb\xbf"),
        ("a.md", b" \n"),
        ("a.html", b"<p></p>"),
        ("a.docx", docx([])),
        ("a.pdf", pdf([""])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_text_is_empty(name, data):
    with pytest.raises(EmptyFile, match="empty"):
        read(name, data)


@pytest.mark.parametrize(
    "extension", ["pdf", "docx", "doc", "xlsx", "xls", "pptx", "rtf", "eml", "msg", "png", "zip"]
)
def test_noise_under_a_known_name_is_corrupt(extension):
    with pytest.raises(CorruptFile, match="corrupt"):
        read(f"a.{extension}", NOISE)


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.png"])
def test_a_file_that_is_cut_short_is_corrupt(name):
    data = {"a.pdf": pdf(["Fee."]), "a.docx": docx(["Fee."]), "a.png": saved(written("Fee."))}[name]
    with pytest.raises(CorruptFile, match="corrupt"):
        read(name, data[: len(data) // 2])


@pytest.mark.parametrize("data", [NOISE, compound({"VisioDocument": b"x"})], ids=["binary", "compound"])
def test_an_unknown_kind_is_refused_with_those_that_are_read(data):
    with pytest.raises(UnsupportedFile, match="Jurat reads PDF, DOCX"):
        read("drawing.vsd", data)


@pytest.mark.parametrize("name", ["a.doc", "a.txt", "a.zip", "download"])
def test_content_wins_over_a_wrong_name(name):
    assert read(name, pdf(["The fee."])).text == read(name, docx(["The fee."])).text == "The fee."


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_text_past_the_limit_is_refused_and_not_cut(name):
    with pytest.raises(OversizedFile, match="100 characters"):
        read(name, "fee " * 50, characters=100)


def test_litter_is_told_from_documents():
    litter = ["deals/~$a.docx", ".DS_Store", "x/Thumbs.db", "__MACOSX/a.pdf", ".~lock.a.odt#", "._a.pdf"]
    assert [name for name in [*litter, "a~$.docx", "deals/a.pdf"] if is_litter(name)] == litter


def test_without_libreoffice_a_doc_file_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    with pytest.raises(UnsupportedFile, match="need LibreOffice; install it, or save the file as DOCX"):
        read("a.doc", compound({"WordDocument": b"\xec\xa5" + bytes(5000), "0Table": b"x"}))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_a_doc_file_with_its_clause_numbers(tmp_path):
    source = SAMPLES / "quillfern-cloud-services-agreement.docx"
    profile = f"-env:UserInstallation={tmp_path.as_uri()}/profile"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "doc", source], cwd=tmp_path, check=True
    )
    extraction = read("a.doc", (tmp_path / source.name).with_suffix(".doc").read_bytes())
    assert where(extraction, "laws of the State of New York").clause == "11.1"


@pytest.mark.parametrize("opening", ["GIF89a", "%PDF-", "%PDF-1.7", "RIFF or WEBP"])
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "README"])
def test_text_that_opens_like_another_format_is_text(name, opening):
    text = f"{opening} files are the Seller’s to deliver."
    assert read(name, text).text == text


def test_a_damaged_picture_named_as_text_is_corrupt_and_the_reason_shows_no_object():
    with pytest.raises(CorruptFile, match=r"\(cannot identify image file\)$"):
        read("a.txt", b"GIF89a" + bytes(20))
