"""The kinds of job that find and repair lost files."""

from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.job_runner import HOUR_S, JobKind, Sweep
from jurat.knowledge.integrity.losses import REPAIR_JOB
from jurat.knowledge.integrity.repair import Repairer
from jurat.knowledge.integrity.scrub import SCRUB_JOB, Scrubber
from jurat.knowledge.lifecycle.pipeline import Pipeline

# One job scrubs for all tenants, so that the cost does not grow with their number either.
_OLDEST_TENANT = Sweep("SELECT tenant_id FROM tenants ORDER BY created_at, tenant_id LIMIT 1")


def integrity_jobs(database: Database, blobs: Blobs, pipeline: Pipeline) -> list[JobKind]:
    return [
        JobKind(REPAIR_JOB, Repairer(database, blobs, pipeline).repair, timeout_s=HOUR_S),
        JobKind(
            SCRUB_JOB, Scrubber(database, blobs).scrub, at_once=1, timeout_s=HOUR_S, sweep=_OLDEST_TENANT
        ),
    ]
