"""Valkey: on loopback only, with a generated password. It stores nothing, as it holds no fact."""

from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from cluster.local.ports import HOST
from cluster.local.private_files import secret_in, write_private
from cluster.local.servers.programs import VALKEY
from cluster.local.servers.server import EmbeddedServer


def ping(url: str) -> None:
    with redis.Redis.from_url(
        url, socket_connect_timeout=5, socket_timeout=5, retry=Retry(NoBackoff(), 0)
    ) as server:
        server.ping()


class Valkey(EmbeddedServer):
    name = "valkey"
    package = VALKEY

    @property
    def _password(self) -> str:
        return secret_in(self._data / "secrets" / "valkey.password")

    @property
    def url(self) -> str:
        return f"redis://:{self._password}@{HOST}:{self._port}"

    def _launch(self, programs: Path) -> None:
        # In a file, since any user can read a command line.
        config = self._data / "run" / "valkey.conf"
        write_private(config, f'bind {HOST}\nport {self._port}\nrequirepass {self._password}\nsave ""\n')
        self._processes.start(
            self.name, [programs / "valkey-server", config], log=self._log, env={}, cwd=config.parent
        )

    def _answers(self) -> bool:
        try:
            ping(self.url)
        except redis.RedisError:
            return False
        return True
