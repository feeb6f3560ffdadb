"""The platforms that tests share. Each test works in a collection or a tenant of its own."""

import gc
import subprocess
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock

from cluster.local.processes import ProcessTable, wait_for_end
from cluster.local.servers.programs import provide
from jurat.infra.settings import Settings
from jurat.models.speech.interface import SPOKEN_RATE
from jurat.models.speech.local import Piper
from jurat.models.speech.openai import wav_of
from tests.support.counting_server import CountingServer, Reply
from tests.support.entailment import tiny_entailment_model
from tests.support.mail_server import MailServer
from tests.support.platforms import Platform, PlatformWithoutRay
from tests.support.seaweed import Seaweed
from tests.support.stores import economize
from tests.support.wheel import install_wheel

pytest_plugins = [
    "tests.support.store_fixtures",
    "tests.support.tenant_fixtures",
    "tests.support.people",
    "tests.support.debian_servers",
]

_ORDER = ["ray", "units", "console", "platform"]
# Their groups start first among their kind, so that the workers end together on short ones.
_LONGEST_FOLDERS = {"knowledge", "matters", "runtime", "serve", "cluster", "assistant", "docs"}
_RAY = pytest.StashKey[ExitStack]()
_NARROW_EMBEDDER = """
import sys, torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense
torch.manual_seed(0)
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
narrowing = Dense(384, 128, bias=False, activation_function=torch.nn.Identity())
SentenceTransformer(modules=[model[0], model[1], narrowing], device="cpu").save(sys.argv[1])
"""


def pytest_addoption(parser):
    parser.addoption(
        "--examples", type=int, default=10, help="that Schemathesis makes for each route and mode"
    )
    parser.addoption("--screenshots", help="a folder for a picture of each of the console's views")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("ray") and "platform" in metafunc.fixturenames:
        metafunc.parametrize("platform", ["ray"], indirect=True, scope="session", ids=[pytest.HIDDEN_PARAM])


def group_of(item):
    """Names the tests that `make test` runs in one process, since they share what is costly to start."""
    folder = item.path.relative_to(Path(__file__).parent).parts[0]
    if item.get_closest_marker("ray") or "ray_platform" in item.fixturenames:
        return "ray"
    if "platform" in item.fixturenames:
        return "console" if folder == "console" else f"platform-{folder}"
    return f"units-{folder}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Orders the groups. Ray runs first, beside the tests that start no platform to compete with it."""
    groups = {item: group_of(item) for item in items}

    def place(item):
        kind, _, folder = groups[item].partition("-")
        # The printed link works only until another test on its platform makes the first operator.
        return _ORDER.index(kind), folder not in _LONGEST_FOLDERS, "the_printed_link" not in item.name

    items.sort(key=place)
    for item, group in groups.items():
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Stops Ray after its last test, since it takes a third of a core when idle."""
    try:
        return (yield)
    finally:
        if _RAY in item.config.stash and (nextitem is None or group_of(nextitem) != "ray"):
            item.config.stash[_RAY].close()


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    """Makes garbage collections rarer, and spares each a walk through all the imported modules."""
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


@pytest.fixture(scope="session")
def narrow_embedder():
    """A real model of another width, in a folder. It is kept beside the converted models."""
    (folder := Settings().cache / "tests" / "narrow-embedder").mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "modules.json").exists():
            subprocess.run([sys.executable, "-c", _NARROW_EMBEDDER, folder], check=True)
    return str(folder)


@pytest.fixture(scope="session")
def spoken_question(tmp_path_factory):
    """A WAV file, in the local voice."""
    path = tmp_path_factory.mktemp("speech") / "question.wav"
    audio = Piper(Settings()).synthesize("When does the customer have to pay the invoice?", 0.9)
    path.write_bytes(wav_of(bytes(9600) + audio + bytes(9600), SPOKEN_RATE))
    return path


@pytest.fixture(scope="session")
def operators_mail():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="session")
def commit_points(tmp_path_factory):
    return tmp_path_factory.mktemp("points")


@pytest.fixture(scope="session")
def platform_settings(operators_mail, commit_points):
    return {
        "JURAT_SMTP_URL": f"smtp+plain://127.0.0.1:{operators_mail.port}",
        "JURAT_MAIL_FROM": "jurat@example.org",
        "JURAT_COMMIT_POINTS": str(commit_points),
        "JURAT_PARSE_TIMEOUT_S": "15",
        "JURAT_EGRESS_ALLOW": "127.0.0.1/32",
        "JURAT_METRICS_TOKEN": "for the scraper alone",
        "JURAT_RECOGNIZER": "openai/whisper-tiny",
        "JURAT_ENTAILMENT_MODEL": tiny_entailment_model(Settings().model_cache),
    }


@pytest.fixture(scope="session")
def installed_jurat(tmp_path_factory):
    return install_wheel(tmp_path_factory.mktemp("wheel"))


def started(platform):
    economize(platform.start().owner_url(), Path(platform.instance.key_file))
    return platform


@pytest.fixture(scope="session")
def ray_platform(pytestconfig, tmp_path_factory, installed_jurat, platform_settings, collector):
    """A real `jurat up`, from the built wheel. At the end it must stop cleanly and leave no process."""
    running = Platform(
        tmp_path_factory.mktemp("platform"),
        program=installed_jurat,
        **platform_settings | {"JURAT_PARSE_TIMEOUT_S": "6"},
        JURAT_RUN_LEASE_S="3",
        JURAT_OTLP_URL=collector.url,
    )

    def stop():
        processes = running.processes()
        assert running.stop() == 0 and len(processes) > 15 and wait_for_end(processes, 0)

    pytestconfig.stash[_RAY] = stack = ExitStack()
    stack.callback(stop)
    # An interrupted test has no teardown.
    pytestconfig.add_cleanup(stack.close)
    return started(running)


@pytest.fixture(scope="session")
def platform_without_ray(tmp_path_factory, platform_settings, narrow_embedder):
    home = tmp_path_factory.mktemp("platform")
    running = PlatformWithoutRay(home, **platform_settings, JURAT_ALLOWED_EMBEDDERS=narrow_embedder)
    try:
        yield started(running)
    finally:
        running.stop()


@pytest.fixture(scope="session")
def platform(request):
    """The platform without Ray, or for a test marked `ray` the one with."""
    return request.getfixturevalue("ray_platform" if hasattr(request, "param") else "platform_without_ray")


@pytest.fixture(scope="session")
def client(platform):
    with platform.client() as opened:
        yield opened


@pytest.fixture
def http(platform):
    with platform.http() as opened:
        yield opened


@pytest.fixture
def collection(client):
    return client.collection(f"c{uuid.uuid4().hex[:8]}")


@pytest.fixture
def base(collection):
    return f"/v1/collections/{collection.name}"


class S3(Seaweed):
    @property
    def variables(self):
        return {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": self.access_key,
            "AWS_SECRET_ACCESS_KEY": self.secret_key,
        }


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    """It stops with its module, since it is never quite idle."""
    (folder := tmp_path_factory.mktemp("s3")).joinpath("logs").mkdir()
    server = S3(folder, ledger := ProcessTable(folder / "processes.json"))
    try:
        server.start(provide(server.package, Settings().cache))
        yield server
    finally:
        ledger.stop_all()


@pytest.fixture(scope="session")
def collector():
    """Of the platform's traces."""
    with CountingServer(lambda _: Reply(body=b"")) as server:
        yield server
