"""Small Word files from their body's XML, and random ones with all that a negotiated draft may hold."""

from itertools import count
from xml.sax.saxutils import escape

from tests.support.files import archive

_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
WORDS = ["pay", "within", "sixty", "(60)", "days", "甲方", "应当", "<&>", "𠀀", "fee,"]


def word_file(body, **parts):
    overrides = "".join(
        f'<Override PartName="/word/{it}.xml" ContentType="{_TYPE}.{it}{".main" * (it == "document")}+xml"/>'
        for it in ("document", *parts)
    )
    rels = (
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types">{rels}{overrides}</Types>',
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({it: f"{it}.xml" for it in parts}),
        "word/document.xml": f"<w:document {_W}><w:body>{body}<w:sectPr/></w:body></w:document>",
    }
    return archive(members | {f"word/{it}.xml": f"<w:{it} {_W}>{xml}</w:{it}>" for it, xml in parts.items()})


def _links(targets):
    links = (
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{"".join(links)}</Relationships>'


def run(text, look="", tag="t"):
    pieces = (f'<w:{tag} xml:space="preserve">{escape(it)}</w:{tag}>' for it in text.split("\t"))
    return f"<w:r><w:rPr>{look}</w:rPr>{'<w:tab/>'.join(pieces)}</w:r>"


def paragraph(runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def plain_file(*lines):
    return word_file("".join(paragraph(run(it)) for it in lines))


def field(result, code="REF x"):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{it}"/></w:r>' for it in ("begin", "separate", "end")
    )
    return begin + run(code, tag="instrText") + separate + run(result) + end


def table(*rows):
    cells = ("".join(f"<w:tc>{it}</w:tc>" for it in row) for row in rows)
    return f"<w:tbl><w:tblPr/><w:tblGrid/>{''.join(f'<w:tr>{it}</w:tr>' for it in cells)}</w:tbl>"


def random_file(random):
    ids, comments = count(random.choice([0, 1, 2**31 - 500])), []

    def stamp():
        return f'w:id="{next(ids)}" w:author="Them" w:date="2026-01-05T10:00:00Z"'

    def words():
        return "".join(it + random.choice(["", " ", " ", "\t"]) for it in random.choices(WORDS, k=3))

    def plain():
        changed = f"<w:i/><w:rPrChange {stamp()}><w:rPr/></w:rPrChange>"
        return run(words(), random.choice(["", "", "<w:b/>", changed]))

    def commented():
        comments.append(f"<w:comment {(own := stamp())}>{paragraph(run('Theirs'))}</w:comment>")
        id = own.split()[0]
        reference = f"<w:r><w:commentReference {id}/></w:r>"
        return f"<w:commentRangeStart {id}/>{plain()}<w:commentRangeEnd {id}/>{reference}"

    def bookmarked():
        id = next(ids)
        return f'<w:bookmarkStart w:id="{id}" w:name="b{id}"/>{plain()}<w:bookmarkEnd w:id="{id}"/>'

    def control():
        settings = random.choice(["", '<w:lock w:val="contentLocked"/>'])
        return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{plain()}</w:sdtContent></w:sdt>"

    kinds = [
        *[plain] * 6,
        *(commented, bookmarked, control),
        *[lambda: f"<w:ins {stamp()}>{plain()}{plain()}</w:ins>"] * 2,
        lambda: f"<w:del {stamp()}>{run(words(), tag='delText')}</w:del>",
        lambda: f"<w:moveTo {stamp()}>{plain()}</w:moveTo>",
        lambda: f'<w:hyperlink w:anchor="b1">{plain()}</w:hyperlink>',
        lambda: f'<w:fldSimple w:instr="PAGE">{plain()}</w:fldSimple>',
        lambda: field(words()),
        lambda: '<w:r><w:footnoteReference w:id="1"/></w:r>',
        lambda: run(words(), "<w:strike/>"),
    ]

    def clause(number):
        settings = random.choice(["", '<w:jc w:val="both"/>', "<w:keepNext/><w:rPr><w:b/></w:rPr>"])
        runs = "".join(it() for it in random.choices(kinds, k=random.randint(1, 6)))
        return paragraph(
            run(number) + runs + run("and so the clause comes to an end." * bool(number)), settings
        )

    body = clause("1. ") + table([clause(""), clause("")]) + clause("2. ") + clause("3. ")
    body += random.choice(["", paragraph(run("IN WITNESS WHEREOF")), table([paragraph(run("Signature"))])])
    return word_file(body, **({"comments": "".join(comments)} if comments else {}))
