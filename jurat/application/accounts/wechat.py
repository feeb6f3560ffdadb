"""A WeChat official account: QR codes with a scene, and the events that tell who scanned one."""

import base64
import hashlib
import hmac
import re
import time
from xml.etree import ElementTree

import httpx
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from pydantic import BaseModel

from jurat.application.accounts.identity_providers import ask
from jurat.infra.errors import Unauthenticated, Unavailable
from jurat.tenancy.login_settings import WeChat

_TOLERANCE_S = 300
# The envelope is not signed, so it is never given to an XML parser.
_ENCRYPTED = re.compile(rb"<Encrypt>(?:<!\[CDATA\[)?([A-Za-z0-9+/=]+)")


class SignedRequest(BaseModel, frozen=True):
    timestamp: str
    nonce: str


class _Reply(BaseModel):
    errcode: int = 0
    access_token: str = ""
    url: str = ""


async def _call(http: httpx.AsyncClient, url: str, body: object, token: str | None = None) -> _Reply:
    reply = await ask("WeChat", _Reply, http.post(url, json=body, params=token and {"access_token": token}))
    if reply.errcode or not (reply.access_token or reply.url):
        raise Unavailable(
            f"WeChat refused with code {reply.errcode}. The operator should check its settings."
        )
    return reply


async def qr_content(http: httpx.AsyncClient, settings: WeChat, scene: str, lifetime_s: int) -> str:
    root, secret = f"{settings.api_url.rstrip('/')}/cgi-bin", settings.secret.get_secret_value()
    # A stable token stays the same until it expires, so gateways that each ask do not undo one another's.
    account = {"grant_type": "client_credential", "appid": settings.appid, "secret": secret}
    token = (await _call(http, f"{root}/stable_token", account)).access_token
    code = {
        "action_name": "QR_STR_SCENE",
        "action_info": {"scene": {"scene_str": scene}},
        "expire_seconds": lifetime_s,
    }
    return (await _call(http, f"{root}/qrcode/create", code, token)).url


def check_signature(settings: WeChat, signed: SignedRequest, signature: str, *covered: str) -> None:
    parts = sorted([settings.token.get_secret_value(), signed.timestamp, signed.nonce, *covered])
    expected = hashlib.sha1("".join(parts).encode()).hexdigest()
    if not (
        hmac.compare_digest(expected.encode(), signature.encode())
        and abs(time.time() - int(signed.timestamp)) <= _TOLERANCE_S
    ):
        raise Unauthenticated("This is not signed by WeChat, or is too old.")


def scan_in(settings: WeChat, signed: SignedRequest, signature: str, body: bytes) -> tuple[str, str] | None:
    """Returns a scan event's scene and the scanner's OpenID, or None for any other message."""
    if not (encrypted := _ENCRYPTED.search(body)):
        raise Unauthenticated("Set the account's messages to safe mode. In plain mode nothing signs them.")
    check_signature(settings, signed, signature, encrypted[1].decode())
    key = base64.b64decode(f"{settings.encoding_aes_key.get_secret_value()}=")
    decryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).decryptor()
    padded = decryptor.update(base64.b64decode(encrypted[1])) + decryptor.finalize()
    end = 20 + int.from_bytes(padded[16:20])
    if padded[end : -padded[-1]] != settings.appid.encode():
        raise Unauthenticated("This message is for another account, or the EncodingAESKey is wrong.")
    fields = {it.tag: it.text or "" for it in ElementTree.fromstring(padded[20:end])}
    if fields.get("MsgType") != "event" or fields.get("Event") not in ("subscribe", "SCAN"):
        return None
    return fields.get("EventKey", "").removeprefix("qrscene_"), fields["FromUserName"]
