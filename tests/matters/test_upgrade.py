"""An upgrade flags no finding, and brings back into view the corrections that were dropped."""

import psycopg

from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.infra.digests import digest_of
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import migrate
from jurat.matters.columns import ColumnSpec
from tests.support.work_products import CAP

ITEM = {"id": "cap", "question": "Is liability capped?"}
INPUTS = digest_of("clause_review", 1, ITEM, None)
EARLIER = f"""
    INSERT INTO tenants (name) VALUES ('firm');
    INSERT INTO spaces (tenant_id, name) SELECT tenant_id, 'everyone' FROM tenants;
    INSERT INTO matters (tenant_id, name, space_id, terms, collections)
        SELECT tenant_id, given.name, id, terms, '{{}}' FROM spaces,
            (VALUES ('a', '{{"party": "青禾, Inc."}}'), ('b', '{{"party": null}}')) given (name, terms);
    INSERT INTO findings (tenant_id, id, matter_id, row_id, column_id, place, inputs, basis, status,
                          provenance, run_id, current, overruled)
        SELECT tenant_id, gen_random_uuid(), id, id, 'cap', 0, '{INPUTS}', '{{}}', 'found', '', id, new, new
        FROM matters, (VALUES (false), (true)) given (new) ORDER BY new;
    INSERT INTO decisions (tenant_id, id, finding_id, kind, author, bulk)
        SELECT tenant_id, gen_random_uuid(), id, 'modify', 'ann', false FROM findings WHERE NOT current
"""


def test_stored_findings_count_as_made_for_their_matters_party(stores, database_url):
    with psycopg.connect(database_url, autocommit=True) as server:
        server.execute("CREATE DATABASE earlier_matters")
    url = f"{database_url.rpartition('/')[0]}/earlier_matters"
    migrate(url, Keyring(stores.key_file), filling=("0014", lambda earlier: earlier.execute(EARLIER)))
    with psycopg.connect(url) as upgraded:
        found = upgraded.execute(
            "SELECT inputs, kind FROM findings f JOIN matters m ON m.id = matter_id"
            " JOIN decisions d ON d.id = previous_id WHERE current ORDER BY m.name"
        ).fetchall()
    specs = [
        ColumnSpec(CAP, Capability.CLAUSE_REVIEW, PlaybookItem(**ITEM), it) for it in [("青禾, Inc.",), ()]
    ]
    assert found == [(it.inputs, "modify") for it in specs]
