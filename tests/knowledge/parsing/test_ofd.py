import io

import pytest

from jurat.application.documents import zip_members
from jurat.knowledge.extraction import CorruptFile, OversizedFile
from tests.knowledge.parsing.builders import saved, written
from tests.knowledge.parsing.reading import lines, read, where
from tests.support.files import archive

_NS = 'xmlns="http://www.ofdspec.org/2016"'


def text(words: str, y: float, x: float = 20, attributes: str = "", inner: str = "") -> str:
    step = 2 if words.isascii() else 4
    code = f'<TextCode X="0" Y="4" DeltaX="g {len(words) - 1} {step}">{words}</TextCode>'
    return f'<TextObject Boundary="{x} {y} 170 8" Size="4" {attributes}>{inner}{code}</TextObject>'


def ofd(*pages: str, template: str = "", resources: str = "", **files: bytes) -> bytes:
    def page(content: str, head: str = "") -> str:
        return f"<Page {_NS}>{head}<Content><Layer>{content}</Layer></Content></Page>"

    common = "<PageArea><PhysicalBox>0 0 210 297</PhysicalBox></PageArea><DocumentRes>Res.xml</DocumentRes>"
    common += '<TemplatePage ID="90" BaseLoc="/Doc_0/Template.xml"/>'
    links = "".join(f'<Page ID="{number}" BaseLoc="Pages/{number}.xml"/>' for number in range(len(pages)))
    document = f"<CommonData>{common}</CommonData><Pages>{links}</Pages>"
    used = '<Template TemplateID="90"/>'
    return archive(
        {
            "OFD.xml": f"<OFD {_NS}><DocBody><DocRoot>Doc_0/Document.xml</DocRoot></DocBody></OFD>",
            "Doc_0/Document.xml": f"<Document {_NS}>{document}</Document>",
            "Doc_0/Template.xml": page(template),
            "Doc_0/Res.xml": f'<Res {_NS} BaseLoc="Res"><All>{resources}</All></Res>',
            **{f"Doc_0/Pages/{number}.xml": page(content, used) for number, content in enumerate(pages)},
            **{f"Doc_0/Res/{name}": content for name, content in files.items()},
        }
    )


def test_pages_and_their_template_are_read_in_the_order_that_they_show():
    first = text("第二条 乙方应于三十日内付款。", 80) + text("北京某公司", 60, x=32)
    extraction = read("a.ofd", ofd(first, template=text("甲方：", 60)))
    assert lines(extraction) == ["甲方：北京某公司", "第二条 乙方应于三十日内付款。"]
    extraction = read("a.ofd", ofd(text("The fee is 500.", 80), text("Nothing survives.", 80)))
    assert lines(extraction) == ["The fee is 500.", "Nothing survives."]
    assert (where(extraction, "survives").page, extraction.gaps) == (2, ())


def test_white_and_invisible_text_is_hidden_unless_it_is_on_a_dark_fill():
    white = '<FillColor Value="255 255 255"/>'
    box = "<AbbreviatedData>M 0 0 L 90 0 L 90 9 L 0 9 C</AbbreviatedData>"
    dark = f'<PathObject Boundary="15 99 90 9" Fill="true"><FillColor Value="0 0 90"/>{box}</PathObject>'
    page = text("免除责任。", 60, inner=white) + text("不得转让。", 80, attributes='Visible="false"')
    extraction = read("a.ofd", ofd(page + dark + text("价格表。", 100, inner=white)))
    assert lines(extraction) == ["⟦hidden: 免除责任。⟧", "⟦hidden: 不得转让。⟧", "价格表。"]


@pytest.mark.parametrize(
    ("picture", "gap"),
    [
        (saved(written("The penalty is 5000.")), "has no text"),
        (b"\x97JB2", "has a picture that was not read"),
    ],
    ids=["png", "jbig2"],
)
def test_a_page_that_is_only_a_picture_is_a_gap_without_ocr(picture, gap):
    scan = '<ImageObject ResourceID="7" Boundary="0 0 210 297" CTM="210 0 0 297 0 0"/>'
    media = '<MultiMedia ID="7"><MediaFile>scan</MediaFile></MultiMedia>'
    assert read("a.ofd", ofd(text("合同。", 60), scan, resources=media, scan=picture)).gaps == (
        f"page 2 {gap}",
    )


def test_an_ofd_is_never_taken_for_an_archive_of_xml():
    data = ofd(text("合同。", 60))
    assert read("misnamed.zip", data).text == "合同。"
    assert lines(read("all.zip", archive({"a.ofd": data}))) == ["[a.ofd]", "合同。"]
    assert zip_members.list_files(io.BytesIO(data), None, 2**20, io.BytesIO) == []
    with pytest.raises(CorruptFile):
        read("a.ofd", archive({"Doc_0/Document.xml": "<Document/>"}))


def test_groups_that_repeat_one_another_are_refused():
    groups = "".join(
        f'<CompositeGraphicUnit ID="{level}"><Content>'
        + f'<CompositeObject ResourceID="{level + 1}"/>' * 50
        + "</Content></CompositeGraphicUnit>"
        for level in range(9)
    )
    with pytest.raises(OversizedFile):
        read("a.ofd", ofd('<CompositeObject ResourceID="0"/>', resources=groups), expanded=2**17)
