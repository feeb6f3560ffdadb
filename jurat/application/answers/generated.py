"""Generated answers: a model writes from retrieved passages, and only checked statements are sent."""

import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from functools import partial

from jurat.application.answers.citation_check import CitationChecker, numbered_passages
from jurat.application.answers.search import (
    Answer,
    Hit,
    NumberedCitation,
    SearchResult,
    SearchService,
    abstention,
    coverage_of,
)
from jurat.application.answers.statement_splitter import StatementSplitter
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
from jurat.security import Principal
from jurat.tenancy import AccessControl

PASSAGES = 6
_MOST_CHARACTERS = 20_000
_NO_ANSWER = "NO_ANSWER"


@dataclass(frozen=True)
class Fallback:
    """Why no answer was generated, and what the attempt dropped and used."""

    cause: str | None = None
    unsupported: int = 0
    usage: Usage = field(default_factory=Usage)


class _Withdrawn(Exception):
    """A document that the model was shown has been deleted or excluded."""


class _Draft:
    """The statements of one attempt so far that have passed the citation check."""

    def __init__(self, checker: CitationChecker) -> None:
        self._grounding = checker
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


@dataclass
class AnswerGenerator:
    access: AccessControl
    search_service: SearchService
    models: ModelGateway

    async def generate(
        self,
        principal: Principal,
        collection: str,
        question: str,
        found: SearchResult,
        usage_context: UsageContext,
    ) -> AsyncGenerator[Token | Reset | Answer | Fallback, None]:
        """Yields checked tokens and resets, and last the answer or why there is none."""
        if not found.hits:
            yield Fallback()
            return
        async with self.access.reading(principal) as auth:
            prompt = await prompts.resolve(auth.tx, "answer", str(principal.user_id))
            read = await recall.classifications(auth.tx, {hit.version_id for hit in found.hits})
        usage_context = replace(usage_context, classifications=usage_context.classifications | read)
        asked = ChatRequest(messages=_messages(prompt.text, question, found.hits))
        call = partial(self.models.chat, usage_context, asked)
        checker = CitationChecker(question, found.hits)
        draft, used = _Draft(checker), Usage()
        try:
            async with aclosing(relayed(call)) as events:
                async for event in events:
                    if isinstance(event, Reset):
                        draft = _Draft(checker)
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
        yield Fallback(cause, draft.unsupported, used)

    async def _confirm(self, principal: Principal, collection: str, hits: Sequence[Hit]) -> None:
        """Raises unless every hit is still readable: a statement can draw on one it does not cite."""
        if not await self.search_service.still_readable(principal, collection, hits):
            raise _Withdrawn


def _ending(draft: _Draft, reply: ChatReply) -> str:
    """Returns the last statement, unless the token limit cut it: it may have lost an exception."""
    return "" if reply.finish_reason == "length" else draft.finish()


def _messages(prompt: str, question: str, hits: Sequence[Hit]) -> tuple[Message, ...]:
    content = "\n".join(["Passages:", *numbered_passages(hits), "", f"Question: {question}"])
    return Message(role="system", content=prompt), Message(role="user", content=content)


def _answer(draft: _Draft, found: SearchResult, reply: ChatReply) -> Answer:
    sources = [
        NumberedCitation(number=number, **dict(found.hits[number - 1])) for number in sorted(draft.cited)
    ]

    return Answer(
        answer=draft.text or abstention(found.readiness),
        abstained=not draft.text,
        mode="generated",
        citations=sources,
        unsupported=draft.unsupported,
        model=reply.model,
        consulted=sorted({hit.version_id for hit in found.hits}),
        usage=reply.usage,
        **coverage_of(sources, found.readiness, found.searched),
    )
