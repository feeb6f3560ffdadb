"""The record of lost files, and a hash for each segment."""

from jurat.infra.migrations import execute, isolate, share_with_system

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    execute("""
        CREATE TABLE lost_files (
            tenant_id uuid NOT NULL DEFAULT current_tenant(),
            key text NOT NULL,
            kind text NOT NULL CHECK (kind IN ('original', 'text', 'prepared', 'segment')),
            digest text NOT NULL,
            version_id uuid CHECK ((version_id IS NULL) = (kind = 'segment')),
            segment_id uuid CHECK ((segment_id IS NULL) = (kind <> 'segment')),
            is_beyond_repair boolean NOT NULL,
            found_at timestamptz NOT NULL DEFAULT now(),
            PRIMARY KEY (tenant_id, key),
            FOREIGN KEY (tenant_id, version_id) REFERENCES versions ON DELETE CASCADE,
            FOREIGN KEY (tenant_id, segment_id) REFERENCES segments ON DELETE CASCADE
        );
        CREATE INDEX ON lost_files (version_id);
        CREATE INDEX ON lost_files (segment_id);
        ALTER TABLE generations ADD damage_revision bigint NOT NULL DEFAULT 0;
        -- The segments that exist have no hash. Each is rewritten once, from prepared files.
        ALTER TABLE segments ADD must_rewrite boolean NOT NULL DEFAULT true;
        ALTER TABLE segments ALTER must_rewrite SET DEFAULT false;
        GRANT SELECT (id) ON versions TO {system};
    """)
    isolate(["lost_files"])
    share_with_system(["lost_files"])
