"""A circuit breaker for each model, kept in the model's row so that every process sees the same one.

Each statement names the revision that was called: an old key's late failure must not count against the new.
"""

from jurat.infra.database import Transaction
from jurat.models.chat.providers import Provider

FAILURES_TO_OPEN = 3
OPEN_S = 20

_CALLED = "(id, revision) = (%(id)s, %(revision)s)"


async def claim_probe(tx: Transaction, provider: Provider) -> bool:
    """Lets one caller through once the pause is over. The claim lapses, in case its process dies."""
    return bool(
        await tx.run(
            f"""
            UPDATE {provider.table} SET probe_until = now() + make_interval(secs => timeout_s + %(grace)s)
            WHERE {_CALLED} AND (open_until IS NULL
                                 OR open_until <= now() AND coalesce(probe_until <= now(), true))
            """,
            id=provider.id,
            revision=provider.revision,
            grace=OPEN_S,
        )
    )


async def release_probe(tx: Transaction, provider: Provider) -> None:
    """Releases the claim of a probe that showed nothing about the model's health."""
    await tx.run(
        f"UPDATE {provider.table} SET probe_until = NULL WHERE {_CALLED}",
        id=provider.id,
        revision=provider.revision,
    )


async def succeeded(tx: Transaction, provider: Provider) -> None:
    await tx.run(
        f"UPDATE {provider.table} SET failures = 0, open_until = NULL, probe_until = NULL"
        f" WHERE {_CALLED} AND failures > 0",
        id=provider.id,
        revision=provider.revision,
    )


async def failed(tx: Transaction, provider: Provider, cause: str) -> None:
    await tx.run(
        f"""
        UPDATE {provider.table}
        SET failures = failures + 1, last_failure = %(cause)s, probe_until = NULL,
            open_until = CASE WHEN failures + 1 >= %(most)s THEN now() + make_interval(secs => %(pause)s) END
        WHERE {_CALLED}
        """,
        id=provider.id,
        revision=provider.revision,
        cause=cause,
        most=FAILURES_TO_OPEN,
        pause=OPEN_S,
    )
