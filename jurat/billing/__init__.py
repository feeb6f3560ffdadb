"""Owns prices, reservations, the ledger, orders, refunds and subscriptions.

Whatever changes a tenant's credit first locks its wallet, which puts all such changes in one order.
"""
