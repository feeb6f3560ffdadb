"""Agents, sessions, runs, their journals, and what they ask of people."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    # JSON is kept in text columns: jsonb cannot hold NUL, and would reorder a branch's cases.
    execute("""
        CREATE TABLE agents (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            name text COLLATE "C" NOT NULL,
            space_id uuid NOT NULL,
            version integer NOT NULL DEFAULT 0,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, name),
            FOREIGN KEY (tenant_id, space_id) REFERENCES spaces
        );
        CREATE TABLE agent_versions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            agent_id uuid NOT NULL,
            version integer NOT NULL,
            graph text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, agent_id, version),
            FOREIGN KEY (tenant_id, agent_id) REFERENCES agents ON DELETE CASCADE
        );

        CREATE TABLE session_turns (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            user_id uuid NOT NULL,
            session text COLLATE "C" NOT NULL,
            session_id uuid NOT NULL,
            run_id uuid NOT NULL,
            number bigint GENERATED ALWAYS AS IDENTITY,
            turn text NOT NULL,
            PRIMARY KEY (tenant_id, run_id)
        );
        CREATE INDEX ON session_turns (tenant_id, user_id, session, number);
        CREATE INDEX ON session_turns (session_id, number);

        CREATE TABLE run_workers (
            id uuid PRIMARY KEY,
            leased_until timestamptz NOT NULL
        );
        GRANT SELECT, INSERT, UPDATE, DELETE ON run_workers TO {system};

        CREATE TABLE runs (
            tenant_id uuid NOT NULL REFERENCES tenants,
            id uuid NOT NULL,
            user_id uuid NOT NULL,
            key_id uuid NOT NULL,
            agent text,
            agent_version integer,
            session text,
            reference text,
            graph text NOT NULL,
            brief text NOT NULL,
            idempotency_key text,
            request_hash text,
            status text NOT NULL DEFAULT 'CREATED' CHECK (status IN (
                'CREATED', 'RUNNING', 'WAITING_APPROVAL', 'WAITING_INPUT', 'WAITING_RECONCILIATION',
                'COMPLETED', 'FAILED', 'CANCELLED', 'ABSTAINED')),
            worker uuid,
            fence bigint NOT NULL DEFAULT 0,
            due_at timestamptz DEFAULT now(),
            signals integer NOT NULL DEFAULT 0,
            cancelled boolean NOT NULL DEFAULT false,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            CHECK (worker IS NULL OR due_at IS NULL)
        );
        CREATE UNIQUE INDEX once_per_key ON runs (tenant_id, user_id, idempotency_key)
            WHERE idempotency_key IS NOT NULL;
        CREATE INDEX run_queue ON runs (tenant_id, due_at) WHERE due_at IS NOT NULL;
        CREATE INDEX ON runs (tenant_id, reference) WHERE reference IS NOT NULL;
        CREATE INDEX held_runs ON runs (worker) WHERE worker IS NOT NULL;

        -- A row is one run's share of one commit: its events from number `first` on.
        CREATE TABLE journal (
            tenant_id uuid NOT NULL,
            run_id uuid NOT NULL,
            first integer NOT NULL,
            events text NOT NULL,
            PRIMARY KEY (tenant_id, run_id, first),
            FOREIGN KEY (tenant_id, run_id) REFERENCES runs ON DELETE CASCADE
        );

        CREATE TABLE requests (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL DEFAULT gen_random_uuid(),
            run_id uuid NOT NULL,
            position text NOT NULL,
            round integer NOT NULL,
            kind text NOT NULL CHECK (kind IN ('approval', 'input')),
            question text NOT NULL,
            approvers text[] NOT NULL,
            status text NOT NULL DEFAULT 'PENDING'
                CHECK (status IN (
                    'PENDING', 'GRANTED', 'DENIED', 'EDITED', 'REVOKED', 'ANSWERED', 'EXPIRED', 'WITHDRAWN')),
            answer text,
            created_at timestamptz NOT NULL DEFAULT now(),
            expires_at timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, run_id, position, round),
            FOREIGN KEY (tenant_id, run_id) REFERENCES runs ON DELETE CASCADE
        );
    """)
    isolate(["agents", "session_turns", "requests"])
    isolate(["agent_versions", "journal"], rights="SELECT, INSERT")
    isolate(["runs"], rights="SELECT, UPDATE, DELETE")
    share_with_system(["runs"], rights="SELECT, INSERT, UPDATE")
    share_with_system(["journal"], rights="SELECT, INSERT")
