"""The form in which dates, amounts and periods are returned."""

from typing import NamedTuple


class Mention(NamedTuple):
    start: int
    end: int
    value: str
    """The value in a standard form, such as `2024-03-01`, `5000 USD`, `1.5%` or `P30D`."""
