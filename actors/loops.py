"""Moved to `jurat.infra.loops`."""

from jurat.infra.loops import every, repeat

__all__ = ["every", "repeat"]
