"""WeChat Pay Native, APIv3."""

import base64
import json
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Literal

import httpx
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from pydantic import AliasChoices, BaseModel, Field

from jurat.billing.channels.channel import TOLERANCE_S, answered, fault_of, id_in, parsed
from jurat.billing.orders import Order, Payment
from jurat.billing.refunds import Refund, RefundUpdate, State
from jurat.billing.settings import WeChatPay, private_key_of, public_key_of
from jurat.infra.errors import Misconfigured, Unauthenticated, Unavailable

_CODE_LASTS = timedelta(hours=2)
_STATES: dict[str, State] = {"SUCCESS": "SUCCEEDED", "CLOSED": "FAILED"}


class _Amount(BaseModel):
    total: int = 0
    refund: int = 0
    currency: str = "CNY"


class _Code(BaseModel):
    code_url: str


class _Trade(BaseModel):
    appid: str
    mchid: str
    out_trade_no: str
    trade_state: str
    transaction_id: str = ""
    amount: _Amount = _Amount()


class _Refund(BaseModel):
    transaction_id: str
    refund_id: str
    out_refund_no: str
    status: str = Field(validation_alias=AliasChoices("status", "refund_status"))
    amount: _Amount

    @property
    def update(self) -> RefundUpdate:
        detail = "It is ABNORMAL. Settle it at WeChat Pay." if self.status == "ABNORMAL" else None
        state = _STATES.get(self.status, "PENDING")
        return RefundUpdate(
            self.transaction_id, self.refund_id, id_in(self.out_refund_no), self.amount.refund, state, detail
        )


class _Resource(BaseModel):
    ciphertext: str
    nonce: str
    associated_data: str = ""


class _Event(BaseModel):
    event_type: str
    resource: _Resource


class WeChatChannel:
    currency = "CNY"
    # A refund's number is known for as long as its order can be refunded.
    key_lifetime = timedelta(days=7)

    def __init__(self, http: httpx.AsyncClient, account: WeChatPay) -> None:
        self._http = http
        self._account = account

    def _is_signed(self, headers: Mapping[str, str], body: bytes) -> bool:
        with suppress(KeyError, ValueError, InvalidSignature):
            at, nonce = headers["wechatpay-timestamp"], headers["wechatpay-nonce"]
            key = public_key_of(self._account.platform_keys[headers["wechatpay-serial"]])
            signature = base64.b64decode(headers["wechatpay-signature"], validate=True)
            key.verify(signature, f"{at}\n{nonce}\n".encode() + body + b"\n", PKCS1v15(), SHA256())
            return abs(time.time() - int(at)) <= TOLERANCE_S
        return False

    async def _call(self, path: str, fields: object = None) -> bytes | None:
        """Makes a signed request, and returns the verified body, or None if a GET finds nothing."""
        account, method = self._account, "POST" if fields else "GET"
        body = json.dumps(fields, ensure_ascii=False) if fields else ""
        at, nonce = int(time.time()), secrets.token_hex(16)
        signed = f"{method}\n{path}\n{at}\n{nonce}\n{body}\n".encode()
        signature = base64.b64encode(
            private_key_of(account.private_key).sign(signed, PKCS1v15(), SHA256())
        ).decode()
        headers = {
            "Authorization": f'WECHATPAY2-SHA256-RSA2048 mchid="{account.mchid}",nonce_str="{nonce}",'
            f'timestamp="{at}",serial_no="{account.serial_no}",signature="{signature}"',
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Wechatpay-Serial": next(iter(account.platform_keys)),
        }
        url = account.api_url.rstrip("/") + path
        reply = await answered(self._http.request(method, url, content=body.encode(), headers=headers))
        if reply.is_success:
            if not self._is_signed(reply.headers, reply.content):
                raise Unavailable("WeChat Pay's answer is not signed with a key in `platform_keys`.")
            return reply.content
        code = None
        with suppress(ValueError, LookupError, TypeError):
            code = str(reply.json()["code"])
        if method == "GET" and code in ("ORDER_NOT_EXIST", "RESOURCE_NOT_EXISTS"):
            return None
        raise fault_of(reply, code)

    def _payment(self, trade: _Trade) -> Payment | None:
        order = id_in(trade.out_trade_no)
        is_ours = (trade.appid, trade.mchid) == (self._account.appid, self._account.mchid)
        if not (order and is_ours and trade.trade_state in ("SUCCESS", "REFUND")):
            return None
        return Payment(order, trade.transaction_id, trade.amount.total, trade.amount.currency)

    async def open(self, order: Order) -> tuple[str, str]:
        fields = {
            "appid": self._account.appid,
            "mchid": self._account.mchid,
            "description": order.offer[:40],
            "out_trade_no": order.id.hex,
            "notify_url": self._account.notify_url,
            "amount": {"total": order.amount, "currency": order.currency},
        }
        reply = await self._call("/v3/pay/transactions/native", fields)
        return order.id.hex, parsed(_Code, reply or b"").code_url

    async def look_up(self, order: Order) -> Payment | Literal["open", "closed"]:
        path = f"/v3/pay/transactions/out-trade-no/{order.id.hex}"
        found = await self._call(f"{path}?mchid={self._account.mchid}")
        trade = parsed(_Trade, found) if found else None
        if trade and (payment := self._payment(trade)):
            return payment
        if trade and trade.trade_state == "CLOSED":
            return "closed"
        if datetime.now(UTC) < order.created_at + _CODE_LASTS:
            return "open"
        if trade:
            # Left alone it would stay open for a week. One that was just paid refuses to close.
            await self._call(f"{path}/close", {"mchid": self._account.mchid})
        return "closed"

    async def refund(self, order: Order, refund: Refund) -> RefundUpdate:
        fields = {
            "out_trade_no": order.id.hex,
            "out_refund_no": refund.id.hex,
            "notify_url": self._account.notify_url,
            "amount": {"refund": refund.amount, "total": order.amount, "currency": order.currency},
        }
        return parsed(_Refund, await self._call("/v3/refund/domestic/refunds", fields) or b"").update

    async def find_refund(self, order: Order, refund: Refund) -> RefundUpdate | None:
        found = await self._call(f"/v3/refund/domestic/refunds/{refund.id.hex}")
        return parsed(_Refund, found).update if found else None

    def read_callback(self, headers: Mapping[str, str], body: bytes) -> Payment | RefundUpdate | None:
        if not self._is_signed(headers, body):
            raise Unauthenticated("This is not signed by WeChat Pay, or is too old.")
        event, cipher = parsed(_Event, body), AESGCM(self._account.api_v3_key.get_secret_value().encode())
        sealed = event.resource
        try:
            plaintext = cipher.decrypt(
                sealed.nonce.encode(), base64.b64decode(sealed.ciphertext), sealed.associated_data.encode()
            )
        except InvalidTag:
            raise Misconfigured("WeChat Pay's callback does not open with `api_v3_key`.") from None
        if event.event_type.startswith("REFUND."):
            return parsed(_Refund, plaintext).update
        return self._payment(parsed(_Trade, plaintext)) if event.event_type == "TRANSACTION.SUCCESS" else None
