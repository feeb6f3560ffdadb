"""Owns each user's assistant profile, their schedules, and the record of every time that one was due.

A due time is one row, so it fires once however many workers see it.
"""
