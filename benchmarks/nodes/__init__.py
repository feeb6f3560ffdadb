"""A Ray cluster of several nodes on this machine, and load for it."""
