"""What the XML of an XLSX workbook holds besides its values."""

import html
import io
import re
from dataclasses import replace

from lxml import etree

from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import (
    BLACK,
    CLEAR,
    PAPER,
    UNKNOWN,
    WHITE,
    Font,
    Paint,
    blends,
    from_hex,
    relit,
)
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.drawings import Drawings, drawn_paragraphs, is_line, picture_in
from jurat.knowledge.parsing.grid import column_name
from jurat.knowledge.parsing.marks import SHIFTS, joined
from jurat.knowledge.parsing.overlays import report_cover
from jurat.knowledge.parsing.package import (
    Element,
    Package,
    Part,
    attribute,
    child,
    integer,
    name_of,
    number,
    value,
    well_formed,
)
from jurat.knowledge.parsing.sheets.cells import (
    Area,
    CellStyle,
    Restyling,
    Rows,
    SheetFormatting,
    cells_in,
    column_of,
    margin_text,
)
from jurat.knowledge.parsing.sheets.conditions import Condition, apply_conditions, formula_of
from jurat.knowledge.parsing.sheets.number_formats import BUILT_IN
from jurat.knowledge.parsing.themes import Theme

_MARGIN = re.compile(rb"[<:](?:odd|even|first)(Header|Footer)[^<>]*>([^<]+)</")
_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_SHEET_PARTS = [f"{{*}}{name}" for name in ("row", "col", "mergeCell", "conditionalFormatting", "picture")]
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{it}" for it in range(1, 7)), "hlink", "folHlink")
_PALETTE = {0: BLACK, 1: WHITE, 8: BLACK, 9: WHITE}
_ROWS, _COLUMNS = 2**20, 2**14
_HALF_A_ROW, _HALF_A_COLUMN = 95_000, 300_000
_TRUE = ("1", "true")


class XlsxDetails:
    def __init__(self, data: bytes, out: TextComposer, drawings: Drawings) -> None:
        self._out = out
        self._drawings = drawings
        main = Package(data).main()
        self._sheets = {it.get("name", ""): main.follow(it) for it in main.xml().iter("{*}sheet")}
        self._theme = Theme(main)
        root = next((part.xml() for part in main.related("styles")), etree.Element("styleSheet"))
        palette = [from_hex(it.get("rgb")) for it in root.iterfind("{*}colors/{*}indexedColors/*")]
        self._palette = _PALETTE | dict(enumerate(palette))
        self._styles = self._cell_styles(root)
        self._changes = {str(at): self._change(it) for at, it in enumerate(root.iterfind("{*}dxfs/*"))}
        self._table_styles = {it.get("name"): it for it in root.iterfind("{*}tableStyles/*")}
        self._strings = {
            str(index): self._runs(string)
            for shared in main.related("sharedStrings")
            if b"rPr" in shared.data()
            for index, string in enumerate(shared.xml().iterfind("{*}si"))
            if child(string, "r") is not None
        }

    def formatting(self, index: int, name: str, values: Rows) -> SheetFormatting:
        sheet, part = SheetFormatting(default=self._styles.get("0", CellStyle())), self._part(index, name)
        if part is None:
            return sheet
        row, uncalculated, conditions = -1, [], []
        with well_formed():
            for _, element in etree.iterparse(
                io.BytesIO(part.data()), tag=_SHEET_PARTS, resolve_entities=False
            ):
                match name_of(element):
                    case "row" if (
                        element.getparent() is not None and name_of(element.getparent()) == "sheetData"
                    ):
                        row = integer(element.get("r"), row + 2) - 1
                        uncalculated += self._read_row(element, row, sheet)
                    case "col" if element.get("hidden") in _TRUE or number(element.get("width"), 9) < 0.2:
                        first, last = (
                            min(max(integer(element.get(it)), 1), _COLUMNS) for it in ("min", "max")
                        )
                        sheet.hidden_columns.update(range(first - 1, last))
                    case "mergeCell":
                        rows, columns = _area(element.get("ref", ""))
                        sheet.merged[rows.start, columns.start] = rows, columns
                    case "conditionalFormatting":
                        conditions += self._conditions(element, sheet)
                    case "picture":
                        sheet.restyled.append(_area(""))
                        sheet.filled.append(_area(""))
                element.clear()
        conditions += [it for table in part.related("table") for it in self._table(table.xml(), sheet)]
        if cell := apply_conditions(conditions, values, sheet):
            doubt = "a conditional format or a table's style may hide it, strike it out or change its units"
            self._out.gap(f"{name}!{column_name(cell[1])}{cell[0] + 1}: {doubt}")
        if uncalculated:
            more = f" and {len(uncalculated) - 1} more cells" if len(uncalculated) > 1 else ""
            advice = "a formula has no saved value; recalculate and save the workbook"
            self._out.gap(f"{name}!{uncalculated[0]}{more}: {advice}")
        return sheet

    def write_attached(self, index: int, name: str, values: Rows, *, hidden: bool) -> None:
        """Writes a sheet's printed headers, comments, tick boxes, drawings and embedded files."""
        if (part := self._part(index, name)) is None:
            return
        out, data, where = self._out, part.data(), f"on sheet {name}"
        for edge, text in _MARGIN.findall(data, max(data.rfind(b"sheetData>"), 0)):
            printed = margin_text(html.unescape(text.decode(errors="replace")))
            out.note(edge.decode().lower(), Font().written(printed, PAPER, hidden=hidden))
        # A threaded comment is stored again as a plain one, for older readers.
        for comments in part.related("comments"):
            for comment in comments.xml().iter("{*}comment"):
                cell = f"{name}!{comment.get('ref')}"
                runs = (it for text in comment.iterfind("{*}text") for it in self._runs(text))
                words = joined([(font or Font()).written(it, UNKNOWN, hidden=hidden) for it, font in runs])
                out.note(f"comment on {cell}", f"[Comment on {cell}] {words}")
        for drawing in part.related("drawing"):
            root = drawing.xml()
            for shape in root.iter("{*}sp"):
                unseen = hidden or attribute(child(shape, "nvSpPr", "cNvPr"), "hidden") in _TRUE
                if "compatExt" not in map(name_of, shape.iter()):  # A form control's stand-in.
                    behind = self._theme.shape_fill(shape) or UNKNOWN
                    out.note("text box", *drawn_paragraphs(shape, self._theme, behind, hidden=unseen))
            if not hidden and any(
                self._covers(it, drawing, values) for it in root.iter("{*}sp", "{*}pic", "{*}cxnSp")
            ):
                report_cover(where, out)
            self._drawings.write(root, drawing, where)
        for legacy in part.related("vmlDrawing"):
            self._write_controls(legacy, name, hidden)
        if next(part.related("control"), None):
            out.gap(f"a form control {where} was not read")
        for embedded in part.related("oleObject", "package"):
            self._drawings.embed(embedded, where)

    def _covers(self, shape: Element, drawing: Part, values: Rows) -> bool:
        anchor = next(shape.iterancestors("{*}twoCellAnchor"), None)
        if anchor is None or attribute(shape.find("*/{*}cNvPr"), "hidden") in _TRUE:
            return False
        if not _is_covered(anchor, values, is_opaque=not is_line(shape)):
            return False
        if picture := picture_in(shape, drawing):
            return pictures.opacity(picture.data())[0]
        return is_line(shape) or self._theme.shape_fill(shape) not in (None, CLEAR, UNKNOWN)

    def _conditions(self, element: Element, sheet: SheetFormatting) -> list[Condition]:
        """Records where the rules apply, and returns those that could change how a cell reads."""
        areas = list(map(_area, (element.get("sqref") or element.findtext("{*}sqref") or "").split()))
        sheet.restyled += areas
        conditions = []
        for rule in element.iterchildren("{*}cfRule"):
            own = child(rule, "dxf")
            change = self._changes.get(rule.get("dxfId", "")) if own is None else self._change(own)
            if change is None or (change.fill and not (change.ink and blends(change.ink, change.fill))):
                sheet.filled += areas
                change = change and replace(change, ink=(), fill=CLEAR)
            if change and change != Restyling() and (formula := formula_of(rule)) is not None:
                conditions.append(Condition(areas, change, formula))
        return conditions

    def _table(self, table: Element, sheet: SheetFormatting) -> list[Condition]:
        """Records where a table is, and returns what its style may do if that is the workbook's own."""
        area = _area(table.get("ref", ""))
        sheet.restyled.append(area)
        sheet.filled.append(area)
        return [
            Condition([area], change)
            for part in self._table_styles.get(attribute(child(table, "tableStyleInfo"), "name"), ())
            if (change := self._changes.get(part.get("dxfId", "")))
            and (change.struck or part.get("type") == "wholeTable")
        ]

    def _change(self, settings: Element) -> Restyling:
        font, fill = child(settings, "font"), child(settings, "fill", "patternFill", "bgColor")
        return Restyling(
            struck=font is not None and self._font(font).struck,
            ink=() if child(font, "color") is None else self._colour(child(font, "color")),
            fill=CLEAR if fill is None else self._colour(fill),
            number_format=attribute(child(settings, "numFmt"), "formatCode") or "",
        )

    def _write_controls(self, legacy: Part, sheet: str, hidden: bool) -> None:
        # Excel leaves tags unclosed in this part.
        root = etree.fromstring(
            legacy.data() or b"<xml/>", etree.XMLParser(recover=True, resolve_entities=False)
        )
        for control in () if root is None else root.iter("{*}ClientData"):
            shape = control.getparent()
            if control.get("ObjectType") in ("Checkbox", "Radio") and shape is not None:
                box = "☒" if integer(control.findtext("{*}Checked")) == 1 else "☐"
                label = " ".join(str(it) for text in shape.iter("{*}textbox") for it in text.itertext())
                anchor = [integer(it) for it in (control.findtext("{*}Anchor") or "").split(",")] + [0, 0]
                cell = f"{sheet}!{column_name(anchor[0] % _COLUMNS)}{anchor[2] + 1}"
                text = Font().written(f"{box} {label}", PAPER, hidden=hidden)
                self._out.note(f"tick box on {cell}", f"[Tick box on {cell}] {text}")

    def _part(self, index: int, name: str) -> Part | None:
        """Finds a sheet by its name or, as conversion from ODS may shorten names, by its position."""
        parts = list(self._sheets.values())
        return self._sheets.get(name) or (parts[index] if index < len(parts) else None)

    def _read_row(self, element: Element, row: int, sheet: SheetFormatting) -> list[str]:
        """Records a row's formatting, and returns its cells whose formulas have no saved value."""
        if element.get("hidden") in _TRUE or number(element.get("ht"), 15) < 2:
            sheet.hidden_rows.add(row)
        column, uncalculated = -1, []
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_of(letters) if 0 < len(letters) < 4 else column + 1
            if not len(cell):
                continue
            if style := self._styles.get(cell.get("s", "")):
                sheet.styles[row, column] = style
            kind = cell.get("t")
            if self._strings and kind == "s" and (runs := self._strings.get(cell.findtext("{*}v") or "")):
                sheet.runs[row, column] = runs
            elif kind == "inlineStr" and (inline := child(cell, "is")) is not None:
                sheet.runs[row, column] = self._runs(inline) if child(inline, "r") is not None else []
            elif kind != "s" and name_of(cell[0]) == "f":
                saved = child(cell, "v")
                if saved is None or (not saved.text and kind != "str"):
                    uncalculated.append(cell.get("r", "?"))
        return uncalculated

    def _cell_styles(self, root: Element) -> dict[str, CellStyle]:
        custom = {
            integer(it.get("numFmtId")): it.get("formatCode", "") for it in root.iterfind("{*}numFmts/*")
        }
        fonts = dict(enumerate(map(self._font, root.iterfind("{*}fonts/*"))))
        fills = dict(enumerate(map(self._fill, root.iterfind("{*}fills/*"))))
        codes = BUILT_IN | custom
        return {
            str(index): CellStyle(
                codes.get(integer(style.get("numFmtId")), ""),
                fonts.get(integer(style.get("fontId")), Font()),
                fills.get(integer(style.get("fillId")), CLEAR),
            )
            for index, style in enumerate(root.iterfind("{*}cellXfs/*"))
        }

    def _runs(self, string: Element) -> list[tuple[str, Font | None]]:
        runs = []
        for run in (string, *string.iterchildren("{*}r")):
            settings = child(run, "rPr")
            text = re.sub("_x000[9AD]_", " ", run.findtext("{*}t") or "")
            runs.append((text, None if settings is None else self._font(settings)))
        return runs

    def _font(self, settings: Element) -> Font:
        font = Font(
            name=value(settings, "name") or value(settings, "rFont") or "",
            points=number(value(settings, "sz")) or 11,
            ink=self._colour(child(settings, "color")),
            shift=SHIFTS.get(value(settings, "vertAlign") or ""),
        )
        strike = child(settings, "strike")
        return replace(font, struck=strike is not None and value(strike) in (None, *_TRUE))

    def _fill(self, fill: Element) -> Paint:
        if (pattern := child(fill, "patternFill")) is None:
            return UNKNOWN if len(fill) else CLEAR
        kind = pattern.get("patternType", "none")
        return (
            self._colour(child(pattern, "fgColor"))
            if kind == "solid"
            else CLEAR
            if kind == "none"
            else UNKNOWN
        )

    def _colour(self, setting: Element | None) -> Paint:
        if setting is None:
            return UNKNOWN
        if setting.get("theme"):
            colour = self._theme.named(_THEME_ORDER[integer(setting.get("theme")) % len(_THEME_ORDER)])
        else:
            colour = from_hex(setting.get("rgb")) or self._palette.get(integer(setting.get("indexed"), -1))
        tint = number(setting.get("tint"))
        return (relit(colour, 1 - abs(tint), max(tint, 0)),)


def _is_covered(anchor: Element, rows: Rows, is_opaque: bool) -> bool:
    """Whether a drawing is over the middle of a cell that has a value. It is a line if it is not opaque."""
    (top, above, left, before), (bottom, below, right, after) = (
        [integer(anchor.findtext(f"{{*}}{end}/{{*}}{it}")) for it in ("row", "rowOff", "col", "colOff")]
        for end in ("from", "to")
    )
    if is_opaque:
        down = range(top + (above > _HALF_A_ROW), bottom + (below > _HALF_A_ROW))
    else:
        down = range(top, top + (top == bottom and _HALF_A_ROW / 2 < (above + below) / 2 < 1.6 * _HALF_A_ROW))
    across = range(left + (before > _HALF_A_COLUMN), right + (after > _HALF_A_COLUMN))
    return any(cells_in((down, across), rows))


def _area(reference: str) -> Area:
    """Returns the rows and columns of a range such as A1:C3, or else of the whole sheet."""
    if not (corners := _REFERENCE.findall(reference.replace("$", ""))):
        return range(_ROWS), range(_COLUMNS)
    rows, columns = [int(row) - 1 for _, row in corners], [column_of(letters) for letters, _ in corners]
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)
