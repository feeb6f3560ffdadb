"""Extracted text, generations, readiness, retrieval and the lineage of citations.

A finished upload or index write proves nothing: only a manifest makes a version searchable.
Import from its modules; `parsing`, `indexing` and `retrieval` load libraries that the gateway must not.
"""
