import asyncio
import uuid
from contextlib import suppress

import psutil
import pytest

from jurat.application.answers.search import SearchResult
from jurat.application.container.effects import EffectServices
from jurat.application.container.toolbox import toolbox_of
from jurat.application.documents.progress import IngestProgress
from jurat.application.documents.reader import DocumentReader
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import blobs_of, database_of, signals_of
from jurat.infra.errors import JuratError, NotFound
from jurat.infra.settings import PREFIX, Settings
from jurat.knowledge.views import Views
from jurat.security.authority import LocalAuthority
from jurat.security.egress import Egress, EgressDenied
from jurat.tenancy import AccessControl
from jurat.tools import ToolContext, ToolFailed
from tests.support.counting_server import CountingServer
from tests.support.platforms import fill, problem

WRITE = {"method": "POST", "effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "SAFE_IF_NOT_SENT"}


@pytest.fixture
def settings(platform):
    """Those that `jurat up` gave its workers."""
    family = psutil.Process(platform.process.pid).children(recursive=True)
    variables = next(it for it in family if PREFIX + "SUPERVISOR_PID" in it.environ()).environ()
    given = {
        name.removeprefix(PREFIX).lower(): it for name, it in variables.items() if name.startswith(PREFIX)
    }
    return Settings(**given)


class SearchOverHttp:
    """This process cannot call the actors, so it reaches the index through the gateway."""

    def __init__(self, http):
        self.http = http

    async def search(self, principal, collection, request, usage_context):
        body = request.model_dump(mode="json", exclude_none=True)
        reply = self.http.post(f"/v1/collections/{collection}/search", json=body)
        if reply.status_code == 404:
            raise NotFound(reply.json()["detail"])
        return SearchResult(**reply.json())


@pytest.fixture
def call(platform, settings, http):
    async def called(name, arguments, run=None):
        database, blobs, signals = database_of(settings), blobs_of(settings), signals_of(settings)
        await database.open()
        document_reader = DocumentReader(
            access := AccessControl(database), blobs, IngestProgress(database, access, Views(), signals)
        )
        effects = EffectServices(settings, database, signals, LocalAuthority(database, CommitPoints(None)))
        toolbox = toolbox_of(
            settings, access, effects, effects.executor, SearchOverHttp(http), document_reader
        )
        try:
            context = ToolContext(
                await access.authenticate(platform.instance.token), run or uuid.uuid4(), None, name
            )
            return await toolbox.call(context, name, None, arguments)
        finally:
            for opened in (effects, signals, database):
                await opened.close()

    return lambda *arguments: asyncio.run(called(*arguments))


def test_a_tool_is_registered_called_and_accounted_for(client, http, call):
    tools, run = client.tools, uuid.uuid4()
    tools.store_secret("desk", "heliotrope-4711")
    with CountingServer() as server:
        made = tools.register("file_ticket", url=server.url, headers={"X-Key": "{secret:desk}"}, **WRITE)
        tools.register("close_ticket", url=server.url, **WRITE)
        for name in ("file_ticket", "close_ticket"):
            call(name, {}, run)
    assert made in tools.listed() and "desk" in tools.secret_names()
    first, second = tools.effects(str(run))
    assert (first.id, first.state) == (server.requests[0].key, "CONFIRMED_EXECUTED")
    page = {"run": str(run), "limit": 1}
    cursor = http.get("/v1/effects", params=page).json()["next"]
    assert http.get("/v1/effects", params=page | {"cursor": cursor}).json()["items"][0]["id"] == second.id
    history = http.get("/v1/tools/file_ticket/versions")
    assert history.json()["items"][0]["headers"] == {"X-Key": "{secret:desk}"}
    assert "heliotrope" not in history.text + http.get("/v1/secrets").text
    tools.remove("file_ticket")
    tools.remove_secret("desk")
    problem(http.get("/v1/tools/file_ticket"), 404, "file_ticket")
    problem(http.post("/v1/tools", json={"name": "x", "url": "nowhere", **WRITE}), 422, "url", "https://HOST")


def test_a_data_source_is_stored_and_its_login_never_shown(client, http):
    client.tools.store_data_source(
        "shop", host="127.0.0.1", database="d", user="u", password=uuid.uuid4().hex
    )
    assert {"name": "shop", "description": "", "space": "everyone"} in http.get("/v1/data-sources").json()[
        "items"
    ]
    client.tools.remove_data_source("shop")
    assert "shop" not in client.tools.data_source_names()


@pytest.mark.ray
def test_every_port_that_the_platform_listens_on_is_refused(platform, settings):
    async def permitted(ports):
        egress, found = Egress(settings), set()
        for port in ports:
            with suppress(EgressDenied):
                await egress.addresses("127.0.0.1", port)
                found.add(port)
        return found

    def listening():
        family = {process.pid for process in platform.processes()}
        sockets = psutil.net_connections("tcp")
        return {it.laddr.port for it in sockets if it.pid in family and it.status == psutil.CONN_LISTEN}

    before = listening()
    assert len(before - set(settings.own_ports)) > 5
    # An idle worker may end meanwhile, and its port is then no longer Jurat's.
    assert asyncio.run(permitted(before)) & listening() == set()


def test_the_tools_read_documents_and_run_code(client, collection, call):
    version = fill(collection, {"a.txt": "违约金为五千元。 The penalty is due in March."})["a.txt"]
    (hit,) = call("knowledge_search", {"collection": collection.name, "query": "penalty", "limit": 1})["hits"]
    assert client.text(version)[hit["start"] : hit["end"]] == hit["quote"]
    with pytest.raises(JuratError, match="Call it again with one of: "):
        call("knowledge_search", {"collection": "made-up", "query": "penalty"})
    first = call("parse_document", {"collection": collection.name, "document": "a.txt", "limit": 3})
    rest = call("parse_document", {"version_id": version, "offset": first["next_offset"]})
    assert (first["text"], rest["next_offset"], rest["unread"]) == ("违约金", None, None)
    assert first["text"] + rest["text"] == client.text(version)
    with pytest.raises(ToolFailed, match="version"):
        call("parse_document", {"version_id": str(uuid.uuid4())})
    assert call("run_code", {"code": "6 * 7"})["value"] == 42
