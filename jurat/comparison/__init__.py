"""Compares texts down to the word, and gives a Word file's accepted or rejected form. It owns no facts.

`words.word_edits` is exact. `changes.compare` reads as a lawyer does, and passes over numbering and layout.
"""
