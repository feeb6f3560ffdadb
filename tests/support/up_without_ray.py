"""The `jurat` command, but its `up` starts `head_without_ray.py` where it would start Ray's head."""

from pathlib import Path
from unittest.mock import patch

from cluster.cli import main
from cluster.local.processes import ProcessTable

_start = ProcessTable.start


def start(table, name, command, **options):
    if "cluster.ray.head" in command:
        at = command.index("cluster.ray.head")
        command = [*command[: at - 1], Path(__file__).with_name("head_without_ray.py"), *command[at + 1 :]]
    return _start(table, name, command, **options)


if __name__ == "__main__":
    with patch.object(ProcessTable, "start", start):
        main()
