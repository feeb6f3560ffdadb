"""Valkey: on loopback only, with a generated password. It stores nothing, as it holds no fact."""

from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from cluster.local.ports import HOST
from cluster.local.private_files import secret_in, write_private
from cluster.local.servers.programs import VALKEY
from cluster.local.servers.server import EmbeddedServer
from jurat.infra.errors import Misconfigured


def check_usable(url: str) -> None:
    """Raises RedisError if the server does not answer, and `Misconfigured` if Jurat cannot work with it."""
    with redis.Redis.from_url(
        url, socket_connect_timeout=5, socket_timeout=5, retry=Retry(NoBackoff(), 0)
    ) as server:
        server.ping()
        try:
            # Tried, not read from INFO, which a hosted cluster's proxy may answer. The keys' slots differ.
            server.eval("return 1", 2, "jurat.a", "jurat.b")
        except redis.ResponseError as error:
            raise Misconfigured(
                "JURAT_REDIS_URL: the server refuses a script over several keys, which live tokens and shared"
                f" rate limits need. Use one that is not in cluster mode, and that allows EVAL. {error}"
            ) from error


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
            check_usable(self.url)
        except redis.RedisError:
            return False
        return True
