"""The connector of a Python tool that writes, so that it too is never repeated blindly."""

from dataclasses import dataclass
from typing import Any

from jurat.effects import ToolFailed, ToolUnavailable
from jurat.effects.attempts import Attempt, Ending, Outcome
from jurat.effects.values import encoded_result
from jurat.infra.errors import JuratError
from jurat.security import Acting
from jurat.tools.tool import Binding, Tool


@dataclass(frozen=True)
class LocalWrite:
    tool: Tool
    binding: Binding
    arguments: dict[str, Any]

    async def load(self, acting: Acting) -> None:
        """The tool reads what it needs itself."""

    async def send(self, attempt: Attempt) -> Outcome:
        attempt.leave()
        try:
            result = await self.tool.call(self.binding, self.arguments)
        except ToolFailed as error:
            return Outcome(Ending.REFUSED, _detail(error))
        except ToolUnavailable as error:
            return Outcome(Ending.DEFERRED, _detail(error))
        except JuratError as error:
            return attempt.cut_short(_detail(error))
        try:
            return Outcome(Ending.EXECUTED, result=encoded_result(result))
        except ToolFailed as error:
            return Outcome(Ending.EXECUTED, _detail(error))


def _detail(error: JuratError) -> str:
    return str(error).replace("\0", " ").removesuffix(".")
