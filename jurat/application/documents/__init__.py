"""Uploading, reading, rebuilding, repairing and purging documents."""
