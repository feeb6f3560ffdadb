"""Puts the analyse path together."""

from jurat.application.answering import Answering
from jurat.application.review.calling import Calling
from jurat.application.review.dispatching import Dispatching, Start
from jurat.application.review.editions import Editions
from jurat.application.review.grading import Grading
from jurat.application.review.judging import Judging
from jurat.application.review.lookout import Lookout
from jurat.application.review.providing import Providing
from jurat.application.review.publishing import Publishing
from jurat.application.review.readings import Readings
from jurat.application.review.relating import Relating
from jurat.application.review.reporting import Reporting
from jurat.application.review.reviewing import Reviewing
from jurat.application.review.starting import Starting
from jurat.application.review.teaching import Teaching
from jurat.application.review.tools import matter_tools
from jurat.application.screening import Screening
from jurat.capabilities.jobs import Compute
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import blobs_of
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.models.chat import ModelGateway
from jurat.tenancy import Gate


class ReviewEnd:
    """For the code that assembles a process. Nothing else holds one."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        compute: Compute,
        models: ModelGateway,
        answering: Answering,
        screening: Screening,
        start: Start,
    ) -> None:
        gate, blobs, points = Gate(database), blobs_of(settings), CommitPoints(settings.commit_points)
        self.readings = readings = Readings(database, blobs)
        providing = Providing(readings, compute, models, answering)
        self.relating = relating = Relating(database, gate, readings, compute)
        self.editions = editions = Editions(gate, readings, relating)
        self.judging = Judging(gate, readings, editions, points)
        self.publishing = Publishing(gate, Keyring(settings.key_file), readings, relating, editions, compute)
        self.dispatching = Dispatching(database, gate, editions, self.publishing, start)
        self.calling = Calling(gate, readings, providing, screening)
        self.grading = Grading(gate, readings, self.calling)
        self.teaching = Teaching(database, blobs, readings, editions, self.calling, self.grading, compute)
        self.lookout = Lookout(database, relating, self.dispatching)
        reviewing = Reviewing(gate, readings, providing, relating, points)
        reporting = Reporting(gate, editions, models)
        self.starting = Starting(relating, screening, start)
        self.tools = matter_tools(
            editions, reviewing, reporting, self.judging, self.dispatching, self.starting
        )
