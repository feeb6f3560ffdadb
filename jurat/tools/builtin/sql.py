"""Read-only SQL on a tenant's own PostgreSQL."""

import json
import math
from dataclasses import asdict
from decimal import Decimal
from typing import Any

import psycopg

from jurat.effects import EffectClass, ToolFailed, ToolUnavailable
from jurat.effects.redaction import Redactor
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_text
from jurat.infra.pagination import PageRequest
from jurat.infra.settings import MEGABYTE
from jurat.security.egress import Egress
from jurat.tenancy import AccessControl
from jurat.tools import data_sources
from jurat.tools.data_sources import DataSourceLogin
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_STATEMENT_S = 20
_MAX_ROW_BYTES = MEGABYTE
_MAX_BYTES = 4 * MEGABYTE
_BATCH = 25
# The server writes the JSON, so every type has a form, and an oversized row never reaches this process.
_WRAPPER = (
    "SELECT CASE WHEN octet_length(line) <= {limit} THEN line END"
    " FROM (SELECT row_to_json(result.*)::text AS line FROM (\n{query}\n) AS result OFFSET 0) AS lines"
)


class ListDataSources:
    spec = ToolSpec(
        "list_data_sources",
        "1",
        "Lists the databases that sql_query can read.",
        object_of({}),
        EffectClass.READ_ONLY,
        timeout_s=15,
        trusted_output=True,
    )

    def __init__(self, access: AccessControl) -> None:
        self._access = access

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        async with self._access.reading(context.principal) as auth:
            page = await data_sources.listed(auth, PageRequest(limit=1000))
        return {"sources": [asdict(source) for source in page.items]}


class SqlQuery:
    spec = ToolSpec(
        "sql_query",
        "1",
        "Runs one SELECT on a PostgreSQL data source. information_schema.columns lists its tables.",
        object_of(
            {"source": {"type": "string"}, "query": {"type": "string", "minLength": 1}},
            {
                "parameters": {
                    "type": "array",
                    "items": {"type": ["string", "number", "boolean", "null"]},
                    "maxItems": 100,
                    "description": "Values for $1, $2 and so on.",
                },
                "limit": {"type": "integer", "minimum": 1, "maximum": 5000, "description": "200 by default."},
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=_STATEMENT_S + 15,
        outbound=True,
    )

    def __init__(self, access: AccessControl, keyring: Keyring, egress: Egress) -> None:
        self._access = access
        self._keyring = keyring
        self._egress = egress

    def preview(self, arguments: dict[str, Any]) -> str:
        values = [
            f"${number} = {json.dumps(value, ensure_ascii=False)}"
            for number, value in enumerate(arguments.get("parameters", ()), 1)
        ]
        return "\n".join(
            [f"A query of the data source {arguments['source']}", "", arguments["query"], *values]
        )

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        query = check_text("The query", arguments["query"], 100_000).rstrip("; \t\r\n")
        async with self._access.reading(context.principal) as auth:
            login = await data_sources.login_of(auth, self._keyring, arguments["source"])
        redactor = Redactor([login.password])
        connection = await self._connect(login)
        try:
            table = await _select(
                connection, query, arguments.get("parameters"), int(arguments.get("limit", 200))
            )
        except psycopg.errors.QueryCanceled:
            raise ToolFailed(f"The query took over {_STATEMENT_S} s. Narrow it.") from None
        except psycopg.Error as error:
            cause = redactor.text(error.diag.message_primary or str(error))[:500]
            if connection.broken:
                raise ToolUnavailable(f"The data source broke off: {cause}.") from None
            raise ToolFailed(
                f"The query failed: {cause}. It must be one SELECT that changes nothing."
            ) from None
        finally:
            # Closing without a commit discards whatever a function may have done.
            await connection.close()
        return redactor.value(table)

    async def _connect(self, login: DataSourceLogin) -> psycopg.AsyncConnection[Any]:
        try:
            addresses = await self._egress.addresses(login.host, login.port)
            return await psycopg.AsyncConnection.connect(
                # libpq connects to `hostaddr`, and uses `host` only to check the certificate.
                host=",".join([login.host] * len(addresses)),
                hostaddr=",".join(addresses),
                port=login.port,
                dbname=login.database,
                user=login.user,
                password=login.password,
                sslmode=login.sslmode_for(addresses),
                sslrootcert="system" if login.sslmode == "verify-full" else None,
                # The worker's own certificate and Kerberos ticket are not the tenant's to use.
                sslcertmode="disable",
                gssencmode="disable",
                require_auth="none,password,md5,scram-sha-256",
                client_encoding="UTF8",
                connect_timeout=10,
            )
        except (OSError, psycopg.OperationalError) as error:
            cause = Redactor([login.password]).text(str(error)).partition("\n")[0][:500]
            is_login = any(
                it in cause for it in ("authentication", "does not exist", "pg_hba", "certificate")
            )
            raise (ToolFailed if is_login else ToolUnavailable)(
                f"The data source could not be opened: {cause}."
            ) from None


async def _select(
    connection: psycopg.AsyncConnection[Any], query: str, parameters: list[Any] | None, limit: int
) -> dict[str, Any]:
    if connection.info.parameter_status("is_superuser") == "on":
        raise ToolFailed(
            "The data source's user is a superuser, whom no read-only transaction confines. "
            "An administrator must store a user who may only SELECT."
        )
    await connection.set_read_only(True)
    await connection.execute(f"SET LOCAL statement_timeout = '{_STATEMENT_S}s'")
    # A cursor is declared through the extended protocol, which takes one statement, and only a query.
    async with psycopg.AsyncRawServerCursor(connection, "jurat") as cursor:
        cursor.itersize = _BATCH
        await cursor.execute(_WRAPPER.format(limit=_MAX_ROW_BYTES, query=query), parameters or None)
        columns: list[str] = []
        rows: list[list[Any]] = []
        size = 0
        async for line, *_ in cursor:
            if len(rows) == limit or size > _MAX_BYTES:
                return {"columns": columns, "rows": rows, "truncated": True}
            columns, values = _row(line)
            rows.append(values)
            size += len(line)
    return {"columns": columns, "rows": rows, "truncated": False}


def _row(line: object) -> tuple[list[str], list[Any]]:
    """Parses a JSON row into names and values. A dict would lose one of two columns with one name."""
    outermost: list[tuple[str, Any]] = []

    def keep(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        outermost[:] = pairs
        return dict(pairs)

    if not isinstance(line, str):
        raise ToolFailed(f"A row is over {_MAX_ROW_BYTES // MEGABYTE} MB. Select less of it.")
    try:
        json.loads(line, object_pairs_hook=keep, parse_float=_number)
    except (ValueError, RecursionError):
        raise ToolFailed("A row is nested too deeply, or holds too long a number. Cast it to text.") from None
    return [name for name, _ in outermost], [value for _, value in outermost]


def _number(digits: str) -> float | str:
    """Parses a number as a float, or keeps it as text if that would change its digits."""
    number = float(digits)
    return number if math.isfinite(number) and Decimal(repr(number)) == Decimal(digits) else digits
