"""A full disk, on a small file system of the test's own."""

import os
import shutil
import threading
from contextlib import contextmanager
from uuid import uuid4

import pytest

from cluster.local.processes import ProcessTable
from cluster.local.servers.reserve import maintain_reserve
from jurat.application.documents.uploads import IncomingFile, UploadService
from jurat.infra.blobs import FolderBlobs
from jurat.infra.connections import database_of, signals_of
from jurat.infra.errors import DiskFull
from jurat.infra.keyring import Keyring
from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.prepared import analyse
from jurat.knowledge.lifecycle.preparations import prepared_key
from jurat.knowledge.lifecycle.segment_files import seal
from jurat.knowledge.spec import Spec
from jurat.tenancy import AccessControl, enrol
from tests.support.faults.disk import CannotMount, fill_up, small_disk
from tests.support.platforms import Platform, fill, found, problem, until


@contextmanager
def disk_or_skip(folder, megabytes):
    folder.mkdir()
    try:
        with small_disk(folder, megabytes):
            yield folder
    except CannotMount as error:
        pytest.skip(str(error))


@pytest.fixture
def disk(tmp_path):
    with disk_or_skip(tmp_path / "disk", 170) as mounted:
        yield mounted


def test_processes_are_started_and_stopped_and_their_record_catches_up(disk):
    (log := disk / "log").touch()
    processes, filler = ProcessTable(record := disk / "processes.json"), fill_up(disk)
    children = [processes.start(name, ["sleep", "600"], log=log, env=os.environ) for name in ("a", "b")]
    try:
        processes.refresh()
        processes.stop("a")
        assert {path.name for path in disk.iterdir()} == {"log", "filler"}
        filler.unlink()
        processes.refresh()
        ProcessTable(record).stop_all()
        assert all(child.poll() is not None for child in children)
    finally:
        processes.stop_all()


def test_the_reserve_is_given_up_to_a_full_disk_and_set_aside_again(disk):
    maintain_reserve(disk)
    filler = fill_up(disk)
    maintain_reserve(disk)
    assert shutil.disk_usage(disk).free > 40e6
    filler.unlink()
    maintain_reserve(disk)
    assert shutil.disk_usage(disk).used > 40e6


@pytest.mark.parametrize("room", [0, 8192, 32768, 65536])
def test_a_segment_that_finds_no_room_says_so_and_leaves_nothing(disk, room):
    blobs, tenant, version = FolderBlobs(disk / "blobs"), uuid4(), uuid4()
    text = "\n\n".join(f"Clause {number} is about {uuid4()}." for number in range(400))
    blobs.write(prepared_key(tenant, version, "spec"), analyse("a", Extraction(text=text), Spec()).to_bytes())
    os.truncate(filler := fill_up(disk), filler.stat().st_size - room)
    with pytest.raises(DiskFull):
        seal(blobs, disk / "scratch", tenant, "spec", [version])
    assert shutil.disk_usage(disk).free == room
    filler.unlink()
    seal(blobs, disk / "scratch", tenant, "spec", [version])


@pytest.mark.anyio
@pytest.mark.parametrize("declared", [True, False])
async def test_an_upload_is_refused_with_the_cause_until_there_is_room(stores, disk, declared):
    await (database := database_of(stores)).open()
    signals, blobs = signals_of(stores), FolderBlobs(disk / "blobs")
    settings = stores.model_copy(update={"data": disk})
    upload_service = UploadService(database, blobs, signals, Keyring(stores.key_file), settings)
    owner = await AccessControl(database).authenticate(await enrol(database, uuid4().hex, None, None))

    async def upload():
        async def body():
            for _ in range(2000):
                yield b"words " * 200

        return await upload_service.upload(
            owner, IncomingFile("c", "a.txt", body(), 2_400_000 if declared else None)
        )

    try:
        filler = fill_up(disk)
        with pytest.raises(DiskFull, match="disk is full"):
            await upload()
        filler.unlink()
        assert (await upload()).changed
    finally:
        await signals.close()
        await database.close()


@contextmanager
def kept_full(disk):
    """As by a program that takes whatever comes free."""
    is_over = threading.Event()

    def keep():
        while not is_over.wait(0.01):
            fill_up(disk)

    filler = fill_up(disk)
    (thread := threading.Thread(target=keep)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
        filler.unlink()


@pytest.mark.long
def test_the_platform_outlasts_a_full_disk_even_if_its_servers_stop(tmp_path):
    def kill(*names):
        for process in [identity.find() for identity in platform.processes()]:
            if process and process.name() in names and process.ppid() == platform.process.pid:
                process.kill()

    def upload(size):
        return http.put("/v1/collections/deals/documents/new.txt", content=b"Cats purr. " * (size // 11))

    with disk_or_skip(tmp_path / "disk", 600) as disk:
        platform = Platform(disk).start()
        try:
            http, deals = platform.http(), platform.client().collection("deals")
            version = fill(deals, {"rent.txt": "The rent is due."})["rent.txt"]
            assert found(deals, "rent")
            worker = platform.actors()["run-worker-0"]
            deals.upload("under way.txt", b"The garden is shared.\n\n" * 2000)
            with kept_full(disk):
                until(lambda: not (platform.data / "run" / "reserve").exists())
                for size in (100, 2_000_000, 50_000_000):
                    problem(upload(size), 507, "disk is full")
                assert http.get(f"/v1/versions/{version}/original").text == "The rent is due."
                platform.kill(worker)
                kill("postgres", "valkey-server")
                until(lambda: not platform.is_ready())
                for _ in range(3):
                    problem(upload(100), 507, "disk is full")
            until(lambda: upload(100).is_success, seconds=60)
            assert (
                deals.readiness(wait=60).outcome == "READY" and found(deals, "garden")[0] == "under way.txt"
            )
            run = http.post("/v1/runs?wait=60", json={"graph": {"nodes": [{"id": "in", "kind": "input"}]}})
            assert run.json()["status"] == "COMPLETED"

            started = platform.processes()
            with kept_full(disk):
                platform.stop()
                until(lambda: not any(identity.find() for identity in started), seconds=30)
        finally:
            platform.stop()
