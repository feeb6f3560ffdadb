import json

import psycopg
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from jurat.infra.connections import blobs_of
from jurat.infra.database import DatabaseRole
from jurat.security.audit_chain import AuditEntry, Head, verify
from jurat.security.audit_signer import AuditSigner
from tests.runtime.graphs import finished, graph, node
from tests.support.platforms import fill, problem, until


class Log:
    def __init__(self, bench, url):
        self.bench, self.url, self.tenant = bench, url, bench.owner.tenant_id
        self.chain = AuditSigner(bench.database, blobs_of(bench.settings), bench.keyring)

    def tamper(self, statement, *parameters):
        """As whoever owns the database."""
        with psycopg.connect(self.url) as owner:
            owner.execute("SET session_replication_role = replica")
            owner.execute(f"{statement} tenant_id = %s", [*parameters, self.tenant])

    async def lines(self):
        return b"".join([piece async for piece in self.chain.export(self.tenant)]).splitlines()

    async def faults(self):
        return " ".join(verify(await self.lines(), self.chain.key(self.tenant).public_key()).faults)


@pytest.fixture
async def log(bench, database_url):
    made = Log(bench, database_url)
    for number in range(3):
        await bench.store_secret(f"s{number}", "heliotrope-4711")
    assert await made.faults() == ""
    return made


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE audit_log SET actor = NULL WHERE position = 4 AND", "position 4 was changed"),
        ("DELETE FROM audit_log WHERE position = 2 AND", "missing"),
        ("DELETE FROM audit_log WHERE position = 5 AND", "signed head is at 5"),
        ("UPDATE audit_heads SET head = 'nonsense' WHERE", "signature"),
    ],
)
async def test_an_edit_is_found(log, statement, fault):
    log.tamper(statement)
    assert fault in await log.faults()


@pytest.mark.anyio
async def test_a_chain_that_was_worked_out_anew_gets_no_signature(log):
    *_, before, last = map(AuditEntry.model_validate_json, (await log.lines())[1:])
    forged = last.model_copy(update={"event": "nothing"}).hash_after(before.hash)
    log.tamper("UPDATE audit_log SET event = 'nothing', hash = %s WHERE position = 5 AND", forged)
    head = Head(tenant=str(log.tenant), position=5, hash=forged, signature="00")
    log.tamper("UPDATE audit_heads SET head = %s WHERE", head.model_dump_json())
    await log.bench.store_secret("later", "heliotrope-4711")
    assert "not the one that was signed" in await log.faults()


@pytest.mark.anyio
async def test_a_log_that_was_cut_back_to_an_earlier_head_stays_marked(log):
    (earlier,) = json.loads((await log.lines())[0])["heads"]
    await log.bench.store_secret("later", "heliotrope-4711")
    await log.lines()
    log.tamper("DELETE FROM audit_log WHERE position > 5 AND")
    log.tamper("UPDATE audit_heads SET head = %s WHERE", json.dumps(earlier))
    assert "signed head is at 6" in await log.faults()
    for number in range(2):
        await log.bench.store_secret(f"after{number}", "heliotrope-4711")
        assert "not the one that was signed" in await log.faults()


@pytest.mark.anyio
async def test_an_edited_log_that_the_ticker_chains_afresh_stays_marked(log):
    log.tamper("UPDATE audit_log SET actor = NULL, position = NULL, hash = NULL WHERE")
    log.tamper("DELETE FROM audit_heads WHERE")
    for _ in range(2):
        assert "not the one that was signed" in await log.faults()


@pytest.mark.anyio
async def test_the_application_can_only_append(log):
    with psycopg.connect(DatabaseRole.of("app", log.url, log.bench.keyring).conninfo, autocommit=True) as app:
        app.execute(f"SET jurat.tenant = '{log.tenant}'")
        for statement in (
            "DELETE FROM audit_log",
            "UPDATE audit_log SET event = ''",
            "UPDATE audit_log SET hash = ''",
        ):
            with pytest.raises(psycopg.Error, match=r"permission denied|append-only"):
                app.execute(statement)


def test_the_log_covers_changes_denials_and_decisions_and_the_command_finds_an_edit(
    platform, key, enrolled, jurat, tool, tmp_path
):
    fill(jurat.collection("c"), {"zanzibar.txt": "The code word is zanzibar."})
    tool("pay", writes=True)
    finished(jurat, graph(node("pay", "tool", tool="pay", args={"note": "zanzibar"})))
    with platform.http(enrolled("viewer", "viewer")) as viewer:
        problem(viewer.delete("/v1/collections/c/documents/zanzibar.txt"), 403)
    (denial,) = jurat.security.audit("access.denied")
    assert denial.detail["purpose"].startswith("DELETE /v1/collections/{collection}")
    until(
        lambda: platform.sql("SELECT 1 FROM audit_log WHERE subject = %s AND position > 0", denial.subject)[
            1:
        ]
    )

    exported = platform.run("audit", "export", JURAT_TOKEN=key).stdout
    events = {json.loads(line)["event"] for line in exported.splitlines()[1:]}
    assert {"document.uploaded", "decision.allowed", "action.attempted", "action.ended"} <= events
    assert "zanzibar" not in exported
    public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(jurat.security.audit_key()))
    assert verify(exported.splitlines(), public).faults == []
    (file := tmp_path / "audit.jsonl").write_text(exported.replace("access.denied", "access.granted"))
    assert (
        "was changed"
        in platform.run("audit", "verify", file, "--key", jurat.security.audit_key(), status=1).stdout
    )
    assert platform.json("audit", "verify", JURAT_TOKEN=key)["ok"]
