"""Matter review: from a matter's documents to findings, decisions, admission and delivery."""
