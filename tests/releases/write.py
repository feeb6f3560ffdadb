"""Has a real `jurat up` store one of everything, stops it with work queued, and packs what it stored.

Run `python -m tests.releases.write` once for each release, with the release's code first on PYTHONPATH.
It writes `REVISION.tar.xz` beside this file, named for the last migration:

    database.sql  what pg_dump makes of the database
    data/         the data folder's blobs, and a master key that is used for nothing else
    backup/       what `jurat backup` made at the same moment
    facts.json    what the release's users held or saw: keys, ids, citations, balances
    bundle.zip, audit.jsonl  an exported product and an exported audit log
"""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg

from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from jurat.infra.settings import Settings
from tests.matters.deals import AMENDMENT, BOTH, admitted, opened
from tests.releases import remote
from tests.runtime.graphs import finished, graph, node
from tests.support.counting_server import Reply
from tests.support.mail_server import MailServer
from tests.support.people import Person
from tests.support.platforms import Platform, fill, until

TENANT, APPROVER = "alder", "approver@example.org"
NOTES = {
    "deposit.txt": "The tenant shall pay a deposit of three months' rent before moving in.",
    "押金.txt": "承租人应于入住前支付三个月租金作为押金。",
    "purged.txt": "The narwhal clause must be erased at the client's request.",
    "deleted.txt": "The pangolin clause was uploaded by mistake.",
}
SOLE_SOURCE = "The Buyer shall buy its cartons from no other source."


def order(number, *, has_clause):
    return (
        f"ORDER {number}\n\n1. The Supplier shall deliver {number + 2} pallets by rail.\n\n"
        f"2. {SOLE_SOURCE if has_clause else 'The Buyer shall inspect each delivery on arrival.'}\n\n"
        "3. Notices must be in writing.\n"
    )


class Writer:
    def __init__(self, platform, out):
        self.platform, self.out = platform, out
        self.facts = {"tenant": TENANT, "key": platform.key(TENANT)}
        self.jurat, self.api = platform.client(self.facts["key"]), platform.http(self.facts["key"])
        self.actors, self.frozen = platform.actors(), []

    def call(self, method, path, body=None, *, by=None):
        reply = (by or self.api).request(method, path if by else f"/v1{path}", json=body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def has(self, rows):
        return self.platform.sql(f"SELECT 1 FROM {rows}")

    def freeze(self, actor):
        """As in a crash, what it has not committed is lost."""
        self.frozen.append(self.actors[actor])
        os.kill(self.actors[actor], signal.SIGSTOP)
        self.platform.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE starts_with(usename, 'jurat_')"
            " AND (state = 'idle in transaction' OR wait_event_type = 'Lock')"
        )

    def documents(self):
        (notes := self.jurat.collection("notes")).upload(
            "locked.txt", b"It has a password.", password="sesame"
        )
        fill(notes, NOTES)
        self.facts["notes"] = NOTES
        self.facts["generation"] = str(notes.readiness().generation)
        self.facts["citations"] = [
            notes.search(it, limit=1).hits[0].model_dump(mode="json") for it in ("deposit", "押金")
        ]

    def learned_playbook(self):
        orders = {f"{number}.txt": order(number, has_clause=number % 2) for number in range(20)}
        unseen = {"with.txt": order(31, has_clause=True), "without.txt": order(32, has_clause=False)}
        fill(self.jurat.collection("orders"), orders | unseen)
        item = {"id": "exclusivity", "question": "Is it exclusive?", "look_for": "exclusive"}
        self.jurat.playbooks.save("house", {"items": [item]})
        examples = []
        for name, text in orders.items():
            start = text.find(SOLE_SOURCE)
            spans = (
                [{"document": name, "start": start, "end": start + len(SOLE_SOURCE)}] if start >= 0 else []
            )
            examples.append({"documents": [name], "labels": [{"ask": "exclusivity", "spans": spans}]})
        assert self.jurat.playbooks.learn("house", collection="orders", examples=examples).adopted
        self.facts["learned_clause"] = SOLE_SOURCE

    def tools_and_models(self):
        self.jurat.tools.store_secret("helpdesk", remote.CREDENTIALS["helpdesk"])
        write, high_risk = "NON_IDEMPOTENT_WRITE", "IRREVERSIBLE_OR_HIGH_RISK"
        for name, effect_class in (("tickets", write), ("letters", write), ("payments", high_risk)):
            self.jurat.tools.register(
                name,
                method="POST",
                url=f"{remote.URL}/helpdesk/{name}",
                headers={"Authorization": "Bearer {secret:helpdesk}"},
                effect_class=effect_class,
                retry_safety="REQUIRES_RECONCILIATION",
                reconcile_url=f"{remote.URL}/helpdesk/by-key/{{key}}",
                timeout_s=5,
                settle_s=0,
            )
        chat = {"name": "chat", "model": "chat", "base_url": f"{remote.URL}/chat", "timeout_s": 3600}
        self.call("POST", "/models?check=false", chat | {"api_key": remote.CREDENTIALS["chat"]})
        # For the operator's judge. Release 0014 has no such route, and always calls it.
        self.api.put("/v1/model-settings", json={"use_operator_models": True})
        judge = ["judge", "--base-url", f"{remote.URL}/judge", "--role", "judge", "--timeout-s", 3600]
        self.platform.run("model", "add", *judge, "--key-env", "KEY", KEY=remote.CREDENTIALS["judge"])
        speech = {"kind": "openai", "base_url": remote.URL, "recognizer": "ear", "api_key": "sesame"}
        self.call("PUT", "/assistant/speech-providers/ear", speech)
        self.jurat.tools.store_data_source(
            "crm", host="127.0.0.1", port=remote.PORT, database="crm", user="reader", password="sesame"
        )

    def product(self):
        self.facts["receipt"] = admitted(matter := opened(self.jurat, BOTH, provider="rules")).model_dump(
            mode="json"
        )
        (self.out / "bundle.zip").write_bytes(matter.export("bundle", 1))
        self.facts["bundle_key"] = self.call("GET", "/signing-key")["ed25519"]
        matter.deliver(1, "letters", format="md")
        until(lambda: matter.deliveries(1)[0].state == "DELIVERED")

    def accounts_and_credit(self):
        with Person(self.platform) as operator:
            operator.email = "operator@example.org"
            operator.password = "a long enough one"
            operator.sign_up(setup_token=self.platform.instance.setup_token).raise_for_status()
            tenant = f"/operator/tenants/{TENANT}"
            for change in (
                ("PATCH", "/operator/login-settings", {"signup": True}),
                ("PATCH", "/operator/billing-settings", {"enforced": True}),
                ("PUT", "/operator/prices/judge", {"prompt": 1_000_000, "completion": 1_000_000}),
                ("PUT", "/operator/offers/daily", {"credits": 500, "period_days": 1, "periods": 30}),
                ("POST", f"{tenant}/grants", {"credits": 100_000, "reason": "To begin with"}),
                ("POST", f"{tenant}/subscriptions", {"plan": "daily"}),
            ):
                self.call(*change, by=operator)
            (code,) = self.call("POST", "/operator/codes", {"credits": 70}, by=operator)["items"]
            self.facts["operator"] = {"email": operator.email, "password": operator.password}
        self.facts["redeem_code"] = code["code"]
        self.facts["invitation"] = self.call("POST", "/invitations", {})["token"]
        self.facts["approver"] = APPROVER
        self.facts["approver_key"] = self.platform.key(TENANT, "--user", APPROVER, "--role", "admin")
        until(lambda: self.has("ledger WHERE kind = 'period'"))

    def waiting_runs(self):
        """With a callback and a mail about the first, whose receivers put them off."""
        events = ["approval.needed", "run.ended", "product.stale"]
        self.facts["callback_key"] = self.jurat.security.subscribe("news", f"{remote.URL}/news", events)
        waiting = graph(
            node("found", "retriever", collection="deals"),
            node("ok", "approval", approvers=[APPROVER]),
            node("out", "output", value="{{ found.hits[0].document }}"),
        )
        self.facts["waiting_run"] = finished(self.jurat, waiting, "the laws of Delaware").id
        until(lambda: len(self.has("deliveries WHERE detail IS NOT NULL")) == 2)
        paying = graph(node("pay", "tool", tool="payments", args={"amount": 1200}))
        self.facts["proposing_run"] = finished(self.jurat, paying).id
        doubted = self.jurat.runs.start(
            graph=graph(node("file", "tool", tool="tickets", args={"title": "Renew"}))
        )
        self.facts["doubted_run"] = doubted.id
        until(lambda: self.has("actions WHERE looks > 0"))

    def queued_for_the_ticker(self):
        (self.out / "audit.jsonl").write_text("\n".join(self.jurat.security.export_audit()) + "\n")
        self.facts["audit_key"] = self.jurat.security.audit_key()
        self.freeze("ticker")
        purge = {"collection": "notes", "document": "purged.txt", "reason": "The client asked"}
        self.facts["purge"] = self.call("POST", "/purges", purge)["id"]
        cases = [{"question": f"Which currency for deal {it}?", "answers": ["Euros"]} for it in range(2)]
        self.jurat.experiments.save_data_set("currencies", {"cases": cases})
        sides = {
            side: {"graph": graph(node("out", "output", value=answer))}
            for side, answer in (("a", "In dollars."), ("b", "In euros."))
        }
        self.facts["experiment"] = self.jurat.experiments.begin(data_set="currencies", **sides)["id"]

    def queued_for_the_run_worker(self):
        """The models never answer the judge's or the memory's questions, so these stay claimed."""
        chat = graph(node("m", "memory", facts=5), node("a", "agent"))
        turns = [finished(self.jurat, chat, f"Which currency, turn {it}?", session="s") for it in range(4)]
        assert {it.status for it in turns} == {"COMPLETED"}
        self.facts["ungraded_runs"] = [it.id for it in turns]
        until(lambda: self.has("reservations"))
        self.jurat.agents.save("echo", graph(node("in", "input")))
        daily = {"cron": f"0 {(datetime.now(UTC).hour + 12) % 24} * * *", "time_zone": "UTC"}
        self.facts["schedule"] = self.jurat.assistant.schedule("Daily", agent="echo", input=1, **daily).id
        with psycopg.connect(self.platform.owner_url()) as holder:
            soon = (datetime.now(UTC) + timedelta(seconds=5)).isoformat()
            self.facts["firing"] = self.jurat.assistant.schedule("Once", agent="echo", input=2, at=soon).id
            holder.execute("LOCK runs IN SHARE MODE")  # So that its time is noted, and its run cannot start.
            until(lambda: self.has("firings WHERE outcome = 'DUE'"))
            self.freeze("run-worker-0")
        fill(self.jurat.collection("deals"), {"first.txt": AMENDMENT})

    def queued_for_the_ingest_worker(self):
        self.freeze("ingest-worker")
        self.jurat.collection("notes").delete("deleted.txt")
        self.freeze("effect-executor-0")

    def pack(self):
        platform = self.platform
        self.facts["wallet"] = self.call("GET", "/billing")
        self.facts["ledger"] = self.call("GET", "/billing/ledger")["items"]
        platform.run("backup", self.out / "backup")
        pg_dump = provide(Postgres.package, Settings().cache) / "pg_dump"
        dump = subprocess.check_output([pg_dump, "--inserts", platform.owner_url()], text=True)
        # These lines are for psql, and the rest is plain SQL.
        (self.out / "database.sql").write_text(re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump))
        shutil.copytree(platform.data / "blobs", self.out / "data" / "blobs")
        shutil.copy(platform.data / "secrets" / "master.key", self.out / "data")
        (self.out / "facts.json").write_text(json.dumps(self.facts, indent=1, ensure_ascii=False))
        ((revision,),) = platform.sql("SELECT version_num FROM alembic_version")
        assert not Path(__file__).with_name(f"{revision}.tar.xz").exists(), (
            "a release's fixture never changes"
        )
        shutil.make_archive(str(Path(__file__).with_name(revision)), "xztar", self.out)


def failing(request):
    """The outside systems on a bad day."""
    if request.path.startswith("/judge/") or remote.is_memory_chore(request):
        return Reply(after=threading.Event())
    if request.path == "/helpdesk/tickets":
        return Reply(drop=True)
    return Reply(503) if request.path.startswith(("/news", "/helpdesk/by-key/")) else remote.answer(request)


@contextmanager
def writing(home):
    (out := home / "out").mkdir()
    with MailServer() as mail, remote.serving(failing):
        mail.answer = "451 Try again later"
        platform = Platform(
            home,
            JURAT_SMTP_URL=f"smtp+plain://127.0.0.1:{mail.port}",
            JURAT_MAIL_FROM="jurat@example.org",
            JURAT_EGRESS_ALLOW="127.0.0.1/32",
        )
        writer = None
        try:
            yield (writer := Writer(platform.start(), out))
        finally:
            for pid in writer.frozen if writer else ():
                os.kill(pid, signal.SIGKILL)
            platform.stop()


def main():
    with tempfile.TemporaryDirectory() as home, writing(Path(home)) as writer:
        writer.documents()
        writer.learned_playbook()
        writer.tools_and_models()
        writer.product()
        writer.accounts_and_credit()
        writer.waiting_runs()
        writer.queued_for_the_ticker()
        writer.queued_for_the_run_worker()
        writer.queued_for_the_ingest_worker()
        writer.pack()


if __name__ == "__main__":
    main()
