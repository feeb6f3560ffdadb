"""Which documents a request is about: names, a path pattern and conditions on metadata."""

import re
from typing import Any

from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from jurat.documents import metadata
from jurat.documents.collections import Collection
from jurat.documents.metadata import FieldType, Scalar
from jurat.documents.names import stored_names
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput
from jurat.infra.names import check_text, composed

_ORDERINGS = {"gt": ">", "gte": ">=", "lt": "<", "lte": "<="}


class FieldComparison(BaseModel, frozen=True, extra="forbid"):
    """Conditions on a metadata field, all of which must hold. On a list, `eq` means that it has the value."""

    eq: Scalar | None = None
    ne: Scalar | None = None
    gt: Scalar | None = None
    gte: Scalar | None = None
    lt: Scalar | None = None
    lte: Scalar | None = None
    any_of: list[Scalar] | None = Field(default=None, alias="in", max_length=200)
    exists: bool | None = None


class Filter(BaseModel, frozen=True, extra="forbid"):
    path: str | None = Field(default=None, min_length=1, max_length=500)
    """A folder, a name, or a pattern in which `*` stands for any characters and `?` for one."""
    name: str | None = Field(default=None, min_length=1, max_length=500)
    """A part of the name, in any case."""
    metadata: dict[str, Scalar | FieldComparison] = Field(default={}, max_length=32)


class Scope(BaseModel, frozen=True, extra="forbid"):
    documents: list[str] | None = Field(default=None, max_length=10_000)
    filter: Filter | None = None

    @property
    def narrows(self) -> bool:
        return self.documents is not None or self.filter is not None

    async def condition(self, tx: Transaction, collection: Collection) -> tuple[str, dict[str, Any]]:
        """Returns an SQL condition on `documents d` and its parameters, which carry all user input."""
        where = _Where(collection)
        if self.documents is not None:
            names = await stored_names(tx, collection, self.documents)
            where.add(f"d.name = ANY({where.bind(list(names.values()))})")
        if self.filter and self.filter.path:
            where.match_path(composed(check_text("The path", self.filter.path)))
        if self.filter and self.filter.name:
            part = where.bind(composed(check_text("The name", self.filter.name)))
            where.add(f'strpos(lower(d.composed_name COLLATE "default"), lower({part})) > 0')
        if self.filter and self.filter.metadata:
            declared = await metadata.fields(tx, collection)
            for given, wanted in self.filter.metadata.items():
                if (name := metadata.spelled(given, declared)) not in declared:
                    known = ", ".join(sorted(declared)) or "none"
                    raise InvalidInput(f"No document here has the field {name!r}. The fields are: {known}.")
                comparison = wanted if isinstance(wanted, FieldComparison) else FieldComparison(eq=wanted)
                where.compare(name, declared[name], comparison)
        return " AND ".join(where.terms), where.params


class _Where:
    def __init__(self, collection: Collection) -> None:
        self.params: dict[str, Any] = {}
        self.terms = [f"d.collection_id = {self.bind(collection.id)}", "d.deleted_at IS NULL"]

    def bind(self, value: object) -> str:
        name = f"scope{len(self.params)}"
        self.params[name] = value
        return f"%({name})s"

    def add(self, term: str) -> None:
        self.terms.append(f"({term})")

    def match_path(self, path: str) -> None:
        pattern = re.sub(r"[\\%_]", r"\\\g<0>", path.rstrip("/")).replace("*", "%").replace("?", "_")
        self.add(" OR ".join(f"d.composed_name LIKE {self.bind(it)}" for it in (pattern, f"{pattern}/%")))

    def compare(self, name: str, declared: FieldType, comparison: FieldComparison) -> None:
        stored = f"d.metadata -> {self.bind(name)}::text"

        def operand(value: Scalar) -> str:
            single = FieldType.TEXT if declared is FieldType.LIST else declared
            if not single.admits(metadata.type_of(name, value)):
                raise metadata.mismatch(name, declared, value)
            return self.bind(Jsonb(value))

        conditions = comparison.model_dump(exclude_none=True)
        if not conditions:
            raise InvalidInput(
                f'The condition on {name!r} is empty. For "has no value", use "exists": false.'
            )
        for operator, value in conditions.items():
            if operator == "exists":
                self.add(f"{stored} IS {'NOT NULL' if value else 'NULL'}")
            elif operator == "ne":
                self.add(f"({stored} @> {operand(value)}) IS NOT TRUE")
            elif operator in ("eq", "any_of"):
                options = value if operator == "any_of" else [value]
                self.add(" OR ".join(f"{stored} @> {operand(option)}" for option in options) or "false")
            elif declared in (FieldType.NUMBER, FieldType.DATE):
                self.add(f"{stored} {_ORDERINGS[operator]} {operand(value)}")
            else:
                raise InvalidInput(
                    f"The field {name!r} is of type {declared}; {operator!r} needs a number or a date field."
                )
