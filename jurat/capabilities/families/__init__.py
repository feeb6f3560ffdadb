"""Detects which documents amend, supersede or duplicate which."""
