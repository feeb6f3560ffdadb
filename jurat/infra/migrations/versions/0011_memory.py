"""Remembered facts, the summaries of long sessions, and the upkeep that is due on either."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    execute("""
        ALTER TABLE session_turns ADD to_consolidate boolean NOT NULL DEFAULT false;
        CREATE TABLE memories (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            user_id uuid NOT NULL,
            text text NOT NULL,
            importance float8 NOT NULL CHECK (importance BETWEEN 0 AND 1),
            origin text NOT NULL CHECK (origin IN ('user', 'tool', 'consolidation')),
            runs uuid[] NOT NULL,
            read uuid[] NOT NULL,
            untrusted boolean NOT NULL,
            revision integer NOT NULL DEFAULT 1,
            updated_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, user_id) REFERENCES memberships ON DELETE CASCADE
        );
        CREATE INDEX ON memories (tenant_id, user_id);
        CREATE TABLE session_summaries (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            session_id uuid NOT NULL,
            through bigint NOT NULL,
            text text NOT NULL,
            runs uuid[] NOT NULL,
            read uuid[] NOT NULL,
            untrusted boolean NOT NULL,
            PRIMARY KEY (tenant_id, session_id)
        );
        -- However a turn goes, what was written from it goes too.
        CREATE FUNCTION drop_summary() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            DELETE FROM session_summaries
            WHERE (tenant_id, session_id) = (OLD.tenant_id, OLD.session_id) AND through >= OLD.number;
            RETURN NULL;
        END $$;
        CREATE TRIGGER drop_summary AFTER DELETE ON session_turns
            FOR EACH ROW EXECUTE FUNCTION drop_summary();
        CREATE TABLE memory_chores (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            session_id uuid NOT NULL,
            key_id uuid NOT NULL,
            turns_shown integer,
            asked integer NOT NULL DEFAULT 1,
            due_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, session_id)
        );
    """)
    isolate(["memories", "session_summaries", "memory_chores"])
    share_with_system(["memory_chores"], rights="SELECT, UPDATE (due_at)")
