"""`jurat matter redline`, `edit` and `send-redline`: marking up the other side's draft, and sending it."""

import hashlib
from collections import Counter
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import typer
from rich.padding import Padding
from rich.text import Text

from cluster.cli.display.terminal import count, out, plain, print_json, say, write_file
from cluster.cli.options import AsJson
from cluster.cli.review import finish
from cluster.local import instances
from cluster.retries import with_retries
from jurat.infra.errors import InvalidInput, NotFound
from jurat.redlines.edits import ChoiceKind, Redline, RedlineEdit

app = typer.Typer()

Name = Annotated[str, typer.Argument(metavar="MATTER")]
Document = Annotated[str, typer.Argument(help="The contract's name in the matter.")]
Author = Annotated[str | None, typer.Option(help="The name on the changes. Default: the matter's party.")]

_KINDS = {
    "figure": "figure changed",
    "replace": "reworded",
    "delete": "deleted",
    "add": "sentence added",
    "insert": "new clause",
    "comment": "comment only",
    "dropped": "dropped",
}


@app.command()
def redline(
    name: Name,
    document: Document,
    file: Annotated[
        Path | None, typer.Argument(metavar="[OUT.docx]", help="Left out, it only shows the edits.")
    ] = None,
    author: Author = None,
    as_json: AsJson = False,
) -> None:
    """Mark up their Word file with tracked changes and comments. Any other format gets a list of issues."""
    if file and file.suffix.lower() != ".docx":
        raise InvalidInput("The file's name must end in .docx.")
    with instances.connect() as client:
        remote = client.matter(name).redline(document, author)
        state, data = remote.state(), remote.export() if file else b""
    if as_json:
        print_json(state.model_dump(mode="json"))
    else:
        for it in state.edits:
            show_edit(it)
        _sum_up(state)
    if file:
        write_file(file, data, "their file, marked up" if state.form == "tracked" else "a list of issues")


@app.command()
def edit(
    name: Name,
    document: Document,
    item: Annotated[str, typer.Argument(help="The playbook item's id, as `jurat matter redline` shows it.")],
    wording: Annotated[str | None, typer.Option(help="What the words should become.")] = None,
    fallback: Annotated[int | None, typer.Option(min=1, help="Ask only for this fallback.")] = None,
    comment: Annotated[
        str | None, typer.Option(help="For the other side, in place of the playbook's.")
    ] = None,
    comment_only: Annotated[bool, typer.Option("--comment-only", help="Leave the text as it is.")] = False,
    drop: Annotated[bool, typer.Option("--drop", help="Do not raise the point.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the proposed edit.")] = False,
    draft: Annotated[
        str | None, typer.Option(metavar="INSTRUCTION", help="Have a chat model draft it.")
    ] = None,
    accept_draft: Annotated[bool, typer.Option("--accept-draft", help="Use the model's draft.")] = False,
) -> None:
    """Change one edit of a redline. With no option, show it with its fallbacks."""
    given: dict[ChoiceKind, bool] = {
        "wording": wording is not None or accept_draft,
        "fallback": fallback is not None,
        "comment": comment_only,
        "drop": drop,
        "proposed": reset,
    }
    kind = next((it for it, is_given in given.items() if is_given), None)
    if sum(given.values()) + (draft is not None) + (accept_draft and wording is not None) > 1:
        raise InvalidInput("Give only one option, and --comment if you wish.")
    with instances.connect() as client:
        remote = client.matter(name).redline(document)
        found = _edit_of(remote.state(), item)
        if accept_draft and not (wording := found.draft):
            raise InvalidInput("There is no draft. Ask for one with --draft.")
        if kind is None and found.choice:
            wording, fallback = found.choice.wording, found.choice.fallback
        if kind or comment is not None:
            kind = kind or (found.choice.kind if found.choice else "proposed")
            found = _edit_of(
                remote.choose(found.finding, kind, wording=wording, fallback=fallback, comment=comment), item
            )
        if draft is not None:
            found = remote.draft(found.finding, draft)
    show_edit(found, whole=True)


@app.command("send-redline")
def send_redline(
    name: Name,
    document: Document,
    file: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="The redline that you looked at.")
    ],
    tool: Annotated[str, typer.Option(help="A mail or webhook tool.")],
    to: Annotated[list[str] | None, typer.Option(help="For mail. Can be repeated.")] = None,
    message: Annotated[str, typer.Option(help="The mail's text.")] = "",
    author: Author = None,
    again: Annotated[bool, typer.Option("--again", help="Even if they have been sent it before.")] = False,
) -> None:
    """Send a redline, if it is still exactly that file."""
    sha256, key = hashlib.sha256(file.read_bytes()).hexdigest(), uuid4().hex
    with instances.connect() as client:
        remote = client.matter(name).redline(document, author)
        sent = with_retries(
            lambda: remote.deliver(sha256, tool, to or (), message=message, again=again, idempotency_key=key)
        )
        finish(client.runs.get(sent.run or ""), "Sending")
    say(f"{file} was delivered.")


def _edit_of(state: Redline, item: str) -> RedlineEdit:
    if found := next((it for it in state.edits if it.item == item), None):
        return found
    raise NotFound(
        f"The redline has no edit {item!r}. It has: {', '.join(it.item for it in state.edits) or 'none'}."
    )


def _marked(edit: RedlineEdit) -> Text:
    """Returns the change as `[-old-]{+new+}`, which shows without colour too."""
    looks = {"kept": ("", "", ""), "deleted": ("[-", "-]", "red"), "inserted": ("{+", "+}", "green")}
    text = Text()
    for it in edit.pieces:
        opening, closing, colour = looks[it.kind]
        text.append(opening + plain(it.text) + closing, colour)
    return text


def show_edit(edit: RedlineEdit, *, whole: bool = False) -> None:
    facts = [
        edit.citation.clause if edit.citation else None,
        _KINDS[edit.kind],
        f"by {edit.choice.by}" if edit.choice else None,
    ]
    out.print(
        Text.assemble(
            (plain(f"{edit.title} ({edit.item})"), "bold"), plain(" · ".join(["", *filter(None, facts)]))
        )
    )
    lines: list[Text | str | None] = [_marked(edit)]
    if edit.kind != "dropped":
        lines += [edit.why and f"No edit: {edit.why}", edit.comment and f"Comment: {edit.comment}"]
    if whole:
        for it in edit.options:
            label = f"Fallback {it.fallback}" if it.fallback else "Position"
            lines.append(f"{label}: {it.says} {f'“{it.wording}”' if it.wording else ''}")
        lines += [edit.note and f"Our note: {edit.note}", edit.draft and f"The model's draft: {edit.draft}"]
    for line in filter(None, lines):
        out.print(Padding(line if isinstance(line, Text) else Text(plain(line)), (0, 0, 0, 2), expand=False))
    out.print()


def _sum_up(state: Redline) -> None:
    kinds = Counter(_KINDS[it.kind] for it in state.edits)
    counts = ", ".join(f"{kind} ({number})" for kind, number in kinds.items())
    say(f"{count(len(state.edits), 'departure')}{': ' if counts else ''}{counts}.")
    if state.without_verdict:
        say(f"Left out: {count(state.without_verdict, 'finding')} with no verdict, for you to decide.")
