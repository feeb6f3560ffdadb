"""The model of `jurat up --chat-model`, as one more of the operator's providers."""

from contextlib import suppress

from pydantic import SecretStr

from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.keyring import Keyring
from jurat.models.chat.providers import Provider, Registry
from jurat.models.chat.specs import ProviderSpec

NAME = "served"
ROUTE = "/served-model"
MAX_OUTPUT_TOKENS = 1024


def is_served(provider: Provider) -> bool:
    """Whether a provider is the served model, and not another that was given its name."""
    return provider.tenant_id is None and provider.name == NAME and provider.base_url.endswith(f"{ROUTE}/v1")


def key_of(keyring: Keyring) -> str:
    """Derives the served model's API key from the master key, so that no call avoids the usage record."""
    return keyring.derive("served chat model").hex()


async def announce(system: Transaction, keyring: Keyring, platform_url: str, model: str | None) -> None:
    """Registers or removes the served model. Runs at every start, since its port may have changed."""
    registry = Registry(system, keyring, None)
    with suppress(NotFound):
        await registry.remove(NAME)
    if model is not None:
        spec = ProviderSpec(
            name=NAME,
            base_url=f"{platform_url}{ROUTE}/v1",
            model=model,
            api_key=SecretStr(key_of(keyring)),
            priority=1000,
            # A processor is silent while it reads a prompt, and while it answers the requests before it.
            timeout_s=3600,
            max_output_tokens=MAX_OUTPUT_TOKENS,
        )
        await registry.put(spec)
