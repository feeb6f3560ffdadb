"""Jurat as an MCP server, over Streamable HTTP. It keeps no session, even for a client that shakes hands."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Request, Response
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json, to_jsonable_python

from jurat.application.integrations.mcp_tools import McpServerTool
from jurat.effects.connectors.mcp import HEADER_MISMATCH, META, STATELESS, WITH_HANDSHAKE, implementation
from jurat.infra.errors import Forbidden, JuratError
from jurat.security import Principal
from jurat.tenancy import AccessControl
from serve.gateway.problems import described
from serve.gateway.requests import Caller, keyed_router

_CAPABILITIES: dict[str, Any] = {"capabilities": {"tools": {}}}
_FRESH = {"ttlMs": 0, "cacheScope": "private"}
_UNSUPPORTED_VERSION, _NO_METHOD, _INVALID_PARAMS = -32022, -32601, -32602


class JsonRpcMessage(BaseModel, frozen=True):
    jsonrpc: Literal["2.0"]
    id: int | str | None = None
    method: str | None = None
    params: dict[str, Any] = {}


def _response(message: JsonRpcMessage, status: int = 200, **outcome: object) -> Response:
    return Response(
        to_json({"jsonrpc": "2.0", "id": message.id, **outcome}), status, media_type="application/json"
    )


def _contradicted_header(message: JsonRpcMessage, headers: Mapping[str, str]) -> str | None:
    """Names a header that differs from the body. A proxy may have let the request through by its headers."""
    meta = message.params.get("_meta")
    stated = {
        "MCP-Protocol-Version": meta.get(f"{META}protocolVersion") if isinstance(meta, dict) else None,
        "Mcp-Method": message.method,
        "Mcp-Name": message.params.get("name") if message.method == "tools/call" else None,
    }
    are_required = STATELESS in (headers.get("MCP-Protocol-Version"), stated["MCP-Protocol-Version"])
    for name, value in stated.items():
        if value is not None and (are_required or name in headers) and headers.get(name) != value:
            return name
    return None


def _text_result(text: str, **more: object) -> dict[str, object]:
    return {"content": [{"type": "text", "text": text}], **more}


def routes(access: AccessControl, by_name: dict[str, McpServerTool]) -> APIRouter:
    router = keyed_router("mcp")
    tools = [
        {
            "name": name,
            "description": tool.description,
            "inputSchema": tool.takes.model_json_schema(),
            "annotations": {"readOnlyHint": tool.only_reads, "openWorldHint": not tool.only_reads},
        }
        for name, tool in by_name.items()
    ]

    async def call(principal: Principal, name: str, arguments: object) -> dict[str, object]:
        try:
            result = await by_name[name].call(principal, by_name[name].takes.model_validate(arguments or {}))
        except ValidationError as invalid:
            return _text_result(described(invalid.errors()), isError=True)
        except JuratError as error:
            if isinstance(error, Forbidden):
                await access.record_denial(principal, f"MCP {name}")
            return _text_result(str(error), isError=True)
        return _text_result(
            to_json(result).decode(), structuredContent=to_jsonable_python(result), isError=False
        )

    @router.post("/mcp")
    async def exchange(
        caller: Caller,
        request: Request,
        message: JsonRpcMessage,
        mcp_protocol_version: Annotated[str | None, Header()] = None,
    ) -> Response:
        """Handles one JSON-RPC message of the Model Context Protocol."""
        if mcp_protocol_version not in (None, STATELESS, *WITH_HANDSHAKE):
            data = {"supported": [STATELESS, *WITH_HANDSHAKE], "requested": mcp_protocol_version}
            error = {"code": _UNSUPPORTED_VERSION, "message": "Unsupported protocol version", "data": data}
            return _response(message, 400, error=error)
        if message.id is None or message.method is None:
            return Response(status_code=202)
        if header := _contradicted_header(message, request.headers):
            error = {"code": HEADER_MISMATCH, "message": f"The header {header} does not match the body."}
            return _response(message, 400, error=error)
        params = message.params
        result: dict[str, Any]
        match message.method:
            case "server/discover":
                result = {"supportedVersions": [STATELESS], **_CAPABILITIES, **_FRESH}
            case "initialize":
                wanted = params.get("protocolVersion")
                agreed = wanted if wanted in WITH_HANDSHAKE else WITH_HANDSHAKE[0]
                result = {"protocolVersion": agreed, "serverInfo": implementation(), **_CAPABILITIES}
            case "ping":
                result = {}
            case "tools/list":
                result = {"tools": tools, **_FRESH}
            case "tools/call" if str(params.get("name")) in by_name:
                result = await call(caller, params["name"], params.get("arguments"))
            case "tools/call":
                return _response(
                    message, error={"code": _INVALID_PARAMS, "message": "There is no such tool."}
                )
            case _:
                status = 404 if mcp_protocol_version == STATELESS else 200
                return _response(message, status, error={"code": _NO_METHOD, "message": "Method not found"})
        if mcp_protocol_version == STATELESS:
            result |= {"resultType": "complete", "_meta": {f"{META}serverInfo": implementation()}}
        return _response(message, result=result)

    return router
