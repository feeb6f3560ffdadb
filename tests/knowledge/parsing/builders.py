"""Files that no library writes for us: Word XML, compound files and pictures of text."""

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
