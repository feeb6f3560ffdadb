"""Assembles what a run worker and the gateway both need, and a run worker on top of it."""

from dataclasses import dataclass
from functools import partial

from jurat.application.answering import Answering, Retriever
from jurat.application.assessing.experimenting import Experimenting
from jurat.application.assessing.marking import Marking
from jurat.application.assessing.trials import Trials
from jurat.application.assisting.firing import Firing
from jurat.application.assisting.tools import assistant_tools
from jurat.application.assisting.turns import Turns
from jurat.application.browsing import Browsing
from jurat.application.consulting import Consulting
from jurat.application.generating import Generating
from jurat.application.remembering.keeping import Keeping
from jurat.application.remembering.recollecting import Recollecting
from jurat.application.remembering.tools import Recall, Remember
from jurat.application.review.assembly import ReviewEnd
from jurat.application.run_library import RunLibrary
from jurat.application.running import Running
from jurat.application.screening import Screening
from jurat.application.toolbox import toolbox_of
from jurat.application.watching import Watching
from jurat.assistant.firings import FIRING_JOB
from jurat.assistant.schedules import SCHEDULE_JOB
from jurat.capabilities.jobs import Compute
from jurat.documents.collections import CHANGED_JOB
from jurat.effects.actions import WAKE_RUN_JOB
from jurat.effects.assembly import EffectsEnd
from jurat.effects.executor import Sender
from jurat.evaluation.answers import GRADE_JOB
from jurat.infra.connections import blobs_of, database_of, redis_url_of, signals_of
from jurat.infra.job_runner import HOUR_S, JobKind, JobRunner
from jurat.infra.settings import Settings
from jurat.knowledge.lifecycle.choices import rerankers
from jurat.knowledge.views import Views
from jurat.matters.matters import MATTER_JOB
from jurat.memory.chores import MEMORY_JOB
from jurat.models.chat import gateway_of
from jurat.runtime.engine import executor_of
from jurat.runtime.journal import GroupCommit
from jurat.runtime.live import LiveTokens
from jurat.runtime.waking import wake_run
from jurat.runtime.worker import CAPACITY, Worker
from jurat.security.authority import Authority
from jurat.tenancy import Gate
from jurat.tools import Tool


@dataclass(frozen=True)
class Peers:
    """What lives in other processes."""

    retriever: Retriever
    authority: Authority
    writer: Sender
    compute: Compute


class Paths:
    """For the code that assembles a process. Nothing else holds one."""

    def __init__(self, settings: Settings, peers: Peers) -> None:
        self.database = database = database_of(settings, connections=12)
        self.signals = signals = signals_of(settings)
        self.blobs = blobs = blobs_of(settings)
        self.gate = gate = Gate(database)
        views = Views()
        self.watching = Watching(gate, views, signals)
        self.browsing = Browsing(gate, blobs, self.watching)
        self.answering = Answering(gate, views, peers.retriever, rerankers(settings))
        self.models = gateway_of(settings, database, peers.authority)
        self.generating = Generating(gate, self.answering, self.models)
        self.effects = EffectsEnd(settings, database, signals, peers.authority)
        self.live = LiveTokens(redis_url_of(settings), signals)
        self.screening = screening = Screening(gate, self.models)
        # A review's tools start runs, and runs are checked against the tools.
        self.review = ReviewEnd(
            settings,
            database,
            peers.compute,
            self.models,
            self.answering,
            screening,
            lambda *it: self.running.start(*it),
        )
        self.recollecting = Recollecting(gate, self.review.editions)
        more: list[Tool] = [*self.review.tools, Remember(gate), Recall(self.recollecting)]
        more += assistant_tools(gate, self.review.starting, lambda: self.running)
        self.toolbox = toolbox_of(
            settings, gate, self.effects, peers.writer, self.answering, self.browsing, more
        )
        self.running: Running = Running(
            database, signals, blobs, self.toolbox, screening, self.effects.points, settings.max_queued_runs
        )
        self.turns = Turns(gate, self.running, self.models)
        self.consulting = Consulting(gate, self.models)
        self.marking = Marking(database, self.consulting)
        trials = Trials(self.running, self.review.calling, self.review.readings)
        self.experimenting = Experimenting(database, self.running, trials)

    async def close(self) -> None:
        for part in (self.effects, self.models, self.live, self.signals, self.database):
            await part.close()


class Workshop(Paths):
    def __init__(self, settings: Settings, peers: Peers, capacity: int = CAPACITY) -> None:
        super().__init__(settings, peers)
        self.commits = GroupCommit(self.database, self.signals)
        library = RunLibrary(
            self.gate, self.answering, self.generating, self.browsing, self.review.editions, self.recollecting
        )
        executor = executor_of(
            self.database,
            self.blobs,
            self.commits,
            self.live,
            self.models,
            self.toolbox,
            library,
            self.effects.points,
        )
        self.worker = Worker(self.database, self.signals, executor, settings.run_lease_s, capacity)
        firing, lookout = Firing(self.database, self.running, self.turns), self.review.lookout
        kinds = [
            JobKind(WAKE_RUN_JOB, partial(wake_run, self.database, self.signals)),
            JobKind(CHANGED_JOB, lookout.find_matters),
            JobKind(MATTER_JOB, lookout.check, at_once=4, timeout_s=HOUR_S),
            JobKind(GRADE_JOB, self.marking.grade, at_once=16),
            JobKind(MEMORY_JOB, Keeping(self.database, self.consulting).keep_up),
            JobKind(SCHEDULE_JOB, firing.note_times),
            JobKind(FIRING_JOB, firing.start_run, at_once=32),
        ]
        self.jobs = JobRunner(self.database, kinds)

    async def close(self) -> None:
        self.commits.abandon()
        await super().close()
