"""A contract's key terms, such as its parties, dates and renewal, with their citations and working."""
