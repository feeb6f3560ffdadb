"""The model gateway: callers ask for a role, and a chain of OpenAI-compatible providers answers.

It tries each model of the chain once, and waits out its rate limit. Any other retry is the caller's business.
"""

from jurat.models.chat.budget import TokenBudget, UsageContext
from jurat.models.chat.errors import BudgetSpent, ModelsDown, ModelsRefused, NoModel
from jurat.models.chat.gateway import ModelGateway, gateway_of
from jurat.models.chat.messages import (
    ChatReply,
    ChatRequest,
    Listener,
    Message,
    ModelRole,
    Reset,
    Token,
    ToolCall,
    ToolOffer,
    Usage,
)

__all__ = [
    "BudgetSpent",
    "ChatReply",
    "ChatRequest",
    "Listener",
    "Message",
    "ModelGateway",
    "ModelRole",
    "ModelsDown",
    "ModelsRefused",
    "NoModel",
    "Reset",
    "Token",
    "TokenBudget",
    "ToolCall",
    "ToolOffer",
    "Usage",
    "UsageContext",
    "gateway_of",
]
