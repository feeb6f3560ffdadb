"""Grading runs, calibrating the judge, and running experiments."""
