"""Generated answers: a model writes from retrieved passages, and only checked statements are sent."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from functools import partial

from jurat.application.answers.checked_text import CheckedText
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
from jurat.models.entailment import Entailment
from jurat.security import Principal
from jurat.tenancy import AccessControl

PASSAGES = 6


@dataclass(frozen=True)
class Fallback:
    """Why no answer was generated, and what the attempt dropped and used."""

    cause: str | None = None
    unsupported: int = 0
    usage: Usage = field(default_factory=Usage)


class _Withdrawn(Exception):
    """A document that the model was shown has been deleted or excluded."""


@dataclass
class AnswerGenerator:
    access: AccessControl
    search_service: SearchService
    models: ModelGateway
    entailment: Entailment | None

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
        checker = CitationChecker(question, found.hits, self.entailment)
        draft, used = CheckedText(checker), Usage()
        try:
            async with aclosing(relayed(call)) as events:
                async for event in events:
                    if isinstance(event, Reset):
                        draft = CheckedText(checker)
                        yield event
                        continue
                    if isinstance(event, Token):
                        kept = await draft.add(event.text)
                    else:
                        kept = await draft.finish(was_cut=event.finish_reason == "length")
                    if kept or isinstance(event, ChatReply):
                        await self._confirm(principal, collection, found.hits)
                    if kept:
                        yield Token(text=kept)
                    if isinstance(event, ChatReply):
                        if draft.text or draft.declined:
                            yield _answer(question, draft, found, event)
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


def _messages(prompt: str, question: str, hits: Sequence[Hit]) -> tuple[Message, ...]:
    content = "\n".join(["Passages:", *numbered_passages(hits), "", f"Question: {question}"])
    return Message(role="system", content=prompt), Message(role="user", content=content)


def _answer(question: str, draft: CheckedText, found: SearchResult, reply: ChatReply) -> Answer:
    sources = [
        NumberedCitation(number=number, **dict(found.hits[number - 1])) for number in sorted(draft.cited)
    ]

    return Answer(
        answer=draft.text or abstention(found.readiness, question),
        abstained=not draft.text,
        mode="generated",
        citations=sources,
        unsupported=draft.unsupported,
        unchecked=draft.unchecked,
        model=reply.model,
        consulted=sorted({hit.version_id for hit in found.hits}),
        usage=reply.usage,
        **coverage_of(sources, found.readiness, found.searched),
    )
