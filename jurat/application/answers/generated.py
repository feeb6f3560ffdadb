"""Generated answers: a model writes from retrieved passages, and only checked statements are sent."""

import json
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import replace
from functools import partial

from jurat.application.answers.citation_check import CitationChecker
from jurat.application.answers.search import (
    Answer,
    AnswerRequest,
    Hit,
    NumberedCitation,
    SearchResult,
    SearchService,
    abstention,
    notice_of,
)
from jurat.application.answers.statement_splitter import StatementSplitter
from jurat.application.llm.preflight import Preflight
from jurat.application.llm.token_stream import relayed
from jurat.documents import recall
from jurat.models import prompts
from jurat.models.chat import (
    ChatReply,
    ChatRequest,
    Message,
    ModelGateway,
    ModelsDown,
    ModelsRefused,
    NoModel,
    Reset,
    Token,
    Usage,
    UsageContext,
)
from jurat.models.chat.errors import NoChosenModel
from jurat.security import Principal
from jurat.tenancy import AccessControl

PASSAGES = 6
_MOST_CHARACTERS = 20_000
_NO_ANSWER = "NO_ANSWER"

AnswerEvent = Token | Reset | Answer


class _Withdrawn(Exception):
    """A document that the model was shown has been deleted or excluded."""


class _Draft:
    """The statements of one attempt so far that have passed the citation check."""

    def __init__(self, grounding: CitationChecker) -> None:
        self._grounding = grounding
        self._statements = StatementSplitter()
        self._room = _MOST_CHARACTERS
        self.text = ""
        self.cited: set[int] = set()
        self.unsupported = 0
        self.declined = False

    def add(self, text: str) -> str:
        """Adds model text and returns what passed. Length is capped, as checks run on the event loop."""
        taken = text[: self._room]
        self._room -= len(taken)
        return self._keep(self._statements.add(taken))

    def finish(self) -> str:
        return self._keep(self._statements.finish()) if self._room else ""

    def _keep(self, statements: list[str]) -> str:
        length = len(self.text)
        for statement in statements:
            if _NO_ANSWER in statement:
                self.declined = True
            elif supported := self._grounding.check(statement):
                self.text += supported.text if self.text else supported.text.lstrip()
                self.cited.update(supported.numbers)
            elif re.search(r"\w", statement):
                self.unsupported += 1
        return self.text[length:]


class AnswerGenerator:
    def __init__(self, access: AccessControl, search_service: SearchService, models: ModelGateway) -> None:
        self._preflight = Preflight(access, models)
        self._access = access
        self._search_service = search_service
        self._models = models

    async def answer(self, principal: Principal, collection: str, request: AnswerRequest) -> Answer:
        *_, last = [event async for event in self.stream(principal, collection, request)]
        assert isinstance(last, Answer)
        return last

    async def stream(
        self,
        principal: Principal,
        collection: str,
        request: AnswerRequest,
        usage_context: UsageContext | None = None,
    ) -> AsyncGenerator[AnswerEvent, None]:
        """Yields tokens and resets, then the answer, whose text is the tokens since the last reset.

        A run passes its own `usage_context`.
        """
        if usage_context is None:
            screen = self._preflight.check if request.mode == "extractive" else self._preflight.admit
            await screen(principal, "question", request.question)
            usage_context = UsageContext(principal.tenant_id, principal.user_id)
        shown = ""
        async with aclosing(self._events(principal, collection, request, usage_context)) as events:
            async for event in events:
                if isinstance(event, Token):
                    shown += event.text
                elif isinstance(event, Reset):
                    if not shown:
                        continue
                    shown = ""
                elif event.answer != shown:
                    if shown:
                        yield Reset()
                    yield Token(text=event.answer)
                yield event

    async def _events(
        self, principal: Principal, collection: str, request: AnswerRequest, usage_context: UsageContext
    ) -> AsyncGenerator[AnswerEvent, None]:
        extract = partial(self._search_service.answer, principal, collection, request)
        if request.mode == "extractive":
            yield await extract()
            return
        if request.mode is None and (lack := await self._models.why_none(principal.tenant_id, "chat")):
            fallback = str(lack) if isinstance(lack, NoChosenModel) else None
            yield (await extract()).model_copy(update={"fallback": fallback})
            return
        found = await self._search_service.search(principal, collection, request.search(PASSAGES))
        if not found.hits:
            yield await extract()
            return
        async with self._access.reading(principal) as auth:
            prompt = await prompts.resolve(auth.tx, "answer", str(principal.user_id))
            read = await recall.classifications(auth.tx, {hit.version_id for hit in found.hits})
        usage_context = replace(usage_context, classifications=usage_context.classifications | read)
        asked = ChatRequest(messages=_messages(prompt.text, request.question, found.hits))
        call = partial(self._models.chat, usage_context, asked)
        grounding = CitationChecker(request.question, found.hits)
        draft, used = _Draft(grounding), Usage()
        try:
            async with aclosing(relayed(call)) as events:
                async for event in events:
                    if isinstance(event, Reset):
                        draft = _Draft(grounding)
                        yield event
                        continue
                    kept = draft.add(event.text) if isinstance(event, Token) else _ending(draft, event)
                    if kept or isinstance(event, ChatReply):
                        await self._confirm(principal, collection, found.hits)
                    if kept:
                        yield Token(text=kept)
                    if isinstance(event, ChatReply):
                        if draft.text or draft.declined:
                            yield _answer(draft, found, event)
                            return
                        used = event.usage
            cause = "None of the model's statements was supported by a passage that it cited."
        except _Withdrawn:
            cause = "A document was deleted or excluded while the model was writing."
        except (ModelsDown, ModelsRefused, NoModel) as error:
            cause = str(error)
        outcome = {"fallback": cause, "unsupported": draft.unsupported, "usage": used}
        yield (await extract()).model_copy(update=outcome)

    async def _confirm(self, principal: Principal, collection: str, hits: Sequence[Hit]) -> None:
        """Raises unless every hit is still readable: a statement can draw on one it does not cite."""
        if not await self._search_service.still_readable(principal, collection, hits):
            raise _Withdrawn


def _ending(draft: _Draft, reply: ChatReply) -> str:
    """Returns the last statement, unless the token limit cut it: it may have lost an exception."""
    return "" if reply.finish_reason == "length" else draft.finish()


def _messages(prompt: str, question: str, hits: Sequence[Hit]) -> tuple[Message, ...]:
    """Builds the prompt. Each passage is a one-line JSON string, so none can close or forge another."""

    def quoted(text: str) -> str:
        return json.dumps(" ".join(text.split()), ensure_ascii=False)

    passages = "\n".join(
        f"[{number}] {quoted(hit.quote)} (from {quoted(hit.document)})" for number, hit in enumerate(hits, 1)
    )
    return (
        Message(role="system", content=prompt),
        Message(role="user", content=f"Passages:\n{passages}\n\nQuestion: {question}"),
    )


def _answer(draft: _Draft, found: SearchResult, reply: ChatReply) -> Answer:
    sources = [
        NumberedCitation(number=number, **dict(found.hits[number - 1])) for number in sorted(draft.cited)
    ]
    quoted = len({source.document for source in sources})
    return Answer(
        answer=draft.text or abstention(found.readiness),
        abstained=not draft.text,
        mode="generated",
        citations=sources,
        unsupported=draft.unsupported,
        model=reply.model,
        consulted=sorted({hit.version_id for hit in found.hits}),
        usage=reply.usage,
        readiness=found.readiness,
        documents_quoted=quoted,
        searched=found.searched,
        notice=notice_of(quoted, found.readiness, found.searched),
    )
