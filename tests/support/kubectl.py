"""A pinned kubectl, which is used only to build the manifests."""

from pathlib import Path

from cluster.local.servers.programs import provide
from jurat.infra.settings import Settings


def kubectl() -> Path:
    return provide("kubernetes-client==1.34.3", Settings().cache) / "kubectl"
