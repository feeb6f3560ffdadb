"""Finds a contract's parties: their whole legal names, and the roles by which it calls them."""

from jurat.text.parties.finder import find_parties
from jurat.text.parties.party import Party

__all__ = ["Party", "find_parties"]
