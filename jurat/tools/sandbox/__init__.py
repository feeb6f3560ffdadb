"""Runs strangers' Python under bubblewrap, or not at all."""

from jurat.tools.sandbox.process import STANDARD, STRICT, Sandbox, SandboxLimits

__all__ = ["STANDARD", "STRICT", "Sandbox", "SandboxLimits"]
