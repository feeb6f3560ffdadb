"""Answers a request for a role from the cache, or else from each model of the role's chain in turn."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from jurat.infra.connections import cache_of
from jurat.infra.database import Database
from jurat.infra.errors import JuratError, Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.models.chat import embeddings, providers, reranking, wire
from jurat.models.chat.attempts import Attempts
from jurat.models.chat.budget import UsageContext
from jurat.models.chat.completion import Completions
from jurat.models.chat.errors import (
    AttemptFailed,
    Declined,
    ModelsDown,
    ModelsRefused,
    NoChosenModel,
    NoModel,
    NoPermittedModel,
    ReplyUnusable,
    RequestRefused,
    RequestUnfit,
)
from jurat.models.chat.messages import (
    ChatReply,
    ChatRequest,
    Embeddings,
    Listener,
    ModelRole,
    Reset,
    Token,
    Usage,
)
from jurat.models.chat.providers import Provider
from jurat.models.chat.reply_builder import ReplyBuilder
from jurat.models.chat.response_cache import ResponseCache, key_of
from jurat.models.chat.served import is_served
from jurat.models.chat.transport import Transport
from jurat.security import cedar
from jurat.security.authority import Authority, ModelFacts
from jurat.security.credentials import Redaction, redacted

Result = TypeVar("Result")
_Faults = list[tuple[Provider, AttemptFailed]]
_NOT_CHOSEN = (
    " The operator's models are not used unless an owner or admin turns on `use_operator_models`, on the"
    " console's page of models or with PUT /v1/model-settings."
)


@dataclass(frozen=True)
class _Chain:
    models: list[Provider]
    hint: str
    """Advice appended to an error's message, if the tenant could enable more models."""


class _RedactedStream:
    """Passes one attempt's tokens to a listener, with any credentials redacted."""

    def __init__(self, listener: Listener | None) -> None:
        self._listener = listener
        self._redaction = Redaction()

    def take(self, event: Token | Reset) -> None:
        if not self._listener:
            return
        if isinstance(event, Reset):
            self._redaction = Redaction()
            self._listener(event)
        elif text := self._redaction.take(event.text):
            self._listener(Token(text=text))

    def finish(self) -> None:
        if self._listener and (text := self._redaction.finish()):
            self._listener(Token(text=text))


class ModelGateway:
    def __init__(
        self, database: Database, transport: Transport, replies: ResponseCache, authority: Authority
    ) -> None:
        self._authority = authority
        self._database = database
        self._transport = transport
        self._replies = replies
        self._attempts = Attempts(database)
        self._completions = Completions(transport)

    async def has(self, tenant_id: TenantId, role: ModelRole) -> bool:
        return bool(await providers.chain(self._database.lookups(tenant_id), role))

    async def why_none(self, tenant_id: TenantId, role: ModelRole) -> NoModel | None:
        """Returns the error that a call would raise for want of a model, if it would."""
        try:
            await self._chain(tenant_id, role)
        except NoModel as error:
            return error
        return None

    async def preflight(self, tenant_id: TenantId) -> None:
        """Raises if the tenant is suspended, or cannot pay for the first chat model that it would ask."""
        if chain := await providers.chain(self._database.lookups(tenant_id), "chat"):
            await self._attempts.preflight(tenant_id, chain[0])

    async def chat(
        self, usage_context: UsageContext, request: ChatRequest, on_event: Listener | None = None
    ) -> ChatReply:
        """Returns the first reply that a model of the chain gives, and streams its tokens to `on_event`.

        A failed attempt that gave tokens ends with a `Reset`, also when no other model follows it.
        """
        found = await self._chain(usage_context.tenant_id, request.role, usage_context.classifications)
        chain = found.models
        if request.model and not (chain := [it for it in chain if it.name == request.model][:1]):
            raise NoModel(f"No model named {request.model!r} has the role {request.role}.{found.hint}")
        key = key_of(chain, request)
        chain = await self._permitted(usage_context, chain, found)
        if key and (cached := await self._replies.find(usage_context.tenant_id, key)):
            if on_event and cached.message.content:
                on_event(Token(text=cached.message.content))
            return cached
        prompt_tokens, used = wire.estimate_prompt(request), Usage()
        faults: _Faults = []
        for provider in chain:
            wanted = min(request.max_tokens or provider.max_output_tokens, provider.max_output_tokens)
            reserved = await _reserve(usage_context, prompt_tokens, wanted)
            tokens = _RedactedStream(on_event)
            unmarked = self._completions.thinks_unmarked(usage_context.tenant_id, provider)
            builder = ReplyBuilder(prompt_tokens, tokens.take, reserved.completion_tokens, unmarked)
            try:
                async with self._attempts.recorded(
                    usage_context, provider, request.role, reserved, builder.usage
                ):
                    message = await self._completions.complete(
                        usage_context.tenant_id, provider, request, builder
                    )
            except AttemptFailed as fault:
                faults.append((provider, fault))
                used += Usage() if isinstance(fault, Declined) else builder.usage()
                if on_event and builder.has_text:
                    on_event(Reset())
                continue
            tokens.finish()
            message = message.model_copy(
                update={"content": redacted(message.content), "reasoning": redacted(message.reasoning)}
            )
            finish = builder.finish_reason or "stop"
            if usage_context.budget and finish == "length" and reserved.completion_tokens < wanted:
                raise usage_context.budget.exhausted("that cut a reply short")
            # vLLM says `stop` after a tool call that it was told to make.
            finish = "tool_calls" if message.tool_calls and finish == "stop" else finish
            reply = ChatReply(
                message=message, finish_reason=finish, usage=used + builder.usage(), model=provider.name
            )
            if key:
                await self._replies.put(usage_context.tenant_id, key, reply)
            return reply
        raise _no_reply(faults, found.hint)

    async def embed(self, usage_context: UsageContext, texts: Sequence[str]) -> Embeddings:
        """Embeds texts. Fails over only between providers of one model, as two models' vectors differ."""
        chain = await self._chain(usage_context.tenant_id, "embedding")
        faults: _Faults = []
        for provider in chain.models:
            if provider.model == chain.models[0].model:
                try:
                    return await self._embed(usage_context, provider, texts)
                except AttemptFailed as fault:
                    faults.append((provider, fault))
        raise _no_reply(faults, chain.hint)

    async def _embed(
        self, usage_context: UsageContext, provider: Provider, texts: Sequence[str]
    ) -> Embeddings:
        request = partial(embeddings.request, self._transport, provider, texts)
        vectors, used = await self._metered(usage_context, provider, "embedding", texts, request)
        return Embeddings(vectors=vectors, usage=used, model=provider.model)

    async def named(
        self, usage_context: UsageContext, role: ModelRole, name: str, fingerprint: str | None = None
    ) -> Provider:
        """Returns the provider of this name and role, if the policy lets it read the caller's text.

        With a `fingerprint`, a provider that has since been replaced by another model does not count.
        """
        found = await self._chain(usage_context.tenant_id, role)
        if not (chain := [it for it in found.models if it.name == name]):
            raise NoModel(f"No model named {name!r} has the role {role}.{found.hint}")
        if not (chain := [it for it in chain if fingerprint in (None, it.fingerprint)]):
            raise NoModel(
                f"The model {name!r} has another address, model or parameters than when it was chosen."
                " Put those back, or choose it for the collection again, to rebuild."
            )
        return (await self._permitted(usage_context, chain[:1], found))[0]

    async def embed_with(
        self, usage_context: UsageContext, provider: Provider, texts: Sequence[str]
    ) -> list[list[float]]:
        """Embeds texts with a provider that `named` gave."""
        try:
            return (await self._embed(usage_context, provider, texts)).vectors
        except AttemptFailed as fault:
            raise _no_reply([(provider, fault)], "") from fault

    async def rerank_with(
        self, usage_context: UsageContext, provider: Provider, query: str, passages: Sequence[str]
    ) -> list[float]:
        """Scores passages with a provider that `named` gave. Higher is more relevant."""
        request = partial(reranking.request, self._transport, provider, query, passages)
        read = [query + it for it in passages]
        try:
            return (await self._metered(usage_context, provider, "rerank", read, request))[0]
        except AttemptFailed as fault:
            raise _no_reply([(provider, fault)], "") from fault

    async def _metered(
        self,
        usage_context: UsageContext,
        provider: Provider,
        role: ModelRole,
        texts: Sequence[str],
        request: Callable[[], Awaitable[tuple[Result, int | None]]],
    ) -> tuple[Result, Usage]:
        """Makes a request that reads `texts` and writes no tokens, as one recorded attempt."""
        used = Usage(prompt_tokens=sum(map(wire.estimate, texts)), estimated=True)
        reserved = await _reserve(usage_context, used.prompt_tokens, 0)
        async with self._attempts.recorded(usage_context, provider, role, reserved, lambda: used):
            result, counted = await request()
            used = used if counted is None else Usage(prompt_tokens=counted)
        return result, used

    async def _chain(
        self, tenant: TenantId, role: ModelRole, classifications: Collection[str] = ()
    ) -> _Chain:
        found = await providers.with_role(self._database.lookups(tenant), role)
        # To classify a collection as restricted is to choose the served model for it.
        models = [it for it in found if it.in_use or ("restricted" in classifications and is_served(it))]
        if found and not models:
            raise NoChosenModel(f"None of the tenant's own models has the role {role}.{_NOT_CHOSEN}")
        if not models:
            raise NoModel(
                f"No model has the role {role}. Add one with POST /v1/models, or ask the operator to run"
                " `jurat model add`" + (" or `jurat up --chat-model NAME`." if role == "chat" else ".")
            )
        return _Chain(models, _NOT_CHOSEN if len(models) < len(found) else "")

    async def _permitted(
        self, usage_context: UsageContext, chain: list[Provider], whole: _Chain
    ) -> list[Provider]:
        """Returns the models that policy allows to read the caller's documents. Failover uses only these."""
        if not usage_context.classifications:
            return chain
        has_own = any(provider.tenant_id for provider in whole.models)
        facts = [_facts_of(provider, has_own) for provider in chain]
        try:
            barred = await self._authority.decide_egress(
                usage_context.tenant_id, usage_context.user_id, facts, usage_context.classifications
            )
        except Unavailable as error:
            raise ModelsDown(str(error)) from error
        if all(barred):
            remedies = _under_defaults(facts, usage_context.classifications) + whole.hint
            raise NoPermittedModel(
                f"The tenant's policy lets no model read these documents: {barred[0]}.{remedies}"
            )
        return [provider for provider, rule in zip(chain, barred, strict=True) if rule is None]

    async def close(self) -> None:
        await self._attempts.finish()
        await self._transport.close()
        await self._replies.close()


def _under_defaults(models: Sequence[ModelFacts], classifications: Collection[str]) -> str:
    """Returns a sentence that names a model which the default rules would allow, if there is one."""
    for model in models:
        if model.barred_by(cedar.DEFAULT, classifications) is None:
            return (
                f" The default rules would let {model.name!r} read them: see `jurat policy set --defaults`."
            )
    return ""


def _facts_of(provider: Provider, has_own: bool) -> ModelFacts:
    owner = "tenant" if provider.tenant_id else "served" if is_served(provider) else "operator"
    host = urlsplit(provider.base_url).hostname or ""
    return ModelFacts(provider.name, owner, host, fallback=has_own and not provider.tenant_id)


async def _reserve(usage_context: UsageContext, prompt_tokens: int, completion_tokens: int) -> Usage:
    if usage_context.budget is None:
        return Usage(prompt_tokens=prompt_tokens, completion_tokens=completion_tokens)
    return await usage_context.budget.reserve(prompt_tokens, completion_tokens)


def _no_reply(faults: _Faults, hint: str) -> JuratError:
    causes = "; ".join(f"{provider.name}: {fault}" for provider, fault in faults)
    if any(fault.retryable for _, fault in faults):
        return ModelsDown(f"No model answered. {causes}. Try again shortly.{hint}")
    kind = (
        RequestUnfit
        if all(isinstance(fault, RequestRefused | ReplyUnusable) for _, fault in faults)
        else ModelsRefused
    )
    return kind(f"No model took the request. {causes}. Check the request, and each model's settings.{hint}")


def gateway_of(settings: Settings, database: Database, authority: Authority) -> ModelGateway:
    keyring = Keyring(settings.key_file)
    return ModelGateway(
        database, Transport(settings, keyring), ResponseCache(cache_of(settings), keyring), authority
    )
