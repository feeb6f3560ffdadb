"""Comparing two drafts: their texts, their tracked changes, and the positions that the changes move."""
