"""Clients here are given loopback addresses only, so even a broken guard would reach nothing else."""

import os
import ssl
import subprocess
import sys
from datetime import datetime

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from cluster.local import ports
from jurat.infra.settings import Settings
from jurat.security.addresses import is_public, parsed
from jurat.security.egress import Egress, EgressDenied
from tests.support.counting_server import CountingServer, Reply

pytestmark = pytest.mark.anyio

LISTENER = "import socket; s = socket.create_server(('127.0.0.1', 0)); print(s.getsockname()[1]); input()"


def guard(*answers, allow="127.0.0.1/32", **settings):
    """Every name resolves to each of `answers` in turn, and then to the last."""
    remaining = list(answers or [["127.0.0.1"]])

    async def resolver(host):
        return remaining.pop(0) if len(remaining) > 1 else remaining[0]

    return Egress(Settings(egress_allow=allow, **settings), resolver)


async def get(egress, url):
    async with egress.client(follow_redirects=True) as client:
        return await client.get(url)


def test_only_global_unicast_addresses_count_as_public():
    private = "10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.1.1 240.0.0.1 192.0.0.192"
    private += (
        " :: ::1 fe80::1 fec0::1 fd00::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    )
    assert [text for text in private.split() if is_public(parsed(text))] == []
    assert all(
        is_public(parsed(text)) for text in ("11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::b00:1")
    )


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
async def test_loopback_is_refused_however_it_is_spelled(server, host):
    with pytest.raises(EgressDenied, match="JURAT_EGRESS_ALLOW"):
        await get(guard(allow=""), f"http://{host}:{server.port}")
    assert server.count == 0


async def test_it_connects_to_the_address_that_it_checked(server):
    egress = guard(["127.0.0.2", "127.0.0.1"], ["127.0.0.2"])
    assert (await get(egress, f"http://localhost:{server.port}")).is_success
    assert server.requests[0].headers["host"] == f"localhost:{server.port}"
    with pytest.raises(EgressDenied):
        await get(egress, f"http://localhost:{server.port}")
    assert server.count == 1


@pytest.fixture
def certificate(tmp_path):
    """For the name localhost, signed by itself, with its key."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2000, 1, 1), datetime(2200, 1, 1)
    )
    signed = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "localhost.pem").write_bytes(private + signed.public_bytes(pem))
    return file


async def test_a_certificate_is_checked_against_the_name(certificate, monkeypatch):
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate)
    with CountingServer(tls=tls) as secure:
        with pytest.raises(httpx.ConnectError, match="CERTIFICATE_VERIFY_FAILED"):
            await get(guard(), f"https://localhost:{secure.port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (await get(guard(), f"https://localhost:{secure.port}")).is_success
        with pytest.raises(httpx.ConnectError, match="mismatch"):
            await get(guard(), secure.url)


async def test_the_next_address_is_tried_if_one_refuses(server):
    egress = guard(["127.0.0.2", "127.0.0.1"], allow="127.0.0.0/8")
    assert (await get(egress, f"http://localhost:{server.port}")).is_success


async def test_a_name_that_does_not_resolve_is_a_connection_error(server):
    async def resolver(host):
        raise OSError("no such name")

    with pytest.raises(httpx.ConnectError, match="no such name"):
        await get(Egress(Settings(), resolver), f"http://localhost:{server.port}")


async def test_a_redirect_is_checked_too(server):
    with CountingServer() as inner:
        server.script = lambda _: Reply(302, headers={"Location": f"http://localhost:{inner.port}"})
        with pytest.raises(EgressDenied):
            await get(guard(["127.0.0.2"]), server.url)
    assert (server.count, inner.count) == (1, 0)


async def test_proxies_are_ignored_and_cookies_forgotten(server, monkeypatch):
    server.script = lambda _: Reply(headers={"Set-Cookie": "tenant=north"})
    with CountingServer() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        monkeypatch.setenv("no_proxy", "")
        async with guard().client(trust_env=True) as client:
            await client.get(server.url)
            await client.get(server.url)
        with pytest.raises(TypeError, match="around the guard"):
            guard().client(proxy=proxy.url)
    assert proxy.count == 0 and "cookie" not in server.requests[1].headers


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("port", "{}"),
        ("own_ports", "1,{}"),
        ("database_url", "postgresql://localhost:{}/jurat"),
        ("redis_url", "redis://127.0.0.2:{}"),
        ("s3_url", "http://127.0.0.1:{}/bucket"),
    ],
)
async def test_jurats_own_ports_are_refused_even_in_an_allowed_network(server, setting, value):
    with pytest.raises(EgressDenied, match="Jurat's own"):
        await get(guard(**{setting: value.format(server.port)}), server.url)
    assert server.count == 0


@pytest.mark.parametrize("has_proc", [True, False])
async def test_a_random_port_of_the_supervisors_descendant_is_refused(
    server, has_proc, monkeypatch, tmp_path
):
    if not has_proc:
        monkeypatch.setattr("jurat.security.listeners._TABLES", [tmp_path / "absent"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-Suc", LISTENER], **pipes) as child:  # noqa: ASYNC220
        port = int(child.stdout.readline())
        with pytest.raises(EgressDenied, match="Jurat's own"):
            await guard(supervisor_pid=os.getpid()).addresses("127.0.0.1", port)
        for other in (server.port, ports.free_block(1)[0]):
            assert await guard(supervisor_pid=child.pid).addresses("127.0.0.1", other) == ["127.0.0.1"]
        child.communicate(b"\n")
