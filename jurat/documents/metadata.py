"""Typed metadata. A field has one type in a collection, so that a filter means one thing."""

import math
import re
from collections.abc import Collection as Many
from collections.abc import Mapping
from datetime import date
from enum import StrEnum

from pydantic import StrictBool, StrictFloat, StrictInt, StrictStr

from jurat.documents.collections import Collection
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import DocumentId
from jurat.infra.names import check_name, check_text, composed

Scalar = StrictBool | StrictInt | StrictFloat | StrictStr
Value = Scalar | list[StrictStr]
Metadata = dict[str, Value]
MetadataChanges = Mapping[str, Value | None]

MAX_FIELDS = 64
MAX_LIST = 100


class FieldType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"
    LIST = "list"

    def admits(self, other: "FieldType") -> bool:
        """Returns whether a field of this type takes a value of type `other`. Text also takes a date."""
        return self is other or (self, other) == (FieldType.TEXT, FieldType.DATE)


def type_of(name: str, value: Value) -> FieldType:
    if isinstance(value, bool):
        return FieldType.BOOLEAN
    if isinstance(value, list):
        if len(value) > MAX_LIST:
            raise InvalidInput(f"The field {name!r} may list at most {MAX_LIST} values.")
        for item in value:
            type_of(name, item)
        return FieldType.LIST
    if isinstance(value, str):
        check_text(f"The field {name!r}", value)
        return FieldType.DATE if _is_date(value) else FieldType.TEXT
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInput(f"The field {name!r} must be a finite number.")
    return FieldType.NUMBER


def _is_date(text: str) -> bool:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return False
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True


def mismatch(name: str, declared: FieldType, value: Value) -> InvalidInput:
    form = " (YYYY-MM-DD)" if declared is FieldType.DATE else ""
    return InvalidInput(
        f"In this collection the field {name!r} is of type {declared}{form}; {value!r} is not."
    )


async def fields(tx: Transaction, collection: Collection) -> dict[str, FieldType]:
    sql = "SELECT json_object_agg(name, type) FROM metadata_fields WHERE collection_id = %(c)s"
    types = await tx.value(sql, c=collection.id) or {}
    return {name: FieldType(declared) for name, declared in types.items()}


def spelled(name: str, declared: Many[str]) -> str:
    """Returns a field's name as the collection has it, if it has it in another case or Unicode form."""
    key = composed(name).casefold()
    alike = (it for it in sorted(declared) if composed(it).casefold() == key)
    return name if name in declared else next(alike, name)


async def forget_unused(tx: Transaction, collection: Collection, names: list[str]) -> None:
    """Drops those of these fields that no document uses, since a field's name can itself be sensitive."""
    await tx.run(
        "DELETE FROM metadata_fields f WHERE collection_id = %(c)s AND name = ANY(%(names)s) AND NOT EXISTS ("
        " SELECT FROM documents WHERE collection_id = %(c)s AND deleted_at IS NULL AND metadata ? f.name)",
        c=collection.id,
        names=names,
    )


def _in_declared_spelling(changes: MetadataChanges, declared: Many[str]) -> MetadataChanges:
    if len(changes) > 2 * MAX_FIELDS:
        raise InvalidInput(f"A document may have at most {MAX_FIELDS} metadata fields.")
    known, result = set(declared), dict[str, Value | None]()
    for given, value in changes.items():
        known.add(name := spelled(given, known))
        if value is not None and result.get(name) not in (None, value):
            raise InvalidInput(f"{given!r} and {name!r} are one field, and are given different values.")
        result[name] = result.get(name) if value is None else value
    return result


async def merged(
    tx: Transaction,
    collection: Collection,
    document: DocumentId,
    current: Metadata | None,
    changes: MetadataChanges,
) -> Metadata:
    """Returns `current` with `changes` applied, where None removes a field. Declares any new field."""
    declared = await fields(tx, collection) if changes else {}
    changes = _in_declared_spelling(changes, declared)
    result = {name: value for name, value in {**(current or {}), **changes}.items() if value is not None}
    if len(result) > MAX_FIELDS:
        raise InvalidInput(f"A document may have at most {MAX_FIELDS} metadata fields.")
    for name, value in changes.items():
        if value is None:
            continue
        value_type = type_of(check_name("field", name), value)
        if declared.get(name) is value_type:
            continue
        params = {"collection": collection.id, "document": document, "name": name, "type": value_type.value}
        # A type stands only while another document has the field, so a first mistake can be corrected.
        if name in declared and await tx.value(
            "SELECT EXISTS (SELECT FROM documents WHERE collection_id = %(collection)s AND deleted_at IS NULL"
            " AND id <> %(document)s AND metadata ? %(name)s)",
            **params,
        ):
            if declared[name].admits(value_type):
                continue
            remedy = (
                "To change its type, first remove it from every document, as an empty manifest column does."
            )
            raise InvalidInput(f"{mismatch(name, declared[name], value)} {remedy}")
        await tx.run(
            "INSERT INTO metadata_fields (collection_id, name, type)"
            " VALUES (%(collection)s, %(name)s, %(type)s)"
            " ON CONFLICT (tenant_id, collection_id, name) DO UPDATE SET type = excluded.type",
            **params,
        )
    return result
