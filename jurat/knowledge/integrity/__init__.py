"""Finds lost and damaged files of documents and indexes, records them, and rebuilds what can be rebuilt."""
