"""What is for sale: packs of credits, and plans that grant them period by period."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from jurat.billing.ledger import MOST_CREDITS
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.names import check_name

Currency = Annotated[str, Field(pattern=r"^[A-Z]{3}$")]


class Offer(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    credits: int = Field(ge=1, le=MOST_CREDITS)
    """The credits that it grants. For a plan, in each period."""
    prices: dict[Currency, Annotated[int, Field(ge=1, le=10**10)]] = Field(default={}, max_length=20)
    """The price by currency, in its smallest unit, for all periods together."""
    period_days: int | None = Field(default=None, ge=1, le=366)
    periods: int = Field(default=1, ge=1, le=120)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if self.periods > 1 and self.period_days is None:
            raise ValueError("a plan with `periods` needs `period_days`")
        return self


class NamedOffer(Offer, frozen=True):
    name: str


async def listed(tx: Transaction) -> list[NamedOffer]:
    stored = await tx.values(
        "SELECT terms::jsonb || jsonb_build_object('name', name) FROM offers ORDER BY name"
    )
    return [NamedOffer.model_validate(it) for it in stored]


async def get(tx: Transaction, name: str) -> Offer:
    if stored := await tx.value(
        "SELECT terms FROM offers WHERE name = %(name)s", name=check_name("offer", name)
    ):
        return Offer.model_validate_json(stored)
    raise NotFound(f"Nothing named {name!r} is for sale.")


async def save(system: Transaction, name: str, offer: Offer) -> None:
    """Creates or replaces an offer. An existing order keeps the terms on which it was placed."""
    await system.upsert("offers", "name", name=check_name("offer", name), terms=offer.model_dump_json())


async def withdraw(system: Transaction, name: str) -> None:
    await get(system, name)
    await system.run("DELETE FROM offers WHERE name = %(name)s", name=name)
