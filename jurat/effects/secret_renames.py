"""Renames a secret, and takes along the tools that refer to it."""

from jurat.effects import actions, secrets, versions
from jurat.infra.errors import Conflict
from jurat.infra.keyring import Keyring
from jurat.security import AuthorizedTransaction
from jurat.security.renames import check_rename


async def rename_secret(auth: AuthorizedTransaction, keyring: Keyring, name: str, to: str) -> None:
    await secrets.rename(auth, keyring, name, to)
    if to == name:
        return
    check_rename(auth, "Secret", name, to)
    # This waits for attempts that hold the tools' versions, so the check below sees them.
    await versions.follow_secret(auth, name, to)
    # Such a write is looked up with the version that sent it, which has the old name.
    for tool, version in await actions.tools_in_doubt(auth.tx):
        if name in (await versions.exact(auth.tx, tool, version)).definition.secrets:
            raise Conflict(
                f"A write by {tool!r}, which uses this secret, is not settled yet. Rename it after that."
            )
