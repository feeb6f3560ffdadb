import pytest

from jurat.knowledge.indexing.facts import FactKind, find_facts
from tests.knowledge.retrieval.searching import outlined

ENGLISH = """1. Definitions
"Goods" means the bolts that Norland Steel Ltd makes.
2. Delivery
The Goods are defined in Section 1, not in Section 2 of the Sale Act. See [[Shipping#ports|ports]] `[[code]]`.
"""
CHINESE = """第一条 标的
灌装机一台（以下简称“设备”），适用《民法典》第二条。
第二条 交付
乙方应按第1条交付设备。
"""


@pytest.mark.parametrize(
    ("text", "kind", "stated"),
    [
        (ENGLISH, FactKind.DEFINITION, [("term:goods", "Goods")]),
        (ENGLISH, FactKind.REFERENCE, [("clause:1", "Section 1")]),
        (ENGLISH, FactKind.LINK, [("name:shipping", "[[Shipping#ports|ports]]")]),
        (ENGLISH, FactKind.CLAUSE, [("clause:1", "1. Definitions"), ("clause:2", "2. Delivery")]),
        (CHINESE, FactKind.DEFINITION, [("term:设备", "设备")]),
        (CHINESE, FactKind.REFERENCE, [("clause:1", "第1条")]),
        (CHINESE, FactKind.ENTITY, [("name:民法典", "民法典")]),
        (CHINESE, FactKind.CLAUSE, [("clause:1", "第一条 标的"), ("clause:2", "第二条 交付")]),
    ],
)
def test_each_fact_cites_the_span_that_states_it(text, kind, stated):
    facts = find_facts("contract", outlined(text))
    assert [(fact.node, text[fact.start : fact.end]) for fact in facts if fact.kind is kind] == stated
