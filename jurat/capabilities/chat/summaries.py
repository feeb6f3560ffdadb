"""What code adds to the summary of a chat model's finding."""

from jurat.capabilities.tasks import Ask
from jurat.infra.phrases import Phrases
from jurat.knowledge.indexing.terms import Language, language_of

_SENTENCES = Phrases(
    "chat finding",
    {
        "not_seen": (
            "It is not in the passages that the chat model was shown. The model did not read the whole text."
        ),
        "required": "The playbook requires it, so check.",
        "local_found": (
            "The chat model did not find this, but the local model points to this passage, so read it."
        ),
        "local_none": (
            "The local model finds no such clause, so check the passage that the chat model quotes."
        ),
        "local_elsewhere": "The chat model and the local model point to different passages, so read both.",
        "local_departs": (
            "The chat model finds that it meets the position, and the local model that it"
            " departs, so read it."
        ),
        "local_meets": (
            "The chat model finds that it departs from the position, and the local model that it meets it,"
            " so read it."
        ),
        "local_absent": (
            "The chat model finds that it meets the position, and the local model finds no such clause,"
            " so read it."
        ),
        "local_redacted": (
            "The chat model finds that it meets the position, and the local model that it is redacted,"
            " so read it."
        ),
        "local_value": (
            "The chat model's answer differs from the local model's, which is {}, so read the passages."
        ),
        "local_contradicts": (
            "The chat model finds it supported, and the local model contradicted, so read the passages."
        ),
        "local_supports": (
            "The chat model finds it contradicted, and the local model supported, so read the passages."
        ),
    },
)


def say(ask: Ask, reason: str, value: str = "") -> str:
    language = language_of(ask.question)
    return _SENTENCES(language, reason, value) + (" " if language is Language.EN else "")
