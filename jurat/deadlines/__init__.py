"""Contracts' deadlines, and the reminders and calendar feeds that users ask for.

A deadline is computed from the register whenever it is wanted, and is stored nowhere.
"""
