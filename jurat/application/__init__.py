"""The paths that cross owners: putting documents in, knowing what was read, and getting cited answers out.

It owns no table. Each method authorizes, calls the owners in order, and keeps network calls out of
transactions.
"""
