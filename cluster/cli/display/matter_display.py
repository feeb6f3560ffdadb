"""Matters and findings at the terminal."""

from collections import Counter
from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cluster.cli.display.terminal import count, out, plain
from jurat.client.matters import Finding, Link, MatterState
from jurat.matters.content import Entry, Flag, Quotation

_CAUSES = {
    "new_version": "{} has a new version",
    "withdrawn": "{} was withdrawn",
    "amendment": "{} amends the contract",
    "superseded": "{} supersedes the contract",
    "new_document": "{} was added",
    "family": "it now belongs with {}",
    "question": "what is asked has changed",
    "findings": "the findings have changed",
}
_EXCERPT = 300


def _words(text: str, most: int | None = _EXCERPT) -> str:
    words = " ".join(plain(text).split())
    return words if most is None or len(words) <= most else f"{words[:most]}…"


def _indented(text: str, style: str = "") -> None:
    out.print(Padding(Text(text, style), (0, 0, 0, 4), expand=False))


def short_id(entry: Entry) -> str:
    return str(entry.id)[:8]


def _quotation(cited: Quotation, lead: str, most: int | None) -> None:
    place = [cited.document, cited.page and f"page {cited.page}", cited.clause]
    _indented(f"{lead}“{_words(cited.quote, most)}” ({_words(', '.join(str(it) for it in place if it))})")


def cause_of(flag: Flag) -> str:
    return _CAUSES[flag.cause].format(plain(flag.document or "a document"))


def finding(it: Finding, title: str, *, whole: bool = False) -> None:
    said, decided, most = it.conclusion, it.decision, None if whole else _EXCERPT
    position = {True: "meets the position", False: "DEPARTS from the position", None: None}[said.position_met]
    decision = f"{decided.kind}{' in bulk' * decided.bulk} by {decided.by}" if decided else None
    remarks = [
        said.status.replace("_", " "),
        said.value,
        position,
        decision,
        None if it.provenance.qualified else "unqualified",
    ]
    heading = " · ".join(filter(None, [it.document, title]))
    out.print(
        Text.assemble(
            (f"{short_id(it)}  ", "dim"),
            (_words(heading), "bold"),
            ": ",
            _words("; ".join(filter(None, remarks))),
        )
    )
    if said.summary:
        _indented(plain(said.summary))
    for cited in said.citations[: None if whole else 2]:
        _quotation(cited, "", most)
    for cited in said.nearest[: None if whole else 1]:
        _quotation(cited, "Nearest: ", most)
    if not said.citations and it.provenance.recall is not None:
        _indented(f"In its evaluation, the provider found {it.provenance.recall:.0%} of such clauses.", "dim")
    if it.overruled and not decided:
        _indented(
            "Someone corrected or rejected the finding that this replaces. Decide it by itself.", "yellow"
        )
    for flag in it.flags:
        _indented(f"Flagged: {cause_of(flag)}.", "yellow")
        for change in flag.changes:
            if change.cited_text != "unchanged":
                _indented(f"Was: {_words(change.before, None)}", "red")
                _indented(f"Now: {_words(change.after or '(removed)', None)}", "green")
        if flag.changes and all(change.cited_text == "unchanged" for change in flag.changes):
            _indented("The cited text is unchanged.", "dim")


def findings(state: MatterState, found: Sequence[Finding], *, whole: bool = False) -> None:
    titles = {it.id: it.title if it.in_grid else f"{it.title} ({it.capability})" for it in state.columns}
    for it in found:
        finding(it, titles.get(it.column, it.column), whole=whole)


def tally(found: Sequence[Finding]) -> None:
    """Prints a line of counts for each contract. A terminal is too narrow for a column for each item."""
    rows: dict[str, Counter[str]] = {}
    for it in found:
        counts = rows.setdefault(it.document or "(all documents)", Counter())
        counts[it.conclusion.status if it.conclusion.status in ("found", "not_found") else "other"] += 1
        counts.update(
            departs=it.conclusion.position_met is False, undecided=not it.decision, flagged=bool(it.flags)
        )
    kinds = ("found", "not_found", "other", "departs", "undecided", "flagged")
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("contract", overflow="fold")
    for kind in kinds:
        table.add_column(kind.replace("_", " "), justify="right", no_wrap=True)
    for name, counts in rows.items():
        table.add_row(Text(plain(name)), *(str(counts[kind] or "·") for kind in kinds))
    out.print(table)


def link(it: Link) -> None:
    target = it.target or "an agreement that is not in the matter"
    relation = "duplicates" if it.relation == "duplicate" else it.relation
    out.print(plain(f"{it.state}: {it.source} {relation} {target}. {it.reason}"), soft_wrap=True)


def status(state: MatterState) -> None:
    ready = state.readiness
    extent = f"{count(state.contracts, 'contract')} in {count(ready.total, 'document')}"
    lines = [f"{state.name}: {extent}, {ready.outcome}."]
    lines += [f"  {it.document}: {it.reason}" for it in ready.missing[:10]]
    if state.validity:
        lines.append(f"Its latest product, version {state.version}, is {state.validity}.")
    lines += [it.detail for it in state.blockers] or ["Nothing keeps it from being admitted."]
    out.print(plain("\n".join(lines)), soft_wrap=True)
