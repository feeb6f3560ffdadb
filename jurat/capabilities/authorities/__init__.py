"""Finds the statutes and cases that bear on some facts."""
