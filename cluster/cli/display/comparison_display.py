"""A comparison at the terminal. Deleted words are in [-brackets-] and inserted ones in {+braces+}."""

from collections import Counter

from rich.text import Text

from cluster.cli.display.terminal import out, plain
from jurat.infra.phrases import Phrases
from jurat.matters.comparisons import (
    ComparedVersion,
    DraftComparison,
    ItemVerdict,
    PassageChange,
    PositionChange,
)
from jurat.matters.content import Quotation

_LABELS = Phrases(
    "comparison",
    {
        "inserted": "inserted",
        "deleted": "deleted",
        "changed": "changed",
        "moved": "moved",
        "moved and changed": "moved and changed",
        "struck": "struck through",
        "hidden": "hidden",
        "meets": "meets",
        "departs": "departs",
        "missing": "missing",
        "not_found": "not seen",
        "found": "found",
        "unclear": "unclear",
        "fallback": "meets fallback {}",
        "stays": "still {}",
        "version": "{}, version {}",
        "rejected": "{}, with its tracked changes rejected",
        "page": "page {}",
        "count": "Changes: {} ({})",
        "none": "No changes, but for numbering and layout.",
        "none read": "No changes in what was read.",
        "unread": "Not read in {}, and so not compared: {}",
        "authors": "Tracked changes by: {}",
        "unchecked": (
            "The new file's tracked changes were read as accepted. Only a DOCX is checked for untracked ones."
        ),
        "all tracked": "Every change was tracked.",
        "untracked list": "Changed without tracking: {}",
        "untracked": "NOT TRACKED",
        "all": "All changes",
        "positions": "Positions that move: {}",
        "uncovered": "The playbook does not settle this. Read it yourself.",
        "uncovered count": "Changes that no item covers: {}",
    },
)
_MARKS = {"same": ("{}", ""), "deleted": ("[-{}-]", "red"), "inserted": ("{{+{}+}}", "green")}


def show(comparison: DraftComparison, language: str) -> None:
    _Printer(language).show(comparison)


class _Printer:
    def __init__(self, language: str) -> None:
        self._language = language

    def show(self, comparison: DraftComparison) -> None:
        old, new, changes = comparison.old, comparison.new, comparison.changes
        _line(f"{self._name(old)} → {self._name(new)}", "bold")
        for side in (old, new):
            if side.unread:
                _line(self._label("unread", self._name(side), "; ".join(side.unread)), "yellow")
        kinds = ", ".join(
            f"{self._label(kind)} {count}" for kind, count in Counter(it.kind for it in changes).items()
        )
        nothing = "none read" if old.unread or new.unread else "none"
        _line(self._label("count", len(changes), kinds) if changes else self._label(nothing))
        if comparison.authors:
            _line(self._label("authors", ", ".join(comparison.authors)))
        if comparison.tracking == "unchecked":
            _line(self._label("unchecked"), "yellow")
        elif comparison.authors and not (comparison.untracked or old.is_rejected_form):
            _line(self._label("all tracked"))
        if comparison.matter:
            _line(self._label("positions", len(comparison.positions)))
            for position in comparison.positions:
                _line(self._position(position), indent=4)
            _line(self._label("uncovered count", sum(it.uncovered for it in changes)))
        if comparison.untracked:
            _line("\n" + self._label("untracked list", len(comparison.untracked)), "bold red")
            for change in comparison.untracked:
                self._change("!", change)
            _line("\n" + self._label("all"), "bold")
        for number, change in enumerate(changes, 1):
            self._change(f"{number}.", change)

    def _label(self, key: str, *values: object) -> str:
        return _LABELS(self._language, key, *values)

    def _name(self, side: ComparedVersion) -> str:
        return self._label("rejected" if side.is_rejected_form else "version", side.document, side.version)

    def _place(self, cited: Quotation) -> str:
        return ", ".join(
            filter(None, [cited.clause, self._label("page", cited.page) if cited.page else None])
        )

    def _verdict(self, judged: ItemVerdict) -> str:
        return self._label("fallback", judged.fallback) if judged.fallback else self._label(judged.verdict)

    def _position(self, position: PositionChange) -> str:
        old, new = self._verdict(position.old), self._verdict(position.new)
        return f"{position.title}: {self._label('stays', new) if old == new else f'{old} → {new}'}"

    def _change(self, number: str, change: PassageChange) -> None:
        kind = self._label("moved and changed" if change.moved and change.kind == "changed" else change.kind)
        places = dict.fromkeys(filter(None, (self._place(it) for it in (change.old, change.new) if it)))
        notes = [
            " → ".join(places),
            ", ".join(change.authors),
            self._label("untracked") if change.untracked else "",
        ]
        _line(f"\n{number} " + " · ".join(filter(None, [kind.capitalize(), *notes])), "bold")
        words = Text("    ")
        for piece in change.words:
            form, style = _MARKS[piece.kind]
            text = f"({self._label(piece.mark)}: {piece.text})" if piece.mark else piece.text
            before, after = (" " * it for it in (text.startswith(" "), text.endswith(" ")))
            words.append(plain(before + form.format(text.strip()) + after if style else text), style)
        out.print(words, soft_wrap=True)
        for position in change.positions:
            _line(self._position(position), "yellow" if position.moves else "dim", indent=4)
        if change.uncovered:
            _line(self._label("uncovered"), "yellow", indent=4)


def _line(text: str, style: str = "", indent: int = 0) -> None:
    out.print(Text(" " * indent + plain(text), style), soft_wrap=True)
