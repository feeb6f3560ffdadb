"""Each user's assistant, speech providers, schedules and runner."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0013"
down_revision = "0012"

_OF_A_MEMBER = """
    tenant_id uuid NOT NULL DEFAULT current_tenant(),
    user_id uuid NOT NULL,
    FOREIGN KEY (tenant_id, user_id) REFERENCES memberships ON DELETE CASCADE
"""


def upgrade() -> None:
    execute(f"""
        CREATE TABLE assistants ({_OF_A_MEMBER}, profile text NOT NULL, PRIMARY KEY (tenant_id, user_id));
        CREATE TABLE speech_providers (
            {_OF_A_MEMBER},
            name text COLLATE "C" NOT NULL,
            spec text NOT NULL,
            sealed_key text,
            PRIMARY KEY (tenant_id, user_id, name)
        );

        CREATE TABLE schedules (
            {_OF_A_MEMBER},
            id uuid NOT NULL,
            key_id uuid NOT NULL,
            name text NOT NULL,
            terms text NOT NULL,
            due_at timestamptz,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id)
        );
        CREATE INDEX ON schedules (tenant_id, user_id);
        CREATE INDEX ON schedules (due_at) WHERE due_at IS NOT NULL;
        CREATE TABLE firings (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            schedule_id uuid NOT NULL,
            due_at timestamptz NOT NULL,
            outcome text NOT NULL CHECK (outcome IN ('DUE', 'STARTED', 'MISSED', 'REFUSED')),
            run_id uuid,
            detail text,
            try_at timestamptz NOT NULL DEFAULT now(),
            announced boolean NOT NULL DEFAULT false,
            PRIMARY KEY (tenant_id, schedule_id, due_at),
            FOREIGN KEY (tenant_id, schedule_id) REFERENCES schedules ON DELETE CASCADE
        );
        CREATE INDEX ON firings (try_at) WHERE outcome = 'DUE';

        CREATE TABLE runners (
            {_OF_A_MEMBER},
            connection uuid NOT NULL,
            hello text NOT NULL,
            online_until timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, user_id)
        );
        -- A row lasts while a worker waits for its reply.
        CREATE TABLE runner_calls (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            connection uuid NOT NULL,
            action_id uuid NOT NULL,
            request text NOT NULL,
            taken boolean NOT NULL DEFAULT false,
            reply text,
            deadline timestamptz NOT NULL,
            PRIMARY KEY (tenant_id, id)
        );
        -- Only the journal that an action was sent to can say that it never arrived.
        CREATE TABLE runner_actions (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            action_id uuid NOT NULL,
            journal uuid NOT NULL,
            PRIMARY KEY (tenant_id, action_id),
            FOREIGN KEY (tenant_id, action_id) REFERENCES actions ON DELETE CASCADE
        );
        CREATE TABLE runner_policies (
            tenant_id uuid PRIMARY KEY DEFAULT current_tenant() REFERENCES tenants,
            policy text NOT NULL
        );
    """)
    isolate(["assistants", "speech_providers", "schedules", "firings"])
    isolate(["runners", "runner_calls", "runner_actions", "runner_policies"])
    share_with_system(["schedules"])
    share_with_system(["firings"], rights="SELECT, UPDATE (try_at)")
    share_with_system(["runner_calls"], rights="SELECT (deadline), DELETE")
