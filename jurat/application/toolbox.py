"""Assembles the toolbox. A new built-in tool is one more line here."""

from collections.abc import Sequence

from jurat.application.answering import Answering
from jurat.application.browsing import Browsing
from jurat.application.document_tools import KnowledgeSearch, ParseDocument
from jurat.effects.executor import Executor
from jurat.effects.http import client_of
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.security.egress import Egress
from jurat.tenancy import Gate
from jurat.tools import Tool, Toolbox
from jurat.tools.builtin.calculator import Calculator
from jurat.tools.builtin.chart import Chart
from jurat.tools.builtin.dates import DateTime
from jurat.tools.builtin.history import SessionHistory
from jurat.tools.builtin.run_code import RunCode
from jurat.tools.builtin.sql import ListDataSources, SqlQuery
from jurat.tools.builtin.web import WebFetch, WebSearch
from jurat.tools.sandbox import Sandbox


def toolbox_of(
    settings: Settings,
    database: Database,
    gate: Gate,
    blobs: Blobs,
    answering: Answering,
    browsing: Browsing,
    extra: Sequence[Tool] = (),
) -> Toolbox:
    keyring, egress = Keyring(settings.key_file), Egress(settings)
    client = client_of(egress)
    built_in: list[Tool] = [
        KnowledgeSearch(answering),
        ParseDocument(gate, browsing),
        SessionHistory(gate),
        Calculator(),
        DateTime(),
        Chart(),
        WebSearch(client, settings.searxng_url),
        WebFetch(client),
        ListDataSources(gate),
        SqlQuery(gate, keyring, egress),
        RunCode(Sandbox(settings.bubblewrap), always_strict=settings.strict_sandbox),
    ]
    return Toolbox(gate, Executor(database, gate, blobs), client, keyring, [*built_in, *extra])
