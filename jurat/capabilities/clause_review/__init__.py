"""Clause review with no chat model: `rules` reads an item's wording, and `learned` its labelled examples.

Each only locates a clause in one text. `findings` then applies the amendments and judges the position.
"""
