"""Stamps by which a reader finds the deletions, and the register's entries, that it has not seen."""

from jurat.infra.migrations import execute

revision = "0037"
down_revision = "0036"


def upgrade() -> None:
    execute("""
        -- The collection's count of deletions, with this one.
        ALTER TABLE former_versions ADD deletion bigint;
        CREATE INDEX ON former_versions (collection_id, deletion);

        -- Rises with every change to its entries or corrections.
        ALTER TABLE registers ADD edits bigint NOT NULL DEFAULT 0;
        -- The register's, when this row last changed.
        ALTER TABLE register_entries ADD edits bigint NOT NULL DEFAULT 0;
        CREATE INDEX ON register_entries (collection_id, edits);
        CREATE FUNCTION stamp_edits() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            NEW.edits := coalesce((SELECT edits FROM registers
                                   WHERE (tenant_id, collection_id) = (NEW.tenant_id, NEW.collection_id)), 0);
            RETURN NEW;
        END $$;
        CREATE TRIGGER stamp_edits BEFORE INSERT OR UPDATE ON register_entries
            FOR EACH ROW EXECUTE FUNCTION stamp_edits();
    """)
