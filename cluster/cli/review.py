"""`jurat review`: make or change a matter, and review what needs it."""

import shlex
from typing import Annotated, Any

import typer

from cluster.cli.display import matter_display, review_table
from cluster.cli.display.progress import progress_bar
from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, ChosenCollection, Documents, PathPattern, Where, chosen, task_of
from cluster.local import instances
from cluster.retries import with_retries
from jurat.client import ApiError, Run, RunState
from jurat.client.matters import Matter, ReviewEstimate
from jurat.infra.errors import InvalidInput, JuratError

_READING_WAIT_S = 30


def finish(run: Run, title: str) -> RunState:
    """Follows a run of Jurat's own to its end, with a bar for its batches."""
    last = 0
    with progress_bar(title) as update:

        def follow() -> RunState:
            nonlocal last
            for event in run.events(last):
                last = event.id or last
                if event.type == "step.accepted" and event.node == "plan":
                    update(total=len(getattr(event, "output", ())) or None)
                elif event.type == "step.accepted" and "/" in (event.node or ""):
                    update(advance=1)
                elif event.type == "run.waiting":
                    break
            return run.state()

        state = with_retries(follow)
    if state.status != "COMPLETED":
        raise JuratError(f"Run {run.id} is {state.status}. {state.error or f'See `jurat follow {run.id}`.'}")
    return state


def _terms_of(matter: Matter) -> dict[str, Any] | None:
    try:
        return matter.terms()
    except ApiError as error:
        if error.http_status != 404:
            raise
        return None


def _in_words(cost: ReviewEstimate) -> str:
    if not (cost.requests or cost.pending):
        return "This review sends nothing to a chat model."
    words = f"With the chat model {cost.model}, this review sends about {cost.prompt_tokens:,} tokens."
    words += f" Requests: {cost.requests:,}."
    if cost.credits is not None:
        words += (
            f" They cost about {cost.credits:,} credits, and the replies up to {cost.most_reply_credits:,}."
        )
    if cost.measured < cost.contracts:
        words += f" That is judged from {cost.measured} of the {cost.contracts:,} contracts."
    if cost.pending:
        words += f" Documents that are still being read, and are not counted: {cost.pending:,}."
    return words


def review(
    name: Annotated[
        str | None, typer.Argument(metavar="[MATTER]", help="Default: the collection's name.")
    ] = None,
    collection: ChosenCollection = None,
    playbook: Annotated[
        str | None, typer.Option(help="Default for a new matter: the starter for each contract's type.")
    ] = None,
    by_type: Annotated[
        bool, typer.Option("--by-type", help="Give each contract the starter for its type and language.")
    ] = False,
    party: Annotated[
        list[str] | None, typer.Option(help="Your side's name. Repeat it for each company of a group.")
    ] = None,
    questions: Annotated[
        list[str] | None, typer.Option("--question", "-q", help="Asked of each contract. Can be repeated.")
    ] = None,
    claims: Annotated[
        list[str] | None, typer.Option("--claim", help="Weighed against all the documents. Can be repeated.")
    ] = None,
    analyses: Annotated[
        list[str] | None, typer.Option("--analysis", help="events, timeline or disputes. Can be repeated.")
    ] = None,
    statutes: Annotated[
        str | None, typer.Option(help="A collection in which to seek the law on claims.")
    ] = None,
    cases: Annotated[
        str | None, typer.Option(help="A collection in which to seek decided cases on claims.")
    ] = None,
    documents: Documents = None,
    path: PathPattern = None,
    where: Where = None,
    provider: Annotated[str | None, typer.Option(help="auto, rules, learned or chat.")] = None,
    qualified_only: Annotated[
        bool | None, typer.Option(help="Use only methods that passed an evaluation on your own examples.")
    ] = None,
    whole_text: Annotated[
        bool | None,
        typer.Option(help="Have a chat model read each contract whole, at several times the cost."),
    ] = None,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Save the matter, say what a review would cost, and stop.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Review a collection's contracts against a playbook. Run it again after any change.

    What you leave out stays as it was. `jurat matter` goes on from the findings.
    """
    if playbook and by_type:
        raise InvalidInput("Give --playbook or --by-type, not both.")
    scope = {key: it for key, it in task_of(documents, path, where).items() if it}
    with instances.connect() as client:
        matter = client.matter(name or chosen(client, collection).name)
        terms = _terms_of(matter)
        if terms is None:
            is_named = name in client.collection_names()
            collection = chosen(client, collection or (name if is_named else None)).name
            terms = {"sources": [{"collection": collection, "role": "documents"}]}
            by_type = by_type or not (playbook or questions or claims or analyses)
        if by_type or playbook:
            terms |= {"playbook": playbook, "playbook_by_type": by_type}
        sources = terms["sources"]
        reviewed = [it for it in sources if it["role"] == "documents"]
        if collection and collection not in [it["collection"] for it in reviewed]:
            raise InvalidInput(
                f"The matter {matter.name!r} reviews {reviewed[0]['collection']!r}. Name a new matter."
            )
        if scope:
            next(it for it in reviewed if collection in (None, it["collection"])).update(
                task_of(documents, path, where)
            )
        for role, source in {"statutes": statutes, "cases": cases}.items():
            if source:
                sources = [
                    *(it for it in sources if it["role"] != role),
                    {"collection": source, "role": role},
                ]
        given: dict[str, Any] = {
            "party": party[0] if party and len(party) == 1 else party or None,
            "analyses": analyses or None,
            "provider": provider,
        }
        given |= {"qualified_only": qualified_only, "whole_text": whole_text, "sources": sources}
        matter.save(**terms | {key: it for key, it in given.items() if it is not None})
        asked = [*map(matter.ask, questions or ()), *map(matter.claim, claims or ())]
        cost = matter.estimate(wait=_READING_WAIT_S)
        if estimate:
            if as_json:
                print_json(cost.model_dump(mode="json"))
            else:
                out.print(plain(_in_words(cost)))
            return
        if cost.requests or cost.pending:
            say(_in_words(cost))
        finish(matter.review(), "Reviewing")
        state, found = matter.state(), matter.findings()
        rows = [] if as_json else list(matter.grid())
        links = [it for it in matter.links() if it.state == "PROPOSED"]
    if as_json:
        print_json(state.model_dump(mode="json") | {"items": [it.model_dump(mode="json") for it in found]})
        return
    wanted = {*asked, *(f"matter:{it}" for it in analyses or ())}
    matter_display.findings(state, [it for it in found if ":".join(it.column.split(":")[:2]) in wanted])
    review_table.review(state.columns, rows)
    out.print()
    matter_display.method(found)
    for link in links:
        matter_display.link(link)
    matter_display.status(state)
    if state.lacks_party:
        matter_display.no_party(f"jurat review {shlex.quote(matter.name)}")
    say(f"Next: jurat matter findings {shlex.quote(matter.name)} --departs")
