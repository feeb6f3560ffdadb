"""Playbooks: their format, their versions, and the models that they have learned."""
