"""Providers, attempts and prompts."""

from jurat.infra.migrations import execute, isolate

revision = "0004"
down_revision = "0003"

_PROVIDER = """
    id uuid NOT NULL DEFAULT gen_random_uuid(),
    name text COLLATE "C" NOT NULL,
    base_url text NOT NULL,
    model text NOT NULL,
    sealed_key text,
    roles text[] NOT NULL CHECK (roles <@ ARRAY['chat', 'voice', 'judge', 'embedding']),
    dialect text NOT NULL CHECK (dialect IN ('generic', 'openai', 'deepseek')),
    priority integer NOT NULL,
    timeout_s double precision NOT NULL,
    max_output_tokens integer NOT NULL,
    revision integer NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    failures integer NOT NULL DEFAULT 0,
    last_failure text,
    open_until timestamptz,
    probe_until timestamptz
"""


def upgrade() -> None:
    execute(f"""
        CREATE TABLE tenant_models (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            {_PROVIDER},
            PRIMARY KEY (tenant_id, id),
            UNIQUE (tenant_id, name)
        );
        CREATE TABLE operator_models ({_PROVIDER}, PRIMARY KEY (id), UNIQUE (name));

        -- Every tenant may call the operator's models, which moves their breakers and nothing else.
        ALTER TABLE operator_models ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        CREATE POLICY any_tenant ON operator_models TO {{app}} USING (current_tenant() IS NOT NULL);
        CREATE POLICY operator ON operator_models TO {{system}} USING (true);
        GRANT SELECT, UPDATE (failures, last_failure, open_until, probe_until) ON operator_models TO {{app}};
        GRANT SELECT, INSERT, UPDATE, DELETE ON operator_models TO {{system}};

        CREATE TABLE model_requests (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            idempotency_key text NOT NULL,
            fingerprint bytea NOT NULL,
            model_id uuid NOT NULL,
            PRIMARY KEY (tenant_id, idempotency_key),
            FOREIGN KEY (tenant_id, model_id) REFERENCES tenant_models ON DELETE CASCADE
        );

        -- It names its model and does not refer to it: usage outlives a provider.
        CREATE TABLE model_attempts (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            id uuid NOT NULL,
            user_id uuid NOT NULL,
            run_id uuid,
            model text NOT NULL,
            operators boolean NOT NULL,
            role text NOT NULL,
            outcome text NOT NULL CHECK (outcome IN ('STARTED', 'SUCCEEDED', 'FAILED', 'CANCELLED')),
            prompt_tokens bigint NOT NULL CHECK (prompt_tokens >= 0),
            completion_tokens bigint NOT NULL CHECK (completion_tokens >= 0),
            estimated boolean NOT NULL,
            started_at timestamptz NOT NULL DEFAULT now(),
            ended_at timestamptz,
            PRIMARY KEY (tenant_id, id)
        );
        CREATE INDEX ON model_attempts (tenant_id, run_id) WHERE run_id IS NOT NULL;
        CREATE INDEX ON model_attempts (tenant_id, started_at);

        CREATE TABLE prompt_versions (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            name text COLLATE "C" NOT NULL,
            number integer NOT NULL,
            text text NOT NULL,
            created_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, name, number)
        );
        -- A stack for each name: the newest row is in force, and rolling back removes it.
        CREATE TABLE prompt_activations (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            name text COLLATE "C" NOT NULL,
            id bigint GENERATED ALWAYS AS IDENTITY,
            shares jsonb NOT NULL,
            PRIMARY KEY (tenant_id, name, id)
        );
    """)
    isolate(["tenant_models", "model_requests", "prompt_activations"])
    isolate(["model_attempts"], rights="SELECT, INSERT, UPDATE")
    isolate(["prompt_versions"], rights="SELECT, INSERT")
