"""Bring-up and operations: the `jurat` command, the embedded services and the start of Ray."""
