"""Providers that need no chat model and no training."""
