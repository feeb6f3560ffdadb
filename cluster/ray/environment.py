"""The environment in which Ray calls no outside address, and keeps out of the way of a second instance."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from cluster.local.ports import HOST
from cluster.local.private_files import secret_in, write_private

PORTS = 40

# Every node of every cluster needs these. `k8s/base/ray.env` repeats them.
COMMON = {
    "RAY_USAGE_STATS_ENABLED": 0,
    # With reports off, Ray would still send one that says so. This address cannot be dialled.
    "RAY_USAGE_STATS_REPORT_URL": "none:",
    "RAY_AUTH_MODE": "token",
    # As a variable, the hook needs no runtime environment, which would slow every worker's start.
    "__RAY_WORKER_PROCESS_SETUP_HOOK_ENV_VAR": "cluster.worker_setup.install",
    # Ray would put its workers, and so the gateway, behind every other program on the machine.
    "RAY_worker_niceness": 0,
    # No task worker serves two detached actors, and Ray keeps only one idle for each processor. So
    # ingest, reviews and exports would evict each other's workers, with their models, after a second.
    "RAY_idle_worker_killing_time_threshold_ms": 180_000,
    "RAY_SERVE_ENABLE_HA_PROXY": 1,
    "RAY_SERVE_THROUGHPUT_OPTIMIZED": 1,
    "RAY_SERVE_HAPROXY_METRICS_ENABLED": 0,
    "RAY_SERVE_PROXY_HEALTH_CHECK_PERIOD_S": 1,
    # On a busy machine Serve would kill a proxy that is only slow, and the start would fail.
    "RAY_SERVE_PROXY_READY_CHECK_TIMEOUT_S": 120,
    "RAY_SERVE_PROXY_HEALTH_CHECK_TIMEOUT_S": 60,
    "RAY_SERVE_HAPROXY_NBTHREAD": 2,
    # Each process does one thing at a time; parallel work goes through Ray.
    "OMP_NUM_THREADS": 1,
    "OPENBLAS_NUM_THREADS": 1,
    "TOKENIZERS_PARALLELISM": "false",
    # Every call to an actor is a task, and the head would hold the records of 100,000.
    "RAY_task_events_max_num_task_in_gcs": 5000,
    # A node that has died is noticed in five seconds.
    "RAY_health_check_period_ms": 1000,
}


@dataclass(frozen=True)
class RayLayout:
    data: Path
    sockets: Path
    """A private folder with a short path: a socket's may have only 107 bytes."""
    ports: range
    host: str = HOST

    @property
    def home(self) -> Path:
        return self.data / "run" / "ray-home"

    @property
    def token_file(self) -> Path:
        return self.data / "secrets" / "ray.token"

    @property
    def dashboard_port(self) -> int:
        return self.ports[0]

    def environment(self) -> dict[str, str]:
        secret_in(self.token_file)
        # Without this file the dashboard probes cloud metadata addresses, even with usage reports off.
        write_private(self.home / "ray_bootstrap_config.yaml", "provider: {type: local}\n", durable=False)
        sockets, ports = self.sockets, self.ports
        ours = COMMON | {
            "HOME": self.home,
            "HF_HOME": os.environ.get("HF_HOME") or platformdirs.user_cache_path("huggingface"),
            "RAY_TMPDIR": sockets,
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": int(self.host != HOST),
            "RAY_AUTH_TOKEN_PATH": self.token_file,
            "RAY_SERVE_HAPROXY_CONFIG_FILE_LOC": sockets / "haproxy.cfg",
            "RAY_SERVE_HAPROXY_SOCKET_PATH": sockets / "admin.sock",
            "RAY_SERVE_HAPROXY_SERVER_STATE_BASE": sockets,
            "RAY_SERVE_HAPROXY_SERVER_STATE_FILE": sockets / "server-state",
            "RAY_SERVE_HAPROXY_EXPORTER_SOCKET_PATH": sockets / "exporter.sock",
            "RAY_SERVE_HAPROXY_METRICS_SOCKET_PATH": sockets / "metrics.sock",
            "RAY_SERVE_HAPROXY_METRICS_PORT": ports[1],
            "RAY_SERVE_HAPROXY_STATS_PORT": ports[2],
            "RAY_SERVE_FALLBACK_PROXY_HTTP_PORT": ports[3],
            "RAY_SERVE_FALLBACK_PROXY_GRPC_PORT": ports[4],
            "RAY_SERVE_DIRECT_INGRESS_MIN_GRPC_PORT": ports[5],
            "RAY_SERVE_DIRECT_INGRESS_MAX_GRPC_PORT": ports[9],
            "RAY_SERVE_DIRECT_INGRESS_MIN_HTTP_PORT": ports[10],
            "RAY_SERVE_DIRECT_INGRESS_MAX_HTTP_PORT": ports[-1],
            "RAY_SERVE_DIRECT_INGRESS_MIN_DRAINING_PERIOD_S": 1,
            # Otherwise each replica, and each process that calls one, would wake ten times a second for them.
            "RAY_SERVE_METRICS_EXPORT_INTERVAL_MS": 2000,
            "no_proxy": ",".join(filter(None, [HOST, self.host, "localhost", os.environ.get("no_proxy")])),
        }
        # Another cluster's address or token must not leak in. Without bytecode Ray starts far slower.
        dropped = ("RAY_ADDRESS", "RAY_AUTH_", "RAY_REDIS_", "JURAT_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        return inherited | {name: str(value) for name, value in ours.items()}
