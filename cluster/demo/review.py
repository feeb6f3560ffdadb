"""The demo's second half: review, decide, admit and export, and then see what a change flags."""

import tempfile
from pathlib import Path

from rich.text import Text

import configs
from cluster.cli.display import matter_display
from cluster.cli.display.terminal import count, out, plain
from cluster.cli.review import document_languages, finish
from jurat.client import Client, Collection, Matter
from jurat.infra.errors import JuratError

LATER = configs.FOLDER / "later"
_PLAYBOOKS = {"en": "commercial", "zh": "commercial-zh"}
_SHOWN = 2


def heading(words: str) -> None:
    out.print()
    out.rule(Text(plain(words), "bold"), align="left", style="dim")


def _sort_by_language(client: Client, collection: Collection) -> list[str]:
    languages = document_languages(client, collection.name)
    for name, language in languages.items():
        collection.describe(name, {"language": language})
    return sorted(set(languages.values()))


def review(client: Client, collection: Collection) -> list[Matter]:
    """Reviews the contracts in one matter for each language, since a playbook is written in one."""
    matters = []
    for language in _sort_by_language(client, collection):
        heading(f"Review against the playbook {_PLAYBOOKS[language]}")
        matters.append(matter := client.matter(f"{collection.name}-{language}"))
        source = {"collection": collection.name, "filter": {"metadata": {"language": language}}}
        matter.save(sources=[source], playbook=_PLAYBOOKS[language], provider="rules")
        finish(matter.review(), "Reviewing")
        matter_display.tally(matter.findings())
        out.print()
        matter_display.findings(matter.state(), matter.findings(position_met=False, status="found")[:_SHOWN])
    return matters


def export_drafts(matters: list[Matter]) -> None:
    """Exports each matter as a draft. Nobody has decided its findings, and the demo must not pretend to."""
    heading("Export")
    folder = Path(tempfile.mkdtemp(prefix="jurat-reports-"))
    for matter in matters:
        (file := folder / f"{matter.name}-draft.pdf").write_bytes(matter.export("pdf"))
        out.print(f"A draft for you to check: {file}", soft_wrap=True)


def admit_and_export(matters: list[Matter]) -> None:
    from jurat.matters import bundles

    heading("Decide, admit and export")
    folder = Path(tempfile.mkdtemp(prefix="jurat-reports-"))
    for matter in matters:
        for finding in matter.findings(position_met=False, status="found", decision="undecided")[:1]:
            matter.decide(finding.id, "accept", "To be raised with the other party.")
        finish(matter.report(), "Writing the report")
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


def change(client: Client, collection: Collection, matters: list[Matter]) -> None:
    heading("A contract changes, and another is amended")
    for path in sorted(LATER.iterdir()):
        collection.upload(path.name, path.read_bytes())
        out.print(plain(f"Uploaded {path.name}"))
    collection.readiness(wait=600)
    _sort_by_language(client, collection)
    for matter in matters:
        state, found = matter.state(wait=600), matter.findings(product=matter.state().version)
        out.print(f"\n{matter.name}, version {state.version}, is {state.validity}.")
        for link in matter.links():
            matter_display.link(link)
        matter_display.tally([it for it in found if it.row])
        changed = [
            it
            for it in found
            if it.row and any(c.cited_text != "unchanged" for f in it.flags for c in f.changes)
        ]
        matter_display.findings(state, changed[:_SHOWN])
        finish(matter.review(), "Reviewing again")
        due = [it for it in matter.findings(decision="undecided") if it.row]
        kept = sum(bool(it.row and it.decision) for it in matter.findings())
        out.print(f"Reviewed again: {count(kept, 'decision')} still apply, and {len(due)} need a person.")
        amended = [
            it for it in due if any(cited.document != it.document for cited in it.conclusion.citations)
        ]
        matter_display.findings(state, amended[:_SHOWN])
