"""Answers the prompts that Open WebUI sends by itself, such as for a chat's title, with no model or agent.

They quote the conversation, so an agent that was given one might act on it a second time.
"""

import json
import re
from collections.abc import Sequence

from jurat.models.chat import Message

_TITLE_CHARACTERS = 50
_EMPTY_VALUES: dict[str, object] = {"tags": [], "follow_ups": [], "queries": [], "text": ""}


def reply_to_task(messages: Sequence[Message]) -> str | None:
    """Returns the JSON that a background task asks for, or None if the messages are a person's."""
    spoken = [message.content for message in messages if message.role != "system"]
    if len(spoken) != 1 or not spoken[0].startswith("### Task:"):
        return None
    instructions, _, history = spoken[0].partition("<chat_history>")
    wanted = re.search(r'\{\s*"(\w+)":', instructions)
    # A question about attached files begins alike, and has them in a <context>.
    if not (history and wanted) or "<context>" in instructions:
        return None
    asked = re.search("^USER: (.*)", history, re.MULTILINE)
    question = asked[1].strip() if asked else ""
    title = question if len(question) <= _TITLE_CHARACTERS else f"{question[:_TITLE_CHARACTERS]}…"
    values = _EMPTY_VALUES | {"title": title, "prompt": question}
    return json.dumps({wanted[1]: values[wanted[1]]}, ensure_ascii=False) if wanted[1] in values else None
