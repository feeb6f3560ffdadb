"""Owns tenants, users, spaces, roles and API keys.

Every change to who may do what moves the tenant's security epoch in the same transaction.
"""

from jurat.tenancy import keys, members, spaces
from jurat.tenancy.gate import Gate
from jurat.tenancy.tenants import all_tenants, enrol

__all__ = ["Gate", "all_tenants", "enrol", "keys", "members", "spaces"]
