"""Runs a platform on this machine: the supervisor, its servers and its data folder."""
