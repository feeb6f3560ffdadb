"""The three stages that turn a stored original into a preparation. They record nothing in the database."""

import asyncio
import logging
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from jurat.documents.versions import original_key
from jurat.infra.blobs import PIECE_BYTES
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Misconfigured, Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.knowledge.extraction import EncryptedFile, Extraction, Unreadable
from jurat.knowledge.indexing.prepared import Prepared, analyse, embed
from jurat.knowledge.lifecycle.jobs import Job
from jurat.knowledge.lifecycle.preparations import (
    Delayed,
    Done,
    Failed,
    Link,
    Outcome,
    prepared_key,
    text_key,
)
from jurat.knowledge.parsing.isolation import IsolatedParser, Limits
from jurat.models import ModelUnavailable
from jurat.models.encoders import Encoders

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Staged:
    """A job between stages: what the last one made, or how the job ended."""

    made: bytes = b""
    outcome: Outcome | None = None


class Stages:
    """One to a worker process, which keeps its parser and its models warm."""

    def __init__(self, settings: Settings, encoders: type[Encoders] = Encoders) -> None:
        self._settings = settings
        self._blobs = blobs_of(settings)
        self._keyring = Keyring(settings.key_file)
        self._scratch = settings.scratch
        self._scratch.mkdir(parents=True, exist_ok=True)
        self._encoders = encoders(settings.model_cache, threads=1)
        self._parser = IsolatedParser(
            Limits(
                seconds=settings.parse_timeout_s,
                memory_mb=settings.parse_memory_mb,
                expanded_mb=settings.max_expanded_mb,
            )
        )

    def parse(self, job: Job, _: bytes) -> Staged:
        if job.read_under:
            earlier = self._blobs.read(prepared_key(job.tenant_id, job.version_id, job.read_under))
            return Staged(Prepared.from_bytes(earlier).extraction.model_dump_json().encode())
        with tempfile.NamedTemporaryFile(dir=self._scratch) as copy:
            with self._blobs.open(original_key(job.tenant_id, job.version_id)) as original:
                shutil.copyfileobj(original, copy, PIECE_BYTES)
            copy.flush()
            extraction = self._parser.parse(
                Path(copy.name), job.name, password=self._password(job), ocr=job.spec.ocr
            )
        return Staged(extraction.model_dump_json().encode())

    def _password(self, job: Job) -> str | None:
        try:
            return job.sealed_password and self._keyring.unseal(
                job.sealed_password, context=str(job.tenant_id)
            )
        except Misconfigured as error:
            raise EncryptedFile("Its password was sealed with another master key. Send it again.") from error

    def analyse(self, job: Job, extraction: bytes) -> Staged:
        read, more = Extraction.model_validate_json(extraction), []
        if job.spec.triples:
            from jurat.knowledge.lifecycle.triples import read_triples

            more = asyncio.run(read_triples(self._settings, self._blobs, job, read.text))
        return Staged(analyse(job.name, read, job.spec, more).to_bytes())

    def embed(self, job: Job, analysed: bytes) -> Staged:
        prepared = embed(Prepared.from_bytes(analysed), job.spec, self._encoders)
        extraction = prepared.extraction
        self._blobs.write(
            text_key(job.tenant_id, job.version_id, prepared.text_hash), extraction.text.encode()
        )
        self._blobs.write(prepared_key(job.tenant_id, job.version_id, job.digest), prepared.to_bytes())
        return Staged(
            outcome=Done(
                version_id=job.version_id,
                text_hash=prepared.text_hash,
                chunks=prepared.chunk_count,
                gaps=extraction.gaps,
                draft=extraction.draft,
                links=tuple(Link(target=it.target, start=it.start, end=it.end) for it in prepared.wiki_links),
            )
        )

    def run(self, stage: Callable[["Stages", Job, bytes], Staged], job: Job, made: bytes) -> Staged:
        """Whatever goes wrong ends this job alone."""
        version = job.version_id
        try:
            return stage(self, job, made)
        except Unreadable as error:
            return Staged(outcome=Failed(version_id=version, failure=error.code, reason=str(error)))
        except (Unavailable, OSError) as error:
            lacks_model = isinstance(error, ModelUnavailable)
            return Staged(outcome=Delayed(version_id=version, delayed_by=str(error), lacks_model=lacks_model))
        except Exception as error:
            log.exception("Preparing version %s failed", version)
            reason = (
                f"Jurat failed on this file ({type(error).__name__}). The operator's log has the details."
            )
            return Staged(outcome=Failed(version_id=version, failure="internal", reason=reason))
