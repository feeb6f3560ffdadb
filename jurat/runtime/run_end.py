"""At a run's end, records its turn in the session, and submits its answer for grading."""

from typing import Any

from jurat.evaluation import answers
from jurat.evaluation.answers import RunAnswer
from jurat.infra.database import Database
from jurat.infra.digests import sha256_of
from jurat.memory import Turn, jobs, sessions
from jurat.runtime.context import RunContext, Stopped
from jurat.runtime.history import History
from jurat.runtime.messages import message_of, text_of
from jurat.runtime.plans import Plans
from jurat.runtime.states import RunStatus

_TURN_CHARACTERS = 32_000
_TURN_SOURCES = 50


async def record_turn(database: Database, plans: Plans, run: RunContext, ending: Stopped) -> None:
    claim, history = run.claim, run.history
    used = {name.partition(":")[0] for versions in history.assumed.values() for name in versions}
    is_graded = history.used_model and ending.status in (RunStatus.COMPLETED, RunStatus.FAILED)
    if not (claim.session or is_graded):
        return
    sources = [source for cited in history.sources.values() for source in cited]
    turn = Turn(
        run_id=claim.id,
        status=ending.status,
        question=message_of(run.spec.input)[:_TURN_CHARACTERS],
        answer=text_of(ending.output)[:_TURN_CHARACTERS],
        sources=sources[:_TURN_SOURCES],
        read=sorted(run.read),
        untrusted=run.has_read_untrusted,
        error=ending.error,
        **_citations_of(history, text_of(ending.output)),
    )
    memories = (await plans.of(claim.graph)).memories if history.plan else []
    async with database.tenant(claim.tenant_id) as tx:
        if claim.session and run.session_id:
            has_facts = any(it.facts and it.learn for it in memories)
            shown = min((it.turns for it in memories if it.summary), default=None)
            await sessions.record(tx, claim.user_id, claim.session, turn, consolidate=has_facts)
            if has_facts or shown:
                jobs.ask(tx, run.session_id, claim.key_id, shown)
        if is_graded:
            answer = RunAnswer(
                question=turn.question,
                answer=turn.answer,
                sources=[f"{it['document']} {it['clause'] or ''}: {it['quote']}" for it in turn.sources],
                completed=ending.status is RunStatus.COMPLETED,
                dropped=turn.unsupported,
                read=turn.read,
                has_other_sources=bool(
                    "tool" in used or memories or run.spec.document or sources[_TURN_SOURCES:]
                ),
            )
            answers.submit(tx, claim.id, claim.key_id, answer)


def _citations_of(history: History, answer: str) -> dict[str, Any]:
    """Returns what a step recorded of its answer's citations, if the run ended with that very answer."""
    digest = sha256_of(answer)
    recorded = (it.last["checked"] for it in history.steps.values() if it.last.get("answer_hash") == digest)
    return next(recorded, {})
