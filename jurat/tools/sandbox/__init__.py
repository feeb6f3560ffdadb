"""Runs strangers' Python under bubblewrap, or not at all."""

from jurat.tools.sandbox.running import STANDARD, STRICT, Profile, Sandbox

__all__ = ["STANDARD", "STRICT", "Profile", "Sandbox"]
