"""Files that no library writes for us: Word XML, ODS, compound files and pictures of text."""

import io

from PIL import Image, ImageDraw, ImageFont

from benchmarks.fuzz.containers import compound as compound
from tests.support.files import archive

_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def word(body: str, **parts: str) -> bytes:
    """A DOCX from its body's XML, and that of its other parts by name: `numbering`, `header`."""
    members = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({name: f"{name}.xml" for name in parts}),
        "word/document.xml": f"<w:document {_W}><w:body>{body}</w:body></w:document>",
    }
    for name, content in parts.items():
        root = {"header": "hdr", "footer": "ftr"}.get(name, name)
        members[f"word/{name}.xml"] = f"<w:{root} {_W}>{content}</w:{root}>"
    return archive(members)


def _links(targets: dict[str, str]) -> str:
    links = (
        f'<Relationship Id="{kind}" Type="{_RELATIONSHIPS}/{kind}" Target="{to}"/>'
        for kind, to in targets.items()
    )
    return f"<Relationships>{''.join(links)}</Relationships>"


def ods() -> bytes:
    """A sheet of one row: a number with a unit, white text on white and on navy, and a struck figure."""
    odf, kind = "urn:oasis:names:tc:opendocument:xmlns", "application/vnd.oasis.opendocument.spreadsheet"
    spaces = {name: name for name in ("office", "style", "table", "text")}
    spaces |= {"number": "datastyle", "fo": "xsl-fo-compatible"}
    declared = " ".join(f'xmlns:{prefix}="{odf}:{name}:1.0"' for prefix, name in spaces.items())
    white, cell = '<style:text-properties fo:color="#ffffff"/>', 'style:family="table-cell"'
    content = f"""<office:document-content {declared}><office:automatic-styles>
        <number:number-style style:name="N"><number:number number:decimal-places="0"/>
        <number:text> days</number:text></number:number-style>
        <style:style style:name="days" {cell} style:data-style-name="N"/>
        <style:style style:name="white" {cell}>{white}</style:style>
        <style:style style:name="lit" {cell}>
        <style:table-cell-properties fo:background-color="#000080"/>{white}</style:style>
        <style:style style:name="struck" style:family="text">
        <style:text-properties style:text-line-through-style="solid"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Fees">
        <table:table-row>"""
    content += '<table:table-cell table:style-name="days" office:value-type="float" office:value="30"/>'
    struck = 'Pay <text:span text:style-name="struck">30</text:span> 45'
    for style, text in (("white", "White"), ("lit", "Lit"), ("Default", struck)):
        content += f'<table:table-cell table:style-name="{style}" office:value-type="string">'
        content += f"<text:p>{text}</text:p></table:table-cell>"
    content += "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{media}"/>'
        for path, media in (("/", kind), ("content.xml", "text/xml"))
    )
    manifest = f'<manifest:manifest xmlns:manifest="{odf}:manifest:1.0">{entries}</manifest:manifest>'
    return archive({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": manifest})


def written(*lines: str, size: tuple[int, int] = (760, 740)) -> Image.Image:
    image = Image.new("L", size, "white")
    ImageDraw.Draw(image).multiline_text(
        (40, 60), "\n".join(lines), font=ImageFont.load_default(30), spacing=50
    )
    return image


def saved(image: Image.Image, kind: str = "PNG", **options) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
