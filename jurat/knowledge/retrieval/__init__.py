"""Finds passages in an index by keyword, vector and graph, ranks them, and picks sentences to quote."""
