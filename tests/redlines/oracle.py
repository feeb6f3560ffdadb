"""Accepts or rejects one author's changes in a DOCX, and checks its XML, with none of the writer's code."""

import io
import posixpath
import zipfile
from collections import Counter

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
US = "Our Firm"
_CHANGES = ("ins", "del", "moveFrom", "moveTo")
_ANCHORS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_SIGNS = {"tab": "\t", "br": "\n", "noBreakHyphen": "-"}
_PROPERTIES = (
    "pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs"
    " suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi"
    " adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection"
    " textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr pPrChange"
)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def name(element):
    return etree.QName(element).localname


def comments_of(data, author=US):
    """Maps the id of each of an author's comments to its text."""
    root = etree.fromstring(parts_of(data).get("word/comments.xml", "<none/>"))
    return {it.get(f"{W}id"): "".join(it.itertext()) for it in root if it.get(f"{W}author") == author}


def resolved(data, *, accept, author=US):
    """Returns the body as a flat list of characters, objects and marks, each with its format and history."""
    comments = comments_of(data, author)

    def is_ours(element):
        return element.get(f"{W}author") == author

    def settings(element):
        if element is None:
            return ()
        children = list(element)
        if not accept and (change := element.find(f"{W}pPrChange")) is not None and is_ours(change):
            children = [*change[0], *(it for it in children if name(it) in ("rPr", "sectPr"))]
        found = [
            (name(it), sorted(pair for pair in it.items() if pair[0] != f"{W}id"), settings(it))
            for it in children
            if not is_ours(it)
        ]
        return tuple(it for it in found if it != ("rPr", [], ()))

    def walk(parent, history):
        for element in parent:
            kind = name(element)
            if kind in ("pPr", "rPr") or (kind in _ANCHORS and element.get(f"{W}id") in comments):
                continue
            if kind in _CHANGES and is_ours(element):
                yield from walk(element, history) if accept == (kind == "ins") else ()
            elif kind in _CHANGES and len(element):
                yield from walk(
                    element, (*history, (kind, element.get(f"{W}author"), element.get(f"{W}date")))
                )
            elif kind == "p":
                yield from walk(element, history)
                mark = element.find(f"{W}pPr/{W}rPr/{W}ins")
                if accept or mark is None or not is_ours(mark):
                    yield "¶", settings(element.find(f"{W}pPr")), history
            elif kind == "r":
                yield from walk(element, history)
            elif kind in ("t", "delText") or (kind in _SIGNS and name(parent) == "r"):
                look = settings(parent.find(f"{W}rPr"))
                yield from ((sign, look, history) for sign in _SIGNS.get(kind) or element.text or "")
            else:
                yield (
                    f"<{kind.replace('delInstr', 'instr')}>",
                    (sorted(element.items()), element.text),
                    history,
                )
                yield from walk(element, history)
                yield "</>", (), history

    return list(walk(etree.fromstring(parts_of(data)["word/document.xml"])[0], ()))


def paragraphs(tokens):
    """Returns the text of each paragraph, without what anyone has deleted or struck through."""
    shown = (
        "\0" if sign == "¶" else sign
        for sign, look, history in tokens
        if len(sign) == 1 and not any(it[0] in ("del", "moveFrom") for it in history)
        if sign == "¶" or not any(it[0] in ("strike", "vanish") for it in look)
    )
    return "".join(shown).split("\0")[:-1]


def accepted_text(data, author=US):
    return paragraphs(resolved(data, accept=True, author=author))


def check_law(original, marked, author=US):
    """Asserts that rejecting our changes gives their file, and that Word would open ours."""
    assert resolved(marked, accept=False, author=author) == resolved(original, accept=False, author=author)
    before, after = parts_of(original), parts_of(marked)
    ours = {"word/document.xml", "word/comments.xml"}
    if "word/comments.xml" not in before:
        ours |= {"[Content_Types].xml", "word/_rels/document.xml.rels"}
    assert {it for it in before | after if before.get(it) != after.get(it)} <= ours
    body, comments = (
        etree.fromstring(after.get(f"word/{it}.xml", "<none/>")) for it in ("document", "comments")
    )
    theirs = [
        etree.tostring(it, method="c14n")
        for it in etree.fromstring(before.get("word/comments.xml", "<none/>"))
    ]
    assert [etree.tostring(it, method="c14n") for it in comments][: len(theirs)] == theirs
    _check_ids(etree.fromstring(before["word/document.xml"]), body, comments, comments_of(marked, author))
    _check_elements(body, author)
    assert _losing_spaces(body) <= _losing_spaces(etree.fromstring(before["word/document.xml"]))
    if len(comments):
        _check_comments_part(after)


def _check_ids(original, body, comments, ours):
    def repeated(*roots):
        owners = (
            it for root in roots for it in root.iter() if it.get(f"{W}author") or name(it) == "bookmarkStart"
        )
        return {id for id, count in Counter(it.get(f"{W}id") for it in owners).items() if count > 1}

    assert repeated(body) <= repeated(original) and repeated(body, comments).isdisjoint(ours)
    for id in ours:
        assert (
            tuple(name(it) for it in body.iter() if name(it) in _ANCHORS and it.get(f"{W}id") == id)
            == _ANCHORS
        )


def _losing_spaces(body):
    """Returns the texts whose outer spaces Word would drop."""
    bare = (it for it in body.iter(f"{W}t", f"{W}delText") if "preserve" not in it.values())
    return {it.text for it in bare if it.text and it.text != it.text.strip(" ")}


def _check_elements(body, author):
    order = _PROPERTIES.split()
    for element in body.iter():
        kind, around = name(element), [name(it) for it in element.iterancestors()]
        if kind in ("t", "delText", "instrText", "delInstrText") and "moveFrom" not in around:
            assert ("del" in around) == kind.startswith("del")
        if kind in ("pPr", "rPr") and around[0] in ("p", "r"):
            assert element.getprevious() is None
        if element.get(f"{W}author") != author:
            continue
        if around[0] == "rPr":
            assert element.getprevious() is None
            places = [order.index(name(it)) for it in element.getparent().getparent()]
            assert places == sorted(set(places))
        elif kind in ("ins", "del"):
            assert len(element) and {name(it) for it in element} == {"r"}
            assert {"del", "moveFrom", "moveTo", "fldSimple", kind}.isdisjoint(around)


def _check_comments_part(parts):
    links = etree.fromstring(parts["word/_rels/document.xml.rels"])
    (target,) = (it.get("Target") for it in links if it.get("Type").endswith("/comments"))
    assert posixpath.join("word", target) in parts and len({it.get("Id") for it in links}) == len(links)
    types = etree.fromstring(parts["[Content_Types].xml"])
    (declared,) = (it.get("ContentType") for it in types if it.get("PartName") == f"/word/{target}")
    assert declared.endswith("wordprocessingml.comments+xml")
