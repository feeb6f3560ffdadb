"""Assembles a run worker, with all that its runs can reach."""

from jurat.application.answering import Answering, Retriever
from jurat.application.browsing import Browsing
from jurat.application.generating import Generating
from jurat.application.run_library import RunLibrary
from jurat.application.toolbox import toolbox_of
from jurat.application.watching import Watching
from jurat.infra.connections import blobs_of, database_of, redis_url_of, signals_of
from jurat.infra.settings import Settings
from jurat.knowledge.lifecycle.choices import rerankers
from jurat.knowledge.views import Views
from jurat.models.chat import gateway_of
from jurat.runtime.engine import executor_of
from jurat.runtime.journal import GroupCommit
from jurat.runtime.live import LiveTokens
from jurat.runtime.worker import CAPACITY, Worker
from jurat.tenancy import Gate


class Workshop:
    def __init__(self, settings: Settings, retriever: Retriever, capacity: int = CAPACITY) -> None:
        self.database = database = database_of(settings, connections=12)
        self.signals = signals = signals_of(settings)
        gate, views, blobs = Gate(database), Views(), blobs_of(settings)
        answering = Answering(gate, views, retriever, rerankers(settings))
        browsing = Browsing(gate, blobs, Watching(gate, views, signals))
        self._models = gateway_of(settings, database)
        self.toolbox = toolbox_of(settings, database, gate, blobs, answering, browsing)
        self.live = LiveTokens(redis_url_of(settings), signals)
        self.commits = GroupCommit(database, signals)
        library = RunLibrary(gate, answering, Generating(gate, answering, self._models), browsing)
        executor = executor_of(database, blobs, self.commits, self.live, self._models, self.toolbox, library)
        self.worker = Worker(database, signals, executor, settings.run_lease_s, capacity)

    async def close(self) -> None:
        self.commits.abandon()
        for part in (self.toolbox, self._models, self.live, self.signals, self.database):
            await part.close()
