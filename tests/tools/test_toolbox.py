import asyncio
import pickle

import pytest

from jurat.effects.schemas import checked_schema
from jurat.infra.errors import NotFound
from jurat.tools import EffectClass, InvalidArguments, ToolFailed, ToolSpec, ToolUnavailable
from jurat.tools.tool import object_of

pytestmark = pytest.mark.anyio


class Extra:
    def __init__(self, answer, effect_class=EffectClass.READ_ONLY, timeout_s=30):
        self.spec = ToolSpec("extra", "1", "", object_of({}), effect_class, timeout_s)
        self.answer, self.bindings = answer, []

    async def call(self, binding, arguments):
        self.bindings.append(binding)
        return await self.answer()


async def test_a_new_tool_is_found_without_a_restart(bench, server):
    with pytest.raises(NotFound, match="'remote'"):
        await bench.toolbox.describe(bench.owner, ["calculator", "remote"])
    await bench.register(server.url, description="Files a ticket.")
    remote, calculator = await bench.toolbox.describe(bench.owner, ["remote", "calculator"])
    assert (remote.description, remote.version, calculator.name) == ("Files a ticket.", "1", "calculator")
    listed = await bench.toolbox.listed(bench.owner)
    assert remote in listed and all(checked_schema(spec.parameters) == spec.parameters for spec in listed)


async def test_the_binding_reaches_the_tool_and_no_argument_can_set_it(bench):
    toolbox = bench.another_toolbox([extra := Extra(lambda: asyncio.sleep(0, "fine"))])
    assert await bench.call("extra", toolbox=toolbox) == "fine"
    with pytest.raises(InvalidArguments, match="run_id"):
        await bench.call("extra", {"run_id": "another"}, toolbox=toolbox)
    assert [(it.principal, it.run_id) for it in extra.bindings] == [(bench.owner, bench.run)]
    assert await bench.effects() == []


async def test_a_python_tool_is_held_to_its_time_and_size(bench):
    slow, large = Extra(asyncio.Event().wait, timeout_s=0.05), Extra(lambda: asyncio.sleep(0, "x" * 2**25))
    with pytest.raises(ToolUnavailable, match=r"0\.05 s") as raised:
        await bench.call("extra", toolbox=bench.another_toolbox([slow]))
    assert pickle.loads(pickle.dumps(raised.value)).retryable
    with pytest.raises(ToolFailed, match="32 MB"):
        await bench.call("extra", toolbox=bench.another_toolbox([large]))


async def test_a_python_tool_cannot_write_past_the_executors(bench):
    with pytest.raises(ValueError, match="may only read"):
        bench.another_toolbox([Extra(None, EffectClass.NON_IDEMPOTENT_WRITE)])
