"""Web search through SearXNG, and fetching a page. Both go through the egress guard."""

import asyncio
import re
from dataclasses import replace
from typing import Any

import httpx
from pydantic import SecretStr

from jurat.effects import EffectClass, InvalidArguments, ToolFailed, ToolUnavailable
from jurat.infra.http_replies import BUSY_STATUSES, HttpReply, exchange
from jurat.infra.settings import MEGABYTE
from jurat.tools.builtin import paging
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_MAX_PAGE_MB = 4
_TEXTUAL = re.compile(r"|text/.*|application/(.*\+)?(json|xml)")
_META_CHARSET = re.compile(rb"""<meta[^>]{0,200}charset\s*=\s*["']?([\w-]+)""", re.I)


def _bad_address(what: str) -> InvalidArguments:
    return InvalidArguments(f"{what} must have an address like https://HOST/PATH.")


async def _get(client: httpx.AsyncClient, what: str, url: str, params: Any = None) -> HttpReply:
    try:
        request = client.build_request("GET", url, params=params)
        reply = await exchange(client, request, _MAX_PAGE_MB * MEGABYTE, follow=lambda _: True)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise _bad_address(what) from None
    except httpx.HTTPError as error:
        raise ToolUnavailable(f"{what} could not be fetched ({type(error).__name__}).") from None
    if reply.status >= 500 or reply.status in BUSY_STATUSES:
        raise ToolUnavailable(f"{what} answered {reply.status}.")
    return reply


class WebFetch:
    spec = ToolSpec(
        "web_fetch",
        "1",
        "Fetches a web page, and returns a part of its text.",
        object_of(
            {"url": {"type": "string", "pattern": "^https?://[^/]", "maxLength": 4000}}, paging.PARAMETERS
        ),
        EffectClass.READ_ONLY,
        timeout_s=30,
        outbound=True,
    )

    def __init__(self, client: httpx.AsyncClient) -> None:
        self._client = client

    def preview(self, arguments: dict[str, Any]) -> str:
        try:
            return f"GET {httpx.URL(arguments['url'])}"
        except (httpx.InvalidURL, UnicodeError):
            raise _bad_address("The page") from None

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        reply = await _get(self._client, "The page", arguments["url"])
        if not reply.is_success:
            loops = " It redirects too often, or to nowhere." if reply.status < 400 else ""
            raise ToolFailed(f"The page answered {reply.status}.{loops}")
        if not _TEXTUAL.fullmatch(reply.media_type):
            raise ToolFailed(
                f"The page is {reply.media_type[:100]}, not text. Upload it as a document instead."
            )
        text = await asyncio.to_thread(_text_of, reply)
        return {"url": reply.url, **paging.part_of(text, arguments), "truncated": not reply.is_whole}


def _text_of(reply: HttpReply) -> str:
    if "html" not in reply.media_type:
        return reply.text()
    from jurat.tools.builtin import pages  # lxml is slow to import.

    if reply.charset is None and (declared := _META_CHARSET.search(reply.body[:4096])):
        reply = replace(reply, charset=declared[1].decode())
    return pages.text_of(reply.text())


def _search_fields(arguments: dict[str, Any]) -> dict[str, str]:
    options: dict[str, str] = {
        name: arguments[name] for name in ("language", "time_range") if name in arguments
    }
    return {"q": arguments["query"], **options}


class WebSearch:
    spec = ToolSpec(
        "web_search",
        "1",
        "Searches the web, and returns titles, addresses and snippets.",
        object_of(
            {"query": {"type": "string", "minLength": 1, "maxLength": 1000}},
            {
                "limit": {"type": "integer", "minimum": 1, "maximum": 30},
                "language": {"type": "string", "maxLength": 10, "description": "Such as en or zh-CN."},
                "time_range": {"enum": ["day", "month", "year"]},
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=30,
        outbound=True,
    )

    def __init__(self, client: httpx.AsyncClient, url: SecretStr | None) -> None:
        self._client = client
        self._url = url

    def preview(self, arguments: dict[str, Any]) -> str:
        fields = [f"{name}: {value}" for name, value in _search_fields(arguments).items()]
        return "\n".join(["A web search, which the operator's SearXNG passes to its engines", "", *fields])

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        if self._url is None:
            raise ToolFailed("Web search is not set up. The operator names a SearXNG in JURAT_SEARXNG_URL.")
        url = self._url.get_secret_value().rstrip("/").removesuffix("/search") + "/search"
        reply = await _get(self._client, "SearXNG", url, {**_search_fields(arguments), "format": "json"})
        page = reply.value() if reply.is_success else None
        if not isinstance(page, dict) or not isinstance(page.get("results"), list):
            raise ToolFailed(
                f"SearXNG answered {reply.status} with no list of results. "
                "Its settings must list json under search.formats."
            )
        found = [it for it in page["results"] if isinstance(it, dict) and it.get("url")]
        if not found and page.get("unresponsive_engines"):
            raise ToolUnavailable("SearXNG found nothing, and some of its engines did not answer.")
        results = [
            {"title": hit.get("title") or "", "url": hit["url"], "snippet": hit.get("content") or ""}
            for hit in found[: int(arguments.get("limit", 8))]
        ]
        return {"results": results}
