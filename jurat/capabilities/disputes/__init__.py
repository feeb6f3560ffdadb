"""Finds passages that disagree about a date, an amount or a term."""
