"""Runs untrusted Python under bubblewrap, and refuses if it cannot be isolated."""

from jurat.tools.sandbox.process import STANDARD, STRICT, Sandbox, SandboxLimits

__all__ = ["STANDARD", "STRICT", "Sandbox", "SandboxLimits"]
