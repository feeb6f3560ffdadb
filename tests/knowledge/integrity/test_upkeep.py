"""The scrub and a purge, over stores that no platform uses."""

import hashlib
from io import BytesIO
from uuid import UUID, uuid4

import psycopg
import pytest

from jurat.application.documents.purges import PurgeService
from jurat.documents.versions import original_key, version_folder
from jurat.infra import jobs
from jurat.infra.blobs import FolderBlobs
from jurat.infra.connections import cache_of, database_of
from jurat.infra.job_runner import JobKind, JobRunner
from jurat.knowledge.integrity.scrub import SCRUB_JOB, Scrubber

pytestmark = pytest.mark.anyio


@pytest.fixture
async def database(stores):
    await (database := database_of(stores)).open()
    yield database
    await database.close()


@pytest.fixture
def owner(database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield connection


def add_tenant(owner, tenant):
    owner.execute("INSERT INTO tenants (tenant_id, name) VALUES (%s, %s)", [tenant, tenant.hex])
    owner.execute("SELECT set_config('jurat.tenant', %s, false)", [str(tenant)])


def add_version(owner):
    return owner.execute(
        """
        WITH s AS (INSERT INTO spaces (name) VALUES ('s') RETURNING id),
             c AS (INSERT INTO collections (name, space_id) SELECT 'c', id FROM s RETURNING id),
             d AS (INSERT INTO documents (collection_id, name, version_id)
                   SELECT id, 'a.txt', gen_random_uuid() FROM c RETURNING id, version_id)
        INSERT INTO versions (id, document_id, number, sha256, size)
        SELECT version_id, id, 1, %s, 1 FROM d RETURNING id
        """,
        [hashlib.sha256(b"a").hexdigest()],
    ).fetchone()[0]


async def test_a_file_that_cannot_be_opened_keeps_no_other_tenants_from_the_scrub(database, owner, tmp_path):
    before, first, second = (UUID(int=2**128 - n) for n in (3, 2, 1))
    keys = []
    for tenant in (first, second):
        add_tenant(owner, tenant)
        keys.append(original_key(tenant, add_version(owner)))
    (tmp_path / keys[0]).mkdir(parents=True)
    async with database.tenant(first) as tx:
        jobs.enqueue(tx, SCRUB_JOB, payload=[before, before])
    await JobRunner(database, [JobKind(SCRUB_JOB, Scrubber(database, FolderBlobs(tmp_path)).scrub)]).drain()
    lost = owner.execute("SELECT key FROM lost_files WHERE tenant_id > %s", [before])
    assert lost.fetchall() == [(keys[1],)]
    ((error,),) = owner.execute(
        "DELETE FROM jobs WHERE kind = 'scrub' AND tenant_id = %s RETURNING error", [first]
    )
    assert f"{keys[0]} cannot be opened" in error


async def test_a_purge_removes_a_file_that_was_written_after_its_deletion(stores, database, owner, tmp_path):
    tenant, purge, version, kind, blobs = uuid4(), uuid4(), uuid4(), uuid4().hex, FolderBlobs(tmp_path)
    add_tenant(owner, tenant)
    owner.execute(
        "INSERT INTO purges (id, versions, author, reason) VALUES (%s, %s, 'a', 'An order')",
        [purge, [version]],
    )
    blobs.put(f"{version_folder(tenant, version)}/text-late", BytesIO(b"a"), 1)
    async with database.tenant(tenant) as tx:
        jobs.enqueue(tx, kind, purge)
    await JobRunner(
        database, [JobKind(kind, PurgeService(database, blobs, cache_of(stores)).advance)]
    ).drain()
    assert owner.execute("SELECT done FROM purges WHERE id = %s", [purge]).fetchone() == (True,)
    assert list(blobs.under(str(tenant))) == []
