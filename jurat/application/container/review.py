"""Builds the services that review a matter and publish its work product."""

from jurat.application.answers.search import SearchService
from jurat.application.exports.renderer import Renderer
from jurat.application.llm.preflight import Preflight
from jurat.application.register.matter_terms import MatterTermsReader
from jurat.application.register.service import RegisterService
from jurat.application.review.capability_calls import CapabilityCaller
from jurat.application.review.deliveries import DeliveryService
from jurat.application.review.estimates import ReviewEstimator
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.grid_reader import GridReader
from jurat.application.review.human_decisions import DecisionService
from jurat.application.review.provider_runner import ProviderRunner
from jurat.application.review.publication import Publisher
from jurat.application.review.qualification import QualificationService
from jurat.application.review.report_reader import ReportReader
from jurat.application.review.report_steps import ReportSteps
from jurat.application.review.review_steps import ReviewSteps
from jurat.application.review.staleness import StalenessChecker
from jurat.application.review.start import ReviewStarter
from jurat.application.review.texts import TextLoader
from jurat.application.review.tools import matter_tools
from jurat.application.review.training import PlaybookTrainer
from jurat.application.review.views import MatterViews
from jurat.application.runs.service import RunService
from jurat.capabilities.compute_tasks import Compute
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import blobs_of
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.matters.cache import MatterCache
from jurat.models.chat import ModelGateway
from jurat.models.entailment import Entailment
from jurat.tenancy import AccessControl


class ReviewServices:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        access: AccessControl,
        compute: Compute,
        models: ModelGateway,
        entailment: Entailment | None,
        search_service: SearchService,
        preflight: Preflight,
        run_service: RunService,
        register_service: RegisterService,
        renderer: Renderer,
    ) -> None:
        blobs, points = blobs_of(settings), CommitPoints(settings.commit_points)
        self.cache = cache = MatterCache()
        self.text_loader = text_loader = TextLoader(database, access, blobs)
        self.provider_runner = provider_runner = ProviderRunner(text_loader, compute, models, search_service)
        self.family_detector = family_detector = FamilyDetector(database, access, text_loader, compute, cache)
        self.matter_views = matter_views = MatterViews(access, text_loader, family_detector, cache)
        self.grid_reader = GridReader(matter_views, text_loader, cache)
        self.decision_service = DecisionService(access, text_loader, matter_views, cache, points)
        keyring, terms_reader = Keyring(settings.key_file), MatterTermsReader(access, register_service)
        report_reader = ReportReader(matter_views, text_loader, cache)
        self.publisher = Publisher(
            access, keyring, text_loader, family_detector, report_reader, terms_reader, renderer
        )
        self.delivery_service = DeliveryService(
            database, access, family_detector, matter_views, self.publisher, run_service
        )
        self.capability_caller = CapabilityCaller(access, text_loader, provider_runner, preflight)
        self.qualification_service = QualificationService(access, text_loader, self.capability_caller)
        self.playbook_trainer = PlaybookTrainer(
            database,
            access,
            blobs,
            text_loader,
            matter_views,
            self.capability_caller,
            self.qualification_service,
            compute,
        )
        self.staleness = StalenessChecker(database, family_detector, self.delivery_service, cache)
        review_steps = ReviewSteps(access, text_loader, provider_runner, family_detector, cache, points)
        report_steps = ReportSteps(access, matter_views, models, entailment)
        self.review_starter = ReviewStarter(access, family_detector, preflight, run_service)
        self.review_estimator = ReviewEstimator(access, family_detector, provider_runner)
        self.tools = matter_tools(
            matter_views,
            review_steps,
            report_steps,
            self.decision_service,
            self.delivery_service,
            self.review_starter,
        )
