"""Signing up and logging in. These routes need no key, and are limited by the caller's address."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from jurat.application.accounts.federating import Begun, Federating, Methods, Service
from jurat.application.accounts.recovering import Recovering
from jurat.application.accounts.signing_in import Credentials, Grant, Secret, SigningIn, SignUp, UserName
from jurat.application.accounts.wechat import Signed
from serve.gateway.door import Door
from serve.gateway.requests import bounded_body, open_router

_Long = Annotated[str, Field(max_length=8000)]


class Renewal(BaseModel, frozen=True, extra="forbid"):
    refresh_token: Secret
    tenant: str | None = None


class Welcome(BaseModel, frozen=True, extra="forbid"):
    setup_token: Secret


class Forgotten(BaseModel, frozen=True, extra="forbid"):
    email: UserName


class NewPassword(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    token: Secret
    password: Secret
    keep_keys: bool = False
    """Keeps the account's API keys and open invitations. Whoever else had the account may hold some."""


class Beginning(BaseModel, frozen=True, extra="forbid"):
    invitation: Secret | None = None


class Flow(BaseModel, frozen=True, extra="forbid"):
    flow: _Long


class Returned(Flow, frozen=True):
    code: _Long
    state: _Long


def routes(door: Door, signing_in: SigningIn, recovering: Recovering, federating: Federating) -> APIRouter:
    router = open_router("auth")

    @router.get("/auth/methods")
    async def list_methods() -> Methods:
        return await federating.methods()

    @router.post("/auth/signup", status_code=201)
    async def sign_up(request: Request, body: SignUp) -> Grant:
        await door.attempt(request)
        return await signing_in.sign_up(body)

    @router.post("/auth/welcome")
    async def welcome(request: Request, body: Welcome) -> Grant:
        """What the link that `jurat up` prints does. It works until there is an operator."""
        await door.attempt(request)
        return await signing_in.welcome(body.setup_token)

    @router.post("/auth/login")
    async def log_in(request: Request, body: Credentials) -> Grant:
        await door.attempt(request, body.email)
        return await signing_in.log_in(body)

    @router.post("/auth/refresh")
    async def refresh(body: Renewal) -> Grant:
        """Spends the refresh token, and returns the next. Using a spent one ends the login."""
        return await signing_in.refresh(body.refresh_token, body.tenant)

    @router.post("/auth/resets", status_code=202, response_class=Response)
    async def ask_for_reset(request: Request, body: Forgotten, later: BackgroundTasks) -> None:
        """The reply, and its time, are the same whether or not there is such an account."""
        recovering.check_mail()
        await door.attempt(request, body.email, "resets")
        later.add_task(recovering.mail_token, body.email)

    @router.post("/auth/password", status_code=204)
    async def reset_password(body: NewPassword) -> None:
        await recovering.reset(body.token, body.password, keep_keys=body.keep_keys)

    @router.post("/auth/flows/{service}", status_code=201)
    async def begin_login(request: Request, service: Service, body: Beginning | None = None) -> Begun:
        await door.attempt(request)
        return await federating.begin(service, body.invitation if body else None, None)

    @router.post("/auth/oidc")
    async def complete_oidc(body: Returned) -> Grant:
        return await federating.complete_oidc(body.flow, body.code, body.state)

    @router.post("/auth/wechat")
    async def complete_wechat(body: Flow, response: Response) -> Grant | None:
        """Answers 202 until the code is scanned."""
        if (grant := await federating.complete_wechat(body.flow)) is None:
            response.status_code = 202
        return grant

    @router.get("/auth/wechat/events", response_class=PlainTextResponse)
    async def prove_address(signed: Annotated[Signed, Depends()], signature: str, echostr: str) -> str:
        await federating.check_wechat(signed, signature)
        return echostr

    @router.post("/auth/wechat/events", response_class=PlainTextResponse)
    async def hear_event(
        request: Request, signed: Annotated[Signed, Depends()], msg_signature: str = ""
    ) -> str:
        await federating.hear_wechat(signed, msg_signature, await bounded_body(request))
        return "success"

    return router
