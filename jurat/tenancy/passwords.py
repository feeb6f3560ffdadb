"""Passwords, hashed with argon2id."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from jurat.infra.errors import InvalidInput

SHORTEST, LONGEST = 10, 1024


def _as_typed(password: str) -> str:
    """Normalizes a password, since keyboards give different code points for the same keys."""
    return unicodedata.normalize("NFKC", password)


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        # Each hash takes 64 MB of memory.
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="passwords")

    async def hash(self, password: str) -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            raise InvalidInput(f"A password needs {SHORTEST} to {LONGEST} characters.")
        return await asyncio.wrap_future(self._threads.submit(self._hasher.hash, _as_typed(password)))

    async def fits(self, password: str, hashed: str | None) -> bool:
        """Checks a password. With no hash it takes as long, so timing does not reveal who has an account."""
        if hashed is None:
            await self.hash("x" * SHORTEST)
            return False
        try:
            return await asyncio.wrap_future(
                self._threads.submit(self._hasher.verify, hashed, _as_typed(password))
            )
        except VerificationError:
            return False
