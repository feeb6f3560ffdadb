"""Mail over SMTP. A message goes to all of its recipients or to none."""

import asyncio
import hashlib
import socket
import unicodedata
from base64 import b64decode
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from typing import Any, Self

import aiosmtplib

from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.definitions import MailDefinition
from jurat.effects.errors import InvalidArguments
from jurat.effects.redaction import Redactor
from jurat.effects.values import encoded_result
from jurat.security.egress import Egress, EgressDenied


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: str
    username: str | None
    password: str | None = field(repr=False)


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    data: bytes = field(repr=False)

    @classmethod
    def from_arguments(cls, name: str, media_type: str, base64: str) -> Self:
        # A mail program would decode '=?', and a hidden character can disguise a file's extension.
        is_hidden = any(unicodedata.category(it) in ("Cc", "Cf", "Cs", "Zl", "Zp") for it in name)
        if is_hidden or name != name.strip() or any(it in name for it in ("=?", "/", "\\")):
            raise InvalidArguments(
                f"An attachment's name may hold no slash, control character, '=?' or outer space: {name!r}."
            )
        if media_type.startswith(("multipart/", "message/")):
            raise InvalidArguments(f"Attach {name!r} as application/octet-stream, not as {media_type}.")
        try:
            return cls(name, media_type, b64decode("".join(base64.split()), validate=True))
        except ValueError:
            raise InvalidArguments(f"The content of the attachment {name!r} is not Base64.") from None

    def add_to(self, message: EmailMessage) -> None:
        kind, _, charset = self.media_type.partition(";")
        parameters = {"charset": charset.partition("=")[2]} if charset else {}
        message.add_attachment(self.data, *kind.split("/"), filename=self.name, params=parameters)

    def __str__(self) -> str:
        digest = hashlib.sha256(self.data).hexdigest()
        return f"{self.name!r} ({self.media_type}, {len(self.data):,} bytes, SHA-256 {digest})"


@dataclass(frozen=True)
class OutgoingEmail:
    sender: str
    to: Sequence[str]
    subject: str
    text: str
    cc: Sequence[str] = ()
    attachments: Sequence[Attachment] = ()

    def headers(self, key: str) -> dict[str, str]:
        to, cc = ", ".join(self.to), ", ".join(self.cc)
        named = {"From": self.sender, "To": to, "Cc": cc, "Subject": self.subject}
        return {name: it for name, it in named.items() if it} | {"Message-ID": self.id(key)}

    def id(self, key: str) -> str:
        return f"<{key}@{self.sender.partition('@')[2]}>"

    def encoded(self, key: str) -> bytes:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        for name, value in (self.headers(key) | {"Date": formatdate(usegmt=True)}).items():
            message[name] = value
        message.set_content(self.text, cte="quoted-printable")
        for attachment in self.attachments:
            attachment.add_to(message)
        return message.as_bytes()


async def submit(
    server: MailServer, addresses: Sequence[str], email: OutgoingEmail, attempt: Attempt
) -> AttemptOutcome:
    """Sends the message. `addresses` are the server's IP addresses, already checked by the caller."""
    redactor, message = Redactor(filter(None, [server.password])), email.encoded(attempt.key)
    try:
        with closing(await asyncio.to_thread(_connect, addresses, server.port)) as connection:
            client = aiosmtplib.SMTP(
                hostname=server.host,
                sock=connection,
                local_hostname=email.sender.partition("@")[2],
                use_tls=server.security == "tls",
                start_tls=server.security == "starttls",
                username=server.username,
                password=server.password,
                timeout=None,
            )
            with closing(client):
                await client.connect()
                await client.mail(email.sender)
                for recipient in dict.fromkeys([*email.to, *email.cc]):
                    await client.rcpt(recipient)
                attempt.leave()
                accepted = await client.data(message)
    except aiosmtplib.SMTPResponseException as error:
        detail = f"it answered {error.code} ({redactor.excerpt(error.message)})"
        if 400 <= error.code < 600:
            ending = AttemptResult.DEFERRED if error.code < 500 else AttemptResult.REFUSED
            return AttemptOutcome(ending, detail, status=error.code)
        return attempt.cut_short(detail)
    except (aiosmtplib.SMTPException, OSError) as error:
        return attempt.cut_short(f"the exchange broke off ({redactor.excerpt(str(error))})")
    result = {"message_id": email.id(attempt.key), "reply": redactor.excerpt(accepted.message)}
    return AttemptOutcome(AttemptResult.EXECUTED, result=encoded_result(result), status=accepted.code)


def _connect(addresses: Sequence[str], port: int) -> socket.socket:
    try:
        return socket.create_connection((addresses[0], port), timeout=10)
    except OSError:
        if not addresses[1:]:
            raise
        return _connect(addresses[1:], port)


class MailCall:
    def __init__(self, egress: Egress, tool: MailDefinition, arguments: dict[str, Any]) -> None:
        self._egress = egress
        self._tool = tool
        attachments = [Attachment.from_arguments(**it) for it in arguments.get("attachments", ())]
        self._email = replace(OutgoingEmail(tool.sender, **arguments), attachments=attachments)
        if "=?" in self._email.subject:
            # It would be decoded, and could then hold line breaks and headers that no approver saw.
            raise InvalidArguments("A subject may not hold '=?'. Give it as plain text.")
        domains = {domain.lower() for domain in tool.recipient_domains}
        for recipient in (*self._email.to, *self._email.cc):
            if domains and recipient.partition("@")[2].lower() not in domains:
                raise InvalidArguments(f"This tool writes only to {', '.join(sorted(domains))}: {recipient}.")

    @property
    def target(self) -> str:
        return f"SMTP {self._tool.host}:{self._tool.port}"

    def preview(self, key: str) -> str:
        headers = [f"{name}: {value}" for name, value in self._email.headers(key).items()]
        attached = [f"Attachment: {attachment}" for attachment in self._email.attachments]
        return "\n".join([self.target, *headers, *attached, "", self._email.text])

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome:
        tool = self._tool
        try:
            addresses = await self._egress.addresses(tool.host, tool.port)
        except EgressDenied as error:
            return AttemptOutcome(AttemptResult.DENIED, str(error).removesuffix("."))
        except OSError:
            return attempt.cut_short(f"{tool.host} could not be resolved")
        password = secrets.get(tool.password_secret or "")
        server = MailServer(tool.host, tool.port, tool.security, tool.username, password)
        return await submit(server, addresses, self._email, attempt)
