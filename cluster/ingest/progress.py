"""The two progress bars: sending, and then reading."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from cluster.cli.display.terminal import err
from cluster.retries import with_retries
from jurat.client import Collection, Readiness


@contextmanager
def bars() -> Iterator[Progress]:
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[left]}"),
    )
    with Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal, refresh_per_second=4
    ) as shown:
        yield shown


def wait_until_read(collection: Collection, shown: Progress) -> Readiness:
    bar = shown.add_task("Reading", total=None, left="")

    def follow() -> None:
        for now in collection.progress():
            left = "" if not now.seconds_left else f"about {timedelta(seconds=now.seconds_left)} left"
            shown.update(bar, total=now.total, completed=now.total - now.pending, left=left)

    with_retries(follow)
    return with_retries(collection.whole_readiness)
