"""Owns redlines: the edit proposed for each departure, and what a reviewer chose to do with it.

No redline is stored. It is made again from the findings, the playbook and those choices, to the same bytes.
"""
