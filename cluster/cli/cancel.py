"""`jurat cancel` stops a run."""

from cluster.cli.display.terminal import say
from cluster.local import instances


def cancel(run: str) -> None:
    """Stop a run. What it has done stays done."""
    with instances.connect() as client:
        client.runs.get(run).cancel()
        say(f"The run is {client.runs.get(run).state(wait=30).status}.")
