"""How commands on this machine find a running `jurat up`."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import platformdirs

from cluster.local.private_files import write_private
from cluster.local.processes import ProcessId
from jurat.client import Client
from jurat.infra.errors import Misconfigured


@dataclass(frozen=True)
class Instance:
    data: str
    url: str
    token: str
    """An owner's key for the tenant `default`."""
    setup_token: str | None
    """If there was no operator at the start."""
    dashboard: str
    ray_address: str
    ray_token_file: str
    database_url: str
    """With no password: the roles' own are derived from the master key."""
    key_file: str
    pid: int
    started: float

    @property
    def welcome(self) -> str | None:
        return self.setup_token and f"{self.url}/#/welcome/{self.setup_token}"

    def stores(self) -> dict[str, str]:
        """Returns the instance's settings for the stores, with their passwords."""
        return dict(json.loads(stores_file(Path(self.data)).read_bytes()))

    def publish(self) -> None:
        write_private(_record(Path(self.data)), json.dumps(asdict(self)))
        # Without a home folder the instance is still found through --data and JURAT_DATA.
        with suppress(OSError):
            write_private(_listing(Path(self.data)), self.data)


def _record(data: Path) -> Path:
    return data / "run" / "instance.json"


def stores_file(data: Path) -> Path:
    return data / "run" / "stores.json"


def _listings() -> Path:
    return platformdirs.user_state_path("jurat") / "instances"


def _listing(data: Path) -> Path:
    return _listings() / hashlib.sha256(bytes(data)).hexdigest()[:16]


def withdraw(data: Path) -> None:
    for path in (_record(data), stores_file(data), _listing(data)):
        with suppress(OSError):
            path.unlink()


def running_in(data: Path) -> Instance | None:
    try:
        instance = Instance(**json.loads(_record(data).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    # The port of a dead instance may be anyone's by now, and must not be sent its key.
    return instance if ProcessId(instance.pid, instance.started).find() else None


def running(data: Path | None = None) -> list[Instance]:
    """Finds the running instance in `data` or JURAT_DATA if either is given, or else all of this user's."""
    if chosen := data or os.environ.get("JURAT_DATA"):
        folders = [Path(chosen).expanduser().resolve()]
    else:
        folders = sorted(Path(listing.read_text(encoding="utf-8")) for listing in _listings().glob("*"))
    return [instance for folder in folders if (instance := running_in(folder))]


def the_running(data: Path | None = None) -> Instance:
    found = running(data)
    usual = [it for it in found if Path(it.data) == platformdirs.user_data_path("jurat").resolve()]
    if len(found) == 1 or usual:
        return (usual or found)[0]
    if found:
        folders = ", ".join(instance.data for instance in found)
        raise Misconfigured(f"Several instances are running. Set JURAT_DATA to one of: {folders}.")
    raise Misconfigured(
        "Jurat is not running here. Start it with `jurat up`, or set JURAT_URL and JURAT_TOKEN."
    )


def connect() -> Client:
    url, token = os.environ.get("JURAT_URL", "").rstrip("/"), os.environ.get("JURAT_TOKEN")
    if not url:
        instance = the_running()
        return Client(instance.url, token or instance.token)
    same = (it for it in running() if url.replace("//localhost:", "//127.0.0.1:") == it.url)
    if token := token or next((instance.token for instance in same), None):
        return Client(url, token)
    raise Misconfigured("JURAT_URL is set and JURAT_TOKEN is not. `jurat token` makes a key.")
