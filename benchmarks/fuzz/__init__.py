"""Coverage-guided fuzzing of the parsers that Jurat wrote itself."""
