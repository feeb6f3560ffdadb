"""As much of Stripe as Jurat uses, and as strict. It remembers keys, and signs its callbacks."""

import hmac
import json
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

Object = dict[str, Any]


def _error(status: int, code: str) -> tuple[int, Object]:
    return status, {"error": {"type": "invalid_request_error", "code": code}}


class StripeServer:
    def __init__(self) -> None:
        self.api_key, self.webhook_secret = f"sk_{uuid4().hex}", f"whsec_{uuid4().hex}"
        self.sessions: dict[str, Object] = {}
        self.refunds: list[Object] = []
        self._answered: dict[str, tuple[bytes, tuple[int, Object]]] = {}

    def settings(self, url: str) -> Object:
        return {
            "api_key": self.api_key,
            "webhook_secret": self.webhook_secret,
            "return_url": url,
            "api_url": url,
        }

    def answer(self, method: str, target: str, headers: Mapping[str, str], body: bytes) -> tuple[int, Object]:
        address = urlsplit(target)
        if headers.get("authorization") != f"Bearer {self.api_key}":
            return _error(401, "api_key_invalid")
        # With no version the replies would be in the account's own, which the fields here do not follow.
        if headers.get("stripe-version") != "2026-12-16.endive":
            return _error(400, "invalid_api_version")
        if (method, address.path) == ("GET", "/v1/refunds"):
            payment = dict(parse_qsl(address.query))["payment_intent"]
            return 200, {
                "data": [it for it in self.refunds if it["payment_intent"] == payment],
                "has_more": False,
            }
        if method == "GET":
            found = self.sessions.get(address.path.removeprefix("/v1/checkout/sessions/"))
            return (200, found) if found else _error(404, "resource_missing")
        if (key := headers.get("idempotency-key", uuid4().hex)) not in self._answered:
            act = {"/v1/checkout/sessions": self._open, "/v1/refunds": self.refund}[address.path]
            self._answered[key] = body, act(dict(parse_qsl(body.decode())))
        first, reply = self._answered[key]
        return reply if first == body else _error(400, "idempotency_error")

    def _open(self, form: dict[str, str]) -> tuple[int, Object]:
        id, price = f"cs_{uuid4().hex}", "line_items[0][price_data]"
        if form["mode"] != "payment" or int(form[f"{price}[unit_amount]"]) < 50:
            return _error(400, "amount_too_small")
        is_managed = form.get("managed_payments[enabled]") != "false"  # As on a new account.
        if is_managed and f"{price}[product_data][tax_code]" not in form:
            return _error(400, "parameter_missing")
        self.sessions[id] = {
            "object": "checkout.session",
            "id": id,
            "url": f"https://checkout.example/{id}",
            "status": "open",
            "payment_status": "unpaid",
            "client_reference_id": form["client_reference_id"],
            "amount_total": int(form[f"{price}[unit_amount]"]) * int(form["line_items[0][quantity]"]),
            "currency": form[f"{price}[currency]"],
        }
        return 200, self.sessions[id]

    def refund(self, form: dict[str, str]) -> tuple[int, Object]:
        payment, amount = form["payment_intent"], int(form["amount"])
        paid = self.sessions[payment.replace("pi_", "cs_")]["amount_total"]
        if amount + sum(it["amount"] for it in self.refunds if it["payment_intent"] == payment) > paid:
            return _error(400, "charge_already_refunded")
        metadata = {name[9:-1]: it for name, it in form.items() if name.startswith("metadata[")}
        made = {"object": "refund", "id": f"re_{uuid4().hex}", "status": "succeeded", "metadata": metadata}
        self.refunds.append(made | {"amount": amount, "payment_intent": payment})
        return 200, self.refunds[-1]

    def pay(self, session: str) -> Object:
        paid = {
            "status": "complete",
            "payment_status": "paid",
            "payment_intent": session.replace("cs_", "pi_"),
        }
        self.sessions[session] |= paid
        return self.sessions[session]

    def callback(self, subject: Object, age_s: int = 0) -> tuple[dict[str, str], bytes]:
        body, at = (
            json.dumps({"id": f"evt_{uuid4().hex}", "data": {"object": subject}}).encode(),
            int(time.time()) - age_s,
        )
        signature = hmac.new(self.webhook_secret.encode(), b"%d.%s" % (at, body), "sha256").hexdigest()
        return {"stripe-signature": f"t={at},v1={'0' * 64},v1={signature}"}, body
