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
from jurat.tools.tool import Binding, Tool, ToolSpec
from jurat.tools.toolbox import Toolbox

__all__ = [
    "MAX_RESULT_MB",
    "Binding",
    "EffectClass",
    "InvalidArguments",
    "OutcomeUnknown",
    "Superseded",
    "Tool",
    "ToolFailed",
    "ToolSpec",
    "ToolUnavailable",
    "Toolbox",
]
