"""Tenants, users and their accounts, spaces, roles, invitations, logins and API keys.

Every change to who may do what moves the tenant's security epoch in the same transaction.
"""

from jurat.tenancy import keys, members, spaces
from jurat.tenancy.access_control import AccessControl
from jurat.tenancy.tenants import LOCAL_TENANT, all_tenants, enrol

__all__ = ["LOCAL_TENANT", "AccessControl", "all_tenants", "enrol", "keys", "members", "spaces"]
