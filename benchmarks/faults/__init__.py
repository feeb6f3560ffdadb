"""DBOS's side of `benchmarks.chaos`. The faults and Jurat's side are in tests/support/faults."""
