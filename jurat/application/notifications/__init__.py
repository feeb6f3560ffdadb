"""Webhooks, which the API calls callbacks, and mail."""
