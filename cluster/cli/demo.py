"""`jurat demo` starts a platform if need be, and takes contracts from a question to a calendar."""

import hashlib
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
import yaml

import configs
from cluster.cli.display import search_display
from cluster.cli.display.terminal import out, say
from cluster.cli.ingest import run_import
from cluster.demo import deadlines, negotiation, review
from cluster.demo.files import DemoFiles
from cluster.ingest.sources import list_all
from cluster.ingest.transfer import Options
from cluster.local import instances
from jurat.client import Client, Collection
from jurat.infra.errors import InvalidInput
from jurat.infra.settings import load_settings


def demo(
    paths: Annotated[list[str] | None, typer.Argument(help="Default: the bundled sample contracts.")] = None,
    questions: Annotated[
        list[str] | None, typer.Option("--question", "-q", help="Your own. Can be repeated.")
    ] = None,
    party: Annotated[
        list[str] | None, typer.Option(help="Your side's name in your own files. Can be repeated.")
    ] = None,
) -> None:
    """Read some contracts, answer questions, review them, mark up their Word files and list their deadlines.

    It uses the running platform, or else starts one for the time being.
    """
    roots = list_all(paths, "").roots if paths else []  # A wrong path is refused before anything starts.
    name = f"demo-{hashlib.sha256(os.fsencode(' '.join(roots))).hexdigest()[:6]}" if paths else "demo"
    if os.environ.get("JURAT_URL") or instances.running():
        with instances.connect() as client:
            _show(client, name, paths, questions, party)
        out.print(f'Ask your own: jurat ask "…" --collection {name}', soft_wrap=True)
        return

    from cluster.local import supervisor

    def show(instance: instances.Instance) -> None:
        with Client(instance.url, instance.token) as client:
            _show(client, name, paths, questions, party)

    say("Starting a temporary Jurat")
    with tempfile.TemporaryDirectory(prefix="jurat-demo-") as data:
        # Nothing of a real installation is touched.
        own = dict.fromkeys(("database_url", "redis_url", "s3_url", "master_key_file"))
        supervisor.run(
            load_settings(data=Path(data), port=0).model_copy(update=own), say, show, temporary=True
        )
    out.print("To keep your documents, run `jurat up`, then `jurat ingest` and `jurat ask`.", soft_wrap=True)


def _languages(client: Client, collection: Collection) -> list[str]:
    read = (it for it in collection.documents() if it.status in ("read", "partly_read"))
    openings = (client.text(it.version_id)[:2000] for it in read)
    return sorted({"zh" if len(re.findall("[一-鿿]", it)) > len(it) / 10 else "en" for it in openings})


def _show(
    client: Client,
    name: str,
    paths: Sequence[str] | None,
    questions: Sequence[str] | None,
    party: Sequence[str] | None,
) -> None:
    collection, samples = client.collection(name), configs.FOLDER / "samples"
    for document in () if paths else list(collection.documents()):
        # The amendment that an earlier demo added.
        if (review.LATER / document.document).exists() and not (samples / document.document).exists():
            collection.delete(document.document)
    sources = paths or [*map(str, sorted(samples.iterdir())), str(negotiation.FIRST_DRAFT)]
    search_display.summary(run_import(client, name, sources, Options(replace=True)))
    if not (languages := _languages(client, collection)):
        raise InvalidInput("No document could be read, so there is nothing to ask.")
    usual = yaml.safe_load((configs.FOLDER / "demo.yaml").read_bytes())
    for question in questions or [each for language in languages for each in usual[language]]:
        review.heading(question)
        if not search_display.answer(collection.ask(question), client.check):
            raise typer.Exit(1)
    if not questions:
        matter = review.review(client, collection, party or (() if paths else usual["party"]))
        files = DemoFiles()
        if paths:
            review.export_draft(matter, files)
            negotiation.mark_up_word_files(matter, files)
        else:
            review.admit_and_export(matter, files)
            negotiation.mark_up_sample(matter, files)
            negotiation.compare_second_draft(client, collection, matter, files)
            review.change(collection, matter, negotiation.FIRST_DRAFT.name)
        deadlines.list_deadlines(collection, files)
        review.heading("Your files")
        files.show()
    out.print()
