"""A party to a contract."""

from typing import NamedTuple, Self


class Party(NamedTuple):
    name: str
    roles: tuple[str, ...]
    """What else the contract calls it: "Supplier", "Acme", 甲方, or a trading name."""
    start: int
    end: int
    is_named: bool = True
    """False where the contract gives only a role, which then stands as the name."""
    is_sure: bool = True
    """Whether the contract presents it as a party, and its name is known to be whole."""

    @classmethod
    def unnamed(cls, roles: tuple[str, ...], start: int, end: int) -> Self:
        return cls(roles[0], roles, start, end, is_named=False, is_sure=False)

    def also_called(self, *roles: str) -> Self:
        return self._replace(roles=tuple(dict.fromkeys((*self.roles, *roles))))
