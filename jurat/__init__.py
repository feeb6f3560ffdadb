"""Jurat's data and rules, as plain Python that imports neither Ray nor FastAPI."""
