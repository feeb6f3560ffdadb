"""Asks a remote system whether it has executed an action."""

import asyncio
from collections.abc import Mapping
from typing import Any

import httpx

from jurat.effects import templates
from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.connectors.http import described, sent
from jurat.effects.definitions import Definition
from jurat.effects.pointers import parts_of, pointed_at
from jurat.effects.redaction import Redactor
from jurat.effects.values import encoded_result
from jurat.infra.http_replies import HttpReply


async def look_up(
    client: httpx.AsyncClient,
    tool: Definition,
    key: str,
    arguments: dict[str, Any],
    secrets: Mapping[str, str],
) -> AttemptOutcome:
    """Queries `reconcile_url`. Any ending but EXECUTED or NOT_FOUND leaves the action in doubt."""
    url = templates.filled_url(tool.reconcile_url or "", arguments | {"key": key}, {})
    # A cached "not found" from before the write took effect would have it sent again.
    headers = {"Cache-Control": "no-cache"} | templates.filled_headers(tool.headers, arguments, secrets)
    attempt = Attempt(key, asyncio.get_running_loop().time() + tool.timeout_s)
    redactor = Redactor(secrets.values())
    try:
        async with asyncio.timeout_at(attempt.deadline):
            reply = await sent(client, client.build_request("GET", url, headers=headers), attempt, redactor)
    except TimeoutError:
        return attempt.cut_short(f"there was no answer within {tool.timeout_s:g} s")
    if isinstance(reply, AttemptOutcome):
        return reply
    return await asyncio.to_thread(_outcome_of, tool, reply, redactor)


def _outcome_of(tool: Definition, reply: HttpReply, redactor: Redactor) -> AttemptOutcome:
    value = reply.value()
    if tool.reconcile_pointer is None:
        is_executed = {200: True, 404: False}.get(reply.status)
    else:
        is_executed = _tested(tool, value) if reply.status == 200 and reply.is_whole else None
    if not is_executed:
        ending = AttemptResult.MAYBE_SENT if is_executed is None else AttemptResult.NOT_FOUND
        return AttemptOutcome(ending, described(reply, redactor))
    parts = getattr(tool, "response", "") if tool.reconcile_response is None else tool.reconcile_response
    remote_id = None if tool.reconcile_id is None else pointed_at(value, tool.reconcile_id)
    return AttemptOutcome(
        AttemptResult.EXECUTED,
        result=encoded_result(redactor.value(parts_of(value, parts))) if reply.is_whole else None,
        remote_id=None if remote_id is None else redactor.excerpt(str(remote_id)),
    )


def _tested(tool: Definition, value: Any) -> bool | None:
    """Returns whether the reply says executed, or None if unclear, as for an error page sent with 200."""
    part = pointed_at(value, tool.reconcile_pointer or "")
    if tool.reconcile_executed:
        return part in tool.reconcile_executed or (False if part in tool.reconcile_not_executed else None)
    return None if part is None or not isinstance(value, dict | list) else bool(part)
