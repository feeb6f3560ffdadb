"""PDF: characters become lines, lines a reading order, and that paragraphs."""
