"""Checks before work starts: suspension, budget and credit, then the guardrails on user input."""

import asyncio
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from jurat.models import prompts
from jurat.models.chat import ChatRequest, Message, ModelGateway, ModelsDown, UsageContext
from jurat.security import Principal, guardrails
from jurat.security.guardrails import BLOCK_AT, Blocked, GuardrailMatch
from jurat.tenancy import AccessControl

_SEVERITY = re.compile(r'"severity"\s*:\s*"?(0(?:\.\d+)?|1(?:\.0+)?)(?![\d.])')
_SCHEMA = {
    "type": "object",
    "properties": {"severity": {"type": "number"}},
    "required": ["severity"],
    "additionalProperties": False,
}
_RECORDED_FROM = 0.3


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        # A key reaches a model just as its value does.
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts_in(inner)


@dataclass
class Preflight:
    access: AccessControl
    models: ModelGateway

    async def admit(self, principal: Principal, source: str, given: object) -> None:
        """Runs every check. Each way to start work that calls a model goes through here."""
        await self.models.preflight(principal.tenant_id)
        await self.check(principal, source, given)

    async def check(self, principal: Principal, source: str, given: object) -> None:
        text, wanted = " . ".join(_texts_in(given)), principal.policy.guardrails
        if text and wanted.rules:
            await self._act_on(principal, source, await asyncio.to_thread(guardrails.match_rules, text))
        if text and wanted.model:
            await self._act_on(principal, source, await self._by_model(principal, text))

    async def _by_model(self, principal: Principal, text: str) -> GuardrailMatch:
        """Has a model rate the input's severity. Input that it could not rate does not pass."""
        async with self.access.reading(principal) as auth:
            prompt = await prompts.resolve(auth.tx, "guardrail", str(principal.user_id))
        messages = (
            Message(role="system", content=prompt.text),
            Message(role="user", content=json.dumps(text, ensure_ascii=False)),
        )
        request = ChatRequest(messages=messages, role="judge", output_schema=_SCHEMA, temperature=0)
        reply = await self.models.chat(UsageContext(principal.tenant_id, principal.user_id), request)
        if not (found := _SEVERITY.findall(reply.message.content)):
            raise ModelsDown("The guardrail's model gave no severity. Try again shortly.")
        return GuardrailMatch("the model's judgement", max(map(float, found)))

    async def _act_on(self, principal: Principal, source: str, finding: GuardrailMatch | None) -> None:
        if finding is None or finding.severity < _RECORDED_FROM:
            return
        async with self.access.writing(principal) as auth:
            await guardrails.record(auth.tx, principal.user, source, finding)
        if finding.severity >= BLOCK_AT:
            raise Blocked(f"A guardrail refused the input ({finding.rule}). Put it in other words.")
