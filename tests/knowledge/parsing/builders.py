"""Files that no library writes for us: Word XML, compound files and pictures of text."""

import io
import struct

from PIL import Image, ImageDraw, ImageFont

from tests.support.files import archive

_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_END, _FREE, _FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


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


def compound(tree: dict) -> bytes:
    """An OLE compound file of at most 64 KB. A dict is a storage, and bytes are a stream."""
    sectors, fat, mini, mini_fat, entries = bytearray(), [], bytearray(), [], []

    def store(data: bytes, space: bytearray, table: list[int], size: int) -> int:
        start, count = len(table), -(-len(data) // size)
        space += data.ljust(count * size, b"\0")
        table += [*range(start + 1, start + count), _END][:count]
        return start if count else _END

    def add(children: dict) -> int:
        following = _FREE
        for name in sorted(children, key=lambda name: (len(name), name.upper()), reverse=True):
            content = children[name]
            if isinstance(content, dict):
                entry = _entry(name, 1, following, add(content), 0, 0)
            else:
                target = (mini, mini_fat, 64) if len(content) < 4096 else (sectors, fat, 512)
                entry = _entry(name, 2, following, _FREE, store(content, *target), len(content))
            entries.append(entry)
            following = len(entries)
        return following

    root = _entry("Root Entry", 5, _FREE, add(tree), store(bytes(mini), sectors, fat, 512), len(mini))
    directory = store(root + b"".join(entries), sectors, fat, 512)
    tables = -(-len(mini_fat) // 128)
    mini_table = store(_table(mini_fat, 128 * tables), sectors, fat, 512)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + struct.pack("<5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<9I", 0, 1, directory, 0, 4096, mini_table, tables, _END, 0)
    return header + _table([len(fat)], 109) + sectors + _table([*fat, _FAT], 128)


def _entry(name: str, kind: int, sibling: int, child: int, start: int, size: int) -> bytes:
    wide = name.encode("utf-16-le") + b"\0\0"
    return struct.pack("<64sHBB3I36xIQ", wide, len(wide), kind, 1, _FREE, sibling, child, start, size)


def _table(numbers: list[int], length: int) -> bytes:
    return struct.pack(f"<{length}I", *numbers, *[_FREE] * (length - len(numbers)))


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
