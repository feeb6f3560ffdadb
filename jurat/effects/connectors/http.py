"""The connector of an HTTP tool, and the base of the others that send one HTTP request."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Self

import httpx

from jurat.effects import templates
from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.definitions import HttpDefinition, McpDefinition, WebhookDefinition
from jurat.effects.errors import ToolFailed
from jurat.effects.pointers import parts_of
from jurat.effects.redaction import Redactor
from jurat.effects.values import MAX_RESULT_MB, encoded_arguments, encoded_result
from jurat.infra.http_replies import BUSY_STATUSES, HttpReply, exchange
from jurat.infra.settings import MEGABYTE
from jurat.security.egress import EgressDenied


async def sent(
    client: httpx.AsyncClient,
    request: httpx.Request,
    attempt: Attempt,
    redactor: Redactor,
    follow: Callable[[httpx.URL], bool] = lambda _: False,
    limit: int = MAX_RESULT_MB * MEGABYTE,
) -> HttpReply | AttemptOutcome:
    """Sends the request. Returns the reply or, if there is none, the attempt's outcome."""

    async def watch(event: str, _: object) -> None:
        if event.endswith("send_request_headers.started"):
            attempt.leave()

    request.extensions["trace"] = watch
    try:
        return await exchange(client, request, limit, follow)
    except EgressDenied as error:
        return AttemptOutcome(AttemptResult.DENIED, redactor.excerpt(str(error)))
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        if attempt.has_left:
            # The error's own text may quote the reply, and a secret in it.
            return attempt.cut_short(f"the reply was lost or malformed ({type(error).__name__})")
        return attempt.cut_short(f"no connection could be made ({redactor.excerpt(str(error))})")


def described(reply: HttpReply, redactor: Redactor) -> str:
    excerpt = redactor.excerpt(reply.value())
    return f"it answered {reply.status}" + (f" ({excerpt})" if excerpt else "")


class HttpCall:
    def __init__(
        self,
        client: httpx.AsyncClient,
        tool: HttpDefinition | WebhookDefinition | McpDefinition,
        arguments: dict[str, Any],
        body: bytes | None,
    ) -> None:
        self._client = client
        self._tool = tool
        self._arguments = arguments
        self._method = tool.method if tool.kind == "http" else "POST"
        self._body = body
        placed = {name for it in (tool.url, *tool.headers.values()) for name in templates.arguments_in(it)}
        query = {name: arguments[name] for name in sorted(arguments.keys() - placed)}
        self._url = templates.filled_url(tool.url, arguments, {} if body else query)
        self._shown_headers = templates.filled_headers(tool.headers, arguments, None)

    @classmethod
    def of(cls, client: httpx.AsyncClient, tool: HttpDefinition, arguments: dict[str, Any]) -> Self:
        return cls(client, tool, arguments, None if tool.method == "GET" else encoded_arguments(arguments))

    @property
    def target(self) -> str:
        return f"{self._method} {self._url}"

    def preview(self, key: str) -> str:
        headers = [f"{name}: {it}" for name, it in (self._shown_headers | {"Idempotency-Key": key}).items()]
        return "\n".join([self.target, *headers, "", (self._body or b"").decode()]).strip()

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome:
        return await self._send(attempt, secrets, {}, self._body)

    async def _send(
        self, attempt: Attempt, secrets: Mapping[str, str], more: Mapping[str, str], body: bytes | None
    ) -> AttemptOutcome:
        headers = templates.filled_headers(self._tool.headers, self._arguments, secrets)
        request = self._client.build_request(self._method, self._url, headers=headers, content=body)
        request.headers.update({**more, "Idempotency-Key": attempt.key})
        if body:
            request.headers.setdefault("Content-Type", "application/json")
        redactor = Redactor(secrets.values())
        reply = await sent(self._client, request, attempt, redactor, self._may_follow)
        if isinstance(reply, AttemptOutcome):
            return reply
        return await asyncio.to_thread(self._outcome_of, reply, redactor)

    def _may_follow(self, onward: httpx.URL) -> bool:
        """Allows a redirect only for a read, and to another origin only if the tool sends no headers."""
        first = httpx.URL(self._url)
        is_same_origin = (onward.scheme, onward.netloc) == (first.scheme, first.netloc)
        return self._tool.is_read and (is_same_origin or not self._tool.secrets.union(self._tool.headers))

    def _outcome_of(self, reply: HttpReply, redactor: Redactor) -> AttemptOutcome:
        if reply.is_success:
            if not reply.is_whole:
                detail = f"its reply is over the limit of {MAX_RESULT_MB} MB"
                return AttemptOutcome(AttemptResult.EXECUTED, detail, status=reply.status)
            return self._outcome_of_body(reply, redactor)
        if reply.status in BUSY_STATUSES:
            ending = AttemptResult.DEFERRED
        elif 400 <= reply.status < 500 or (reply.status < 400 and self._tool.is_read):
            ending = AttemptResult.REFUSED
        else:
            # A server can fail, or redirect, after it has done the work.
            ending = AttemptResult.MAYBE_SENT
        return AttemptOutcome(ending, described(reply, redactor), status=reply.status)

    def _outcome_of_body(self, reply: HttpReply, redactor: Redactor) -> AttemptOutcome:
        return self._executed(reply.value(), reply.status, redactor)

    def _executed(self, value: Any, status: int, redactor: Redactor) -> AttemptOutcome:
        try:
            if self._tool.response and not isinstance(value, dict | list):
                raise ToolFailed("its reply is no JSON object or array, so `response` cannot be applied")
            result = encoded_result(redactor.value(parts_of(value, self._tool.response)))
        except ToolFailed as error:
            return AttemptOutcome(AttemptResult.EXECUTED, redactor.excerpt(str(error)), status=status)
        return AttemptOutcome(AttemptResult.EXECUTED, result=result, status=status)
