"""Owns extracted text, generations, readiness, retrieval and the lineage of citations."""
