"""The demo's negotiation: mark up the other side's draft, and compare the one that comes back."""

from pathlib import Path

import configs
from cluster.cli.display import comparison_display
from cluster.cli.display.terminal import count, out, plain
from cluster.cli.matter_redline import show_edit
from cluster.demo.files import DemoFiles
from cluster.demo.review import heading
from jurat.client import ApiError, Client, Collection, Matter

FIRST_DRAFT, SECOND_DRAFT = (
    configs.FOLDER / "drafts" / it / "tarnwick-subscription.docx" for it in ("first", "second")
)
_PURPOSE = "Their draft, with your changes tracked and your comments"


def mark_up_sample(matter: Matter, files: DemoFiles) -> None:
    heading(f"Mark up the supplier's draft, {FIRST_DRAFT.name}")
    redline = matter.redline(FIRST_DRAFT.name)
    state = redline.state()
    for edit in state.edits:
        show_edit(edit)
    files.add(state.file, redline.export(), _PURPOSE)


def mark_up_word_files(matter: Matter, files: DemoFiles) -> None:
    """Writes a redline of each Word file that departs from the playbook."""
    members = [it for row in matter.grid(position_met=False) for it in row.members]
    names = [it.document for it in members if it.relation in ("base", "amends")]
    if names := [it for it in names if Path(it).suffix.lower() == ".docx"]:
        heading("Mark up each Word file")
    for name in names:
        redline = matter.redline(name)
        try:
            if (state := redline.state()).edits:
                purpose = _PURPOSE if state.form == "tracked" else "The points to raise with the other side"
                files.add(state.file, redline.export(), purpose)
            out.print(plain(f"{name}: {count(len(state.edits), 'point')} raised."))
        except ApiError as refusal:
            out.print(plain(f"{name}: {refusal}"), style="yellow")


def compare_second_draft(client: Client, collection: Collection, matter: Matter, files: DemoFiles) -> None:
    heading("Their second draft comes back")
    first = collection.history(FIRST_DRAFT.name)[-1].version_id
    second = collection.upload(FIRST_DRAFT.name, content := SECOND_DRAFT.read_bytes()).version_id
    comparison_display.show(client.compare(first, second, matter=matter.name, wait=600), "en")
    files.add(
        f"{SECOND_DRAFT.stem}-second-draft.docx",
        content,
        "Their reply. Word does not mark its change to clause 6.2",
    )
