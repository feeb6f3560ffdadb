"""Exports of a tenant's ledger, usage and receipts."""
