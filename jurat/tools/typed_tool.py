"""A built-in tool whose arguments are a pydantic model."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from jurat.effects import InvalidArguments
from jurat.tools.tool import ToolContext, ToolSpec

ArgumentsModel = TypeVar("ArgumentsModel", bound=BaseModel)
ToolHandler = Callable[[ToolContext, ArgumentsModel], Awaitable[Any]]


@dataclass(frozen=True)
class TypedTool(Generic[ArgumentsModel]):
    spec: ToolSpec
    shape: type[ArgumentsModel]
    handler: ToolHandler[ArgumentsModel]

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        try:
            parsed = self.shape.model_validate(arguments)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            cause = error["msg"].removeprefix("Value error, ")
            raise InvalidArguments(": ".join([*map(str, error["loc"][:1]), f"{cause}."])) from None
        return await self.handler(context, parsed)
