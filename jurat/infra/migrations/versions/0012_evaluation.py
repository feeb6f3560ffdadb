"""Runs' grades, the judge's calibrations, data sets and experiments."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    execute("""
        CREATE TABLE run_grades (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            run_id uuid NOT NULL,
            key_id uuid NOT NULL,
            -- What is to be graded, until it is.
            work text,
            due_at timestamptz DEFAULT now(),
            tries integer NOT NULL DEFAULT 0,
            grade text,
            correction text,
            PRIMARY KEY (tenant_id, run_id),
            FOREIGN KEY (tenant_id, run_id) REFERENCES runs ON DELETE CASCADE
        );
        CREATE INDEX ON run_grades (due_at) WHERE due_at IS NOT NULL;
        CREATE TABLE calibrations (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            number bigint GENERATED ALWAYS AS IDENTITY,
            judge text NOT NULL,
            calibration text NOT NULL,
            PRIMARY KEY (tenant_id, number)
        );
        CREATE TABLE data_sets (
            tenant_id uuid NOT NULL DEFAULT current_tenant() REFERENCES tenants,
            name text COLLATE "C" NOT NULL,
            version integer NOT NULL,
            content text NOT NULL,
            files jsonb NOT NULL,
            PRIMARY KEY (tenant_id, name, version)
        );
        CREATE TABLE experiments (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            id uuid NOT NULL,
            number bigint GENERATED ALWAYS AS IDENTITY,
            data_set text COLLATE "C" NOT NULL,
            version integer NOT NULL,
            design text NOT NULL,
            cases integer NOT NULL,
            author text NOT NULL,
            key_id uuid NOT NULL,
            state text NOT NULL DEFAULT 'RUNNING' CHECK (state IN ('RUNNING', 'COMPLETED', 'FAILED')),
            error text,
            report text CHECK ((report IS NOT NULL) = (state = 'COMPLETED')),
            served_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, id),
            FOREIGN KEY (tenant_id, data_set, version) REFERENCES data_sets ON DELETE CASCADE
        );
        CREATE INDEX ON experiments (served_at) WHERE state = 'RUNNING';
        CREATE TABLE trials (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            experiment_id uuid NOT NULL,
            place integer NOT NULL,
            outcome text NOT NULL,
            PRIMARY KEY (tenant_id, experiment_id, place),
            FOREIGN KEY (tenant_id, experiment_id) REFERENCES experiments ON DELETE CASCADE
        );
        ALTER TABLE evaluations ADD experiment uuid NOT NULL,
            ADD FOREIGN KEY (tenant_id, experiment) REFERENCES experiments ON DELETE CASCADE;
    """)
    isolate(["run_grades", "experiments"], rights="SELECT, INSERT, UPDATE")
    isolate(["calibrations", "trials"], rights="SELECT, INSERT")
    isolate(["data_sets"], rights="SELECT, INSERT, DELETE")
    share_with_system(
        ["run_grades"], rights="SELECT (tenant_id, run_id, key_id, due_at, tries), UPDATE (due_at, tries)"
    )
    share_with_system(["experiments"], rights="SELECT (tenant_id, id, state, served_at), UPDATE (served_at)")
