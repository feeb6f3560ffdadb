import pytest

import configs
from jurat.infra.errors import JuratError
from jurat.runtime.graph_parser import stored_form
from jurat.runtime.plans import compile_plan
from tests.runtime.rig import chain

A, B = {"id": "a", "kind": "input"}, {"id": "b", "kind": "output"}


def nested(depth):
    inner = nested(depth - 1) if depth else {"nodes": [A]}
    return {"nodes": [{"id": f"m{depth}", "kind": "map", "items": [], "graph": inner}]}


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (
            {"nodes": [A, B], "edges": [{"from": "a", "to": "b"}, {"from": "b", "to": "a"}]},
            "Node 'a': it is in a cycle",
        ),
        ({"nodes": [A], "edges": [{"from": "a", "to": "c"}]}, "names 'c', which is no node"),
        ({"nodes": [A, {"id": "x", "kind": "magic"}]}, "Node 'x': .*'magic'"),
        ({"nodes": [A, A]}, "Node 'a': two nodes"),
        ({"nodes": [B | {"value": "{{ a"}]}, "Node 'b': the template"),
        ({"nodes": [B | {"value": "{{ nobody }}"}]}, "Node 'b': it uses 'nobody'"),
        ({"nodes": [A, B | {"value": "{{ a }}"}]}, "Node 'b': it uses 'a', but no path"),
        ({"nodes": [B | {"vaule": 1}]}, "Node 'b', vaule"),
        (
            {"nodes": [A, B], "edges": [{"from": "a", "to": "b", "when": "yes"}]},
            "Node 'a': its edge to 'b' has when",
        ),
        (
            {"nodes": [{"id": "t", "kind": "agent", "output_schema": {"type": "strng"}}]},
            "Node 't': its output_schema",
        ),
        (
            {"nodes": [{"id": "t", "kind": "agent", "tools": ["x"], "approve": ["y"]}]},
            "Node 't': `approve` names 'y'",
        ),
        (
            {"nodes": [nested(0)["nodes"][0] | {"graph": {"nodes": [{"id": "in", "kind": "tool"}]}}]},
            "Node 'in', tool",
        ),
        (nested(4), "Node 'm0': graphs may be nested at most 4"),
        (chain(2001), "2,000 nodes"),
        ({"description": "x" * 600_000}, "512 KB"),
        ("a: &a [1]\nb: *a", "aliases"),
        ("nodes:\n  - id: b\n    kind: output\n    value: {{ input }}", "line 4: put quotes"),
        ("nodes: []\nnodes: []", "twice"),
        ("[" * 50_000, "not valid JSON or YAML"),
        ("- 1", "The graph"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_graph_is_refused_with_the_nodes_name(graph, message):
    with pytest.raises(JuratError, match=message):
        compile_plan(stored_form(graph))


def test_yaml_and_json_as_people_write_them_give_the_same_graph():
    graph = {
        "nodes": [
            {"id": "big", "kind": "branch", "cases": {"yes": "input > 1"}},
            B | {"value": ["2026-01-31", "010", 1.5]},
        ],
        "edges": [{"from": "big", "to": "b", "when": "yes"}],
    }
    written = (
        "\ufeffnodes:\r\n- {id: big, kind: branch, cases: {yes: input > 1}}\r\n"
        "- {id: b, kind: output, value: [2026-01-31, 010, 1.5]}\r\n"
        "edges:\r\n- {from: big, to: b, when: yes}\r\n"
    )
    assert stored_form(written) == stored_form(graph) == stored_form(stored_form(graph).replace(",", ",\n\t"))


@pytest.mark.parametrize("path", sorted((configs.FOLDER / "agents").iterdir()), ids=lambda path: path.name)
def test_the_examples_are_valid(path):
    assert compile_plan(stored_form(path.read_text())).results
