"""The three stages that turn a stored original into a preparation. They record nothing in the database."""

import asyncio
import logging
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from jurat.documents.versions import original_key
from jurat.infra import disk
from jurat.infra.blobs import PIECE_BYTES, BlobLost
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Misconfigured, Unavailable
from jurat.infra.ids import VersionId
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.knowledge.extraction import EncryptedFile, Extraction, Unreadable
from jurat.knowledge.indexing.prepared import PreparedVersion, analyse, embed
from jurat.knowledge.integrity.losses import ORIGINAL_LOST, SEND_AGAIN
from jurat.knowledge.lifecycle.pipeline import PreparationTask
from jurat.knowledge.lifecycle.preparations import (
    Delayed,
    Done,
    Failed,
    Outcome,
    StoredWikiLink,
    prepared_key,
    store_text,
)
from jurat.knowledge.lifecycle.segment_files import load_prepared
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
    """The parse, analyse and embed stages. Each worker process has one, to keep parser and models warm."""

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

    def parse(self, job: PreparationTask, _: bytes) -> Staged:
        extraction = self._extraction(job)
        if job.only_text is None:
            return Staged(extraction.model_dump_json().encode())
        version, found = job.version_id, extraction.text_hash
        if found != job.only_text:
            raise Unreadable("It gives another text now.")
        store_text(self._blobs, job.tenant_id, version, extraction)
        return Staged(
            outcome=Done(version_id=version, text_hash=found, chunks=0, gaps=(), draft=False, links=())
        )

    def _extraction(self, job: PreparationTask) -> Extraction:
        if job.read_under:
            with suppress(BlobLost):
                key = prepared_key(job.tenant_id, job.version_id, job.read_under)
                return load_prepared(self._blobs, key).extraction
        with tempfile.NamedTemporaryFile(dir=self._scratch) as copy:
            with self._blobs.open(original_key(job.tenant_id, job.version_id), job.sha256) as original:
                shutil.copyfileobj(original, copy, PIECE_BYTES)
            copy.flush()
            return self._parser.parse(
                Path(copy.name), job.name, password=self._password(job), ocr=job.spec.ocr
            )

    def _password(self, job: PreparationTask) -> str | None:
        try:
            return job.sealed_password and self._keyring.unseal(
                job.sealed_password, context=str(job.tenant_id)
            )
        except Misconfigured as error:
            raise EncryptedFile("Its password was sealed with another master key. Send it again.") from error

    def analyse(self, job: PreparationTask, extraction: bytes) -> Staged:
        read, more = Extraction.model_validate_json(extraction), []
        if job.spec.triples:
            from jurat.knowledge.lifecycle.triples import read_triples

            more = asyncio.run(read_triples(self._settings, self._blobs, job, read.text))
        return Staged(analyse(job.name, read, job.spec, more).to_bytes())

    def embed(self, job: PreparationTask, analysed: bytes) -> Staged:
        prepared = embed(PreparedVersion.from_bytes(analysed), job.spec, self._encoders)
        extraction = prepared.extraction
        store_text(self._blobs, job.tenant_id, job.version_id, extraction)
        self._blobs.write(prepared_key(job.tenant_id, job.version_id, job.digest), prepared.to_bytes())
        return Staged(
            outcome=Done(
                version_id=job.version_id,
                text_hash=prepared.text_hash,
                chunks=prepared.chunk_count,
                gaps=extraction.gaps,
                draft=extraction.draft,
                links=tuple(
                    StoredWikiLink(target=it.target, start=it.start, end=it.end) for it in prepared.wiki_links
                ),
            )
        )

    def run(
        self, stage: Callable[["Stages", PreparationTask, bytes], Staged], job: PreparationTask, made: bytes
    ) -> Staged:
        """Runs one stage of a task, and turns any error into that task's outcome."""
        version = job.version_id
        try:
            return stage(self, job, made)
        except BlobLost:
            return Staged(outcome=Failed(version_id=version, failure=ORIGINAL_LOST, reason=SEND_AGAIN))
        except Exception as error:  # noqa: BLE001
            return Staged(outcome=self._ended_by(error, version))

    def _ended_by(self, error: Exception, version: VersionId) -> Outcome:
        # A parser that finds no room for its working files can fail in any way, and the file is not at fault.
        if not (disk.has_room(self._scratch) and disk.has_room(Path(tempfile.gettempdir()))):
            return Delayed(version_id=version, delayed_by=str(disk.full()), lacks_model=False)
        if isinstance(error, Unreadable):
            return Failed(version_id=version, failure=error.code, reason=str(error))
        if isinstance(error, Unavailable | OSError):
            lacks_model = isinstance(error, ModelUnavailable)
            return Delayed(version_id=version, delayed_by=str(error), lacks_model=lacks_model)
        log.error("Preparing version %s failed", version, exc_info=error)
        reason = f"Jurat failed on this file ({type(error).__name__}). The operator's log has the details."
        return Failed(version_id=version, failure="internal", reason=reason)
