"""Extracts dated events, and aligns them into a timeline."""
