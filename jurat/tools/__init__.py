"""The built-in tools, tenants' data sources, the sandbox, and the toolbox that adds the registered tools.

A `Toolbox` makes one attempt a call. Its caller is the one retry layer.
"""

from jurat.effects import (
    EffectClass,
    InvalidArguments,
    OutcomeUnknown,
    Superseded,
    ToolFailed,
    ToolUnavailable,
)
from jurat.effects.values import MAX_RESULT_MB
from jurat.tools.tool import Tool, ToolContext, ToolSpec
from jurat.tools.toolbox import Toolbox

__all__ = [
    "MAX_RESULT_MB",
    "EffectClass",
    "InvalidArguments",
    "OutcomeUnknown",
    "Superseded",
    "Tool",
    "ToolContext",
    "ToolFailed",
    "ToolSpec",
    "ToolUnavailable",
    "Toolbox",
]
