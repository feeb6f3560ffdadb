"""A client of MCP over Streamable HTTP, for stateless servers and for those that want a handshake.

The official client hides when a request leaves, and repeats some, so it cannot make a write.
"""

import asyncio
import base64
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any
from uuid import uuid4

import httpx
import pydantic_core

from jurat.effects import templates
from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.connectors.http import HttpCall
from jurat.effects.definitions import McpDefinition
from jurat.effects.errors import ToolFailed
from jurat.effects.redaction import Redactor
from jurat.effects.values import encoded_arguments
from jurat.infra import sse
from jurat.infra.http_replies import BUSY_STATUSES, MAX_REDIRECTS, HttpReply, exchange
from jurat.infra.settings import MEGABYTE
from jurat.security.egress import EgressDenied

STATELESS = "2026-07-28"
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26")
META = "io.modelcontextprotocol/"
MAX_TOOLS = 200
HEADER_MISMATCH = -32020

_ACCEPT = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
# The request was not understood, so no tool ran. "Invalid params" can come from inside one.
_NOT_RUN = (-32700, -32600, -32601, HEADER_MISMATCH)
_BROKEN = (httpx.HTTPError, httpx.InvalidURL, UnicodeError)
_FAREWELL_S = 1


def implementation() -> dict[str, str]:
    return {"name": "jurat", "version": version("jurat")}


def _message(protocol: str, method: str, params: dict[str, Any], request_id: str | None) -> bytes:
    if protocol == STATELESS:
        about = {"protocolVersion": protocol, "clientInfo": implementation(), "clientCapabilities": {}}
        params = params | {"_meta": {META + name: it for name, it in about.items()}}
    identified = {"id": request_id} if request_id else {}
    return encoded_arguments({"jsonrpc": "2.0", **identified, "method": method, "params": params})


def _response_in(reply: HttpReply, request_id: str | None) -> dict[str, Any]:
    """Returns the JSON-RPC response to that request, or an empty dict. An error need not name it."""
    texts = [reply.text()]
    if reply.media_type == sse.MEDIA_TYPE:
        texts = [it.data.decode() for it in sse.EventReader().feed(f"{texts[0]}\n\n".encode())]
    for text in texts:
        with suppress(ValueError):
            message = pydantic_core.from_json(text, allow_inf_nan=False)
            if not isinstance(message, dict):
                continue
            is_ours = message.get("id") == request_id or (
                "result" not in message and (message.get("id") is None or not reply.is_success)
            )
            if is_ours and isinstance(message.get("result", message.get("error")), dict):
                return message
    return {}


class McpSession:
    """An MCP session, for the requests that change nothing: agreeing on a protocol, and listing tools."""

    def __init__(
        self, client: httpx.AsyncClient, url: str, headers: Mapping[str, str], redactor: Redactor
    ) -> None:
        self._client = client
        self._redactor = redactor
        self._request_id: str | None = None
        self._redirects_left = 0
        self.url = url
        self.headers = {**headers, **_ACCEPT}
        self.protocol = STATELESS

    async def _post(self, method: str, params: dict[str, Any]) -> HttpReply:
        named = (
            {} if method == "initialize" else {"MCP-Protocol-Version": self.protocol, "Mcp-Method": method}
        )
        self._request_id = None if method.startswith("notifications/") else uuid4().hex
        body = _message(self.protocol, method, params, self._request_id)
        request = self._client.build_request("POST", self.url, headers=self.headers | named, content=body)
        try:
            reply = await exchange(self._client, request, 4 * MEGABYTE, lambda _: False)
        except _BROKEN as error:
            raise ToolFailed(f"The MCP server could not be reached ({type(error).__name__}).") from None
        if reply.status not in (301, 302, 307, 308) or "location" not in reply.headers:
            return reply
        self._move_to(reply.headers["location"])
        return await self._post(method, params)

    def _move_to(self, location: str) -> None:
        """Follows a redirect within the origin, and only for a listing: a call goes where it was approved."""
        here = httpx.URL(self.url)
        onward = here.join(location)
        shown = self._redactor.excerpt(str(onward))
        # A server behind a proxy that ends TLS names its own address with http://.
        if onward.netloc != here.netloc or onward.scheme not in (here.scheme, "http"):
            raise ToolFailed(
                f"The MCP server redirects to another origin ({shown})."
                " If you trust it with the headers, add the server at that address."
            )
        # The address is stored and shown, so it may not echo a secret.
        if not self._redirects_left or self._redactor.text(str(onward)) != str(onward):
            raise ToolFailed(f"The MCP server redirects to {shown}. Add it again, at its final address.")
        self._redirects_left -= 1
        self.url = str(onward.copy_with(scheme=here.scheme, userinfo=b"", fragment=None))

    def _result(self, reply: HttpReply) -> dict[str, Any]:
        if "result" not in (response := _response_in(reply, self._request_id)):
            output = self._redactor.excerpt(response.get("error") or reply.value())
            raise ToolFailed(f"The MCP server answered {reply.status} with no result ({output}).")
        return dict(self._redactor.value(response["result"]))

    async def open(self, protocol: str | None) -> None:
        """Opens the session. With no `protocol`, it finds out which one the server speaks, and where."""
        if protocol is None:
            self._redirects_left = MAX_REDIRECTS
            reply = await self._post("server/discover", {})
            discovered = _response_in(reply, self._request_id).get("result", {})
            is_stateless = STATELESS in str(discovered.get("supportedVersions"))
            protocol = STATELESS if is_stateless else WITH_HANDSHAKE[0]
        self.protocol = protocol
        if protocol != STATELESS:
            greeting = {"protocolVersion": protocol, "capabilities": {}, "clientInfo": implementation()}
            reply = await self._post("initialize", greeting)
            if (agreed := self._result(reply).get("protocolVersion")) not in WITH_HANDSHAKE:
                raise ToolFailed(f"The MCP server speaks {str(agreed)[:40]!r}, which Jurat does not.")
            self.protocol = agreed
            if re.fullmatch("[!-~]+", session := reply.headers.get("mcp-session-id", "")):
                self.headers["Mcp-Session-Id"] = session
            await self._post("notifications/initialized", {})

    async def close(self) -> None:
        if "Mcp-Session-Id" in self.headers:
            farewell = self._client.build_request("DELETE", self.url, headers=self.headers)
            with suppress(*_BROKEN, EgressDenied, TimeoutError):
                async with asyncio.timeout(_FAREWELL_S):
                    await exchange(self._client, farewell, 0, lambda _: False)

    async def tools(self) -> list[dict[str, Any]]:
        found: list[Any] = []
        params: dict[str, Any] = {}
        for _ in range(MAX_TOOLS):
            page = self._result(await self._post("tools/list", params))
            found += page["tools"] if isinstance(page.get("tools"), list) else []
            if len(found) > MAX_TOOLS:
                break
            if page.get("nextCursor") is None:
                return [it for it in found if isinstance(it, dict)]
            params = {"cursor": page["nextCursor"]}
        raise ToolFailed(f"The MCP server lists more than {MAX_TOOLS} tools or pages.")


def _mirrored(schema: Any, value: Any) -> dict[str, str]:
    """Returns the headers for the arguments that the schema marks with `x-mcp-header`."""
    if not isinstance(schema, dict) or value is None:
        return {}
    if isinstance(value, dict):
        inner = (_mirrored(it, value.get(name)) for name, it in schema.get("properties", {}).items())
        return {name: text for headers in inner for name, text in headers.items()}
    if not re.fullmatch("[A-Za-z0-9_-]+", name := str(schema.get("x-mcp-header", ""))):
        return {}
    text = value if isinstance(value, str) else json.dumps(value)
    is_plain = re.fullmatch("[!-~]([ -~]*[!-~])?", text) and not text.startswith("=?")
    return {
        f"Mcp-Param-{name}": text if is_plain else f"=?base64?{base64.b64encode(text.encode()).decode()}?="
    }


class McpCall(HttpCall):
    def __init__(self, client: httpx.AsyncClient, tool: McpDefinition, arguments: dict[str, Any]) -> None:
        self._mcp = tool
        call = {"name": tool.remote_name, "arguments": arguments}
        self._call = partial(_message, tool.protocol, "tools/call", call)
        self._request_id: str | None = None
        super().__init__(client, tool, arguments, self._call(None))

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome:
        headers = templates.filled_headers(self._mcp.headers, self._arguments, secrets)
        session = McpSession(self._client, self._url, headers, Redactor(secrets.values()))
        try:
            await session.open(self._mcp.protocol)
        except ToolFailed as error:
            return attempt.cut_short(str(error).removesuffix("."))
        except EgressDenied as error:
            return AttemptOutcome(AttemptResult.DENIED, str(error).removesuffix("."))
        named = {"MCP-Protocol-Version": session.protocol, "Mcp-Method": "tools/call"}
        named |= {"Mcp-Name": self._mcp.remote_name} | _mirrored(self._mcp.parameters, self._arguments)
        self._request_id = uuid4().hex
        outcome = await self._send(attempt, secrets, session.headers | named, self._call(self._request_id))
        # Close only if there is time: reaching the deadline would discard the outcome.
        if attempt.deadline - asyncio.get_running_loop().time() > 2 * _FAREWELL_S:
            await session.close()
        return outcome

    def _outcome_of(self, reply: HttpReply, redactor: Redactor) -> AttemptOutcome:
        """Classifies a reply. A stateless server may give a 4xx status to an error from inside a tool."""
        is_rejected = reply.status in (401, 403, 404, *BUSY_STATUSES)
        if 400 <= reply.status < 500 and not is_rejected and "error" in _response_in(reply, self._request_id):
            return self._outcome_of_body(reply, redactor)
        return super()._outcome_of(reply, redactor)

    def _outcome_of_body(self, reply: HttpReply, redactor: Redactor) -> AttemptOutcome:
        response = _response_in(reply, self._request_id)
        outcome = partial(AttemptOutcome, status=reply.status)
        stopped_midway = AttemptResult.REFUSED if self._mcp.is_read else AttemptResult.MAYBE_SENT
        if "result" not in response:
            error = response.get("error", {})
            ending = AttemptResult.REFUSED if error.get("code") in _NOT_RUN else stopped_midway
            return outcome(ending, f"it gave no result ({redactor.excerpt(error)})")
        result = response["result"]
        if result.get("resultType", "complete") != "complete":
            return outcome(stopped_midway, "it asks for more input, which Jurat cannot give")
        content = result["content"] if isinstance(result.get("content"), list) else []
        texts = [it.get("text") if isinstance(it, dict) else None for it in content]
        output = "\n".join(map(str, texts)) if None not in texts else content
        if result.get("isError"):
            # The tool ran, and may have done a part of its work.
            return outcome(AttemptResult.EXECUTED, f"it reported an error ({redactor.excerpt(output)})")
        structured = result.get("structuredContent")
        return self._executed(output if structured is None else structured, reply.status, redactor)
