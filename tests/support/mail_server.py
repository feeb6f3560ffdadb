"""A real SMTP server on loopback that keeps what it is sent."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from cluster.local import ports


class MailServer:
    """It knows no mailbox named `nobody`. After a message it says `answer`, or with None hangs up."""

    def __init__(self, **options):
        (self.port,) = ports.free_block(1)
        self.answer = "250 Queued as 7"
        self.received = []
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def to(self, address):
        return [message for recipients, message in self.received if address in recipients]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        if self.answer is None:
            server.transport.abort()
        return self.answer or "250 Unheard"
