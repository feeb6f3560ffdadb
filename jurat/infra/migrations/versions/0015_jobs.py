"""One table for background work, which takes over what was queued in the others."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0015"
down_revision = "0014"

_NO_PAYLOAD = "NULL::jsonb"
# Kind, table, key, payload, due time, and the rows that are waiting. The audit chain, reservations and
# runners' calls are found by their sweeps.
_CARRIED = [
    (
        "notice",
        "outbox",
        "gen_random_uuid()",
        "jsonb_build_object('topic', topic, 'subject', subject)",
        "now()",
        "topic NOT IN ('document.changed', 'effect.settled')",
    ),
    ("wake_run", "outbox", "subject", _NO_PAYLOAD, "now()", "topic = 'effect.settled'"),
    ("delivery", "deliveries", "id", _NO_PAYLOAD, "due_at", "due_at IS NOT NULL"),
    ("purge", "purges", "id", _NO_PAYLOAD, "now()", "due_at IS NOT NULL"),
    ("grade", "run_grades", "run_id", "jsonb_build_object('key_id', key_id)", "now()", "due_at IS NOT NULL"),
    (
        "memory",
        "memory_chores",
        "session_id",
        "jsonb_build_object('session_id', session_id, 'key_id', key_id, 'turns_shown', turns_shown)",
        "now()",
        "true",
    ),
    ("schedule", "schedules", "id", _NO_PAYLOAD, "due_at", "due_at IS NOT NULL"),
    (
        "firing",
        "firings",
        "concat(schedule_id, ' ', due_at)",
        "jsonb_build_object('schedule', schedule_id, 'due_at', due_at)",
        "now()",
        "outcome = 'DUE'",
    ),
    ("order", "orders", "id", _NO_PAYLOAD, "due_at", "due_at IS NOT NULL"),
    ("refund", "refunds", "id", _NO_PAYLOAD, "due_at", "due_at IS NOT NULL"),
    ("subscription", "subscriptions", "id", _NO_PAYLOAD, "due_at", "due_at IS NOT NULL"),
    ("experiment", "experiments", "id", _NO_PAYLOAD, "now()", "state = 'RUNNING'"),
    ("matter", "matters", "id", _NO_PAYLOAD, "now()", "true"),
    ("merge", "generations", "id", _NO_PAYLOAD, "now()", "state NOT IN ('SUPERSEDED', 'FAILED')"),
    ("deletion", "collections", "''", _NO_PAYLOAD, "now()", "true"),
]


def upgrade() -> None:
    execute("""
        CREATE TABLE jobs (
            tenant_id uuid NOT NULL REFERENCES tenants,
            kind text COLLATE "C" NOT NULL,
            key text COLLATE "C" NOT NULL,
            id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
            payload jsonb,
            -- While it is leased, this is set only if it has been enqueued again.
            due_at timestamptz DEFAULT now(),
            lease uuid,
            leased_until timestamptz CHECK ((leased_until IS NULL) = (lease IS NULL)),
            free_at timestamptz NOT NULL GENERATED ALWAYS AS (coalesce(leased_until, due_at)) STORED,
            attempts integer NOT NULL DEFAULT 0,
            error text,
            died_at timestamptz CHECK (died_at IS NULL OR error IS NOT NULL),
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, kind, key)
        ) WITH (autovacuum_vacuum_scale_factor = 0.01);
        CREATE INDEX ON jobs (kind, free_at);
        CREATE INDEX ON jobs (kind, tenant_id, free_at);
        CREATE INDEX ON jobs (id) WHERE died_at IS NOT NULL;
        ALTER TABLE purges ADD done boolean NOT NULL DEFAULT false;
    """)
    # Row-level security would hide every row from an owner who is no superuser.
    read = sorted({table for _, table, *_ in _CARRIED})
    for table in read:
        execute(f"ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY")
    for kind, table, key, payload, due, waiting in _CARRIED:
        execute(f"""
            INSERT INTO jobs (tenant_id, kind, key, payload, due_at)
            SELECT tenant_id, '{kind}', {key}::text, {payload}, {due} FROM {table} WHERE {waiting}
            ON CONFLICT DO NOTHING
        """)
    execute("""
        DELETE FROM outbox WHERE topic <> 'document.changed';
        UPDATE purges SET done = due_at IS NULL;
    """)
    for table in read:
        execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY")
    execute("""
        DROP TABLE memory_chores;
        ALTER TABLE purges DROP due_at;
        ALTER TABLE deliveries DROP due_at, ADD CHECK (num_nonnulls(callback_id, recipient) = 1);
        ALTER TABLE run_grades DROP due_at, DROP tries, DROP key_id;
        ALTER TABLE firings DROP try_at;
        ALTER TABLE experiments DROP served_at;
        ALTER TABLE matters DROP revision, DROP looked_at;
        DROP INDEX schedules_due_at_idx, orders_due_at_idx, refunds_due_at_idx, subscriptions_due_at_idx;
        GRANT SELECT (tenant_id) ON runner_calls TO {system};
        REVOKE DELETE ON runner_calls FROM {system};
        REVOKE INSERT ON outbox FROM {system};
    """)
    # The role that spans tenants read these only to find their work.
    for table in ("purges", "deliveries", "run_grades", "firings", "schedules", "experiments", "matters"):
        execute(f"DROP POLICY every_tenant ON {table}; REVOKE ALL ON {table} FROM {{system}}")
    isolate(["jobs"], rights="SELECT, INSERT, UPDATE (due_at, payload)")
    share_with_system(["jobs"], rights="SELECT, INSERT, UPDATE, DELETE")
