import gzip

import pytest
from pydantic import SecretStr

from jurat.tools import ToolFailed, ToolUnavailable
from tests.support.counting_server import CountingServer, Reply

pytestmark = pytest.mark.anyio

PAGE = "<meta charset=gbk><title>条款</title><script>no()</script><p>Pay <b>now</b>.<table><tr><td>a<td>b"


async def test_a_page_is_read_as_text_in_parts(bench, server):
    page = Reply(body=PAGE.encode("gbk"), headers={"Content-Type": "text/html"})
    server.script = lambda it: page if it.path == "/page" else Reply(301, headers={"Location": "/page"})
    first = await bench.call("web_fetch", {"url": server.url, "limit": 5})
    rest = await bench.call("web_fetch", {"url": server.url, "offset": first["next_offset"]})
    assert first["text"] + rest["text"] == "条款\nPay now.\na | b"
    assert (rest["url"], rest["next_offset"], rest["truncated"]) == (f"{server.url}/page", None, False)


async def test_a_page_that_expands_without_end_is_cut(bench, server):
    headers = {"Content-Type": "text/plain", "Content-Encoding": "gzip"}
    server.script = lambda _: Reply(body=gzip.compress(b"a" * 2**24, 1), headers=headers)
    page = await bench.call("web_fetch", {"url": server.url})
    assert (page["characters"], page["truncated"]) == (4 * 2**20, True)


async def test_a_fetch_says_whether_trying_again_can_help(bench, server):
    with CountingServer() as own:
        toolbox = bench.another_toolbox(own_ports=(own.port,))
        for reply, kind, words in (
            (Reply(503), ToolUnavailable, "503"),
            (Reply(drop=True), ToolUnavailable, "could not be fetched"),
            (Reply(404), ToolFailed, "404"),
            (Reply(body=b"%PDF"), ToolFailed, "not text"),
            (Reply(302, headers={"Location": "/"}), ToolFailed, "too often"),
            (Reply(302, headers={"Location": "ftp://127.0.0.1/"}), ToolFailed, "https://HOST"),
            (Reply(302, headers={"Location": own.url}), ToolFailed, "Jurat's own"),
        ):
            server.script = lambda _, reply=reply: reply
            with pytest.raises(kind, match=words):
                await bench.call("web_fetch", {"url": server.url}, toolbox=toolbox)
    assert own.count == 0


async def test_web_search_asks_searxng(bench, server):
    results = [{"title": f"T{n}", "url": f"{server.url}/{n}", "content": "words"} for n in range(3)]
    server.script = lambda _: Reply(body={"results": results, "unresponsive_engines": []})
    with pytest.raises(ToolFailed, match="JURAT_SEARXNG_URL"):
        await bench.call("web_search", {"query": "x"})
    toolbox = bench.another_toolbox(searxng_url=SecretStr(server.url))
    found = await bench.call("web_search", {"query": "违约金 & more", "limit": 1}, toolbox=toolbox)
    assert found == {"results": [{"title": "T0", "url": f"{server.url}/0", "snippet": "words"}]}
    (request,) = server.requests
    assert (request.path, request.query) == ("/search", {"q": "违约金 & more", "format": "json"})
    server.script = lambda _: Reply(403, "Forbidden")
    with pytest.raises(ToolFailed, match=r"search\.formats"):
        await bench.call("web_search", {"query": "x"}, toolbox=toolbox)
