"""Performs an action: authorize and commit the attempt, send, commit how it ended."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from jurat.effects import actions
from jurat.effects.actions import Intent, Receipt, Standing
from jurat.effects.attempts import Attempt, Connector, Ending, Outcome
from jurat.effects.classes import EffectClass, EffectState
from jurat.effects.errors import OutcomeUnknown, ToolFailed, ToolUnavailable
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import JuratError, Unavailable
from jurat.infra.ids import TenantId
from jurat.security import Principal, record
from jurat.tenancy import Gate

_INLINE_BYTES = 64 * 1024
_POLL_S = 0.2
_RECORDING_PAUSES_S = (0.2, 1, 3)


def refuse_high_risk(tool: str, effect_class: EffectClass) -> None:
    if effect_class is EffectClass.IRREVERSIBLE_OR_HIGH_RISK:
        raise ToolFailed(
            f"The tool {tool!r} is {effect_class}, so each call needs an approval of that exact action. "
            "This release cannot record one, and nothing was sent."
        )


def _may_repeat(intent: Intent, standing: Standing) -> bool:
    if intent.is_read or standing.doubted_s is None:
        return True
    return standing.doubted_s + intent.timeout_s < intent.key_lifetime_s


def _unknown(intent: Intent, cause: str) -> OutcomeUnknown:
    return OutcomeUnknown(
        f"The tool {intent.tool!r} may have executed the action {intent.id}: {cause}. "
        "Check the remote system for that Idempotency-Key."
    )


class Executor:
    def __init__(self, database: Database, gate: Gate, blobs: Blobs) -> None:
        self._database = database
        self._gate = gate
        self._blobs = blobs
        self._recordings: set[asyncio.Task[Receipt | JuratError]] = set()

    async def perform(self, principal: Principal, intent: Intent, connector: Connector) -> Any:
        """Makes at most one attempt, and waits for another worker's that is still within its deadline."""
        refuse_high_risk(intent.tool, intent.effect_class)
        while (turn := await self._take_turn(principal, intent, connector)) is None:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_S)
        verdict = (
            await self._attempt(principal, intent, connector, *turn) if isinstance(turn, tuple) else turn
        )
        if isinstance(verdict, JuratError):
            raise verdict
        if verdict.failure is not None:
            raise ToolFailed(verdict.failure)
        if (blob := verdict.blob) is not None:
            return await asyncio.to_thread(lambda: json.loads(self._blobs.read(blob)))
        return json.loads(verdict.result or "")

    async def close(self) -> None:
        await asyncio.gather(*self._recordings, return_exceptions=True)

    async def _take_turn(
        self, principal: Principal, intent: Intent, connector: Connector
    ) -> tuple[int, Attempt] | Receipt | OutcomeUnknown | None:
        """None while an attempt is in flight. An error is returned, because raising it would roll back."""
        async with self._gate.writing(principal) as acting:
            acting.authorize(intent.effect_class.needs)
            await actions.prepare(acting, intent)
            if receipt := await actions.receipt_of(acting.tx, intent.id):
                return receipt
            deadline = asyncio.get_running_loop().time() + intent.timeout_s
            standing = await actions.standing_of(acting.tx, intent.id)
            if standing.in_flight:
                return None
            if standing.doubted_s is not None and not intent.is_read:
                await actions.move(acting.tx, intent.id, EffectState.OUTCOME_UNKNOWN)
            if not _may_repeat(intent, standing):
                return _unknown(intent, "an earlier attempt has no receipt")
            await connector.load(acting)
            await actions.start_attempt(acting.tx, intent, number := standing.attempts + 1)
            if not intent.is_read:
                await acting.audit("action.attempted", intent.id, attempt=number, hash=intent.hash)
        return number, Attempt(str(intent.id), deadline)

    async def _attempt(
        self, principal: Principal, intent: Intent, connector: Connector, number: int, attempt: Attempt
    ) -> Receipt | JuratError:
        outcome = None
        try:
            async with asyncio.timeout_at(attempt.deadline):
                outcome = await connector.send(attempt)
        except TimeoutError:
            outcome = attempt.cut_short(f"there was no answer within {intent.timeout_s:g} s")
        finally:
            # A cancelled call still records what it knows, in a task that the cancellation does not reach.
            outcome = outcome or attempt.cut_short("the call was interrupted")
            recording = asyncio.create_task(self._record(principal, intent, number, outcome))
            self._recordings.add(recording)
            recording.add_done_callback(self._recordings.discard)
            verdict = await asyncio.shield(recording)
        return verdict

    async def _record(
        self, principal: Principal, intent: Intent, number: int, outcome: Outcome
    ) -> Receipt | JuratError:
        """Only this process knows the outcome, so a short outage of a store must not lose it."""
        for pause in _RECORDING_PAUSES_S:
            with suppress(Unavailable):
                return await self._commit(principal, intent, number, outcome)
            await asyncio.sleep(pause)
        return await self._commit(principal, intent, number, outcome)

    async def _commit(
        self, principal: Principal, intent: Intent, number: int, outcome: Outcome
    ) -> Receipt | JuratError:
        receipt = await self._receipt(principal.tenant_id, intent, number, outcome)
        # Not through the gate: what happened is a fact even if the caller has since lost their role.
        async with self._database.tenant(principal.tenant_id) as tx:
            await actions.lock(tx, intent.id)
            await actions.end_attempt(tx, intent.id, number, outcome)
            if earlier := await actions.receipt_of(tx, intent.id):
                return earlier
            standing = await actions.standing_of(tx, intent.id)
            state = _state_after(intent, outcome, standing)
            await actions.move(tx, intent.id, state)
            if not intent.is_read:
                await record(tx, principal.user_id, "action.ended", intent.id, attempt=number, state=state)
            # The refusal of a repeat says nothing about the attempt before it.
            if receipt and state is not EffectState.OUTCOME_UNKNOWN:
                await actions.add_receipt(tx, intent.id, number, receipt)
                return receipt
        if outcome.ending not in (Ending.REFUSED, Ending.DENIED) and _may_repeat(intent, standing):
            return ToolUnavailable(f"The tool {intent.tool!r} is unavailable: {outcome.detail}.")
        if state is EffectState.OUTCOME_UNKNOWN:
            return _unknown(intent, outcome.detail)
        return ToolFailed(f"The tool {intent.tool!r} was stopped: {outcome.detail}.")

    async def _receipt(
        self, tenant: TenantId, intent: Intent, number: int, outcome: Outcome
    ) -> Receipt | None:
        if outcome.ending is Ending.REFUSED:
            return Receipt(None, None, f"The tool {intent.tool!r} failed: {outcome.detail}.")
        if outcome.ending is not Ending.EXECUTED:
            return None
        if outcome.result is None:
            return Receipt(None, None, f"The tool {intent.tool!r} ran, but gave no result: {outcome.detail}.")
        if len(outcome.result) <= _INLINE_BYTES:
            return Receipt(outcome.result.decode(), None, None)
        key = f"{tenant}/receipts/{intent.id}/{number}"
        await asyncio.to_thread(self._blobs.write, key, outcome.result)
        return Receipt(None, key, None)


def _state_after(intent: Intent, outcome: Outcome, standing: Standing) -> EffectState:
    if outcome.ending is Ending.EXECUTED:
        return EffectState.CONFIRMED_EXECUTED
    if standing.doubted_s is None or intent.is_read:
        return EffectState.CONFIRMED_NOT_EXECUTED
    return EffectState.OUTCOME_UNKNOWN
