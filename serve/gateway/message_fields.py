"""Which fields of a reply hold a message of Jurat's. Other fields of the same names hold what users wrote."""

import re
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from jurat.application.answers.generated import Fallback
from jurat.application.answers.search import Answer, RetrievalReply
from jurat.application.documents.reader import DocumentState
from jurat.application.notifications.webhooks import NotificationDelivery
from jurat.application.review.capability_calls import CapabilityResult
from jurat.application.review.family_detection import ShownLink
from jurat.application.review.human_decisions import FindingHistory
from jurat.application.review.item_trials import ItemTrial
from jurat.assistant.firings import Firing
from jurat.billing.orders import Order
from jurat.billing.refunds import Refund
from jurat.deadlines.items import Reminder
from jurat.effects.action_log import Effect
from jurat.effects.mcp_servers import ImportedTools
from jurat.evaluation.experiments import Experiment, TrialOutcome
from jurat.infra.jobs import DeadJob
from jurat.infra.pagination import Page
from jurat.infra.translations import Translator, chinese
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.readiness import Missing, Readiness
from jurat.matters.comparisons import ComparedVersion
from jurat.matters.content import Entry, Row, Unread
from jurat.matters.summaries import Blocker
from jurat.matters.summary_translation import chinese_summary
from jurat.memory.sessions import Turn
from jurat.models.chat.connection_check import ConnectionCheck
from jurat.models.chat.providers import ListedProvider
from jurat.register.items import CitedTerm
from jurat.runtime.requests import Question
from jurat.runtime.views import RunView, StepView
from jurat.security.purges import Purge
from jurat.tools.tool import ToolSpec
from serve.gateway.agents import GraphCheck
from serve.gateway.health import Service

Json = dict[str, Any]
Rule = Callable[[Json, Translator], None]
"""Translates those fields of an object that are Jurat's words, where that depends on the object."""
FieldPath = tuple[str | Rule, ...]
"""The keys that lead to a message, or to an object and then its rule. It passes through lists."""
EVERY_KEY = "*"

MESSAGE_FIELDS: dict[type, tuple[str, ...]] = {
    Blocker: ("detail",),
    ComparedVersion: ("unread",),
    ConnectionCheck: ("error",),
    DeadJob: ("error",),
    DocumentState: ("reason",),
    Effect: ("detail", "finding"),
    Experiment: ("error",),
    Fallback: ("cause",),
    Firing: ("detail",),
    Generation: ("reason",),
    ListedProvider: ("last_failure",),
    Missing: ("reason",),
    NotificationDelivery: ("detail",),
    Order: ("detail",),
    Purge: ("waiting_for",),
    Readiness: ("blocked_by", "failed_rebuild", "warnings"),
    Refund: ("detail",),
    Reminder: ("problem",),
    RetrievalReply: ("notice",),
    Row: ("missing",),
    RunView: ("error",),
    Service: ("fault",),
    StepView: ("error",),
    TrialOutcome: ("error",),
    Turn: ("error", "notice"),
    Unread: ("reason",),
}


def _abstention(answer: Json, translate: Translator) -> None:
    if answer["abstained"]:
        *findings, abstention = answer["answer"].split("\n\n")
        answer["answer"] = "\n\n".join([*findings, translate(abstention)])
    answer["fallback"] = answer.get("fallback") and translate(answer["fallback"])


def _approval(question: Json, translate: Translator) -> None:
    question["why"] = question.get("why") and translate(question["why"], "approval")
    if question.get("tool") or question["prompt"] in chinese("approval").fixed:
        question["prompt"] = translate(question["prompt"], "approval")


def _summary(conclusion: Json, translate: Translator, provenance: Json, *, in_grid: bool) -> None:
    if summary := conclusion.get("summary"):
        quotes = (it["quote"] for it in conclusion.get("citations", ()))
        provider = provenance["provider"]
        conclusion["summary"] = chinese_summary(
            translate, summary, provider=provider, in_grid=in_grid, quotes=quotes
        )


def _capability_result(result: Json, translate: Translator) -> None:
    _summary(result, translate, result["provenance"], in_grid=bool(result["ask"]))


def _finding(entry: Json, translate: Translator) -> None:
    for version in filter(None, [entry, entry.get("previous")]):
        decision, conclusion = version.get("decision") or {}, version["conclusion"]
        is_corrected = (
            version.get("corrected") or decision.get("corrected") or decision.get("kind") == "modify"
        )
        if not is_corrected:
            _summary(conclusion, translate, entry["provenance"], in_grid=bool(entry["row"]))


def _offered(history: Json, translate: Translator) -> None:
    entry = history["finding"]
    _summary(history["offered"], translate, entry["provenance"], in_grid=bool(entry["row"]))


def _in_context(field: str, *contexts: str) -> Rule:
    def rule(holder: Json, translate: Translator) -> None:
        if holder.get(field):
            holder[field] = translate.sentences(holder[field], *contexts)

    return rule


def _graph_fault(check: Json, translate: Translator) -> None:
    # Programs find the node by these opening words.
    if parts := re.fullmatch(r"(Node '[^']+'[:,] |)(.*)", check["fault"] or "", re.DOTALL):
        check["fault"] = parts[1] + translate(parts[2]) or None


def _built_in_tool(tool: Json, translate: Translator) -> None:
    if tool["built_in"]:
        tool["description"] = translate(tool["description"], "tool")


def _skipped_tools(imported: Json, translate: Translator) -> None:
    imported["skipped"] = {name: translate(why) for name, why in imported["skipped"].items()}


_RULES: dict[type, Rule] = {
    Answer: _abstention,
    CapabilityResult: _capability_result,
    CitedTerm: _in_context("working", "key term"),
    Entry: _finding,
    FindingHistory: _offered,
    GraphCheck: _graph_fault,
    ImportedTools: _skipped_tools,
    ItemTrial: _in_context("summary", "clause finding"),
    Question: _approval,
    ShownLink: _in_context("reason", "link"),
    ToolSpec: _built_in_tool,
}


def _paths_in(shape: Any, outer: tuple[type, ...] = ()) -> Iterator[FieldPath]:
    origin = get_origin(shape)
    if origin is Page:
        yield from (("items", *it) for it in _paths_in(get_args(shape)[0], outer))
    elif origin is not None and len(get_args(shape)) == 2 and hasattr(origin, "keys"):
        yield from ((EVERY_KEY, *it) for it in _paths_in(get_args(shape)[1], outer))
    elif origin is not None:
        yield from (path for it in get_args(shape) for path in _paths_in(it, outer))
    elif isinstance(shape, type) and shape not in outer:
        yield from ((name,) for base in shape.__mro__ for name in MESSAGE_FIELDS.get(base, ()))
        yield from ((_RULES[base],) for base in shape.__mro__ if base in _RULES)
        for name, inner in fields_of(shape).items():
            yield from ((name, *it) for it in _paths_in(inner, (*outer, shape)))


@cache
def fields_of(shape: type) -> dict[str, Any]:
    if issubclass(shape, BaseModel):
        return {it.serialization_alias or name: it.annotation for name, it in shape.model_fields.items()}
    return get_type_hints(shape) if is_dataclass(shape) else {}


@cache
def _of_endpoint(endpoint: Any, response_model: Any) -> frozenset[FieldPath]:
    return frozenset(_paths_in(response_model or get_type_hints(endpoint).get("return")))


def of_route(route: Any) -> frozenset[FieldPath]:
    """Returns where a route's JSON reply can hold a message, going by the type that it declares."""
    if not hasattr(route, "response_model"):
        return frozenset()
    return _of_endpoint(route.endpoint, route.response_model)


def _streamed_answer(event: Json, translate: Translator) -> None:
    if {"answer", "abstained", "readiness"} <= event.keys():
        _abstention(event, translate)


OF_PROBLEMS = frozenset({("detail",), ("message",), ("errors", "detail")})
_OF_EVENTS = frozenset({("error",), ("error", "message"), *_paths_in(RetrievalReply), (_streamed_answer,)})


def of_event(event: dict[str, Any]) -> frozenset[FieldPath]:
    """Returns where an event of a stream or a socket can hold a message."""
    return OF_PROBLEMS if {"code", "status", "detail"} <= event.keys() else _OF_EVENTS
