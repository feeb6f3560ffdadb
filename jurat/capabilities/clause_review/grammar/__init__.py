"""Splits a statement, in English or Chinese, into who must, may or must not do what."""
