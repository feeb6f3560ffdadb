"""A tenant's choice of whether the operator's models may be called for it."""

import json

from jurat.infra.migrations import execute, isolate

revision = "0016"
down_revision = "0015"

_EARLIER_DEFAULTS = """\
// The earlier default rules, kept because this tenant had a confidential collection and a model of its own.
// Today's defaults let its own models read confidential text: `jurat policy set --defaults`.

@id("a model that has read untrusted content needs approval to write")
forbid (principal, action == Action::"call", resource)
when { resource.effect_class != "READ_ONLY" && context.proposed_by_model && context.read_untrusted }
unless { context.approved };

@id("confidential text goes only to the operator's models")
forbid (principal, action == Action::"send", resource)
when { context.classification == "confidential" && resource.owner == "tenant" };

@id("restricted text goes only to the model that Jurat serves")
forbid (principal, action == Action::"send", resource)
when { context.classification == "restricted" && resource.owner != "served" };

// A document is "withheld" once it is deleted or marked no-recall.
@id("withheld text goes to no model")
forbid (principal, action == Action::"send", resource)
when { context.classification == "withheld" };

@id("a run that has read restricted or withheld text needs approval to call out")
forbid (principal, action == Action::"call", resource)
when { resource.outbound && context.classifications.containsAny(["restricted", "withheld"]) }
unless { context.approved };
"""
_TABLES = ("policies", "tenant_models", "collections")


def upgrade() -> None:
    execute("""
        CREATE TABLE model_settings (
            tenant_id uuid PRIMARY KEY DEFAULT current_tenant() REFERENCES tenants,
            use_operator_models boolean NOT NULL
        );
    """)
    isolate(["model_settings"], rights="SELECT, INSERT, UPDATE")
    _keep_confidential_text_from_own_models()


def _keep_confidential_text_from_own_models() -> None:
    """A tenant may have counted on the earlier defaults for that, and an upgrade must not loosen them."""
    for table in _TABLES:
        execute(f"ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY")
    change = json.dumps({"rules": _EARLIER_DEFAULTS}).replace("{", "{{").replace("}", "}}")
    execute(f"""
        INSERT INTO policies (tenant_id, version, policy, author)
        SELECT m.tenant_id, coalesce(p.version, 0) + 1,
               coalesce(p.policy::jsonb, jsonb_build_object()) || $change${change}$change$::jsonb, 'upgrade'
        FROM (SELECT DISTINCT tenant_id FROM tenant_models) m
        LEFT JOIN LATERAL (
            SELECT version, policy FROM policies WHERE tenant_id = m.tenant_id ORDER BY version DESC LIMIT 1
        ) p ON true
        WHERE p.policy::jsonb ->> 'rules' IS NULL AND EXISTS (
            SELECT FROM collections
            WHERE tenant_id = m.tenant_id AND classification = 'confidential' AND deleted_at IS NULL)
    """)
    for table in _TABLES:
        execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY")
