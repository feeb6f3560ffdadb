"""What the assistant says of its own accord, in the language of the user's message."""

import re

from jurat.infra.phrases import Phrases
from jurat.infra.translations import in_language
from jurat.memory import Turn
from jurat.runtime.states import RunStatus
from jurat.text.characters import language_to_answer

_PHRASES = Phrases(
    "assistant",
    {
        "WAITING_APPROVAL": "That needs an approval first. It is waiting in the inbox.",
        "WAITING_INPUT": "That needs an answer first. It is waiting in the inbox.",
        "WAITING_RECONCILIATION": "I cannot tell yet whether that was done. I will say when I know.",
        "CANCELLED": "That was cancelled.",
        "FAILED": "That failed.",
        "no_documents": (
            "I have no chat model, and no documents to quote from. Add either one, and ask me again."
        ),
        "no_choice": (
            "With no chat model, I can only quote your documents. Choose a collection in my settings."
        ),
        "no_reminder": "I made no reminder. ",
        "only_quoted": (
            "I have no chat model, so I only looked in your documents. I started, sent and scheduled nothing."
        ),
    },
)
_NODE = re.compile(r"\ANode '\w+': ")
# A question about the documents, as against one that asks the assistant to do something.
_QUESTION = re.compile(r"(?is)(?!.*(?:\b(?:you|me|us)\b|[你您]|帮|给我|每[天日周个]))(?:.*[?？吗呢]\W*)\Z")


def phrase(key: str, message: str) -> str:
    return _PHRASES(language_to_answer(message), key)


def reply_in(turn: Turn) -> str:
    """Returns a turn's answer with what it left undone, or else why it has none."""
    language = language_to_answer(turn.question)
    if turn.status in _PHRASES:
        reason = _NODE.sub("", turn.error or "") if turn.status == RunStatus.FAILED else ""
        return " ".join(filter(None, [_PHRASES(language, turn.status), in_language(language, reason)]))
    may_expect_more = turn.quotes_only and not _QUESTION.match(turn.question)
    notice = turn.notice and in_language(language, turn.notice)
    parts = [turn.answer, notice, _PHRASES(language, "only_quoted") if may_expect_more else None]
    return "\n\n".join(filter(None, parts))
