"""Assembles the toolbox. A new built-in tool is one more line here."""

from collections.abc import Sequence

from jurat.application.answering import Answering
from jurat.application.browsing import Browsing
from jurat.application.document_tools import KnowledgeSearch, ParseDocument
from jurat.effects.assembly import EffectsEnd
from jurat.effects.executor import Sender
from jurat.effects.performing import Performing
from jurat.infra.connections import blobs_of
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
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
    gate: Gate,
    effects: EffectsEnd,
    writer: Sender,
    answering: Answering,
    browsing: Browsing,
    extra: Sequence[Tool] = (),
) -> Toolbox:
    client = effects.connectors.client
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
        SqlQuery(gate, Keyring(settings.key_file), effects.egress),
        RunCode(Sandbox(settings.bubblewrap), always_strict=settings.strict_sandbox),
    ]
    performing = Performing(gate, blobs_of(settings), effects.executor, writer, effects.points)
    return Toolbox(gate, performing, effects.connectors, [*built_in, *extra])
