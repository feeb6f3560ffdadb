"""Starts Ray nodes, and deploys Jurat on them."""
