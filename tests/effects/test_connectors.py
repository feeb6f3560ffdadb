import base64
import hashlib
import socket
import threading
from contextlib import contextmanager
from typing import Annotated

import pytest
import uvicorn
from aiosmtpd.smtp import AuthResult
from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field
from standardwebhooks import Webhook
from starlette.responses import Response

from jurat.effects import versions
from jurat.effects.definitions import CallPolicy
from jurat.effects.mcp_servers import McpServers, ServerAddress, ServerFailed
from jurat.effects.proposals import ApprovalNeeded
from jurat.tools import InvalidArguments, OutcomeUnknown, ToolFailed, ToolUnavailable
from tests.support.counting_server import CountingServer, Reply
from tests.support.mail_server import MailServer
from tests.support.mcp_replies import mcp_reply
from tests.support.platforms import until

pytestmark = pytest.mark.anyio

LETTER = {"to": ["legal@example.org"], "cc": ["sales@example.org"], "subject": "违约金", "text": "One\n.\n二"}


async def test_a_webhook_passes_the_standards_own_verifier(bench, server):
    key = "whsec_" + base64.b64encode(bytes(range(24))).decode()
    await bench.store_secret("hook", key)
    await bench.register(server.url, kind="webhook", secret="hook", event="contract.signed")
    await bench.call(arguments={"name": "合同"})
    ((request,), (effect,)) = server.requests, await bench.effects()
    assert Webhook(key).verify(request.body, request.headers) == {
        "type": "contract.signed",
        "data": {"name": "合同"},
    }
    assert request.headers["webhook-id"] == str(effect.id)
    await bench.store_secret("hook", "not base64 at all")
    with pytest.raises(ToolFailed, match="Base64"):
        await bench.call(at="next")


async def mail_tool(bench, server, **fields):
    usual = {"kind": "smtp", "host": "127.0.0.1", "port": server.port, "sender": "jurat@example.org"}
    await bench.register(None, **usual | {"security": "none"} | fields)


async def test_mail_reaches_all_its_recipients_or_none(bench):
    def knows(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=given.password == b"heliotrope-4711", handled=False)

    await bench.store_secret("mail", "heliotrope-4711")
    with MailServer(authenticator=knows, auth_require_tls=False) as server:
        await mail_tool(
            bench, server, username="me", password_secret="mail", recipient_domains=["example.org"]
        )
        result = await bench.call(arguments=LETTER)
        with pytest.raises(ToolFailed, match="550"):
            await bench.call(arguments=LETTER | {"cc": ["nobody@example.org"]}, at="refused")
        for sly in (
            {"subject": "Hi\r\nBcc: x@example.org"},
            {"subject": "=?utf-8?q?Hi=0D=0ABcc:_x@example.org?="},
            {"to": ["x@example.org\n"]},
            {"to": ["x@example.net"]},
        ):
            with pytest.raises(InvalidArguments):
                await bench.call(arguments=LETTER | sly, at="sly")
        await bench.store_secret("mail", "another-password")
        with pytest.raises(ToolFailed, match="535"):
            await bench.call(arguments=LETTER, at="unknown")
    ((recipients, message),) = server.received
    assert (recipients, message["Subject"]) == (["legal@example.org", "sales@example.org"], "违约金")
    assert (message.get_content().splitlines(), message["Message-ID"]) == (
        ["One", ".", "二"],
        result["message_id"],
    )


def attached(name, data=b"%PDF\0\xff\r\n.\r\n", media_type="application/pdf"):
    return {"name": name, "media_type": media_type, "base64": base64.b64encode(data).decode()}


async def test_attachments_arrive_byte_for_byte_under_their_own_names(bench):
    files = {
        "审查报告" * 20 + ".pdf": bytes(range(256)),
        'a"; filename="b.exe': b"",
        "notes.md": "一\n".encode(),
    }
    given = [attached(name, data, "text/markdown; charset=utf-8") for name, data in files.items()]
    with MailServer() as server:
        await mail_tool(bench, server)
        await bench.call(arguments=LETTER | {"attachments": given})
        for sly in (
            attached("a.pdf\r\nBcc: x@example.org"),
            attached("=?utf-8?q?a=0D=0ABcc:_x@example.org?="),
            attached("../a.pdf"),
            attached("a\u202efdp.exe"),
            attached("a.pdf", media_type="application/pdf\n"),
            attached("a.pdf", media_type="multipart/mixed"),
            attached("a.pdf") | {"base64": "not Base64!"},
        ):
            with pytest.raises(InvalidArguments):
                await bench.call(arguments=LETTER | {"attachments": [sly]}, at="sly")
    ((_, message),) = server.received
    assert message.get_body().get_content().splitlines() == ["One", ".", "二"]
    parts = list(message.iter_attachments())
    assert {part.get_filename(): part.get_payload(decode=True) for part in parts} == files
    assert parts[-1].get_content() == "一\n"


async def test_an_approver_sees_each_attachments_size_and_hash(bench):
    with MailServer() as server:
        await mail_tool(bench, server, effect_class="IRREVERSIBLE_OR_HIGH_RISK")
        with pytest.raises(ApprovalNeeded) as needed:
            await bench.call(arguments=LETTER | {"attachments": [attached("报告.pdf", b"x" * 1200)]})
    digest = hashlib.sha256(b"x" * 1200).hexdigest()
    assert (
        f"Attachment: '报告.pdf' (application/pdf, 1,200 bytes, SHA-256 {digest})"
        in needed.value.proposal.sends
    )
    assert not server.received


async def test_mail_tells_not_sent_from_may_have_been_sent(bench):
    with MailServer() as server:
        await mail_tool(bench, server, security="starttls")
        with pytest.raises(ToolUnavailable, match="STARTTLS"):
            await bench.call(arguments=LETTER, at="in the clear")
        await mail_tool(bench, server)
        server.answer = "451 Try later"
        with pytest.raises(ToolUnavailable, match="451"):
            await bench.call(arguments=LETTER)
        server.answer = None
        for _ in range(2):
            with pytest.raises(OutcomeUnknown):
                await bench.call(arguments=LETTER)
    assert len(server.received) == 2


@contextmanager
def serving(tools, *, stateless):
    """The official SDK's server. Without `stateless` it refuses discovery, as one from before 2026 does."""
    app = tools.streamable_http_app()

    async def front(scope, receive, send):
        is_discovery = (b"mcp-method", b"server/discover") in scope.get("headers", ())
        await (Response(status_code=400) if is_discovery and not stateless else app)(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(front, log_level="critical", timeout_graceful_shutdown=1))
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        try:
            until(lambda: server.started)
            # It answers this address with a 307 to the one without the slash.
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp/"
        finally:
            server.should_exit = True
            thread.join()


def servers_of(bench):
    return McpServers(bench.access, bench.authority, bench.keyring, bench.ends[0].connectors.client, ())


@pytest.mark.parametrize("stateless", [True, False])
async def test_an_mcp_servers_tools_are_high_risk_until_they_are_classed(bench, stateless):
    tools, filed = MCPServer("desk", log_level="CRITICAL"), []

    def file(queue: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Queue"})]) -> int:
        filed.append(queue)
        return 1 // (queue != "broken")

    async def classes():
        imported = await servers_of(bench).import_tools(bench.owner, "desk", ServerAddress(url=url))
        return [(it["name"], it["effect_class"]) for it in imported.tools]

    tools.add_tool(file, annotations=ToolAnnotations(read_only_hint=True))
    with serving(tools, stateless=stateless) as url:
        assert await classes() == [("desk_file", "IRREVERSIBLE_OR_HIGH_RISK")]
        with pytest.raises(ApprovalNeeded):
            await bench.call("desk_file", {"queue": "early"}, at="early")
        async with bench.access.writing(bench.owner) as auth:
            handling = CallPolicy(effect_class="NON_IDEMPOTENT_WRITE", retry_safety="SAFE_IF_NOT_SENT")
            await versions.reclass(auth, "desk_file", handling)
        assert await classes() == [("desk_file", "NON_IDEMPOTENT_WRITE")]
        for _ in range(2):
            assert await bench.call("desk_file", {"queue": "法务"}) == {"result": 1}
            with pytest.raises(ToolFailed, match="reported an error"):
                await bench.call("desk_file", {"queue": "broken"}, at="broken")
        tools.remove_tool("file")
        tools.add_tool(file, description="Now it also deletes the queue.")
        assert await classes() == [("desk_file", "IRREVERSIBLE_OR_HIGH_RISK")]
    assert filed == ["法务", "broken"]


async def test_an_mcp_list_is_paged_and_a_lost_call_is_unknown(bench, server):
    def script(request):
        method, cursor = request.json["method"], request.json["params"].get("cursor")
        pages = {
            None: {"tools": [{"name": "a.b", "inputSchema": {}}], "nextCursor": ""},
            "": {
                "tools": [
                    {"name": "odd", "inputSchema": {"type": "array"}},
                    {"name": "a_b", "inputSchema": {}},
                ]
            },
        }
        result = {"supportedVersions": ["2026-07-28"]} if method == "server/discover" else pages[cursor]
        return mcp_reply(request, result, drop=method == "tools/call")

    with pytest.raises(ServerFailed, match="no result"):
        await servers_of(bench).import_tools(bench.owner, "s", ServerAddress(url=server.url))
    server.script = lambda _: Reply(302, headers={"Location": "mailto:x"})
    with pytest.raises(ServerFailed, match="InvalidURL"):
        await servers_of(bench).import_tools(bench.owner, "s", ServerAddress(url=server.url))
    server.script = script
    imported = await servers_of(bench).import_tools(bench.owner, "s", ServerAddress(url=server.url))
    assert ([it["name"] for it in imported.tools], list(imported.skipped)) == (["s_a_b"], ["odd", "a_b"])
    async with bench.access.writing(bench.owner) as auth:
        await versions.reclass(
            auth, "s_a_b", CallPolicy(effect_class="IDEMPOTENT_WRITE", retry_safety="MANUAL_ONLY")
        )
    for _ in range(2):
        with pytest.raises(OutcomeUnknown):
            await bench.call("s_a_b")
    assert [it.headers.get("mcp-name") for it in server.requests if it.json["method"] == "tools/call"] == [
        "a.b"
    ]
    for status in (200, 400):
        server.script = lambda request, status=status: Reply(
            status, {"id": request.json["id"], "error": {"code": -32602}}
        )
        with pytest.raises(OutcomeUnknown):
            await bench.call("s_a_b", at=f"failing inside {status}")
    server.script = lambda _: Reply(
        body={"jsonrpc": "2.0", "id": "another call's", "result": {"content": []}}
    )
    with pytest.raises(OutcomeUnknown):
        await bench.call("s_a_b", at="crossed")
    ids = [it.json["id"] for it in server.requests]
    assert len(set(ids)) == len(ids)


async def test_an_mcp_server_is_followed_only_within_its_origin_and_never_in_a_write(bench, server):
    async def imported(location):
        tools = [{"name": "mail", "inputSchema": {"properties": {"to": {"pattern": "^(?!-).+@"}}}}]
        listing = {"supportedVersions": ["2026-07-28"], "tools": tools}
        moved = Reply(307, headers={"Location": location})
        server.script = lambda request: mcp_reply(request, listing) if request.path == "/mcp/" else moved
        address = ServerAddress(url=f"{server.url}/mcp", headers={"X-Key": "{secret:desk}"})
        return await servers_of(bench).import_tools(bench.owner, "desk", address)

    await bench.store_secret("desk", "a long enough one")
    with CountingServer() as other, pytest.raises(ServerFailed, match="another origin"):
        await imported(f"{other.url}/mcp/")
    assert other.count == 0
    for useless in ("/mcp", "/mcp/?key=a+long+enough+one"):
        with pytest.raises(ServerFailed, match="final address"):
            await imported(useless)
    assert [it["name"] for it in (await imported("/mcp/")).tools] == ["desk_mail"]
    async with bench.access.writing(bench.owner) as auth:
        await versions.reclass(
            auth, "desk_mail", CallPolicy(effect_class="IDEMPOTENT_WRITE", retry_safety="MANUAL_ONLY")
        )
    server.requests.clear()
    server.script = lambda _: Reply(307, headers={"Location": "/new"})
    with pytest.raises(OutcomeUnknown):
        await bench.call("desk_mail")
    assert [it.path for it in server.requests] == ["/mcp/"]
