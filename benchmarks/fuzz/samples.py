"""Small files that use each parser's features, as the parts that the fuzzer changes one at a time."""

import base64
import io
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import compressed_rtf  # type: ignore[import-untyped]
from xlsxwriter import Workbook

from benchmarks.fuzz.containers import compound, compound_of_paths, zipped

_RTF_BODY = "__substg1.0_10090102"
_LIGHT = b'<lt1><sysClr val="window" lastClr="FFFFFF"/></lt1>'
_THEME = b"<theme><themeElements><clrScheme>%s</clrScheme></themeElements></theme>" % _LIGHT
_NAME = b"rider.txt\0"
_PACKAGED = b"\2\0" + _NAME * 2 + b"\0\0\3\0" + struct.pack("<I10sI", 10, _NAME, 8) + b"No pets."
_NATIVE = struct.pack("<I", len(_PACKAGED)) + _PACKAGED
_OBJECT = compound({"\x01Ole10Native": _NATIVE})


@dataclass(frozen=True)
class Sample:
    extension: str
    parts: dict[str, bytes]

    def packed(self, changed: dict[str, bytes] | None = None) -> bytes:
        parts = self.parts | (changed or {})
        if "" in parts:
            return parts[""]
        if self.extension not in ("msg", "xls"):
            return zipped(parts)
        wrap = compressed_rtf.compress
        return compound_of_paths(
            {
                name: wrap(data, compressed=False) if _RTF_BODY in name else data
                for name, data in parts.items()
            }
        )


def seeds(parser: str) -> Iterator[bytes]:
    """Yields the fuzzer's first inputs: the number of a sample, that of one of its parts, and the part."""
    for index, sample in enumerate(SAMPLES[parser]):
        yield from (bytes([index, number]) + data for number, data in enumerate(sample.parts.values()))


def packed(parser: str, case: bytes) -> tuple[str, bytes]:
    """Returns the extension and the bytes of the file that one of the fuzzer's inputs stands for."""
    index, number = case[:2].ljust(2, b"\0")
    sample = SAMPLES[parser][index % len(SAMPLES[parser])]
    return sample.extension, sample.packed({list(sample.parts)[number % len(sample.parts)]: case[2:]})


def _seed(name: str) -> bytes:
    return (Path(__file__).parent / "seeds" / name).read_bytes()


def _links(**targets: str) -> bytes:
    links = "".join(
        f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items()
    )
    return f"<Relationships>{links}</Relationships>".encode()


def _word() -> dict[str, bytes]:
    levels = "".join(
        f'<lvl ilvl="{index}"><start val="1"/><numFmt val="{style}"/><lvlText val="{form}"/></lvl>'
        for index, (style, form) in enumerate([("decimal", "%1."), ("lowerLetter", "(%2)")])
    )
    parts = {
        "styles": '<styles><style styleId="H"><name val="heading 1"/><basedOn val="T"/>'
        '<pPr><outlineLvl val="0"/></pPr><rPr><sz val="28"/></rPr></style><style styleId="T">'
        '<tblStylePr type="firstRow"><tcPr><shd fill="000080"/></tcPr></tblStylePr></style></styles>',
        "numbering": f'<numbering><abstractNum abstractNumId="0">{levels}</abstractNum><num numId="1">'
        '<abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride>'
        "</num></numbering>",
        "footnotes": '<footnotes><footnote id="1"><p><r><t>Net of tax.</t></r></p></footnote></footnotes>',
        "comments": '<comments><comment id="1" author="Legal"><p><r><t>Agreed.</t></r></p></comment>'
        "</comments>",
        "header": "<hdr><p><r><t>Confidential</t></r></p></hdr>",
    }
    links = _links(oleObject="a.bin", theme="theme.xml", **{name: f"{name}.xml" for name in parts})
    return {
        "word/document.xml": _seed("document.xml"),
        "_rels/.rels": _links(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": links,
        "word/theme.xml": _THEME,
        "word/a.bin": _OBJECT,
    } | {f"word/{name}.xml": xml.encode() for name, xml in parts.items()}


def _slides() -> dict[str, bytes]:
    frame = '<spPr><xfrm><off x="0" y="{}"/><ext cx="90" cy="90"/></xfrm></spPr>'
    title = f'<sp><nvSpPr><nvPr><ph type="title"/></nvPr></nvSpPr>{frame.format(0)}</sp>'
    notice = f"<sp>{frame.format(900)}<txBody><p><r><t>Subject to contract</t></r></p></txBody></sp>"
    return {
        "ppt/slide.xml": _seed("slide.xml"),
        "_rels/.rels": _links(officeDocument="ppt/deck.xml"),
        "ppt/deck.xml": b'<deck xmlns:r="x/relationships"><sldIdLst><sldId r:id="slide"/></sldIdLst></deck>',
        "ppt/_rels/deck.xml.rels": _links(slide="slide.xml"),
        "ppt/_rels/slide.xml.rels": _links(
            slideLayout="layout.xml", notesSlide="notes.xml", chart="chart.xml", oleObject="a.bin"
        ),
        "ppt/_rels/layout.xml.rels": _links(slideMaster="master.xml"),
        "ppt/_rels/master.xml.rels": _links(theme="theme.xml"),
        "ppt/layout.xml": f"<sldLayout><cSld>{title}</cSld></sldLayout>".encode(),
        "ppt/master.xml": '<sldMaster><cSld><bg><bgRef idx="1001"><schemeClr val="bg1"/></bgRef></bg>'
        f'{notice}</cSld><clrMap bg1="lt1"/><txStyles><titleStyle><lvl1pPr><defRPr sz="4400"/></lvl1pPr>'
        "</titleStyle></txStyles></sldMaster>".encode(),
        "ppt/notes.xml": b"<notes><sp><p><r><t>Concede.</t></r></p></sp></notes>",
        "ppt/chart.xml": b"<chart><ser><val><v>40</v><v>60</v></val></ser></chart>",
        "ppt/theme.xml": _THEME,
        "ppt/a.bin": _OBJECT,
    }


def _xlsx() -> dict[str, bytes]:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet, style = book.add_worksheet("Fees"), book.add_format
        codes = ['0" days"', '[>=1000]$0.0,,"m";[Red][<0](0.0%);0', '0!.0,"万"', "000-00", "[h]:mm", ";;;"]
        for column, code in enumerate(codes):
            sheet.write(0, column, 30, style({"num_format": code}))
        sheet.write("A2", "White", style({"font_color": "white"}))
        sheet.write("B2", "Lit", style({"font_color": "white", "bg_color": "navy"}))
        sheet.write_rich_string("C2", "Pay ", style({"font_strikeout": True}), "30", " 45")
        sheet.write_formula("D2", "=2+3", None, 5)
        sheet.merge_range("A3:B4", "Merged", style({"font_size": 1}))
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column("E:E", options={"hidden": True})
        sheet.conditional_format("D1:D9", {"type": "no_blanks", "format": style({"bg_color": "red"})})
        sheet.write_comment("A1", "Not agreed")
        sheet.insert_textbox("C5", "Indicative")
        sheet.set_header("&LDraft&RPage &P")
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "docProps" not in name}
    return parts | {"xl/theme/theme1.xml": _THEME}


def _xls() -> dict[str, bytes]:
    def record(kind: int, layout: str = "", *values: object) -> bytes:
        return struct.pack(f"<HH{layout}", kind, struct.calcsize(f"<{layout}"), *values)

    def opening(offset: int) -> bytes:
        # Plain, struck and white fonts. The formats use each in turn, and the first has a unit.
        fonts = [(0, 8), (8, 8), (0, 9)]
        return b"".join(
            [
                record(0x809, "HH12x", 0x600, 5),
                *(record(0x31, "4H6xBx5s", 200, flags, colour, 400, 5, b"Arial") for flags, colour in fonts),
                record(0x41E, "HHx8s", 164, 8, b'0" days"'),
                *(record(0xE0, "HH16x", font, 0 if font else 164) for font in range(3)),
                record(0x85, "I2xBx4s", offset, 4, b"Fees"),
                record(0x0A),
            ]
        )

    sheet = [
        record(0x809, "HH12x", 0x600, 0x10),
        record(0x14, "Hx7s", 7, b"&LDraft"),
        record(0x7D, "6H", 3, 3, 2000, 0, 1, 0),
        *(record(0x203, "3Hd", 0, column, column % 3, 30) for column in range(4)),
        record(0x5D, "4x2H14x3H", 0x0B, 1, 0x0A, 0x0C, 1),
        record(0x1B6, "10xH6x", 5),
        record(0x03C, "x5s", b"Renew"),
        record(0x0A),
    ]
    return {"Workbook": opening(len(opening(0))) + b"".join(sheet), "MBD01/\x01Ole10Native": _NATIVE}


def _msg() -> dict[str, bytes]:
    def time(key: int, hours: int) -> bytes:
        return struct.pack("<HHIQ", 0x40, key, 0, 133_854_336_000_000_000 + hours * 36 * 10**9)

    first, second = (f"__attach_version1.0_#{index:08}/" for index in range(2))
    inner = f"{second}__substg1.0_3701000D/"
    page = struct.pack("<HHIQ", 3, 0x3FFD, 0, 1252)
    return {
        "__properties_version1.0": bytes(32) + time(0x39, 0) + time(0x8000, 9) + time(0x61, 10) + page,
        "__nameid_version1.0/__substg1.0_00030102": struct.pack("<IHH", 0x820D, 6, 0),
        "__substg1.0_001A001F": "IPM.Appointment".encode("utf-16-le"),
        "__substg1.0_0037001E": b"Signing",
        "__substg1.0_1000001E": b"Pay in 30 45 days.",
        _RTF_BODY: rb"{\rtf1\ansi\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <p>}Pay in {\*\htmltag84 <s>}"
        rb"\htmlrtf {\strike \htmlrtf0 30\htmlrtf }\htmlrtf0 {\*\htmltag92 </s>} 45 d\'61y\u115?.}",
        f"{first}__substg1.0_3707001E": _NAME,
        f"{first}__substg1.0_37010102": b"No pets.",
        f"{inner}__properties_version1.0": bytes(24),
        f"{inner}{_RTF_BODY}": rb"{\rtf1 We {\v never} agree.\par}",
    }


def _mail() -> bytes:
    return (
        b"Subject: =?utf-8?q?Signing?=\nContent-Type: multipart/mixed; boundary=b\n\n"
        b"--b\nContent-Type: text/html; charset=utf-8\n"
        b"Content-Transfer-Encoding: quoted-printable\n\n<p>See=20you\n"
        b"--b\nContent-Type: text/calendar\n\n%s\n"
        b"--b\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n%s\n--b--\n"
    ) % (_seed("invitation.ics"), base64.b64encode(b"Subject: Earlier\n\nNo pets."))


SAMPLES = {
    "rtf": [Sample("rtf", {"": _seed("terms.rtf")})],
    "msg": [Sample("msg", _msg())],
    "word": [Sample("docx", _word())],
    "slides": [Sample("pptx", _slides())],
    "sheets": [Sample("xlsx", _xlsx()), Sample("xls", _xls())],
    "web": [Sample("html", {"": _seed("terms.html")})],
    "mail": [Sample("eml", {"": _mail()})],
}
