"""The owners of Jurat's facts, as plain Python that imports neither Ray nor FastAPI."""
