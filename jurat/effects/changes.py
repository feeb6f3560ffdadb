"""The definition that results from editing a tool, or from registering its name again.

Neither weakens a safeguard unless the request says so.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from jurat.effects.classes import EffectClass
from jurat.effects.definitions import CallPolicy, Definition
from jurat.infra.errors import Conflict, InvalidInput
from jurat.infra.field_errors import validated

_SAFEGUARDS = {
    "approvers",
    "second_person",
    "approval_expires_s",
    "recipient_domains",
    "parameters",
    "settle_s",
    "key_lifetime_s",
}
# Without these, any 200 from `reconcile_url` would count as executed.
_RECONCILIATION = {name for name in CallPolicy.model_fields if name.startswith("reconcile_")}
_RISING_RISK = list(EffectClass)


def registered_again(earlier: Definition, new: Definition) -> Definition:
    """Returns `new` with the earlier safeguards that it leaves out. Refuses a lower class."""
    # Every registration has to state a class, so stating a lower one does not show the wish to lower it.
    if _RISING_RISK.index(new.effect_class) < _RISING_RISK.index(earlier.effect_class):
        raise Conflict(
            f"{new.name!r} is {earlier.effect_class}, and registering it again cannot lower that to"
            f" {new.effect_class}. If you mean to, edit it: PATCH /v1/tools/{new.name}."
        )
    kept = _SAFEGUARDS | (_RECONCILIATION if new.reconcile_url == earlier.reconcile_url else set())
    left_out = (kept & type(new).model_fields.keys()) - new.model_fields_set
    return validated(type(new), new.model_dump() | earlier.model_dump(include=left_out))


def renamed(earlier: Definition, name: str) -> Definition:
    """Returns `earlier` under another name. What it sends stays the same."""
    if earlier.kind == "mcp":
        raise InvalidInput("This tool's name comes from its MCP server, and cannot be changed here.")
    fields = earlier.model_dump() | {"name": name}
    if earlier.kind == "webhook":
        fields["event"] = earlier.event or earlier.name
    return validated(type(earlier), fields)


def with_secret_renamed(earlier: Definition, name: str, to: str) -> Definition:
    fields = earlier.model_dump()
    fields |= {it: to for it in ("secret", "password_secret") if fields.get(it) == name}
    for header, template in fields.get("headers", {}).items():
        fields["headers"][header] = template.replace(f"{{secret:{name}}}", f"{{secret:{to}}}")
    return validated(type(earlier), fields)


def edited(earlier: Definition, changes: Mapping[str, Any]) -> Definition:
    """Returns `earlier` with these fields changed. None puts a field back to its default."""
    before = earlier.model_dump()
    orphans = dict.fromkeys(_RECONCILIATION) if changes.get("reconcile_url", "") is None else {}
    fields = {name: value for name, value in {**before, **orphans, **changes}.items() if value is not None}
    fixed = before.keys() - CallPolicy.model_fields.keys() if earlier.kind == "mcp" else {"name", "kind"}
    if unknown := sorted(changes.keys() - before.keys()):
        raise InvalidInput(f"A tool of kind {earlier.kind} has no field {unknown[0][:80]!r}.")
    if refused := sorted(name for name in fixed if fields.get(name) != before[name]):
        remedy = (
            "It comes from the MCP server." if earlier.kind == "mcp" else "Rename it, or register another."
        )
        raise InvalidInput(f"The tool's `{refused[0]}` cannot be edited. {remedy}")
    result = validated(type(earlier), fields)
    if earlier.reconcile_url and "url" in before and "reconcile_url" not in changes:
        lookup, old, new = (
            urlsplit(it).netloc for it in (earlier.reconcile_url, before["url"], fields["url"])
        )
        # The old host would deny a call that the new one executed, and it would be sent again.
        if lookup == old != new:
            raise InvalidInput(f"The tool moves to {new}, but `reconcile_url` is on {old}. Give that too.")
    return result
