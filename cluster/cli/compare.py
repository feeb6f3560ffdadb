"""`jurat compare` shows what changed from one draft to another."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal
from uuid import UUID

import typer

from cluster.cli.display import comparison_display
from cluster.cli.display.terminal import print_json, say
from cluster.cli.options import AsJson
from cluster.local import instances
from jurat.client import ApiError, Client
from jurat.infra.errors import InvalidInput, NotFound

_FOR_FILES = "compared"


def compare(
    old: Annotated[
        str, typer.Argument(help="A file, a document's name, NAME@N for its Nth version, or a version's id.")
    ],
    new: Annotated[
        str | None,
        typer.Argument(
            help="The later draft, named in any of those ways. With none, OLD is compared with its previous"
            " version, or if it has none, with its own tracked changes rejected."
        ),
    ] = None,
    collection: Annotated[
        str | None, typer.Option("--collection", "-c", help="Where the named documents are. Default: any.")
    ] = None,
    matter: Annotated[str | None, typer.Option(help="Show which of this matter's positions move.")] = None,
    tracked: Annotated[
        bool, typer.Option("--tracked", help="Compare one draft with its own tracked changes rejected.")
    ] = False,
    language: Annotated[Literal["en", "zh"], typer.Option(help="The language of the labels.")] = "en",
    wait: Annotated[float, typer.Option(min=0, max=3600, help="Seconds to wait for reading.")] = 600,
    as_json: AsJson = False,
) -> None:
    """Show every inserted, deleted, changed and moved passage between two drafts, down to the word.

    Files from this machine are stored in the collection `compared`, so that the quotations can be checked.
    """
    if tracked and new is not None:
        raise InvalidInput("--tracked takes one draft. With two, tracked changes are checked anyway.")
    with instances.connect() as client:
        first, previous = _versions(client, old, collection)
        if new is None:
            pair = None if tracked else previous, first
        else:
            pair = first, _versions(client, new, collection)[0]
        comparison = client.compare(*pair, matter=matter, wait=wait)
    if as_json:
        print_json(comparison.model_dump(mode="json"))
    else:
        comparison_display.show(comparison, language)


def _versions(client: Client, typed: str, collection: str | None) -> tuple[str, str | None]:
    """Returns the id of the version that the user means, and that of the one before it."""
    with suppress(ValueError):
        version = client.version(UUID(typed))
        history = (
            client.collection(version.collection).history(version.document) if version.version > 1 else []
        )
        return version.version_id, next(
            (it.version_id for it in history if it.version == version.version - 1), None
        )
    name, mark, number = typed.rpartition("@")
    name, wanted = (name, int(number)) if mark and number.isdecimal() else (typed, None)
    is_file = wanted is None and _is_file(Path(typed))
    found = {}
    for each in [collection] if collection else [] if is_file else client.collection_names():
        try:
            found[each] = client.collection(each).history(name)
        except ApiError as error:
            if error.http_status not in (404, 422):
                raise
    if len(found) > 1:
        found.pop(_FOR_FILES, None)
    if len(found) > 1:
        raise InvalidInput(f"{name!r} is in {', '.join(found)}. Choose a --collection.")
    if not found and is_file:
        return _uploaded(client, Path(typed)), None
    if not found:
        raise NotFound(
            f"{typed!r} is no file, no version's id, and no document of {collection or 'any collection'}."
        )
    [history] = found.values()
    ids = {it.version: it.version_id for it in history}
    wanted = max(ids) if wanted is None else wanted
    if wanted not in ids:
        raise NotFound(f"{name} has no version {wanted}. Its latest is {max(ids)}.")
    return ids[wanted], ids.get(wanted - 1)


def _is_file(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file()
    return False


def _uploaded(client: Client, file: Path) -> str:
    try:
        with file.open("rb") as content:
            stored = client.collection(_FOR_FILES).upload(file.name, content, size=file.stat().st_size)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be read: {error.strerror}.") from error
    if stored.members:
        raise InvalidInput(f"{file} is an archive. Its files are now in {_FOR_FILES!r}: name two of them.")
    say(f"Stored {file} in the collection {_FOR_FILES!r}.")
    return stored.version_id
