"""The demo's second half: review, decide, admit and export, and then see what a change flags."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

import configs
from cluster.cli.display import matter_display, review_table
from cluster.cli.display.terminal import count, out, plain
from cluster.cli.review import finish
from jurat.client import Client, Collection, Matter
from jurat.infra.errors import JuratError

LATER = configs.FOLDER / "later"
_SHOWN = 4


def heading(words: str) -> None:
    out.print()
    out.rule(Text(plain(words), "bold"), align="left", style="dim")


def review(client: Client, collection: Collection, our_names: Sequence[str]) -> Matter:
    heading("Review each contract against the playbook for its type")
    matter = client.matter(collection.name)
    matter.save(collection.name, playbook_by_type=True, party=list(our_names))
    finish(matter.review(), "Reviewing")
    state, rows = matter.state(), list(matter.grid())
    matter_display.playbooks(rows)
    out.print()
    review_table.contracts(state.columns, rows)
    matter_display.left_out(state)
    out.print()
    departures = {it.document: it for it in reversed(matter.findings(position_met=False, status="found"))}
    matter_display.findings(state, [*reversed(departures.values())][:_SHOWN])
    if state.lacks_party:
        matter_display.no_party("jurat demo PATH")
    return matter


def export_draft(matter: Matter) -> None:
    """Exports a draft. Nobody has decided its findings, and the demo must not pretend to."""
    heading("Export")
    file = Path(tempfile.mkdtemp(prefix="jurat-reports-")) / f"{matter.name}-draft.pdf"
    file.write_bytes(matter.export("pdf"))
    out.print(f"A draft for you to check: {file}", soft_wrap=True)


def admit_and_export(matter: Matter) -> None:
    from jurat.matters import bundles

    heading("Decide, admit and export")
    folder = Path(tempfile.mkdtemp(prefix="jurat-reports-"))
    for finding in matter.findings(position_met=False, status="found", decision="undecided")[:1]:
        matter.decide(finding.id, "accept", "To be raised with the other party.")
    accepted = matter.accept(matter.findings(decision="undecided"), "Accepted by the demo.")
    receipt = matter.admit(matter.state())
    for ending, format in {"pdf": "pdf", "docx": "docx", "xlsx": "xlsx", "zip": "bundle"}.items():
        (folder / f"{matter.name}.{ending}").write_bytes(matter.export(format, receipt.version))
    if (report := bundles.verify(folder / f"{matter.name}.zip", None)).faults:
        raise JuratError(f"The bundle of {matter.name} does not verify: {report.faults[0]}")
    out.print(
        f"{matter.name}: {count(accepted, 'finding')} accepted in bulk, and admitted as version"
        f" {receipt.version}. Its bundle verifies.",
        soft_wrap=True,
    )
    out.print(f"The reports are in {folder}", soft_wrap=True)


def change(collection: Collection, matter: Matter) -> None:
    heading("A contract changes, and another is amended")
    for path in sorted(LATER.iterdir()):
        collection.upload(path.name, path.read_bytes())
        out.print(plain(f"Uploaded {path.name}"))
    state = matter.state(wait=600)
    out.print(f"\n{matter.name}, version {state.version}, is {state.validity}.")
    for link in matter.links():
        matter_display.link(link)
    finish(matter.review(), "Reviewing again")
    cells = [it for it in matter.findings() if it.row]
    due = [it for it in cells if not it.decision]
    out.print(
        f"Reviewed again: {count(len(cells) - len(due), 'decision')} stand, and {len(due)} need a person."
    )
    changed = {it.document: it for it in due if it.previous and it.previous.change}
    matter_display.findings(matter.state(), [*changed.values()])
