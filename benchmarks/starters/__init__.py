"""Trains the starters' clause models, and measures them by folds of contracts."""
