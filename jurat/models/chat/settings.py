"""A tenant's choice of whether the operator's models may be called for it."""

from pydantic import BaseModel, Field

from jurat.infra.database import Transaction
from jurat.security import Action, AuthorizedTransaction

USES_OPERATORS = (
    "coalesce((SELECT use_operator_models FROM model_settings), NOT EXISTS (SELECT FROM tenant_models))"
)
"""The choice as an SQL expression. Until a tenant makes it, having a model of its own means no."""


class ModelSettings(BaseModel, frozen=True, extra="forbid"):
    use_operator_models: bool = Field(
        description="Whether the operator's models follow the tenant's own, and serve the roles that it has"
        " no model for. Unless it was set, it is true until the tenant adds a model, and false from then on."
    )


async def current(auth: AuthorizedTransaction) -> ModelSettings:
    auth.authorize(Action.READ)
    return ModelSettings(use_operator_models=await auth.tx.value(f"SELECT {USES_OPERATORS}"))


async def change(auth: AuthorizedTransaction, settings: ModelSettings) -> ModelSettings:
    auth.authorize(Action.CONFIGURE)
    await auth.tx.run(
        "INSERT INTO model_settings (use_operator_models) VALUES (%(use_operator_models)s)"
        " ON CONFLICT (tenant_id) DO UPDATE SET use_operator_models = excluded.use_operator_models",
        **settings.model_dump(),
    )
    await auth.audit("model.settings_changed", auth.principal.tenant_id, **settings.model_dump())
    return settings


async def keep(tx: Transaction) -> None:
    """Stores the choice as it stands, so that removing the last model does not turn to the operator's."""
    await tx.run(
        f"INSERT INTO model_settings (use_operator_models) SELECT {USES_OPERATORS} ON CONFLICT DO NOTHING"
    )
