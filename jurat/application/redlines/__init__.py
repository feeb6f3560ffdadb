"""Redlines: making one from a matter's findings, changing its edits, and sending it."""
