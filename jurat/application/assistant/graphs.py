"""The graphs of the assistant's turns."""

from enum import Enum
from typing import Any

from jurat.deadlines.requests import ReminderRequest
from jurat.deadlines.wording import DeadlineWords
from jurat.effects.runners.tools import RUNNER_TOOLS

SPEAKER = "reply"
_MESSAGE = "{{ input.question }}"

_TOOLS = [
    *("knowledge_search", "parse_document", "jurat_list_deadlines", "recall", "calculator"),
    *("jurat_list_runs", "jurat_read_run", "jurat_list_schedules"),
]
# Offered these when there is no matter, a model makes one up.
_WITH_A_MATTER = ["matter_status", "jurat_start_review", "jurat_start_report"]
# Not for scheduled turns: a schedule that could make schedules could multiply unattended.
_WITH_THE_USER = [
    "jurat_open_view",
    "jurat_create_schedule",
    "jurat_cancel_schedule",
    "jurat_create_reminder",
]


class TurnMode(Enum):
    TYPED = "The user is typing."
    SPOKEN = (
        "The user is speaking, and may have been misheard. Your reply is read aloud:"
        " use a few short sentences, with no lists, markup or ids."
    )
    SCHEDULED = "This is a scheduled task. The user is away, so do it without asking, and report briefly."


def chat_graph(mode: TurnMode, *, has_runner: bool, has_matter: bool) -> dict[str, Any]:
    is_typed = mode is TurnMode.TYPED
    tools = [
        *_TOOLS,
        *(_WITH_A_MATTER if has_matter else ()),
        *(_WITH_THE_USER if mode is not TurnMode.SCHEDULED else ()),
        *(RUNNER_TOOLS if has_runner else ()),
        *(["remember"] if is_typed else ()),
    ]
    agent = {
        "instructions": "assistant",
        "system": f"{mode.value}\n\nYou, and what the user has: {{{{ about }}}}",
        "role": "voice" if mode is TurnMode.SPOKEN else "chat",
        "tools": tools,
        "cite": True,
    }
    return {
        "nodes": [
            {"id": "about", "kind": "tool", "tool": "jurat_about"},
            {"id": "memory", "kind": "memory", "facts": 10, "summary": True, "learn": is_typed},
            {"id": SPEAKER, "kind": "agent", **agent},
        ],
        "edges": [{"from": "about", "to": SPEAKER}, {"from": "memory", "to": SPEAKER}],
    }


QUOTING_GRAPH = {
    "nodes": [{"id": "answer", "kind": "retriever", "answer": True, "collection": "{{ input.collection }}"}]
}


def reminder_graph(wanted: ReminderRequest, time_zone: str, say: DeadlineWords) -> dict[str, Any]:
    """Returns the graph that makes a reminder with no model. One at a set time is a schedule."""
    args: dict[str, Any]
    if wanted.lead_days is not None:
        tool, reply = "jurat_create_reminder", "{{ make.reply }}"
        args = {"collection": "{{ input.collection }}", "about": _MESSAGE, "language": say.language}
        args |= {"lead_days": wanted.lead_days} if wanted.lead_days else {}
    else:
        tool, reply = "jurat_create_schedule", say("will_say", "{{ make.next }}")
        args = {"name": say("reminder"), "instruction": _MESSAGE, "time_zone": time_zone}
        args |= {"at": wanted.at.isoformat()} if wanted.at else {"cron": wanted.cron}
    return {
        "nodes": [
            {"id": "make", "kind": "tool", "tool": tool, "args": args},
            {"id": "say", "kind": "output", "value": reply},
        ],
        "edges": [{"from": "make", "to": "say"}],
    }


REPEATING_GRAPH = {"nodes": [{"id": "say", "kind": "output", "value": _MESSAGE}]}


def fixed_reply_graph(text: str) -> dict[str, Any]:
    return {"nodes": [{"id": "say", "kind": "output", "value": text, "abstain": True}]}
