"""Writes tracked changes and comments into someone else's Word file, and leaves the rest as it is."""
