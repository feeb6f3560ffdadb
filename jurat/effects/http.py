"""The connector of a registered HTTP tool."""

import asyncio
import json
from typing import Any

import httpx

from jurat.effects import secrets, templates
from jurat.effects.attempts import Attempt, Ending, Outcome
from jurat.effects.classes import EffectClass
from jurat.effects.errors import ToolFailed
from jurat.effects.pointers import pointed_at
from jurat.effects.redaction import Redactor
from jurat.effects.replies import BUSY_STATUSES, Reply, exchange
from jurat.effects.values import MAX_RESULT_MB, encoded_arguments, encoded_result
from jurat.effects.versions import ToolVersion
from jurat.infra.keyring import Keyring
from jurat.infra.settings import MEGABYTE
from jurat.security import Acting
from jurat.security.egress import Egress, EgressDenied

_EXCERPT_CHARACTERS = 500


def client_of(egress: Egress) -> httpx.AsyncClient:
    """With no idle connections: a request on one that the server has just closed would be an unknown."""
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    return egress.client(
        limits=limits, timeout=httpx.Timeout(None, connect=10), headers={"User-Agent": "Jurat"}
    )


class HttpCall:
    def __init__(
        self, client: httpx.AsyncClient, keyring: Keyring, tool: ToolVersion, arguments: dict[str, Any]
    ) -> None:
        self._client = client
        self._keyring = keyring
        self._tool = tool
        self._arguments = arguments
        self._is_read = tool.effect_class is EffectClass.READ_ONLY
        placed = {name for it in (tool.url, *tool.headers.values()) for name in templates.arguments_in(it)}
        query = {name: arguments[name] for name in sorted(arguments.keys() - placed)}
        self._url = templates.filled_url(tool.url, arguments, query if tool.method == "GET" else {})
        self._headers = httpx.Headers()
        self._redactor = Redactor([])

    @property
    def target(self) -> str:
        return f"{self._tool.method} {self._url}"

    async def load(self, acting: Acting) -> None:
        opened = await secrets.opened(acting, self._keyring, self._tool.secrets)
        self._redactor = Redactor(opened.values())
        for name, template in self._tool.headers.items():
            self._headers[name] = templates.filled_header(template, self._arguments, opened)

    async def send(self, attempt: Attempt) -> Outcome:
        async def watch(event: str, _: object) -> None:
            if event.endswith("send_request_headers.started"):
                attempt.leave()

        body = None if self._tool.method == "GET" else encoded_arguments(self._arguments)
        request = self._client.build_request(
            self._tool.method, self._url, headers=self._headers, content=body, extensions={"trace": watch}
        )
        request.headers["Idempotency-Key"] = attempt.key
        if body:
            request.headers.setdefault("Content-Type", "application/json")
        try:
            reply = await exchange(self._client, request, MAX_RESULT_MB * MEGABYTE, self._may_follow)
        except EgressDenied as error:
            return Outcome(Ending.DENIED, self._excerpt(str(error)))
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            if attempt.has_left:
                # The error's own text may quote the reply, and a secret in it.
                return attempt.cut_short(f"the reply was lost or malformed ({type(error).__name__})")
            return attempt.cut_short(f"no connection could be made ({self._excerpt(str(error))})")
        return await asyncio.to_thread(self._judged, reply)

    def _may_follow(self, onward: httpx.URL) -> bool:
        """A write is sent once, and a tool's headers go only where its administrator sent them."""
        first = httpx.URL(self._url)
        is_same_origin = (onward.scheme, onward.netloc) == (first.scheme, first.netloc)
        return self._is_read and (is_same_origin or not self._tool.headers)

    def _judged(self, reply: Reply) -> Outcome:
        if reply.is_success:
            try:
                return Outcome(Ending.EXECUTED, result=self._result(reply), status=reply.status)
            except ToolFailed as error:
                return Outcome(Ending.EXECUTED, self._excerpt(str(error)), status=reply.status)
        if reply.status in BUSY_STATUSES:
            ending = Ending.DEFERRED
        elif 400 <= reply.status < 500 or (reply.status < 400 and self._is_read):
            ending = Ending.REFUSED
        else:
            # A server can fail, or redirect, after it has done the work.
            ending = Ending.MAYBE_SENT
        said = self._redactor.value(reply.value()) or ""
        excerpt = self._excerpt(said if isinstance(said, str) else json.dumps(said, ensure_ascii=False))
        detail = f"it answered {reply.status}" + (f" ({excerpt})" if excerpt else "")
        return Outcome(ending, detail, status=reply.status)

    def _result(self, reply: Reply) -> bytes:
        if not reply.is_whole:
            raise ToolFailed(f"its reply is over the limit of {MAX_RESULT_MB} MB")
        value, mapping = reply.value(), self._tool.response
        if mapping and not isinstance(value, dict | list):
            raise ToolFailed("its reply is no JSON object or array, so `response` cannot be applied")
        if isinstance(mapping, str):
            mapped = pointed_at(value, mapping)
        else:
            mapped = {name: pointed_at(value, pointer) for name, pointer in mapping.items()}
        return encoded_result(self._redactor.value(mapped))

    def _excerpt(self, text: str) -> str:
        """Cut only after redaction, or the start of a secret could be left."""
        start = self._redactor.text(text)[:_EXCERPT_CHARACTERS]
        return "".join(it if it.isprintable() else " " for it in start).strip().removesuffix(".")
