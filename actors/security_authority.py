"""Decides what may leave Jurat. It keeps only compiled policy, and reads the epoch at each decision."""

import asyncio

from actors.background import BackgroundActor
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import database_of
from jurat.infra.settings import load_settings
from jurat.security.authority import LocalAuthority


class SecurityAuthority(LocalAuthority, BackgroundActor):
    def __init__(self) -> None:
        settings = load_settings()
        database = database_of(settings, connections=6)
        LocalAuthority.__init__(self, database, CommitPoints(settings.commit_points))
        BackgroundActor.__init__(self, database, asyncio.Event().wait)
