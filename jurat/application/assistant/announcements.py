"""Announces to a connected user their runs that end or wait, and their schedules' results."""

import re
import time
from dataclasses import dataclass

from jurat.application.assistant.turns import SESSION
from jurat.application.runs.service import RunService
from jurat.assistant import firings, profiles
from jurat.assistant.events import Announcement
from jurat.assistant.firings import Firing
from jurat.infra.errors import NotFound
from jurat.infra.ids import RunId
from jurat.infra.phrases import Phrases
from jurat.infra.translations import in_language
from jurat.runtime import runs
from jurat.runtime.messages import notice_of, text_of
from jurat.runtime.runs import Run
from jurat.runtime.states import ENDED, RunStatus
from jurat.security import Principal
from jurat.tenancy import AccessControl

_LOOK_BACK_S = 7 * 86_400
# A run's id is made before it is committed, and perhaps on another machine's clock.
_OVERLAP_S = 60
_ONE_BY_ONE = 3
_RESULT_CHARACTERS = 600
_PHRASES = Phrases(
    "announcement",
    {
        "COMPLETED": "{} has finished.",
        "ABSTAINED": "{} has ended with no answer.",
        "FAILED": "{} has failed.",
        "WAITING_APPROVAL": "{} is waiting for an approval.",
        "WAITING_INPUT": "{} is waiting for an answer.",
        "WAITING_RECONCILIATION": "{} is waiting to learn whether a write happened.",
        "CANCELLED": "{} was cancelled.",
        "MISSED": "{} was missed.",
        "REFUSED": "{} could not start.",
        "run": "A run",
        "turn": "What you asked for",
        "many": "{} runs have ended or are waiting.",
    },
)


@dataclass(frozen=True)
class PendingAnnouncement:
    announcement: Announcement
    firing: Firing | None = None


def _excerpt(text: str) -> str:
    return text if len(text) <= _RESULT_CHARACTERS else re.sub(r"\s\S*$", "", text[:_RESULT_CHARACTERS]) + "…"


class Announcer:
    """Finds one connection's announcements. Only a schedule's result is kept until it is heard."""

    def __init__(self, access: AccessControl, run_service: RunService, principal: Principal) -> None:
        self._access = access
        self._run_service = run_service
        self._principal = principal
        self._statuses: dict[RunId, str] = {}
        self._looked_at: float | None = None
        self._language = "en"

    def watch(self, run: RunId, status: str) -> None:
        """Tracks a turn that was left waiting, so that its next status is announced."""
        self._statuses[run] = status

    async def pending(self) -> list[PendingAnnouncement]:
        first, now = self._looked_at is None, time.time()
        since = runs.first_id_at(self._looked_at - _OVERLAP_S if self._looked_at else now - _LOOK_BACK_S)
        async with self._access.reading(self._principal) as auth:
            self._language = (await profiles.of(auth)).language or "en"
            if first:
                self._statuses |= {it.id: it.status for it in await runs.unfinished_in(auth, SESSION)}
            watched = [run for run, status in self._statuses.items() if status not in ENDED]
            found = await runs.own(auth, but_session=SESSION, since=since)
            found = list({it.id: it for it in found + await runs.own(auth, among=watched)}.values())
            results = await firings.unannounced(auth)
        changed = [it for it in found if self._is_news(it) and (not first or it.id in watched)]
        self._statuses = {
            run: it for run, it in self._statuses.items() if run not in watched and it not in ENDED
        }
        self._statuses |= {it.id: it.status for it in found}
        self._looked_at = now
        if len(changed) > _ONE_BY_ONE:
            of_runs = [Announcement(text=self._phrase("many", len(changed)))]
        else:
            of_runs = [await self._of_run(it) for it in changed]
        of_firings = [PendingAnnouncement(await self._of_firing(it), it) for it in results]
        return [*map(PendingAnnouncement, of_runs), *of_firings]

    async def mark_announced(self, news: PendingAnnouncement) -> None:
        if news.firing:
            async with self._access.writing(self._principal) as auth:
                await firings.announced(auth.tx, news.firing)

    def _is_news(self, run: Run) -> bool:
        if run.status in ENDED and (run.reference or "").startswith("schedule: "):
            return False
        is_notable = run.status in _PHRASES and run.status != RunStatus.CANCELLED
        return is_notable and self._statuses.get(run.id) != run.status

    def _phrase(self, key: str, subject: object = "") -> str:
        return _PHRASES(self._language, key, subject)

    def _message(self, message: str | None) -> str:
        return in_language(self._language, message or "")

    async def _of_run(self, run: Run) -> Announcement:
        is_turn, name = run.session == SESSION, run.reference or run.agent
        subject = f"“{name}”" if name else self._phrase("turn" if is_turn else "run")
        text = self._phrase(run.status, subject)
        if is_turn and run.status in ENDED:
            text += await self._result(run.id)
        return Announcement(text=text, run=run.id, status=run.status)

    async def _of_firing(self, firing: Firing) -> Announcement:
        status = firing.status or firing.outcome
        result = await self._result(firing.run) if firing.run else f" {self._message(firing.detail)}"
        text = self._phrase(status, f"“{firing.name}”") + result
        return Announcement(text=text, run=firing.run, status=status)

    async def _result(self, run: RunId) -> str:
        try:
            view = await self._run_service.view(self._principal, run)
        except NotFound:
            return ""
        is_prose = isinstance(view.output, str) or (isinstance(view.output, dict) and "answer" in view.output)
        said = "\n\n".join(filter(None, [text_of(view.output), self._message(notice_of(view.output))]))
        return f" {_excerpt(said if is_prose else self._message(view.error))}".rstrip()
