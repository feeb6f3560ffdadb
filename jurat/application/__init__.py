"""Use cases that span several packages, with a folder for each feature.

It owns no table. Each method authorizes, calls the owning packages in order, and keeps network calls out of
transactions.
"""
