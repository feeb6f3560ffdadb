"""The state of an RTF group, and the control words that change how its text looks."""

from dataclasses import dataclass, field

from jurat.knowledge.parsing.appearance import (
    CLEAR,
    FLAT_TWIPS,
    LEAST_POINTS,
    PAPER,
    UNKNOWN,
    Colour,
    Paint,
    blends,
)
from jurat.knowledge.parsing.composer import count_unspaced
from jurat.knowledge.parsing.marks import Shift, joined

_SHIFTS = {"super": Shift.RAISED, "sub": Shift.LOWERED}


@dataclass
class Story:
    """The body, or a footnote, a header or the like."""

    label: str = ""
    behind: Paint = CLEAR
    pieces: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    cell_fills: list[Paint] = field(default_factory=lambda: [CLEAR])
    row_fill: Paint = CLEAR
    is_row_flat: bool = False
    numbered: bool = False
    baseline: int = 0
    """How far the paragraph's first text is raised, in half points."""

    def take(self) -> str:
        # A character outside the basic plane comes as two halves.
        text = joined(self.pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        self.pieces, self.numbered = [], False
        return text


@dataclass
class Owner:
    """A field, a shape, an object or a picture, with what the groups inside it have said of it."""

    kind: str = ""
    numbers: dict[str, int] = field(default_factory=dict)
    texts: dict[str, list[str]] = field(default_factory=dict)
    picture: bytes = b""
    start: int = 0
    """How many pieces of text came before it."""

    def text(self, name: str) -> str:
        return "".join(self.texts.get(name, ()))


@dataclass
class Group:
    story: Story
    owner: Owner = field(default_factory=Owner)
    destination: str = "text"
    font: int = 0
    fallback_length: int = 1
    deleted: bool = False
    struck: bool = False
    hidden: bool = False
    shift: Shift | None = None
    height: int = 0
    half_points: int = 24
    script: str = ""
    tiny_ideographs: bool = False
    narrow: bool = False
    flat: bool = False
    outlined: bool = False
    ink: Paint = UNKNOWN
    highlight: Paint = CLEAR
    shading: Paint = CLEAR
    paragraph_shading: Paint = CLEAR
    in_table: bool = False
    nested: bool = False
    level: int | None = None
    paragraph_style: str = ""
    character_style: str = ""

    def format(self, word: str, argument: int | None, colours: list[Colour | None]) -> None:
        """Applies a control word, if it is one that changes the look of text."""
        on, story = argument != 0, self.story
        colour = colours[argument] if argument is not None and 0 <= argument < len(colours) else None
        fill = (colour,) if colour and on else CLEAR
        match word:
            case "strike" | "striked":
                self.struck = on
            case "s":
                self.paragraph_style = f"s{argument}"
            case "cs":
                self.character_style = f"cs{argument}"
            case "v":
                self.hidden = on
            case "super" | "sub" | "nosupersub":
                self.shift = _SHIFTS.get(word) if on else None
            case "up" | "dn":
                self.height = (6 if argument is None else argument) * (1 if word == "up" else -1)
            case "fs":
                self.half_points = argument or 24
            case "loch" | "hich" | "dbch" | "rtlch" | "ltrch":
                self.script = word
            case "afs" if self.script == "dbch":
                self.tiny_ideographs = (argument or 24) < 2 * LEAST_POINTS
            case "charscalex":
                self.narrow = 0 < (argument or 100) < 15
            case "outl" | "shad" | "embo" | "impr":
                self.outlined = on
            case "cf":
                self.ink = fill or UNKNOWN
            case "highlight":
                self.highlight = fill
            case "cb":  # Some programs draw this one, and Word does not.
                self.shading = CLEAR if fill in (CLEAR, PAPER) else UNKNOWN
            case "chcbpat" | "chshdng":
                self.shading = _shaded(self.shading, word, on, fill)
            case "cbpat" | "shading":
                self.paragraph_shading = _shaded(self.paragraph_shading, word, on, fill)
            case "clcbpat" | "clshdng":
                story.cell_fills[-1] = _shaded(story.cell_fills[-1], word, on, fill)
            case "trcbpat":
                story.row_fill = fill
            case "cellx":
                story.cell_fills.append(CLEAR)
            case "trowd":
                story.cell_fills, story.row_fill, story.is_row_flat = [CLEAR], CLEAR, False
            case "sl":
                self.flat = -FLAT_TWIPS <= (argument or 0) < 0
            case "trrh" | "clvmgf":
                story.is_row_flat = -FLAT_TWIPS <= (argument or 0) < 0
            case "itap":
                self.nested = (argument or 0) > 1
            case "intbl":
                self.in_table = True
            case "pard":
                self.in_table, self.nested, self.level, self.paragraph_shading = False, False, None, CLEAR
                self.paragraph_style, self.flat = "", False
            case "outlinelevel" if argument is not None and 0 <= argument < 9:
                self.level = argument + 1
            case "plain":
                self.hidden = self.deleted = self.struck = self.narrow = self.outlined = (
                    self.tiny_ideographs
                ) = False
                self.shift, self.height, self.half_points, self.character_style = None, 0, 24, ""
                self.ink, self.highlight, self.shading = UNKNOWN, CLEAR, CLEAR

    def is_squeezed(self, text: str) -> bool:
        """Whether the text has too little room to be read."""
        is_flat = self.flat or (self.in_table and self.story.is_row_flat)
        return is_flat or self.narrow or (self.tiny_ideographs and count_unspaced(text) > 0)

    def conceals(self) -> bool:
        """Whether its text is struck through or, on a white page, hidden."""
        is_pale = blends(self.ink, self.behind() or PAPER)
        return self.struck or self.hidden or self.half_points < 2 * LEAST_POINTS or is_pale

    def behind(self) -> Paint:
        """Returns what is between the text and the page."""
        story, cell = self.story, CLEAR
        if self.in_table:  # A row may define its cells after their text, and a nested one always does.
            known = len(story.cells) < len(story.cell_fills) - 1 and not self.nested and not story.label
            cell = story.cell_fills[len(story.cells)] or story.row_fill if known else UNKNOWN
        return self.highlight or self.shading or self.paragraph_shading or cell or story.behind


def _shaded(earlier: Paint, word: str, on: bool, fill: Paint) -> Paint:
    """Returns a shading once its colour or its pattern is set. A pattern mixes in another colour."""
    if "sh" in word:
        return UNKNOWN if on else CLEAR if earlier == UNKNOWN else earlier
    return UNKNOWN if earlier == UNKNOWN else fill
