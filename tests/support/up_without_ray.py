"""The `jurat` command, but its `up` starts `head_without_ray.py` where it would start Ray's head."""

import gc
import sys
from unittest.mock import patch


def run_command():
    from cluster.cli import main
    from cluster.local.processes import ProcessTable

    original = ProcessTable.start

    def start(table, name, command, **options):
        if "cluster.ray.head" in command:
            at = command.index("cluster.ray.head")
            command = [*command[: at - 1], __file__, "head", *command[at + 1 :]]
        return original(table, name, command, **options)

    with (
        patch.object(ProcessTable, "start", start),
        # Planning is most of PostgreSQL's work on tables this small. The platform with Ray plans anew.
        patch.dict("jurat.infra.migrations._APP_SETTINGS", plan_cache_mode="auto"),
    ):
        main()


# The process that renders a download imports the main module again, so this one imports little.
if __name__ == "__main__":
    gc.set_threshold(50_000)
    if sys.argv[1] == "head":
        from tests.support.head_without_ray import main

        main(*map(int, sys.argv[2:]))
    else:
        run_command()
