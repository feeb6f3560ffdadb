"""Speech failover: tries a user's speech providers in order, and the local models last."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import httpx

from jurat.application.runs.service import RunService
from jurat.assistant import profiles
from jurat.documents import recall
from jurat.infra.errors import JuratError
from jurat.infra.ids import RunId
from jurat.infra.keyring import Keyring
from jurat.models.speech import providers
from jurat.models.speech.interface import OnPartial, SpeechFailed, SpeechProvider
from jurat.models.speech.local import LocalSpeech, SpeechModels
from jurat.models.speech.openai import OpenAiSpeech
from jurat.models.speech.providers import StoredSpeechProvider
from jurat.models.speech.recordings import Recording
from jurat.models.speech.volcengine import VolcengineSpeech
from jurat.security import Principal
from jurat.security.authority import Authority
from jurat.security.egress import Egress
from jurat.tenancy import AccessControl

Done = TypeVar("Done")

_REST_S = 30
_NONE = (
    "Jurat has no speech model for this. Install it with the `voice` extra, or add a provider of your own."
)


@dataclass(frozen=True)
class SpeechBackends:
    """What one process needs to reach any speech provider, shared by its connections."""

    keyring: Keyring
    egress: Egress
    client: httpx.AsyncClient
    authority: Authority
    local: SpeechModels | None


class SpeechFailover:
    """Transcribes and speaks for one connection. A provider that has just failed is tried last."""

    def __init__(
        self, access: AccessControl, run_service: RunService, backends: SpeechBackends, principal: Principal
    ) -> None:
        self._access = access
        self._run_service = run_service
        self._backends = backends
        self._principal = principal
        self._failed_at: dict[str, float] = {}

    async def warm(self) -> None:
        """Loads the local models early, so that the first sentence does not wait for them."""
        async with self._access.reading(self._principal) as auth:
            has_own = bool(await providers.of(auth))
        if self._backends.local and not has_own:
            await self._backends.local.load()

    async def transcribe(self, recording: Recording, on_partial: OnPartial) -> str:
        async with self._access.reading(self._principal) as auth:
            own = [it for it in await providers.of(auth) if it.shown().recognizer]
            language = (await profiles.of(auth)).language
        return await self._first(own, None, lambda it: it.transcribe(recording, language, on_partial))

    async def speak(self, sentence: str, run: RunId | None) -> bytes:
        async with self._access.reading(self._principal) as auth:
            own = [it for it in await providers.of(auth) if it.shown().synthesizer]
            speed = (await profiles.of(auth)).speed
        return await self._first(own, run, lambda it: it.speak(sentence, speed))

    async def _rules_against(self, own: list[StoredSpeechProvider], run: RunId | None) -> list[str | None]:
        """Returns each provider's refusal, if any, by the egress policy for speech and what the run read."""
        principal, kinds = self._principal, {"speech"}
        if run and (read := await self._run_service.read_by(principal, run)):
            async with self._access.reading(principal) as auth:
                kinds |= await recall.classifications(auth.tx, read)
        facts = [it.facts for it in own]
        return await self._backends.authority.decide_egress(
            principal.tenant_id, principal.user_id, facts, kinds
        )

    async def _first(
        self,
        own: list[StoredSpeechProvider],
        run: RunId | None,
        use: Callable[[SpeechProvider], Awaitable[Done]],
    ) -> Done:
        ruled = list(zip(own, await self._rules_against(own, run) if own else [], strict=True))
        faults = [f"{it.name}: {rule}" for it, rule in ruled if rule]
        chain = [(it.name, self._provider(it)) for it, rule in ruled if not rule]
        if self._backends.local:
            chain.append(("the local model", LocalSpeech(self._backends.local)))
        rested = time.monotonic() - _REST_S
        for name, provider in sorted(chain, key=lambda it: self._failed_at.get(it[0], rested) > rested):
            try:
                return await use(provider)
            except JuratError as error:
                self._failed_at[name] = time.monotonic()
                faults.append(f"{name}: {str(error).removesuffix('.')}")
        raise SpeechFailed(f"No speech provider could be used ({'; '.join(faults)})." if faults else _NONE)

    def _provider(self, stored: StoredSpeechProvider) -> SpeechProvider:
        spec, key = stored.shown(), stored.key(self._backends.keyring, self._principal)
        if spec.kind == "volcengine":
            return VolcengineSpeech(self._backends.egress, spec, key)
        return OpenAiSpeech(self._backends.client, spec, key)
