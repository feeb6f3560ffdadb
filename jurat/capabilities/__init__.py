"""Owns what each capability means, who provides it, playbooks, and which provider a task gets.

A provider's being installed proves nothing: a recorded evaluation qualifies it, for one task.
"""
