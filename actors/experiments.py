"""Experiments as Ray Data jobs. Each job is one slice of one experiment, so that tenants take turns."""

import asyncio
from functools import partial

from jurat.evaluation import experiments
from jurat.evaluation.experiments import Due
from jurat.infra.database import Database
from jurat.infra.settings import load_settings
from pipelines.spreading import spread

_SLICE = 128


def _do_trials(due: Due, places: list[str]) -> list[str]:
    from actors.peers import peers_of
    from jurat.application.working import Paths

    async def work() -> None:
        paths = Paths(settings := load_settings(), peers_of(settings))
        await paths.database.open()
        try:
            await paths.experimenting.work(due, [int(it) for it in places if it])
        finally:
            await paths.close()

    asyncio.run(work())
    return places


async def advance_experiments(database: Database) -> None:
    async with database.statement() as system:
        if (due := await experiments.next_in_turn(system)) is None:
            return
    async with database.tenant(due.tenant_id) as tx:
        places = await experiments.undone(tx, await experiments.get(tx, due.id), _SLICE)
    await asyncio.to_thread(list, spread("experiment", partial(_do_trials, due), [*map(str, places)] or [""]))
