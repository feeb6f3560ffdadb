"""Runs' grades, the judge's calibration, data sets and experiments."""

import asyncio
import time
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from jurat.application.evaluation.experiments import ExperimentService
from jurat.application.evaluation.run_grader import CalibrationRequest, RunGrader
from jurat.application.runs.service import RunService
from jurat.evaluation import answers, data_sets, experiments
from jurat.evaluation.answers import RunGrade
from jurat.evaluation.calibration import Calibration
from jurat.evaluation.experiments import Design, Experiment
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Key, Paged, Reading, Wait, Writing, keyed_router


def routes(
    access: AccessControl,
    run_service: RunService,
    run_grader: RunGrader,
    experiment_service: ExperimentService,
) -> APIRouter:
    router = keyed_router("evaluation")

    @router.get("/runs/{run}/grade")
    async def read_grade(caller: Caller, run: UUID, wait: Wait = 0) -> RunGrade:
        deadline = time.monotonic() + wait
        while True:
            await run_service.view(caller, RunId(run), max(deadline - time.monotonic(), 0))
            async with access.reading(caller) as auth:
                found = await answers.of_run(auth.tx, RunId(run))
            if not found.pending or time.monotonic() >= deadline:
                return found
            await asyncio.sleep(0.3)

    @router.post("/judge/calibrations", status_code=201)
    async def calibrate_judge(caller: Caller, body: CalibrationRequest) -> Calibration:
        return await run_grader.calibrate(caller, body)

    @router.put("/data-sets/{name}")
    async def save_data_set(
        auth: Writing, name: str, body: data_sets.DataSetContent
    ) -> data_sets.ListedDataSet:
        return await data_sets.save(auth, name, body)

    @router.get("/data-sets")
    async def list_data_sets(auth: Reading, paging: Paged) -> Page[data_sets.ListedDataSet]:
        return await data_sets.listed(auth, paging)

    @router.get("/data-sets/{name}")
    async def read_data_set(
        auth: Reading, name: str, version: Annotated[int | None, Query(ge=1, lt=2**31)] = None
    ) -> data_sets.DataSetContent:
        return (await data_sets.get(auth, name, version)).content

    @router.delete("/data-sets/{name}", status_code=204)
    async def delete_data_set(auth: Writing, name: str) -> None:
        await data_sets.delete(auth, name)

    @router.post("/experiments", status_code=202)
    async def begin_experiment(caller: Caller, body: Design, key: Key = None) -> Experiment:
        return await experiment_service.begin(caller, body, key)

    @router.get("/experiments")
    async def list_experiments(auth: Reading, paging: Paged) -> Page[Experiment]:
        return await experiments.listed(auth, paging)

    @router.get("/experiments/{experiment}")
    async def read_experiment(caller: Caller, experiment: UUID, wait: Wait = 0) -> Experiment:
        return await experiment_service.read(caller, experiment, wait)

    @router.post("/experiments/{experiment}/cancel", status_code=204)
    async def cancel_experiment(caller: Caller, experiment: UUID) -> None:
        await experiment_service.cancel(caller, experiment)

    return router
