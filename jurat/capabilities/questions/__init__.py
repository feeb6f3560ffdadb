"""Answers typed questions from a contract and its amendments."""
