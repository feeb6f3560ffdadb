"""The caller's assistant, its speech providers and its socket."""

from functools import partial

from fastapi import APIRouter, WebSocket
from pydantic import BaseModel

from jurat.application.assistant.conversation import AssistantService
from jurat.application.assistant.graphs import TurnMode
from jurat.application.assistant.reply_stream import result_of
from jurat.assistant import profiles
from jurat.assistant.profiles import AssistantProfile
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page
from jurat.models.speech import providers
from jurat.models.speech.providers import ListedSpeechProvider, NewSpeechProvider
from jurat.runtime.states import RunStatus
from serve.gateway.requests import Caller, Key, Reading, Wait, Writing, keyed_router
from serve.gateway.sockets import served


class Told(BaseModel, frozen=True, extra="forbid"):
    message: str


class Answered(BaseModel, frozen=True):
    run: RunId
    status: RunStatus
    reply: str


def routes(assistants: AssistantService) -> APIRouter:
    router = keyed_router("assistant")

    @router.get("/assistant")
    async def read_assistant(auth: Reading) -> AssistantProfile:
        return await profiles.of(auth)

    @router.put("/assistant")
    async def save_assistant(auth: Writing, body: AssistantProfile) -> AssistantProfile:
        return await profiles.save(auth, body)

    @router.post("/assistant/turns", status_code=202)
    async def take_turn(caller: Caller, body: Told, key: Key = None, wait: Wait = 0) -> Answered:
        run = await assistants.turns.start(caller, body.message, TurnMode.TYPED, key)
        view = await assistants.run_service.view(caller, run, wait)
        return Answered(run=run, status=view.status, reply=result_of(view))

    @router.get("/assistant/speech-providers")
    async def list_speech_providers(auth: Reading) -> Page[ListedSpeechProvider]:
        return Page([it.shown() for it in await providers.of(auth)], None)

    @router.put("/assistant/speech-providers/{name}")
    async def put_speech_provider(auth: Writing, name: str, body: NewSpeechProvider) -> ListedSpeechProvider:
        return await providers.put(auth, assistants.backends.keyring, name, body)

    @router.delete("/assistant/speech-providers/{name}", status_code=204)
    async def remove_speech_provider(auth: Writing, name: str) -> None:
        await providers.remove(auth, name)

    return router


def socket_routes(assistants: AssistantService) -> APIRouter:
    router = APIRouter()

    @router.websocket("/v1/assistant/socket")
    async def connect(socket: WebSocket, announce: bool = True) -> None:
        await served(socket, partial(assistants.serve, announces=announce))

    return router
