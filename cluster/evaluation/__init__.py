"""Runs labelled sets through a platform, for `jurat eval`."""
