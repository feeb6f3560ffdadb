"""Memory recall, its tools, and consolidation after each run."""
