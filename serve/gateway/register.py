"""A collection's register of key terms, and its corrections."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response

from jurat.application.register.service import (
    JOB_WAIT_S,
    CorrectionRequest,
    RegisterPage,
    RegisterService,
    SeenCorrection,
)
from jurat.application.review.family_detection import LinkDecision
from jurat.capabilities.key_terms.terms import TermName
from jurat.infra.names import MAX_NAME_CHARACTERS, check_text
from jurat.infra.phrases import Language
from jurat.register.items import RegisterItem
from serve.gateway.requests import MAX_WAIT_S, Caller, Paged, keyed_router
from serve.gateway.versions import download

_REGISTER = "/collections/{collection}/register"
_CORRECTION = "/collections/{collection}/corrections/{term}/{name:path}"


async def _our_names(
    party: Annotated[
        list[str] | None,
        Query(
            max_length=50, description="Our side: a name or a role. Repeat it for each company of a group."
        ),
    ] = None,
) -> list[str]:
    return [check_text("A party", it.strip(), MAX_NAME_CHARACTERS) for it in party or () if it.strip()]


OurNames = Annotated[list[str], Depends(_our_names)]
Patience = Annotated[
    float | None,
    Query(
        ge=0,
        le=MAX_WAIT_S,
        description="Seconds to wait until nothing is in progress. By default it waits up to"
        f" {JOB_WAIT_S} seconds for the terms of the documents that are read.",
    ),
]
After = Annotated[
    SeenCorrection,
    Query(
        description="The `at` of the correction that you saw, or `none`."
        " If someone has corrected the term since, the request is refused."
    ),
]


def routes(register_service: RegisterService) -> APIRouter:
    router = keyed_router("register")

    @router.get(_REGISTER, response_model=RegisterPage)
    async def read_register(
        caller: Caller,
        collection: str,
        our_names: OurNames,
        paging: Paged,
        wait: Patience = None,
        not_contracts: Annotated[
            bool, Query(description="Lists the texts that are left out instead.")
        ] = False,
        format: Annotated[Literal["json", "xlsx"], Query(description="A workbook has every page.")] = "json",
        language: Annotated[Language, Query(description="The language of a workbook's labels.")] = "en",
    ) -> RegisterPage | Response:
        """Lists the key terms of each contract, as its amendments leave them, up to 100 contracts a page."""
        if format == "xlsx":
            return download(await register_service.export(caller, collection, our_names, language, wait))
        return await register_service.page(
            caller, collection, our_names, paging, wait, not_contracts=not_contracts
        )

    @router.get(f"{_REGISTER}/{{name:path}}")
    async def read_register_item(
        caller: Caller, collection: str, name: str, our_names: OurNames, wait: Patience = None
    ) -> RegisterItem:
        """Returns the key terms of the contract that a document belongs to."""
        return await register_service.item(caller, collection, name, our_names, wait)

    @router.post(f"{_REGISTER}/links", status_code=204)
    async def decide_register_link(caller: Caller, collection: str, body: LinkDecision) -> None:
        """Confirms or rejects that one of the collection's documents amends, replaces or copies another."""
        await register_service.decide_link(caller, collection, body)

    @router.put(_CORRECTION)
    async def correct_term(
        caller: Caller,
        collection: str,
        term: TermName,
        name: str,
        body: CorrectionRequest,
        after: After = None,
    ) -> RegisterItem:
        """Corrects a key term. What is computed from it follows, and it stands across new versions."""
        return await register_service.correct(caller, collection, name, term, body, after)

    @router.delete(_CORRECTION)
    async def undo_term_correction(
        caller: Caller, collection: str, term: TermName, name: str, after: After = None
    ) -> RegisterItem:
        """Removes a correction, so that the term is read from the contract again."""
        return await register_service.correct(caller, collection, name, term, None, after)

    return router
