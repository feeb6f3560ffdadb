"""The `jurat` command, with a file for each of its commands."""


def main() -> None:
    from cluster.cli.app import main as run

    run()
