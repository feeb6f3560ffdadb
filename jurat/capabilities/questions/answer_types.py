"""Infers the type of answer that a plain question asks for."""

import re

from jurat.capabilities.tasks import AnswerType

# The first that matches decides.
_FORMS: tuple[tuple[AnswerType, str], ...] = (
    (
        "text",
        r"^(?:can|could|would) you\b|\bhow (?:long|many|often|soon)\b|\bhow much (?:\w+ )?(?:notice|time)\b",
    ),
    ("text", r"多久|多长|(?:多少|几)个?(?:工作日|天|日|月|年|小时)|还是|(?:期|期限|时限)[是为有]多少"),
    ("text", r"^(?:is|are) .*\bor\b(?! not\b)"),
    (
        "yes_no",
        r"^(?:is|are|was|were|do|does|did|can|could|may|must|shall|should|will|would|has|have|need|whether)\b"
        r"|是否|能否|可否|有无|(.)[不没]\1|吗\W*$",
    ),
    # These fall due some days after an event, on no one date.
    ("text", r"^(?:by )?when\b.*\b(?:invoices?|can|may)\b|^(?:what|which) (?:\w+ )?(?:law|happens|currency)"),
    (
        "date",
        r"^(?:by |since |until )?when\b|\b(?:what|which) (?:date|day)\b|\bdate\W*$|^what\b.*\bdate of\b",
    ),
    ("date", r"何时|什么时[候间]|哪一?天|哪一?日|日期|(?:生效|到期|届满)日"),
    ("party", r"^(?:to |by )?(?:who|whom|whose)\b|\b(?:which|what) (?:party|side|company)\b|谁|哪一?方|哪家"),
    ("text", r"^(?:how (?!much)|why|where)|\b(?:terms?|period|conditions?)\W*$|如何|怎[么样]|方式|期限|条件"),
    (
        "amount",
        r"\bhow much\b|\b(?:amount|price|fees?|rent|cap|cost|rate|percent(?:age)?|deposit|value|salary)\b"
        r"|多少|金额|总价|价[格款]|利率|比例|上限",
    ),
)
_CONDITION = re.compile(r"^(?:if|under|in|after|upon|on|for|during)\b[^,]{0,200}, ")


def type_of(question: str) -> AnswerType:
    """Returns a question's answer type. It is never `choice`, which needs its choices stated."""
    asked = _CONDITION.sub("", " ".join(question[:4000].lower().split()))
    return next((kind for kind, form in _FORMS if re.search(form, asked)), "text")
