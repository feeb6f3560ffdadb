"""The speech providers that a user brings, with their own keys."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, model_validator

from jurat.infra.errors import Conflict, NotFound
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_name
from jurat.models.chat.specs import ApiKey, BaseUrl
from jurat.security import Action, AuthorizedTransaction, Principal
from jurat.security.authority import ModelFacts

MAX_PER_USER = 10
Word = Annotated[str, Field(pattern="^[!-~]{1,200}$")]


class SpeechSpec(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    kind: Literal["openai", "volcengine"]
    base_url: BaseUrl
    """The API's address, such as https://api.openai.com/v1 or https://openspeech.bytedance.com/api/v3."""
    app_key: Word | None = None
    """Volcengine's id of the application, for an account that has one and an access token as its key."""
    recognizer: Word | None = None
    """The speech-to-text model, or Volcengine's resource id. Without it, the provider does not transcribe."""
    synthesizer: Word | None = None
    """The text-to-speech model, or Volcengine's resource id. Without it, the provider does not speak."""
    voice: Word | None = None
    priority: int = Field(default=100, ge=0, le=1000)
    """Lower is tried first. The local models come last."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.recognizer or self.synthesizer):
            raise ValueError("give a `recognizer`, a `synthesizer`, or both")
        if (self.synthesizer is None) != (self.voice is None):
            raise ValueError("give both `synthesizer` and `voice`, or neither")
        if self.app_key and self.kind != "volcengine":
            raise ValueError("only Volcengine takes an `app_key`")
        return self


class NewSpeechProvider(SpeechSpec, frozen=True):
    api_key: ApiKey | None = None


class ListedSpeechProvider(SpeechSpec, frozen=True):
    name: str
    has_key: bool


@dataclass(frozen=True)
class StoredSpeechProvider:
    name: str
    spec: str
    sealed_key: str | None

    def shown(self) -> ListedSpeechProvider:
        spec = SpeechSpec.model_validate_json(self.spec)
        return ListedSpeechProvider(name=self.name, has_key=self.sealed_key is not None, **dict(spec))

    @property
    def facts(self) -> ModelFacts:
        host = urlsplit(self.shown().base_url).hostname or ""
        return ModelFacts(f"speech:{self.name}", "tenant", host, personal=True)

    def key(self, keyring: Keyring, owner: Principal) -> str | None:
        return self.sealed_key and keyring.unseal(self.sealed_key, context=_context(owner, self.name))


def _context(owner: Principal, name: str) -> str:
    return f"speech key {owner.tenant_id} {owner.user_id} {name}"


async def of(auth: AuthorizedTransaction) -> list[StoredSpeechProvider]:
    """Lists the caller's speech providers, in the order in which they are tried."""
    auth.authorize(Action.READ)
    return await auth.tx.rows(
        StoredSpeechProvider,
        "SELECT name, spec, sealed_key FROM speech_providers WHERE user_id = %(user)s"
        " ORDER BY (spec::json ->> 'priority')::int, name",
        user=auth.principal.user_id,
    )


async def put(
    auth: AuthorizedTransaction, keyring: Keyring, name: str, provider: NewSpeechProvider
) -> ListedSpeechProvider:
    """Adds a provider, or wholly replaces one of that name, so that no new address gets the old key."""
    auth.authorize(Action.WRITE)
    key = provider.api_key.get_secret_value() if provider.api_key else None
    stored = StoredSpeechProvider(
        check_name("provider", name),
        provider.model_dump_json(exclude={"api_key"}),
        keyring.seal(key, context=_context(auth.principal, name)) if key else None,
    )
    await auth.tx.run(
        "INSERT INTO speech_providers (user_id, name, spec, sealed_key)"
        " VALUES (%(user)s, %(name)s, %(spec)s, %(sealed_key)s) ON CONFLICT (tenant_id, user_id, name)"
        " DO UPDATE SET spec = excluded.spec, sealed_key = excluded.sealed_key",
        user=auth.principal.user_id,
        **vars(stored),
    )
    if len(await of(auth)) > MAX_PER_USER:
        raise Conflict(f"A user may have at most {MAX_PER_USER} speech providers. Remove one first.")
    await auth.audit("speech_provider.added", auth.principal.user_id, host=stored.facts.host)
    return stored.shown()


async def remove(auth: AuthorizedTransaction, name: str) -> None:
    auth.authorize(Action.READ)
    sql = "DELETE FROM speech_providers WHERE (user_id, name) = (%(user)s, %(name)s)"
    if not await auth.tx.run(sql, user=auth.principal.user_id, name=check_name("provider", name)):
        raise NotFound(f"You have no speech provider named {name!r}.")
    await auth.audit("speech_provider.removed", auth.principal.user_id)
