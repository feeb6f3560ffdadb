"""Stripe Checkout."""

import hmac
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any, Literal

import httpx
import pydantic_core
from pydantic import BaseModel

from jurat.billing.channels.channel import TOLERANCE_S, Shape, answered, fault_of, id_in, parsed
from jurat.billing.orders import Order, Payment
from jurat.billing.refunds import Refund, RefundUpdate, State
from jurat.billing.settings import Stripe
from jurat.infra.errors import Unauthenticated, Unavailable

# Without it, each account gets the API as it was on the day of its first request.
_API_VERSION = "2026-12-16.endive"
_STATES: dict[str, State] = {"succeeded": "SUCCEEDED", "failed": "FAILED", "canceled": "FAILED"}


class _Session(BaseModel):
    id: str
    url: str | None = None
    status: str | None = None
    payment_status: str
    payment_intent: str | None = None
    client_reference_id: str | None = None
    amount_total: int | None = None
    currency: str | None = None

    @property
    def payment(self) -> Payment | None:
        order = id_in(self.client_reference_id)
        if self.payment_status != "paid" or not (order and self.payment_intent):
            return None
        return Payment(order, self.payment_intent, self.amount_total or 0, (self.currency or "").upper())


class _Refund(BaseModel):
    id: str
    amount: int
    status: str
    payment_intent: str | None = None
    metadata: dict[str, str] | None = None
    failure_reason: str | None = None

    @property
    def update(self) -> RefundUpdate:
        ours, state = id_in((self.metadata or {}).get("jurat")), _STATES.get(self.status, "PENDING")
        return RefundUpdate(self.payment_intent or "", self.id, ours, self.amount, state, self.failure_reason)


class _Refunds(BaseModel):
    data: list[_Refund]
    has_more: bool


class _Event(BaseModel):
    data: dict[str, Any]


class StripeChannel:
    # Stripe keeps a key for 24 hours.
    key_lifetime = timedelta(hours=23)

    def __init__(self, http: httpx.AsyncClient, account: Stripe) -> None:
        self._http = http
        self._account = account
        self.currency = account.currency

    async def _call(
        self, shape: type[Shape], path: str, fields: dict[str, Any], key: str | None = None
    ) -> Shape:
        url = f"{self._account.api_url.rstrip('/')}/v1/{path}"
        headers = {
            "Authorization": f"Bearer {self._account.api_key.get_secret_value()}",
            "Stripe-Version": _API_VERSION,
        }
        if key:
            request = self._http.post(url, data=fields, headers=headers | {"Idempotency-Key": key})
        else:
            request = self._http.get(url, params=fields, headers=headers)
        reply = await answered(request)
        if reply.is_success:
            return parsed(shape, reply.content)
        code = None
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            code = str(reply.json()["error"].get("code") or reply.json()["error"]["type"])
        raise fault_of(reply, code)

    async def open(self, order: Order) -> tuple[str, str]:
        form = {
            "mode": "payment",
            # New accounts have it on. Stripe would be the seller, want a tax code, and add tax to the amount.
            "managed_payments[enabled]": "false",
            "client_reference_id": str(order.id),
            "success_url": self._account.return_url,
            "cancel_url": self._account.return_url,
            "line_items[0][quantity]": 1,
            "line_items[0][price_data][currency]": order.currency.lower(),
            "line_items[0][price_data][unit_amount]": order.amount,
            "line_items[0][price_data][product_data][name]": order.offer,
        }
        session = await self._call(_Session, "checkout/sessions", form, f"order-{order.id}")
        return session.id, session.url or ""

    async def look_up(self, order: Order) -> Payment | Literal["open", "closed"]:
        session = await self._call(_Session, f"checkout/sessions/{order.remote_id}", {})
        return session.payment or ("closed" if session.status == "expired" else "open")

    async def refund(self, order: Order, refund: Refund) -> RefundUpdate:
        form = {"payment_intent": order.payment, "amount": refund.amount, "metadata[jurat]": str(refund.id)}
        return (await self._call(_Refund, "refunds", form, f"refund-{refund.id}")).update

    async def find_refund(self, order: Order, refund: Refund) -> RefundUpdate | None:
        listed = await self._call(_Refunds, "refunds", {"payment_intent": order.payment, "limit": 100})
        found = next((it.update for it in listed.data if it.update.ours == refund.id), None)
        if found is None and listed.has_more:
            raise Unavailable("The payment has too many refunds to tell.")
        return found

    def read_callback(self, headers: Mapping[str, str], body: bytes) -> Payment | RefundUpdate | None:
        parts = [part.strip().partition("=")[::2] for part in headers.get("stripe-signature", "").split(",")]
        at, secret = dict(parts).get("t", ""), self._account.webhook_secret.get_secret_value()
        expected = hmac.digest(secret.encode(), f"{at}.".encode() + body, "sha256").hex().encode()
        is_signed = any(hmac.compare_digest(expected, it.encode()) for name, it in parts if name == "v1")
        if not is_signed or time.time() - int(at) > TOLERANCE_S:
            raise Unauthenticated("This is not signed by Stripe, or is too old.")
        subject = parsed(_Event, body).data.get("object", {})
        if subject.get("object") == "checkout.session":
            return parsed(_Session, pydantic_core.to_json(subject)).payment
        if subject.get("object") == "refund":
            return parsed(_Refund, pydantic_core.to_json(subject)).update
        return None
