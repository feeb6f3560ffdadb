"""The demo's review: decide, admit and export, and later see what a change flags."""

from collections.abc import Sequence

from rich.text import Text

import configs
from cluster.cli.display import matter_display, review_table
from cluster.cli.display.terminal import count, out, plain
from cluster.cli.review import finish
from cluster.demo.files import DemoFiles
from jurat.client import Client, Collection, Matter
from jurat.infra.errors import JuratError

LATER = configs.FOLDER / "later"
_SHOWN = 4
_REPORTS = {
    "pdf": "The report: red flags, key terms, and what was not seen",
    "docx": "The same, in Word",
    "xlsx": "Every finding and key term, in Excel",
}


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


def export_draft(matter: Matter, files: DemoFiles) -> None:
    """Exports a draft. Nobody has decided its findings, and the demo must not pretend to."""
    files.add("report-draft.pdf", matter.export("pdf"), "The report, as a draft for you to check")


def admit_and_export(matter: Matter, files: DemoFiles) -> None:
    from jurat.matters import bundles

    heading("Decide, sign off and report")
    for finding in matter.findings(position_met=False, status="found", decision="undecided")[:1]:
        matter.decide(finding.id, "accept", "To be raised with the other party.")
    accepted = matter.accept(matter.findings(decision="undecided"), "Accepted by the demo.")
    version = matter.admit(matter.state()).version
    for format, purpose in _REPORTS.items():
        files.add(f"report.{format}", matter.export(format, version), purpose)
    bundle = files.add("report.zip", matter.export("bundle", version), "The signed report with its evidence")
    if (report := bundles.verify(bundle, None)).faults:
        raise JuratError(f"The bundle of {matter.name} does not verify: {report.faults[0]}")
    out.print(
        f"{matter.name}: {count(accepted, 'finding')} accepted in bulk, and admitted as version"
        f" {version}. Its bundle verifies.",
        soft_wrap=True,
    )


def change(collection: Collection, matter: Matter, compared: str) -> None:
    """Shows what later files change. The changes in the document `compared` have been shown already."""
    heading("A signed contract changes, and another is amended")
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
    matter_display.findings(matter.state(), [it for name, it in changed.items() if name != compared])
