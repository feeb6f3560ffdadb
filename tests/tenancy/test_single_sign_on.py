"""Against an OpenID provider and a WeChat that really sign and encrypt."""

import base64
import hashlib
import os
import re
import time
import uuid
from urllib.parse import parse_qsl

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import problem

KEY, STRANGERS_KEY = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
WECHAT = {"appid": "wx1", "secret": "sesame", "token": "other", "encoding_aes_key": "a" * 43}


class Provider(CountingServer):
    def __init__(self):
        super().__init__(self._script)
        self._codes, self._user_info = {}, {}

    def _script(self, request):
        if request.path == "/.well-known/openid-configuration":
            routes = {
                name: f"{self.url}/{name}"
                for name in ("authorization_endpoint", "token_endpoint", "jwks_uri", "userinfo_endpoint")
            }
            return Reply(body={"issuer": self.url, **routes})
        if request.path == "/jwks_uri":
            return Reply(
                body={"keys": [jwt.algorithms.ECAlgorithm.to_jwk(KEY.public_key(), True) | {"kid": "1"}]}
            )
        if request.path == "/userinfo_endpoint":
            known = self._user_info.get(request.headers["authorization"].removeprefix("Bearer "))
            return Reply(body=known) if known else Reply(401, b"")
        form = dict(parse_qsl(request.body.decode()))
        asked, token = self._codes.pop(form["code"], ({}, None))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode()
        is_client = request.headers["authorization"] == f"Basic {base64.b64encode(b'jurat:sesame').decode()}"
        fits = (asked.get("code_challenge"), asked.get("redirect_uri")) == (
            proof.rstrip("="),
            form["redirect_uri"],
        )
        tokens = {"id_token": token, "access_token": f"for-{form['code']}"}
        return Reply(body=tokens) if is_client and fits else Reply(400, {"error": "invalid_grant"})

    def visit(self, begun, key=KEY, user_info=None, **claims):
        """Gives what the browser posts back."""
        asked, code = httpx.URL(begun["url"]).params, uuid.uuid4().hex
        if "profile" not in asked["scope"].split():
            claims = {name: it for name, it in claims.items() if name not in ("name", "preferred_username")}
        self._user_info[f"for-{code}"] = user_info and {"sub": claims.get("sub", code)} | user_info
        usual = {
            "iss": self.url,
            "aud": "jurat",
            "nonce": asked["nonce"],
            "iat": int(time.time()),
            "sub": code,
        }
        token = jwt.encode(usual | {"exp": time.time() + 60} | claims, key, "ES256", {"kid": "1"})
        self._codes[code] = asked, token
        return {"flow": begun["flow"], "code": code, "state": asked["state"]}


@pytest.fixture
def provider(operator):
    with Provider() as server:
        given = {
            "issuer": server.url,
            "client_id": "jurat",
            "client_secret": "sesame",
            "redirect_uri": server.url,
        }
        shown = operator.patch("/operator/login-settings", json={"oidc": given | {"signup": True}})
        assert shown.is_success and "sesame" not in shown.text
        yield server
    operator.patch("/operator/login-settings", json={"oidc": None})


def through(provider, who, begin="/auth/flows/oidc", **claims):
    return who.take(who.post("/auth/oidc", json=provider.visit(who.post(begin).json(), **claims)))


def test_an_identity_opens_only_the_account_that_it_made_or_was_linked_to(
    platform, provider, person, invited
):
    new, local = person(), invited()
    vouched = {"sub": "1", "email": new.email, "email_verified": True}
    assert [through(provider, new, **vouched).json()["user"] for _ in "12"] == [new.email] * 2
    assert new.get("/me").json()["role"] == "owner"
    assert "@" not in through(provider, person(), email="ceo@example.org").json()["user"]
    assert through(provider, person(), email=local.email, email_verified=True).json()["user"] != local.email
    problem(through(provider, local, "/account/identities/oidc", sub="1"), 409, "another account")
    through(provider, local, "/account/identities/oidc", sub="2").raise_for_status()
    assert through(provider, person(), sub="2").json()["user"] == local.email
    problem(new.delete("/account/identities"), 409, "no password")
    colleague = person()
    colleague.sign_up(invitation=new.post("/invitations", json={}).json()["token"]).raise_for_status()
    problem(new.delete("/account/identities?abandon=true"), 409, "an owner who can log in")
    new.put(f"/members/{colleague.email}", json={"role": "owner"}).raise_for_status()
    new.delete("/account/identities?abandon=true").raise_for_status()
    problem(colleague.delete(f"/members/{colleague.email}"), 409, "an owner who can log in")
    assert through(provider, local, "/account/identities/oidc", sub="1").json()["user"] == local.email
    platform.sql("UPDATE logins SET created_at = now() - interval '11 minutes'")
    problem(local.post("/account/identities/oidc"), 403, "Log in again")


def test_a_user_is_called_by_a_verified_address_or_else_by_a_name_that_is_no_address(provider, person):
    def called(**claims):
        return through(provider, person(), **claims).json()["user"]

    okta, entra, unproven = (f"{uuid.uuid4().hex}@example.org" for _ in range(3))
    assert called(email=okta, user_info={"email": okta, "email_verified": True}) == okta
    assert called(email=entra, xms_edov=True, name="Ada Wu") == entra
    for claims, label in [
        ({"email": unproven, "name": "Ada Wu", "preferred_username": unproven}, "Ada Wu"),
        ({"user_info": {"name": "吴/艾达\n\u202e"}}, "吴 艾达"),
        ({"name": "ceo@example.org"}, "ceo"),
        ({"email": "ada@example.org", "user_info": {"email_verified": True}}, "ada"),
    ]:
        assert re.fullmatch(rf"{label} \([0-9a-f]{{4}}\)", called(**claims))
    someone_else = {"sub": "other", "email": unproven, "email_verified": True}
    assert called(user_info=someone_else).startswith("oidc-")


def test_a_token_or_a_code_that_is_not_for_this_login_is_refused(provider, person):
    faults = {
        "key": STRANGERS_KEY,
        "iss": "https://example.org",
        "aud": "other",
        "nonce": "old",
        "exp": 1,
        "azp": "other",
    }
    for name, value in faults.items():
        problem(through(provider, person(), **{name: value}), 401, "not valid")
    who = person()
    mine, theirs = (provider.visit(who.post("/auth/flows/oidc").json()) for _ in "12")
    problem(who.post("/auth/oidc", json=theirs | {"flow": mine["flow"]}), 401, "another browser")
    problem(who.post("/auth/oidc", json=mine | {"code": theirs["code"]}), 401, "invalid_grant")
    problem(who.post("/auth/oidc", json=mine | {"flow": "forged"}), 401, "begun here")


def signed(*covered, age=0):
    at, nonce = str(int(time.time()) - age), "7"
    signature = hashlib.sha1("".join(sorted([WECHAT["token"], at, nonce, *covered])).encode()).hexdigest()
    return {"timestamp": at, "nonce": nonce, "msg_signature" if covered else "signature": signature}


def event(who, kind, scene, appid="wx1", age=0):
    fields = {"FromUserName": who, "MsgType": "event", "Event": kind, "EventKey": scene}
    xml = (
        f"<xml>{''.join(f'<{name}><![CDATA[{it}]]></{name}>' for name, it in fields.items())}</xml>".encode()
    )
    plain, key = (
        os.urandom(16) + len(xml).to_bytes(4) + xml + appid.encode(),
        base64.b64decode("a" * 43 + "="),
    )
    padding = 32 - len(plain) % 32
    sealed = (
        Cipher(algorithms.AES(key), modes.CBC(key[:16]))
        .encryptor()
        .update(plain + bytes([padding]) * padding)
    )
    text = base64.b64encode(sealed).decode()
    return {"params": signed(text, age=age), "content": f"<xml><Encrypt><![CDATA[{text}]]></Encrypt></xml>"}


def as_wechat(request):
    if request.path == "/cgi-bin/stable_token":
        is_known = request.json == {"grant_type": "client_credential", "appid": "wx1", "secret": "sesame"}
        return Reply(body={"access_token": "T"} if is_known else {"errcode": 40001})
    if (request.query, request.json["action_name"]) != ({"access_token": "T"}, "QR_STR_SCENE"):
        return Reply(body={"errcode": 40001})
    return Reply(body={"url": f"http://qr.example/{request.json['action_info']['scene']['scene_str']}"})


def test_the_first_scan_of_a_wechat_code_logs_its_browser_in_once(api, tenant_name, operator, person):
    who, openid = person(), uuid.uuid4().hex

    def begin(**body):
        begun = who.post("/auth/flows/wechat", json=body).json()
        return begun["url"].rpartition("/")[2], lambda: who.post("/auth/wechat", json={"flow": begun["flow"]})

    def tell(sent):
        return who.post("/auth/wechat/events", **sent)

    with CountingServer(as_wechat) as server:
        operator.patch("/operator/login-settings", json={"wechat": WECHAT | {"api_url": server.url}})
        assert who.get("/auth/wechat/events", params=signed() | {"echostr": "<b>"}).text == "<b>"
        scene, complete = begin(invitation=api.post("/v1/invitations", json={}).json()["token"])
        scan = event(openid, "subscribe", f"qrscene_{scene}")
        problem(
            tell({"params": signed(), "content": f"<xml><EventKey>{scene}</EventKey></xml>"}),
            401,
            "safe mode",
        )
        problem(tell(scan | {"content": event("thief", "SCAN", scene)["content"]}), 401)
        problem(tell(event(openid, "SCAN", scene, appid="wx2")), 401, "another account")
        problem(tell(event(openid, "SCAN", scene, age=400)), 401)
        assert complete().status_code == 202
        assert [tell(it).text for it in (scan, scan, event("latecomer", "SCAN", scene))] == ["success"] * 3
        first = complete().json()
        assert first["tenant"] == tenant_name and complete().status_code == 401

        scene, complete = begin()
        tell(event(openid, "SCAN", scene))
        assert complete().json()["user"] == first["user"]
        scene, complete = begin()
        tell(event("latecomer", "SCAN", scene))
        problem(complete(), 403)
    operator.patch("/operator/login-settings", json={"wechat": None})
