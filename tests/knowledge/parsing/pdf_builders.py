"""Writes small PDFs operator by operator, and lines as OCR reports them."""

import typst

from jurat.knowledge.parsing.layout.found import Found

BODY = [
    "Either party may terminate this Agreement by giving the other party written notice of ninety",
    "days, and the Buyer shall then pay for all pumps that were delivered before that date. The",
    "total liability of the Supplier under this Agreement shall in no event exceed the sum of USD",
    "50,000, except for death or personal injury that was caused by its own gross negligence or",
    "by the wilful default of any person for whom it is responsible under the terms of this deed,",
    "wherever that occurs.",
]


def raw(
    content: str, *objects: str, page: str = "", catalog: str = "", resources: str = "", font: str = ""
) -> bytes:
    """A one-page PDF with the font /F. The further objects are numbered from 5."""
    fonts = f"/F {type1_font('Helvetica', font)}/W {type1_font('ABCDEF+Wingdings2')}"
    every = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        f"/Resources<</Font<<{fonts}>>{resources}>>{page}>>",
        stream(content),
        *objects,
    ]
    body = "".join(f"{number} 0 obj\n{it}\nendobj\n" for number, it in enumerate(every, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def type1_font(name: str, more: str = "") -> str:
    return f"<</Type/Font/Subtype/Type1/BaseFont/{name}{more}>>"


def stream(content: str, entries: str = "") -> str:
    return f"<</Length {len(content)}{entries}>>stream\n{content}\nendstream"


def show(text: str, x: float = 72, y: float = 700, size: float = 11) -> str:
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def prose(pitch: int = 14) -> str:
    return "".join(show(line, 84, 700 - pitch * row) for row, line in enumerate(BODY))


def mapped(content: str, meanings: dict[str, str]) -> bytes:
    pairs = " ".join(f"<{ord(code):02x}> <{ord(meaning):04x}>" for code, meaning in meanings.items())
    table = f"1 begincodespacerange <00> <ff> endcodespacerange {len(meanings)} beginbfchar {pairs} endbfchar"
    return raw(content, stream(f"begincmap {table} endcmap"), font="/ToUnicode 5 0 R")


def typeset(settings: str, body: str) -> bytes:
    return typst.compile(
        f"#set text(hyphenate: false)\n{settings}\n{body}".encode(), ignore_system_fonts=True
    )


def found(text: str, x: float, y: float, width: float, height: float = 30, rise: float = 0) -> Found:
    corners = [(x, y), (x + width, y - rise), (x + width, y - rise + height), (x, y + height)]
    return Found(corners, text, 0.99)
