import pytest

from jurat.effects.errors import InvalidArguments
from jurat.effects.foreign_schemas import adapted
from jurat.effects.schemas import check_arguments, checked_schema

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
TEXT, NUMBER = {"type": "string"}, {"type": "number"}
NO_LEADING_DOT = TEXT | {"pattern": r"^(?!\.).+@.+$"}
TREE = {"type": "object", "properties": {"name": TEXT, "parts": {"items": {"$ref": "#/definitions/tree"}}}}


@pytest.mark.parametrize(
    ("argument", "valid", "invalid"),
    [
        (NO_LEADING_DOT, "ada@example.org", 7),
        ({"type": "array", "items": [TEXT, NUMBER], "additionalItems": False}, ["a", 1], ["a", 1, 2]),
        ({"type": "array", "items": [TEXT]}, ["a", 1], [1]),
        (NUMBER | {"minimum": 0, "exclusiveMinimum": True}, 1, 0),
        (TEXT | {"$id": "name", "$schema": DRAFT_7}, "a", 1),
        ({"$ref": "#/definitions/tree"}, {"parts": [{"parts": []}]}, {"name": 1}),
        ({"type": "array", "items": {"$ref": "#"}}, [{"a": []}], {}),
        ({"type": "object", "patternProperties": {"^x": TEXT}, "additionalProperties": False}, {"x": "a"}, 1),
        ({"oneOf": [NO_LEADING_DOT, TEXT | {"maxLength": 1}]}, "a", 1),
        (TEXT | {"not": NO_LEADING_DOT}, "a", 1),
    ],
)
def test_a_servers_schema_accepts_what_the_server_does_and_still_checks_the_rest(argument, valid, invalid):
    definitions = {"definitions": {"tree": TREE}} if "$ref" in argument else {}
    schema = checked_schema(adapted({"$schema": DRAFT_7, "properties": {"a": argument}} | definitions))
    check_arguments("tool", schema, {"a": valid})
    with pytest.raises(InvalidArguments):
        check_arguments("tool", schema, {"a": invalid})


def test_a_schema_that_jurat_can_evaluate_is_unchanged():
    argument = {"oneOf": [{"$ref": "#/$defs/a"}, NUMBER], "not": {"const": 1}}
    schema = {
        "properties": {"pattern": argument, "items": argument},
        "$defs": {"a": TEXT | {"pattern": "^a"}},
    }
    assert adapted(schema) == schema
