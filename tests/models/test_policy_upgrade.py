"""An upgrade sends confidential text to no model that the earlier defaults kept it from."""

import psycopg

from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from jurat.security import cedar
from jurat.security.authority import ModelFacts
from jurat.security.policies import policy_of

EARLIER = """
    INSERT INTO tenants (name) VALUES ('plain'), ('guarded'), ('ruled'), ('open'), ('modelless');
    INSERT INTO spaces (tenant_id, name) SELECT tenant_id, 'everyone' FROM tenants;
    INSERT INTO collections (tenant_id, name, space_id, classification)
        SELECT tenant_id, 'deals', s.id, CASE t.name WHEN 'open' THEN 'internal' ELSE 'confidential' END
        FROM tenants t JOIN spaces s USING (tenant_id);
    INSERT INTO tenant_models (tenant_id, name, base_url, model, roles, dialect, priority, timeout_s,
                               max_output_tokens)
        SELECT tenant_id, 'own', 'https://models.test/v1', 'm', '{chat}', 'generic', 1, 1, 1
        FROM tenants WHERE name <> 'modelless';
    INSERT INTO policies (tenant_id, version, policy, author)
        SELECT tenant_id, 1, policy, 'ann' FROM tenants JOIN (VALUES
            ('guarded', '{"rules":null,"guardrails":{"rules":true,"model":true}}'),
            ('ruled', '{"rules":"// None.","guardrails":{"rules":true,"model":false}}')
        ) given (name, policy) USING (name)
"""


def test_a_tenant_that_may_count_on_the_earlier_rule_keeps_it(stores, database_url):
    with psycopg.connect(database_url, autocommit=True) as server:
        server.execute("CREATE DATABASE earlier_policies")
    url = f"{database_url.rpartition('/')[0]}/earlier_policies"
    migrate(url, Keyring(stores.key_file), filling=("0014", lambda earlier: earlier.execute(EARLIER)))
    with psycopg.connect(url) as upgraded:
        rows = upgraded.execute(
            "SELECT name, policy FROM tenants JOIN policies USING (tenant_id) ORDER BY version"
        )
        policies = {name: policy_of(policy) for name, policy in rows}
    own = ModelFacts("own", "tenant", "models.test").entity
    allowed = {
        name: cedar.ask(it.in_force, cedar.TENANT, "send", own, classification="confidential").allowed
        for name, it in policies.items()
    }
    assert allowed == {"plain": False, "guarded": False, "ruled": True}
    assert policies["guarded"].guardrails.model
    cedar.check(policies["plain"].in_force)
