"""Learns from a provider's refusals which parameters it does not take."""

from collections import OrderedDict
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any
from uuid import UUID

from jurat.infra.ids import TenantId
from jurat.models.chat.providers import Provider

_MOST_REMEMBERED = 10_000


class Quirk(Enum):
    NO_TEMPERATURE = auto()
    NO_STREAM_OPTIONS = auto()
    OTHER_LIMIT_NAME = auto()
    """It wants `max_completion_tokens` where its dialect has `max_tokens`, or the reverse."""
    NO_JSON_SCHEMA = auto()
    NO_JSON_OBJECT = auto()
    NO_REASONING_CONTENT = auto()
    NO_EXTRA_CONTENT = auto()
    NO_REASONING_WITH_TOOLS = auto()
    THINKS_UNMARKED = auto()
    """Its chat template opens `<think>`, so a reply begins with thoughts and no tag."""


Quirks = frozenset[Quirk]


def named_in(refusal: str, body: Mapping[str, Any]) -> Quirks:
    """Returns the quirks that a refusal shows. Each is a parameter that it names and that `body` has."""
    said, messages = refusal.lower(), body["messages"]
    form = body.get("response_format", {}).get("type")
    of_form = any(word in said for word in ("response_format", "json_schema", "json_object", "grammar"))
    calls = [call for message in messages for call in message.get("tool_calls", ())]
    shown = {
        Quirk.NO_TEMPERATURE: "temperature" in said and "temperature" in body,
        Quirk.NO_STREAM_OPTIONS: "stream_options" in said and "stream_options" in body,
        # A refusal that names only `max_tokens` is of its value.
        Quirk.OTHER_LIMIT_NAME: "max_completion_tokens" in said,
        Quirk.NO_JSON_SCHEMA: of_form and form == "json_schema",
        Quirk.NO_JSON_OBJECT: of_form and form == "json_object",
        Quirk.NO_REASONING_CONTENT: "reasoning_content" in said
        and any("reasoning_content" in message for message in messages),
        Quirk.NO_EXTRA_CONTENT: "extra_content" in said and any("extra_content" in call for call in calls),
        Quirk.NO_REASONING_WITH_TOOLS: "reasoning_effort" in said and "tools" in body,
    }
    return frozenset(quirk for quirk, is_shown in shown.items() if is_shown)


class KnownQuirks:
    """What this process has learned of each model.

    It is kept for each tenant apart, or one tenant's odd request would change every tenant's.
    """

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[TenantId | None, UUID, int], Quirks] = OrderedDict()

    def of(self, tenant: TenantId | None, provider: Provider) -> Quirks:
        return self._known.get((tenant, provider.id, provider.revision), frozenset())

    def add(self, tenant: TenantId | None, provider: Provider, quirks: Quirks) -> None:
        if quirks:
            self._known[tenant, provider.id, provider.revision] = quirks | self.of(tenant, provider)
            if len(self._known) > _MOST_REMEMBERED:
                self._known.popitem(last=False)
