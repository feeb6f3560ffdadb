"""`jurat register` shows, exports and corrects the key terms of a collection's contracts."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display import register_display
from cluster.cli.display.terminal import print_json, say, write_file
from cluster.cli.options import AsJson, chosen
from cluster.local import instances
from jurat.capabilities.key_terms.terms import TermName
from jurat.client import Register
from jurat.infra.errors import InvalidInput
from jurat.infra.phrases import Language


def register(
    collection: Annotated[str | None, typer.Argument(help="May be left out if there is only one.")] = None,
    document: Annotated[
        str | None, typer.Argument(help="Show this contract alone, with its working and quotations.")
    ] = None,
    party: Annotated[
        list[str] | None, typer.Option(help="Your side, so that the counterparty is named. Can be repeated.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write an .xlsx file.")] = None,
    language: Annotated[Language, typer.Option(help="The language of the labels.")] = "en",
    not_contracts: Annotated[
        bool, typer.Option("--not-contracts", help="List the texts that were left out instead.")
    ] = False,
    corrections: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="TERM=VALUE",
            help="Correct a term of DOCUMENT. No VALUE says that it has none. Can be repeated.",
        ),
    ] = None,
    undo: Annotated[
        list[str] | None, typer.Option(metavar="TERM", help="Remove a correction. Can be repeated.")
    ] = None,
    amends: Annotated[
        str | None, typer.Option(metavar="BASE", help="Say that DOCUMENT amends this document.")
    ] = None,
    amends_nothing: Annotated[
        bool, typer.Option("--amends-nothing", help="Say that DOCUMENT is a contract of its own.")
    ] = False,
    reason: Annotated[str, typer.Option(help="Why you correct it.")] = "",
    wait: Annotated[float, typer.Option(min=0, max=3600, help="Seconds to wait for work in progress.")] = 600,
    as_json: AsJson = False,
) -> None:
    """Show each contract's parties, dates, renewal, cap, payment terms and law, as amended."""
    if document is None and (corrections or undo or amends or amends_nothing):
        raise InvalidInput("Name the contract to change: `jurat register COLLECTION DOCUMENT ...`.")
    if output and (document or not_contracts or output.suffix.lower() != ".xlsx"):
        raise InvalidInput("--output writes the whole register, to a file whose name ends in .xlsx.")
    if amends and amends_nothing:
        raise InvalidInput("Give --amends or --amends-nothing, and not both.")
    values, undone = dict(map(_correction, corrections or ())), [*map(_term, undo or ())]
    ours = party or []
    with instances.connect() as client:
        opened = chosen(client, collection)
        if output:
            write_file(output, opened.register.export(party=ours, language=language, wait=wait))
        elif document:
            if amends or amends_nothing:
                opened.register.link(document, "amends", amends, confirmed=not amends_nothing, reason=reason)
            _correct(opened.register, document, values, undone, reason)
            item = opened.register.item(document, party=ours, wait=wait)
            if as_json:
                print_json(item.model_dump(mode="json"))
            else:
                register_display.contract(item, language)
        else:
            whole = opened.register.whole(party=ours, wait=wait, not_contracts=not_contracts)
            if as_json:
                print_json(whole.model_dump(mode="json"))
            else:
                register_display.table(whole, language)
                say(f"For every term, with quotations: jurat register {shlex.quote(opened.name)} DOCUMENT")


def _term(typed: str) -> str:
    if (name := typed.strip().replace("-", "_")) not in list(TermName):
        raise InvalidInput(f"There is no term {typed!r}. The terms are: {', '.join(TermName)}.")
    return name


def _correction(typed: str) -> tuple[str, str | None]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise InvalidInput(f"--set {typed!r} must look like TERM=VALUE, such as expiry_date=2027-09-13.")
    return _term(name), value.strip() or None


def _correct(
    register: Register, document: str, values: dict[str, str | None], undone: list[str], reason: str
) -> None:
    if values and not reason.strip():
        raise InvalidInput("A correction needs a --reason.")
    for name in undone:
        register.undo(document, name)
        say(f"Removed the correction of {name}.")
    for name, value in values.items():
        register.correct(document, name, value, reason)
        say(f"Corrected {name}.")
