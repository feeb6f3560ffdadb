"""As much of WeChat Pay's APIv3 as Jurat uses. It checks signatures, and signs and seals its own."""

import base64
import json
import re
import time
import uuid

from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256

MERCHANTS, PLATFORMS = (rsa.generate_private_key(65537, 2048) for _ in range(2))
V3_KEY = uuid.uuid4().hex


class WeChatPayServer:
    def __init__(self):
        self.sessions, self.refunds = {}, []

    def settings(self, url):
        private = MERCHANTS.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        public = PLATFORMS.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
        keys = {
            "private_key": private.decode(),
            "api_v3_key": V3_KEY,
            "platform_keys": {"PUB_KEY_ID_1": public.decode()},
        }
        return {"appid": "wx1", "mchid": "19", "serial_no": "AB", "notify_url": url, "api_url": url, **keys}

    def answer(self, method, target, headers, body):
        scheme, _, rest = headers["authorization"].partition(" ")
        said = dict(re.findall(r'(\w+)="([^"]*)"', rest))
        assert (scheme, said["mchid"], said["serial_no"]) == ("WECHATPAY2-SHA256-RSA2048", "19", "AB")
        signed = f"{method}\n{target}\n{said['timestamp']}\n{said['nonce_str']}\n".encode() + body + b"\n"
        MERCHANTS.public_key().verify(base64.b64decode(said["signature"]), signed, PKCS1v15(), SHA256())
        status, reply = self._act(method, target, json.loads(body or "{}"))
        data = json.dumps(reply).encode() if reply else b""
        return status, data, self._signature(data)

    def _act(self, method, target, given):
        if target == "/v3/pay/transactions/native":
            number = given["out_trade_no"]
            assert re.fullmatch(r"\w{6,32}", number)
            if given["amount"]["total"] < 50:
                return 400, {"code": "PARAM_ERROR"}
            kept = {name: given[name] for name in ("appid", "mchid", "out_trade_no", "amount")}
            self.sessions.setdefault(number, kept | {"trade_state": "NOTPAY"})
            return 200, {"code_url": f"weixin://wxpay/{number}"}
        if found := re.fullmatch(r"/v3/pay/transactions/out-trade-no/(\w+)(/close|\?mchid=19)", target):
            if method == "POST":
                self.sessions[found[1]]["trade_state"] = "CLOSED"
            return (204, None) if method == "POST" else (200, self.sessions[found[1]])
        number = given.get("out_refund_no") or target.removeprefix("/v3/refund/domestic/refunds/")
        if known := next((it for it in self.refunds if it["out_refund_no"] == number), None):
            return 200, known
        if method == "GET":
            return 404, {"code": "RESOURCE_NOT_EXISTS"}
        payment = self.sessions[given["out_trade_no"]]["transaction_id"]
        made = {"transaction_id": payment, "refund_id": uuid.uuid4().hex, "status": "PROCESSING"}
        self.refunds.append(made | {"out_refund_no": number, "amount": given["amount"]})
        return 200, self.refunds[-1]

    def _signature(self, body, age_s=0):
        at = str(int(time.time()) - age_s)
        signature = base64.b64encode(
            PLATFORMS.sign(f"{at}\nN\n".encode() + body + b"\n", PKCS1v15(), SHA256())
        )
        said = {"timestamp": at, "nonce": "N", "serial": "PUB_KEY_ID_1", "signature": signature.decode()}
        return {f"wechatpay-{name}": it for name, it in said.items()}

    def pay(self, number):
        self.sessions[number] |= {"trade_state": "SUCCESS", "transaction_id": f"42{number}"}
        return self.sessions[number]

    def callback(self, subject, age_s=0):
        kind = f"REFUND.{subject['status']}" if "status" in subject else "TRANSACTION.SUCCESS"
        subject = {name.replace("status", "refund_status"): it for name, it in subject.items()}
        nonce = uuid.uuid4().hex[:12]
        sealed = AESGCM(V3_KEY.encode()).encrypt(nonce.encode(), json.dumps(subject).encode(), b"transaction")
        resource = {
            "ciphertext": base64.b64encode(sealed).decode(),
            "nonce": nonce,
            "associated_data": "transaction",
        }
        body = json.dumps({"event_type": kind, "resource": resource}).encode()
        return self._signature(body, age_s), body
