"""`jurat ingest` puts documents into a collection."""

import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from cluster.cli.display import search_display
from cluster.cli.display.progress import progress_bar, wait_until_read
from cluster.cli.display.terminal import count, print_json
from cluster.cli.options import AsJson
from cluster.ingest.importer import Importer, Sender, on_threads
from cluster.ingest.manifest import read_manifest
from cluster.ingest.sources import S3, list_all
from cluster.ingest.transfer import Options
from cluster.local import instances
from jurat.client import Client, Document
from jurat.infra.errors import InvalidInput
from jurat.infra.settings import load_settings


def run_import(
    client: Client,
    collection: str,
    paths: Sequence[str],
    options: Options,
    *,
    manifest: Path | None = None,
    yes: bool = False,
    wait: bool = True,
    spread: Sender = on_threads,
) -> dict[str, Any]:
    described = read_manifest(manifest) if manifest else {}
    listing = list_all(paths, options.prefix)
    if manifest:
        listing.found = [found for found in listing.found if found.source != str(manifest.absolute())]
    if not (listing.found or listing.faults or options.sync):
        raise InvalidInput(f"There is no document in {', '.join(paths)}.")
    job = Importer(client, collection, listing, described, options)
    with progress_bar("Sending", len(listing.found)) as update:
        job.send(spread, lambda: update(advance=1))

    def confirm(vanished: Sequence[Document]) -> bool:
        question = f"Withdraw {count(len(vanished), 'document')}, such as {vanished[0].document!r}?"
        return yes or (not options.dry_run and sys.stdin.isatty() and typer.confirm(question, err=True))

    if options.sync:
        job.withdraw(confirm)
    summary, readiness = job.summary, None
    if wait and summary.stored and not options.dry_run:
        readiness = wait_until_read(client.collection(collection))
        summary.add_read_failures(readiness)
    overall = readiness and readiness.model_dump(exclude={"missing", "next"})
    return {"ok": summary.ok, **asdict(summary), "readiness": overall}


def ingest(
    paths: Annotated[list[str], typer.Argument(help="Files, folders, zip archives or s3://BUCKET/PREFIX.")],
    collection: Annotated[str, typer.Option("--collection", "-c", help="Made if it is new.")],
    prefix: Annotated[str, typer.Option(help="A folder to put before every document's name.")] = "",
    manifest: Annotated[Path | None, typer.Option(help="Metadata by document: CSV or JSON Lines.")] = None,
    password: Annotated[
        str | None, typer.Option(envvar="JURAT_FILE_PASSWORD", help="For encrypted PDFs and archives.")
    ] = None,
    sync: Annotated[
        bool, typer.Option("--sync", help="Skip unchanged files, and withdraw vanished ones.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm a mass deletion.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let a file succeed one of the same name from elsewhere.")
    ] = False,
    wait: Annotated[bool, typer.Option(help="Wait until the documents are read.")] = True,
    ray_job: Annotated[
        bool, typer.Option("--ray-job", help="Submit this as a job to the local Ray.")
    ] = False,
    distributed: Annotated[
        bool, typer.Option("--distributed", help="Inside a Ray job: spread the files over the cluster.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Put documents into a collection. Exits with 1 if any failed."""
    folder = f"{prefix.strip('/')}/" if prefix.strip("/") else ""
    options = Options(folder, sync, dry_run, replace, password, load_settings().max_expanded_mb)
    with instances.connect() as client:
        if ray_job or distributed:
            from cluster.ingest import ray_job as jobs
        if ray_job:
            flags = {
                "--sync": sync,
                "--dry-run": dry_run,
                "--yes": yes,
                "--replace": replace,
                "--no-wait": not wait,
            }
            arguments = [f"--collection={collection}", f"--prefix={prefix}", *filter(flags.get, flags)]
            arguments += [f"--manifest={manifest.absolute()}"] if manifest else []
            arguments += [path if path.startswith(S3) else os.path.abspath(path) for path in paths]  # noqa: PTH100
            summary = jobs.submit(client, arguments, password)
        else:
            spread = jobs.on_cluster if distributed else on_threads
            summary = run_import(
                client, collection, paths, options, manifest=manifest, yes=yes, wait=wait, spread=spread
            )
    (print_json if as_json else search_display.summary)(summary)
    raise typer.Exit(0 if summary["ok"] else 1)
