"""Recalling what is remembered, and keeping it up after each run."""
