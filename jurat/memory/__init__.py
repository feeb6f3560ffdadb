"""Owns sessions and remembered facts. They record what was said, and are never authoritative.

Only a turn's question and its final answer are kept, so a history never holds an unanswered tool call.
"""

from jurat.memory import sessions
from jurat.memory.sessions import Turn

__all__ = ["Turn", "sessions"]
