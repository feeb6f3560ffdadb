"""The `jurat` command, with a file for each of its commands."""

from cluster.garbage_collection import collect_rarely


def main() -> None:
    collect_rarely()
    from cluster.cli.app import main as run

    run()
