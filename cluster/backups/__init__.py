"""Backups of a live platform, and their restoration."""
