"""Assembles what a run worker and the gateway both need, and a run worker on top of it."""

from dataclasses import dataclass
from functools import partial

from jurat.application.answers.generated import AnswerGenerator
from jurat.application.answers.search import Retriever, SearchService
from jurat.application.assistant.scheduler import Scheduler
from jurat.application.assistant.tools import assistant_tools
from jurat.application.assistant.turns import Turns
from jurat.application.documents.progress import IngestProgress
from jurat.application.documents.reader import DocumentReader
from jurat.application.evaluation.experiments import ExperimentService
from jurat.application.evaluation.run_grader import RunGrader
from jurat.application.evaluation.trials import Trials
from jurat.application.llm.preflight import Preflight
from jurat.application.llm.structured_call import StructuredCaller
from jurat.application.memory.consolidation import MemoryConsolidator
from jurat.application.memory.recall import MemoryRecall
from jurat.application.memory.tools import Recall, Remember
from jurat.application.review.services import ReviewServices
from jurat.application.runs.document_access import RunDocuments
from jurat.application.runs.service import RunService
from jurat.application.runs.toolbox import toolbox_of
from jurat.assistant.firings import FIRING_JOB
from jurat.assistant.schedules import SCHEDULE_JOB
from jurat.capabilities.compute_tasks import Compute
from jurat.documents.collections import CHANGED_JOB
from jurat.effects.actions import WAKE_RUN_JOB
from jurat.effects.executor import Sender
from jurat.effects.services import EffectServices
from jurat.evaluation.answers import GRADE_JOB
from jurat.infra.connections import blobs_of, database_of, redis_url_of, signals_of
from jurat.infra.job_runner import HOUR_S, JobKind, JobRunner
from jurat.infra.settings import Settings
from jurat.knowledge.lifecycle.choices import rerankers
from jurat.knowledge.views import Views
from jurat.matters.matters import MATTER_JOB
from jurat.memory.jobs import MEMORY_JOB
from jurat.models.chat import gateway_of
from jurat.runtime.engine import executor_of
from jurat.runtime.journal import GroupCommit
from jurat.runtime.live_tokens import LiveTokens
from jurat.runtime.wakeup import wake_run
from jurat.runtime.worker import CAPACITY, Worker
from jurat.security.authority import Authority
from jurat.tenancy import Gate
from jurat.tools import Tool


@dataclass(frozen=True)
class RemoteServices:
    """What lives in other processes."""

    retriever: Retriever
    authority: Authority
    writer: Sender
    compute: Compute


class Services:
    """For the code that assembles a process. Nothing else holds one."""

    def __init__(self, settings: Settings, remote: RemoteServices) -> None:
        self.database = database = database_of(settings, connections=12)
        self.signals = signals = signals_of(settings)
        self.blobs = blobs = blobs_of(settings)
        self.gate = gate = Gate(database)
        views = Views()
        self.ingest_progress = IngestProgress(gate, views, signals)
        self.document_reader = DocumentReader(gate, blobs, self.ingest_progress)
        self.search_service = SearchService(gate, views, remote.retriever, rerankers(settings))
        self.models = gateway_of(settings, database, remote.authority)
        self.answer_generator = AnswerGenerator(gate, self.search_service, self.models)
        self.effects = EffectServices(settings, database, signals, remote.authority)
        self.live = LiveTokens(redis_url_of(settings), signals)
        self.preflight = preflight = Preflight(gate, self.models)
        # A review's tools start runs, and runs are checked against the tools.
        self.review = ReviewServices(
            settings,
            database,
            remote.compute,
            self.models,
            self.search_service,
            preflight,
            lambda *it: self.run_service.start(*it),
        )
        self.memory_recall = MemoryRecall(gate, self.review.matter_views)
        more: list[Tool] = [*self.review.tools, Remember(gate), Recall(self.memory_recall)]
        more += assistant_tools(gate, self.review.review_starter, lambda: self.run_service)
        self.toolbox = toolbox_of(
            settings, gate, self.effects, remote.writer, self.search_service, self.document_reader, more
        )
        self.run_service: RunService = RunService(
            database, signals, blobs, self.toolbox, preflight, self.effects.points, settings.max_queued_runs
        )
        self.turns = Turns(gate, self.run_service, self.models)
        self.structured_caller = StructuredCaller(gate, self.models)
        self.run_grader = RunGrader(database, self.structured_caller)
        trials = Trials(self.run_service, self.review.capability_caller, self.review.readings)
        self.experiment_service = ExperimentService(database, self.run_service, trials)

    async def close(self) -> None:
        for part in (self.effects, self.models, self.live, self.signals, self.database):
            await part.close()


class WorkerServices(Services):
    def __init__(self, settings: Settings, remote: RemoteServices, capacity: int = CAPACITY) -> None:
        super().__init__(settings, remote)
        self.commits = GroupCommit(self.database, self.signals)
        library = RunDocuments(
            self.gate,
            self.search_service,
            self.answer_generator,
            self.document_reader,
            self.review.matter_views,
            self.memory_recall,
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
        firing, staleness = Scheduler(self.database, self.run_service, self.turns), self.review.staleness
        kinds = [
            JobKind(WAKE_RUN_JOB, partial(wake_run, self.database, self.signals)),
            JobKind(CHANGED_JOB, staleness.find_matters),
            JobKind(MATTER_JOB, staleness.check, at_once=4, timeout_s=HOUR_S),
            JobKind(GRADE_JOB, self.run_grader.grade, at_once=16),
            JobKind(MEMORY_JOB, MemoryConsolidator(self.database, self.structured_caller).keep_up),
            JobKind(SCHEDULE_JOB, firing.note_times),
            JobKind(FIRING_JOB, firing.start_run, at_once=32),
        ]
        self.jobs = JobRunner(self.database, kinds)

    async def close(self) -> None:
        self.commits.abandon()
        await super().close()
