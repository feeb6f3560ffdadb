"""The registry in which agents find tools at run time, and the one way to call them."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx

from jurat.effects import EffectClass, RetrySafety, ToolFailed, ToolUnavailable, actions, versions
from jurat.effects.actions import Intent
from jurat.effects.attempts import Connector
from jurat.effects.executor import Executor, refuse_high_risk
from jurat.effects.http import HttpCall
from jurat.effects.schemas import check_arguments
from jurat.effects.values import encoded_arguments, encoded_result
from jurat.effects.versions import ToolVersion
from jurat.infra.errors import JuratError, NotFound, Unauthenticated, Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.paging import Page, Window
from jurat.security import Acting, Action, Principal
from jurat.tenancy import Gate
from jurat.tools.local_writes import LocalWrite
from jurat.tools.tool import Binding, Tool, ToolSpec


class Toolbox:
    def __init__(
        self,
        gate: Gate,
        executor: Executor,
        client: httpx.AsyncClient,
        keyring: Keyring,
        tools: Sequence[Tool],
    ) -> None:
        self._gate = gate
        self._executor = executor
        self._client = client
        self._keyring = keyring
        self._built_in = {tool.spec.name: tool for tool in tools}

    @property
    def built_in_names(self) -> frozenset[str]:
        return frozenset(self._built_in)

    async def listed(self, principal: Principal) -> list[ToolSpec]:
        """By name."""
        return sorted((await self._specs(principal, None)).values(), key=lambda spec: spec.name)

    async def page(self, principal: Principal, window: Window) -> Page[ToolSpec]:
        rest = [spec for spec in await self.listed(principal) if spec.name > window.after]
        return window.page(rest, lambda spec: spec.name)

    async def describe(self, principal: Principal, names: Sequence[str]) -> list[ToolSpec]:
        """The current versions, in the order of `names`."""
        if not names:
            return []
        specs = await self._specs(principal, names)
        for name in names:
            if name not in specs:
                raise versions.missing(name)
        return [specs[name] for name in names]

    async def call(self, binding: Binding, name: str, version: str | None, arguments: dict[str, Any]) -> Any:
        """Makes one attempt. With no `version`, a repeat keeps the version of the first call.

        Raises ToolFailed, ToolUnavailable or OutcomeUnknown; NotFound for an unknown tool or version;
        Forbidden or Unauthenticated for the principal; Conflict if the position held another call.
        """
        with _outages_as_unavailable():
            async with self._gate.reading(binding.principal) as acting:
                tool = await self._find(acting, binding, name, version)
                spec = _spec_of(tool)
                acting.authorize(spec.effect_class.needs)
            encoded = encoded_arguments(arguments)
            check_arguments(name, spec.parameters, arguments)
            connector: Connector
            target, lifetime = "", 0.0
            if isinstance(tool, ToolVersion):
                connector = request = HttpCall(self._client, self._keyring, tool, arguments)
                target = request.target
                if tool.retry_safety is RetrySafety.SAFE_WITH_REMOTE_IDEMPOTENCY:
                    lifetime = tool.key_lifetime_s
            elif spec.effect_class is EffectClass.READ_ONLY:
                return await _read(tool, binding, arguments)
            else:
                connector = LocalWrite(tool, binding, arguments)
            intent = Intent(
                run_id=binding.run_id,
                position=binding.position,
                tool=name,
                version=spec.version,
                effect_class=spec.effect_class,
                target=target,
                arguments=encoded,
                timeout_s=spec.timeout_s,
                key_lifetime_s=lifetime,
            )
            return await self._executor.perform(binding.principal, intent, connector)

    async def close(self) -> None:
        await self._executor.close()
        await self._client.aclose()

    async def _specs(self, principal: Principal, names: Sequence[str] | None) -> dict[str, ToolSpec]:
        async with self._gate.reading(principal) as acting:
            acting.authorize(Action.READ)
            registered = await versions.current(acting.tx, names)
        tools: list[Tool | ToolVersion] = [*registered, *self._built_in.values()]
        return {spec.name: spec for spec in map(_spec_of, tools)}

    async def _find(
        self, acting: Acting, binding: Binding, name: str, version: str | None
    ) -> Tool | ToolVersion:
        if tool := self._built_in.get(name):
            if version not in (None, tool.spec.version):
                raise NotFound(f"The tool {name!r} has no version {version!r}.")
            return tool
        found = await versions.current(acting.tx, [name])
        if not found:
            raise versions.missing(name)
        # A run that kept an older version must not slip past an administrator who raised the class.
        refuse_high_risk(name, found[0].effect_class)
        key = actions.key_of(binding.run_id, binding.position)
        version = version or await actions.prepared_version(acting.tx, key, name)
        if version is None or version == found[0].version:
            return found[0]
        return await versions.superseded(acting.tx, name, version)


def _spec_of(tool: Tool | ToolVersion) -> ToolSpec:
    if not isinstance(tool, ToolVersion):
        return tool.spec
    return ToolSpec(
        tool.name, tool.version, tool.description, tool.parameters, tool.effect_class, tool.timeout_s
    )


async def _read(tool: Tool, binding: Binding, arguments: dict[str, Any]) -> Any:
    """A built-in read leaves no action: it is always safe to repeat."""
    spec = tool.spec
    try:
        async with asyncio.timeout(spec.timeout_s):
            result = await tool.call(binding, arguments)
    except TimeoutError:
        raise ToolUnavailable(f"The tool {spec.name!r} gave no answer within {spec.timeout_s:g} s.") from None
    except (ToolFailed, ToolUnavailable, Unauthenticated):
        raise
    except JuratError as error:
        raise (ToolUnavailable if error.retryable else ToolFailed)(str(error)) from error
    encoded_result(result)
    return result


@contextmanager
def _outages_as_unavailable() -> Iterator[None]:
    """Calling again is safe even after a send, because the attempt was committed before it."""
    try:
        yield
    except ToolUnavailable:
        raise
    except Unavailable as error:
        raise ToolUnavailable(str(error)) from error
