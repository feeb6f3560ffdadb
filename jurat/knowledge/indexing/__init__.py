"""Turns extracted text into chunks, vectors and graph facts, and those into searchable segments."""
