"""Finds the passages for and against a claim."""
