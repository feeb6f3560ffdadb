"""The main job from end to end: start if need be, ingest, ask, and check the quotations."""

import hashlib
import os
import re
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
import yaml
from rich.text import Text

import configs
from cluster import display, instances
from cluster.commands.ingesting import run_import
from cluster.ingest.sources import list_all
from cluster.ingest.transfer import Options
from cluster.terminal import out, plain, say
from jurat.client import Client, Collection
from jurat.infra.errors import InvalidInput
from jurat.infra.settings import load_settings

_DOCUMENTS_SAMPLED = 20


def demo(
    paths: Annotated[list[str] | None, typer.Argument(help="Default: the bundled sample contracts.")] = None,
    questions: Annotated[
        list[str] | None, typer.Option("--question", "-q", help="Your own. Can be repeated.")
    ] = None,
) -> None:
    """Read some contracts and answer questions with checked quotations.

    It uses the running platform, or else starts one for the time being.
    """
    sources = paths or [str(configs.FOLDER / "samples")]
    roots = list_all(sources, "").roots  # A wrong path is refused before anything starts.
    name = f"demo-{hashlib.sha256(os.fsencode(' '.join(roots))).hexdigest()[:6]}" if paths else "demo"
    if os.environ.get("JURAT_URL") or instances.running():
        with instances.connect() as client:
            _show(client, name, sources, questions)
        out.print(f'Ask your own: jurat ask "…" --collection {name}', soft_wrap=True)
        return

    from cluster import supervisor

    def show(instance: instances.Instance) -> None:
        with Client(instance.url, instance.token) as client:
            _show(client, name, sources, questions)

    say("Starting a temporary Jurat")
    with tempfile.TemporaryDirectory(prefix="jurat-demo-") as data:
        # Nothing of a real installation is touched.
        own = dict.fromkeys(("database_url", "redis_url", "s3_url", "master_key_file"))
        supervisor.run(
            load_settings(data=Path(data), port=0).model_copy(update=own), say, show, temporary=True
        )
    out.print("To keep your documents, run `jurat up`, then `jurat ingest` and `jurat ask`.", soft_wrap=True)


def _show(client: Client, name: str, sources: Sequence[str], questions: Sequence[str] | None) -> None:
    display.summary(run_import(client, name, sources, Options(replace=True)))
    collection = client.collection(name)
    languages = _languages(client, collection)
    if not languages:
        raise InvalidInput("No document could be read, so there is nothing to ask.")
    usual = yaml.safe_load((configs.FOLDER / "demo.yaml").read_bytes())
    for question in questions or [each for language in languages for each in usual[language]]:
        out.print()
        out.rule(Text(plain(question), "bold"), align="left", style="dim")
        if not display.answer(collection.ask(question), client.check):
            raise typer.Exit(1)
    out.print()


def _languages(client: Client, collection: Collection) -> list[str]:
    read = (it for it in collection.documents() if it.status in ("read", "partly_read"))
    openings = [client.text(document.version_id)[:2000] for document in islice(read, _DOCUMENTS_SAMPLED)]
    return sorted({"zh" if len(re.findall("[一-鿿]", text)) > len(text) / 10 else "en" for text in openings})
