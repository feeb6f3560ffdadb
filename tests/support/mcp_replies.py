"""JSON-RPC replies for a `CountingServer` that stands in for an MCP server."""

from tests.support.counting_server import Reply


def mcp_reply(request, result, **options):
    """Answers under the request's id, or refuses headers that do not match the body, as a server must."""
    message = request.json
    head = {"jsonrpc": "2.0", "id": message.get("id")}
    named = request.headers.get("mcp-method"), request.headers.get("mcp-name")
    if named != (message["method"], message["params"].get("name")):
        return Reply(400, head | {"error": {"code": -32020, "message": "Header mismatch"}})
    return Reply(body=head | {"result": result}, **options)
