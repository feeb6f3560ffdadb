"""Builds the ticker's background jobs, which need no model and start no run."""

from functools import partial

from jurat.application.documents.purges import PurgeService
from jurat.application.notifications.events import DELIVERY_JOB
from jurat.application.notifications.sender import NotificationSender
from jurat.billing.jobs import billing_jobs
from jurat.documents.versions import DELETION_JOB
from jurat.effects.runners import relay
from jurat.infra.cache import Cache
from jurat.infra.connections import blobs_of
from jurat.infra.database import Database
from jurat.infra.job_runner import HOUR_S, JobKind, Sweep
from jurat.infra.keyring import Keyring
from jurat.infra.notifications import NOTICE_JOB
from jurat.infra.settings import Settings
from jurat.knowledge.integrity.jobs import integrity_jobs
from jurat.knowledge.lifecycle.deletion import Deleter, OpenIndexes
from jurat.knowledge.lifecycle.generations import MERGE_JOB
from jurat.knowledge.lifecycle.merger import Merger
from jurat.knowledge.lifecycle.pipeline import Pipeline
from jurat.security.audit import CHAIN_JOB
from jurat.security.audit_signer import UNCHAINED, AuditSigner
from jurat.security.purges import PURGE_JOB


def maintenance_jobs(
    settings: Settings, database: Database, cache: Cache, pipeline: Pipeline, indexes: OpenIndexes
) -> list[JobKind]:
    blobs, keyring = blobs_of(settings), Keyring(settings.key_file)
    sender, purger = NotificationSender(database, keyring, settings), Deleter(database, blobs, indexes)
    daily = Sweep("SELECT tenant_id FROM tenants", every_s=24 * HOUR_S)
    abandoned = Sweep(f"SELECT DISTINCT tenant_id FROM {relay.ABANDONED}")
    return [
        JobKind(NOTICE_JOB, sender.fan_out),
        JobKind(DELIVERY_JOB, sender.deliver, at_once=32),
        JobKind(CHAIN_JOB, AuditSigner(database, blobs, keyring).chain, at_once=4, sweep=Sweep(UNCHAINED)),
        JobKind(MERGE_JOB, Merger(database, blobs, pipeline).merge, at_once=2, timeout_s=HOUR_S),
        JobKind(DELETION_JOB, purger.remove_deleted, at_once=4, timeout_s=HOUR_S),
        JobKind(PURGE_JOB, PurgeService(database, blobs, cache).advance, at_once=4, timeout_s=HOUR_S),
        JobKind("orphans", purger.collect_orphans, at_once=1, timeout_s=HOUR_S, sweep=daily),
        JobKind("runner_calls", partial(relay.drop_abandoned, database), sweep=abandoned),
        *integrity_jobs(database, blobs, pipeline),
        *billing_jobs(database),
    ]
