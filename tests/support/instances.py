"""Looks inside a running `jurat up`."""

from pathlib import Path

import httpx

from cluster.local.instances import running_in


def owner_url(data: Path) -> str:
    """Of a running instance's embedded database."""
    instance = running_in(data)
    assert instance
    password = (data / "secrets" / "postgres.password").read_text(encoding="utf-8")
    return instance.database_url.replace("//", f"//postgres:{password}@")


def actor_pids(data: Path) -> dict[str, int]:
    """Of a running instance's living named actors, as its dashboard lists them."""
    instance = running_in(data)
    assert instance
    token = Path(instance.ray_token_file).read_text(encoding="utf-8")
    listed = httpx.get(
        f"{instance.dashboard}/api/v0/actors?limit=1000",
        headers={"Authorization": f"Bearer {token}"},
        trust_env=False,
        timeout=60,
    ).json()["data"]["result"]["result"]
    return {actor["name"]: actor["pid"] for actor in listed if actor["name"] and actor["state"] == "ALIVE"}
