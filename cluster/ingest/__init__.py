"""Bringing folders, archives and S3 prefixes into a collection, through the HTTP API."""
