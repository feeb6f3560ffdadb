"""The registry in which agents find tools at run time, and the one way to call them."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from typing import Any

from jurat.documents import collections, recall
from jurat.effects import EffectClass, Superseded, ToolFailed, ToolUnavailable, actions, proposals, versions
from jurat.effects.actions import Intent
from jurat.effects.connectors import Connectors
from jurat.effects.proposals import ActionProposal, ApprovalNeeded
from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.effects.schemas import check_arguments
from jurat.effects.tool_calls import ToolCaller
from jurat.effects.values import encoded_arguments, encoded_result
from jurat.effects.versions import ToolVersion
from jurat.infra.errors import Forbidden, JuratError, Unauthenticated
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, Principal
from jurat.security.calls import Approval, ToolFacts, evaluate_call
from jurat.tenancy import AccessControl
from jurat.tools.tool import CheckingTool, OutboundTool, Tool, ToolContext, ToolSpec

_CHOICES = PageRequest(limit=30)


class Toolbox:
    def __init__(
        self, access: AccessControl, tool_caller: ToolCaller, connectors: Connectors, tools: Sequence[Tool]
    ) -> None:
        self._access = access
        self._tool_caller = tool_caller
        self._connectors = connectors
        self._built_in: dict[str, Tool] = {}
        self.add(tools)

    def add(self, tools: Sequence[Tool]) -> None:
        """Adds built-in tools while a process is being assembled."""
        repeatable = (EffectClass.READ_ONLY, EffectClass.IDEMPOTENT_WRITE)
        if any(it.spec.acts_outside or it.spec.effect_class not in repeatable for it in tools):
            raise ValueError("a built-in tool may only read, or safely repeat a write to Jurat's own records")
        self._built_in |= {tool.spec.name: tool for tool in tools}

    @property
    def built_in_names(self) -> frozenset[str]:
        return frozenset([*self._built_in, *RUNNER_TOOLS])

    async def listed(self, principal: Principal) -> list[ToolSpec]:
        """Lists all the tools that the principal's tenant has, sorted by name."""
        return sorted((await self._specs(principal, None)).values(), key=lambda spec: spec.name)

    async def page(self, principal: Principal, paging: PageRequest) -> Page[ToolSpec]:
        rest = [spec for spec in await self.listed(principal) if spec.offered and spec.name > paging.after]
        return paging.page(rest, lambda spec: spec.name)

    async def describe(self, principal: Principal, names: Sequence[str]) -> list[ToolSpec]:
        """Returns the current versions of these tools, in the order of `names`."""
        if not names:
            return []
        specs = await self._specs(principal, names)
        for name in names:
            if name not in specs:
                raise versions.missing(name)
        return [specs[name] for name in names]

    async def with_choices(self, principal: Principal, specs: Sequence[ToolSpec]) -> list[ToolSpec]:
        """Returns tools as a model is shown them: a built-in one's `collection` lists the principal's."""
        asking = [
            it.name
            for it in specs
            if it.name in self._built_in and "collection" in it.parameters.get("properties", ())
        ]
        if not asking:
            return list(specs)
        async with self._access.reading(principal) as auth:
            page = await collections.listed(auth, _CHOICES)
        if page.next or not page.items:
            return list(specs)
        names = [it.name for it in page.items]
        return [_with_collections(it, names) if it.name in asking else it for it in specs]

    async def call(
        self, context: ToolContext, name: str, version: str | None, arguments: dict[str, Any]
    ) -> Any:
        """Makes one attempt. With no `version`, a repeat keeps the version of the first call.

        Raises ToolFailed, ToolUnavailable, OutcomeUnknown, ApprovalNeeded or Superseded; NotFound for an
        unknown tool; Forbidden or Unauthenticated for the principal; Conflict if the position held another
        call; and Unavailable while a part of Jurat is down.
        """
        encoded = encoded_arguments(arguments)
        if built_in := self._built_in.get(name):
            return await self._call_built_in(built_in, context, version, arguments)
        async with self._access.reading(context.principal) as auth:
            tool = await _find(auth, context, name, version)
        check_arguments(name, tool.definition.parameters, arguments)
        owner = context.principal.tenant_id, context.principal.user_id
        target = self._connectors.of(tool.definition, arguments, owner).target
        intent = Intent(
            context.run_id,
            context.position,
            tool,
            target,
            encoded,
            context.circumstances,
            context.draws_on,
            context.compensates,
        )
        return await self._tool_caller.perform(context.principal, intent, context.check_fence)

    async def _specs(self, principal: Principal, names: Sequence[str] | None) -> dict[str, ToolSpec]:
        async with self._access.reading(principal) as auth:
            auth.authorize(Action.READ)
            registered = await versions.current(auth.tx, names)
        registered += filter(None, map(versions.fixed, RUNNER_TOOLS))
        specs = [*map(_spec_of, registered), *(tool.spec for tool in self._built_in.values())]
        return {spec.name: spec for spec in specs}

    async def _call_built_in(
        self, tool: Tool, context: ToolContext, version: str | None, arguments: dict[str, Any]
    ) -> Any:
        """Calls a built-in tool. It needs no action record, as it only reads or writes idempotently."""
        spec = tool.spec
        if version not in (None, spec.version):
            raise Superseded(f"The tool {spec.name!r} has changed.")
        check_arguments(spec.name, spec.parameters, arguments)
        await self._authorize_call(tool, context, arguments)
        result = await _awaited(spec, tool.call(context, arguments))
        encoded_result(result)
        return result

    async def _authorize_call(self, tool: Tool, context: ToolContext, arguments: dict[str, Any]) -> None:
        spec = tool.spec
        facts = ToolFacts(spec.name, spec.effect_class.value, spec.outbound)
        try:
            async with self._access.reading(context.principal) as auth:
                read = await recall.classifications(auth.tx, set(context.draws_on))
                ruling = evaluate_call(
                    auth.principal, facts, context.circumstances.with_classifications(read)
                )
                if ruling.approval is Approval.NONE:
                    return
                approvers = await proposals.approvers_of(auth.tx, auth.principal, facts, ruling)
        except Forbidden:
            await self._access.record_denial(context.principal, f"call of {spec.name}", context.run_id)
            raise
        if context.approved_by not in approvers:
            if isinstance(tool, CheckingTool):
                await _awaited(spec, tool.check(context, arguments))
            sends = tool.preview(arguments) if isinstance(tool, OutboundTool) else None
            raise ApprovalNeeded(
                ActionProposal(facts, spec.version, proposals.why(ruling), approvers, sends=sends)
            )


async def _awaited(spec: ToolSpec, work: Awaitable[Any]) -> Any:
    """Awaits a built-in tool's work within its time limit, and turns its errors into a tool's."""
    try:
        async with asyncio.timeout(spec.timeout_s):
            return await work
    except TimeoutError:
        raise ToolUnavailable(f"The tool {spec.name!r} gave no answer within {spec.timeout_s:g} s.") from None
    except (ToolFailed, ToolUnavailable, Unauthenticated):
        raise
    except JuratError as error:
        raise (ToolUnavailable if error.retryable else ToolFailed)(str(error)) from error


async def _find(
    auth: AuthorizedTransaction, context: ToolContext, name: str, version: str | None
) -> ToolVersion:
    if fixed := versions.fixed(name):
        return fixed
    # What was prepared may have been sent, whatever has become of the tool since.
    prepared = await actions.prepared_version(auth.tx, actions.key_of(context.run_id, context.position), name)
    if prepared and version in (None, prepared):
        return await versions.exact(auth.tx, name, prepared)
    current = await versions.get(auth.tx, name)
    if not prepared and version not in (None, current.version):
        raise Superseded(f"The tool {name!r} has changed.")
    return current


def _with_collections(spec: ToolSpec, names: list[str]) -> ToolSpec:
    """Lists the choices for a tool's `collection`, or leaves it out if its default is the only one."""
    properties = spec.parameters["properties"] | {"collection": {"type": "string", "enum": names}}
    if len(names) == 1 and "collection" not in spec.parameters.get("required", ()):
        del properties["collection"]
    return replace(spec, parameters={**spec.parameters, "properties": properties})


def _spec_of(tool: ToolVersion) -> ToolSpec:
    definition = tool.definition
    return ToolSpec(
        definition.name,
        tool.version,
        definition.description,
        definition.parameters,
        definition.effect_class,
        definition.timeout_s,
        outbound=True,
        trusted_output=definition.trusted_output,
        guarantee=definition.guarantee,
        built_in=definition.kind == "runner",
        sends_files=definition.sends_files,
    )
