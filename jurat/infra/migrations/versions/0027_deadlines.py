"""Reminders of deadlines, what they have sent, and calendar feeds."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    execute("""
        CREATE TABLE reminders (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            user_id uuid NOT NULL,
            key_id uuid NOT NULL,
            collection_id uuid NOT NULL,
            terms text NOT NULL,
            -- Null stands for every contract. A document may be deleted, and return under another name.
            document_ids uuid[],
            since date,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, key_id) REFERENCES api_keys ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, collection_id) REFERENCES registers ON DELETE CASCADE
        );
        CREATE INDEX ON reminders (collection_id, user_id);
        CREATE TABLE sent_reminders (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            reminder_id uuid NOT NULL,
            document_id uuid NOT NULL,
            kind text NOT NULL,
            day date NOT NULL,
            sent_on date NOT NULL,
            PRIMARY KEY (reminder_id, tenant_id, document_id, kind, day),
            FOREIGN KEY (tenant_id, reminder_id) REFERENCES reminders ON DELETE CASCADE
        );
        -- What is still to be delivered goes with its reminder, and so with its user's membership.
        ALTER TABLE deliveries
            ADD reminder_id uuid,
            ADD FOREIGN KEY (tenant_id, reminder_id) REFERENCES reminders ON DELETE CASCADE;
        CREATE INDEX ON deliveries (reminder_id) WHERE reminder_id IS NOT NULL;
        CREATE TABLE calendar_feeds (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            user_id uuid NOT NULL,
            key_id uuid NOT NULL,
            collection_id uuid NOT NULL,
            name text NOT NULL,
            language text NOT NULL,
            hash bytea NOT NULL UNIQUE,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, key_id) REFERENCES api_keys ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, collection_id) REFERENCES registers ON DELETE CASCADE
        );
        CREATE INDEX ON calendar_feeds (collection_id, user_id);
        -- Tells which of a file's names was its first, by which calendars know its events.
        ALTER TABLE former_versions ADD uploaded_at timestamptz;
    """)
    isolate(["reminders", "sent_reminders", "calendar_feeds"])
    share_with_system(["calendar_feeds"], rights="SELECT, DELETE")
