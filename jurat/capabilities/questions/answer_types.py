"""Splits a plain question into its parts, and infers the type of answer that it asks for."""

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
    (
        "text",
        r"^(?:by )?when\b.*\b(?:invoices?|can|may|get paid)\b"
        r"|^(?:what|which) (?:\w+ )?(?:law|happens|currency)",
    ),
    (
        "date",
        r"^(?:by |since |until )?when\b|\b(?:what|which) (?:date|day)\b|\bdate\W*$"
        r"|^what\b.*\bdate of\b|^till when\b",
    ),
    ("date", r"何时|几时|几号|什么时[候间]|哪一?天|哪一?日|日期|(?:生效|到期|届满)日"),
    ("party", r"^(?:to |by )?(?:who|whom|whose)\b|\b(?:which|what) (?:party|side|company)\b|谁|哪一?方|哪家"),
    # A cap is as often a multiple of the fees as a sum.
    ("text", r"\bliab|\bexposure\b|(?:责任|赔偿).{0,6}(?:上限|限额|为限|最[多高])|最[多高].{0,4}赔"),
    ("text", r"^(?:how (?!much)|why|where)|\b(?:terms?|period|conditions?)\W*$|如何|怎[么样]|方式|期限|条件"),
    (
        "amount",
        r"\bhow much\b|\b(?:amount|price|fees?|charge|rent|cap|cost|rate|percent(?:age)?|deposit|value"
        r"|salary)\b|多少|金额|总价|价[格款]|利率|比例|上限",
    ),
)
_CONDITION = re.compile(r"^(?:if|under|in|after|upon|on|for|during)\b[^,]{0,200}, ")
_ASKS = (
    r"(?:(?:by|until|since|for|from|to|in|on|at|under|within) )?(?:what|when|who|whom|which|where|how)\b"
    r"|(?:is|are|do|does|can|may|must|will) (?:we|they|i|it|there|the|this|our|their|either)\b"
)
_SECOND_PART = re.compile(
    rf"(?i)[,;]? and,? (?:if (?:so|yes),? )?(?={_ASKS})|[,;?] if (?:so|yes),? |\? (?:and )?(?={_ASKS})"
)
_HAN_ASKS = re.compile(r"是否|能否|可否|有无|(.)[不没]\1|吗|多[久少长]|几|何时|什么|哪|谁|如何|怎[么样]")
_HAN_CLAUSE = re.compile(r"[^，；？,;?]+[，；？,;?]?")
_MOST_PARTS = 3


def parts_of(question: str) -> list[str]:
    """Returns the questions that one question holds. Words that only explain a part stay with it."""
    question = " ".join(question.split())
    parts = _SECOND_PART.split(question)
    if len(parts) == 1 and _HAN_ASKS.search(question):
        parts = [""]
        for clause in _HAN_CLAUSE.findall(question):
            if _HAN_ASKS.search(parts[-1]) and _HAN_ASKS.search(clause) and "还是" not in clause:
                parts.append("")
            parts[-1] += clause
    # "When and where is it delivered?" has one verb, and is one question.
    if not 1 < len(parts) <= _MOST_PARTS or (parts[0].isascii() and len(parts[0].split()) < 3):
        return [question]
    return [part.strip(" ，；？,;?") + ("?" if part.isascii() else "？") for part in parts]


def type_of(question: str) -> AnswerType:
    """Returns a question's answer type. It is never `choice`, which needs its choices stated."""
    first, *more = parts_of(question[:4000].lower())
    asked = _CONDITION.sub("", first)
    return "text" if more else next((kind for kind, form in _FORMS if re.search(form, asked)), "text")
