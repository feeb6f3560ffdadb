"""Delivers webhooks and mail, at least once. Every attempt at one delivery has the same id."""

import asyncio
import json
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import unquote, urlsplit
from uuid import UUID

from jurat.application.notifications import events, webhooks
from jurat.effects.connectors import client_of
from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.connectors.http import sent
from jurat.effects.connectors.mail import MailServer, OutgoingEmail, submit
from jurat.effects.connectors.webhooks import signed_headers
from jurat.effects.redaction import Redactor
from jurat.infra.database import Database
from jurat.infra.ids import TenantId
from jurat.infra.jobs import Job
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.security.egress import Egress

PAUSES_S = (1, 5, 30, 120, 600, 1800, 3600, 4 * 3600, 12 * 3600, 86_400, 86_400)
TIMEOUT_S = 15
_SCHEMES = {"smtp": ("starttls", 587), "smtps": ("tls", 465), "smtp+plain": ("none", 25)}


@dataclass(frozen=True)
class _PendingDelivery:
    tenant_id: TenantId
    id: UUID
    callback_id: UUID | None
    url: str | None
    sealed_key: str | None
    disabled: bool | None
    recipient: str | None
    body: str
    attempts: int


def _mail_server(url: str) -> MailServer:
    parts = urlsplit(url)
    security, port = _SCHEMES[parts.scheme]
    user, password = (it and unquote(it) for it in (parts.username, parts.password))
    return MailServer(parts.hostname or "", parts.port or port, security, user, password)


class OperatorsMail:
    def __init__(self, settings: Settings) -> None:
        self._server = _mail_server(settings.smtp_url.get_secret_value()) if settings.smtp_url else None
        self._sender = settings.mail_from or ""
        self.is_set = self._server is not None

    async def send(self, to: str, subject: str, text: str, attempt: Attempt) -> AttemptOutcome:
        if self._server is None:
            return AttemptOutcome(AttemptResult.REFUSED, "JURAT_SMTP_URL is no longer set")
        # The operator chose this server, so the guard on tenants' addresses does not apply.
        mail = OutgoingEmail(self._sender, [to], subject, text)
        return await submit(self._server, [self._server.host], mail, attempt)


class NotificationSender:
    def __init__(self, database: Database, keyring: Keyring, settings: Settings) -> None:
        self._database = database
        self._keyring = keyring
        self._client = client_of(Egress(settings))
        self._operators = OperatorsMail(settings)

    async def fan_out(self, job: Job) -> None:
        """Turns an event into deliveries."""
        async with self._database.tenant(job.tenant_id) as tx:
            await events.add_deliveries(tx, job, mails=self._operators.is_set)

    async def deliver(self, job: Job) -> timedelta | None:
        """Attempts a delivery once. A receiver that is down means a later retry, not a failed job."""
        async with self._database.tenant(job.tenant_id) as tx:
            delivery = await tx.first(
                _PendingDelivery,
                """
                WITH attempted AS (
                    UPDATE deliveries SET attempts = attempts + 1 WHERE id = %(id)s AND state = 'PENDING'
                    RETURNING *)
                SELECT d.tenant_id, d.id, callback_id, url, sealed_key, disabled, recipient, body, attempts
                FROM attempted d LEFT JOIN callbacks c ON c.id = d.callback_id
                """,
                id=job.subject,
            )
        if delivery is None:
            return None
        attempt = Attempt(str(delivery.id), asyncio.get_running_loop().time() + TIMEOUT_S)
        try:
            async with asyncio.timeout_at(attempt.deadline):
                outcome = await (self._mail if delivery.recipient else self._post)(delivery, attempt)
        except TimeoutError:
            outcome = attempt.cut_short(f"there was no answer within {TIMEOUT_S} s")
        return await self._record(delivery, outcome)

    async def _post(self, delivery: _PendingDelivery, attempt: Attempt) -> AttemptOutcome:
        assert delivery.callback_id and delivery.url
        if delivery.disabled:
            return AttemptOutcome(AttemptResult.REFUSED, "the callback is disabled")
        body = delivery.body.encode()
        key = webhooks.key_of(self._keyring, delivery.callback_id, delivery.sealed_key)
        headers = signed_headers(key, attempt.key, body)
        request = self._client.build_request(
            "POST", delivery.url, content=body, headers=headers | {"Content-Type": "application/json"}
        )
        reply = await sent(self._client, request, attempt, Redactor([]), limit=0)
        if isinstance(reply, AttemptOutcome):
            return reply
        failure = AttemptResult.REFUSED if reply.status == 410 else AttemptResult.DEFERRED
        ending = AttemptResult.EXECUTED if reply.is_success else failure
        return AttemptOutcome(ending, f"it answered {reply.status}", status=reply.status)

    async def _mail(self, delivery: _PendingDelivery, attempt: Attempt) -> AttemptOutcome:
        return await self._operators.send(
            delivery.recipient or "", **json.loads(delivery.body), attempt=attempt
        )

    async def _record(self, delivery: _PendingDelivery, outcome: AttemptOutcome) -> timedelta | None:
        if outcome.ending is AttemptResult.EXECUTED:
            state, pause = "DELIVERED", None
        elif outcome.ending is AttemptResult.REFUSED or delivery.attempts > len(PAUSES_S):
            state, pause = "FAILED", None
        else:
            state, pause = "PENDING", timedelta(seconds=PAUSES_S[delivery.attempts - 1])
        async with self._database.tenant(delivery.tenant_id) as tx:
            if outcome.status == 410:
                await tx.run(
                    "UPDATE callbacks SET disabled = true WHERE (id, url) = (%(id)s, %(url)s)",
                    id=delivery.callback_id,
                    url=delivery.url,
                )
            await tx.run(
                # A body may name a document, which a purge would have to find.
                "UPDATE deliveries SET state = %(state)s, detail = %(detail)s,"
                " body = CASE WHEN %(is_over)s THEN '' ELSE body END WHERE id = %(id)s AND state = 'PENDING'",
                id=delivery.id,
                state=state,
                is_over=pause is None,
                detail=outcome.detail or None,
            )
        return pause
