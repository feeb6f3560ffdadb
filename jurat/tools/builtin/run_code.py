"""Python in the sandbox."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from jurat.effects import EffectClass, ToolFailed
from jurat.infra.ids import TenantId
from jurat.tools.sandbox import STANDARD, STRICT, Sandbox
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_TRACEBACK_CHARACTERS = 2000


class RunCode:
    spec = ToolSpec(
        "run_code",
        "1",
        "Runs Python, and returns what it printed and the value of its last expression. It has the standard "
        "library, one thread and an empty /tmp, and no network. Nothing is kept between calls.",
        object_of(
            {"code": {"type": "string", "minLength": 1, "maxLength": 200_000}},
            {
                "data": {"description": "Any JSON value. The code finds it in the variable `data`."},
                "profile": {"enum": ["standard", "strict"]},
            },
        ),
        EffectClass.READ_ONLY,
        # The profile limits the code. This also covers the wait for a free sandbox.
        timeout_s=60,
        trusted_output=True,
    )

    def __init__(self, sandbox: Sandbox, *, always_strict: bool) -> None:
        self._sandbox = sandbox
        self._slots: WeakValueDictionary[TenantId, asyncio.Semaphore] = WeakValueDictionary()
        self._always_strict = always_strict

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        profile = STRICT if self._always_strict or arguments.get("profile") == "strict" else STANDARD
        # Fewer than there are sandboxes, so that one tenant's queue is not everyone's.
        async with self._slots.setdefault(context.principal.tenant_id, asyncio.Semaphore(2)):
            ended = await self._sandbox.run(arguments["code"], arguments.get("data"), profile)
        if ended.status:
            traceback = ended.stderr.strip()[-_TRACEBACK_CHARACTERS:]
            limit = f" It may use {profile.memory_mb} MB." if traceback.endswith("MemoryError") else ""
            raise ToolFailed(f"The code ended with status {ended.status}.{limit}\n{traceback}".strip())
        return {"value": ended.value, "stdout": ended.stdout, "stderr": ended.stderr}
