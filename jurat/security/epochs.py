"""A tenant's security epoch moves with every change to who may do what."""

from enum import StrEnum

from jurat.infra.database import Transaction


class Lock(StrEnum):
    NONE = ""
    SHARE = "FOR SHARE"
    """For a write: no change of roles commits between its check and its own commit."""
    EXCLUSIVE = "FOR UPDATE"
    """For a change of roles. Two of those that first shared the row would deadlock."""


async def start_epoch(tx: Transaction) -> None:
    await tx.run("INSERT INTO security_epochs DEFAULT VALUES ON CONFLICT DO NOTHING")


async def current_epoch(tx: Transaction, lock: Lock) -> int:
    return int(await tx.value(f"SELECT epoch FROM security_epochs {lock}"))


async def advance_epoch(tx: Transaction) -> None:
    await tx.run("UPDATE security_epochs SET epoch = epoch + 1")
