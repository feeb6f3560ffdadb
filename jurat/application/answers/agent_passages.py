"""The passages that an agent has found, and the check of its reply against them."""

from typing import Any

from jurat.application.answers.checked_text import CheckedReply
from jurat.application.answers.citation_check import CitationChecker, json_line, numbered_passages
from jurat.application.answers.search import Citation
from jurat.application.answers.statement_splitter import StatementSplitter, without_markers
from jurat.infra.phrases import Phrases
from jurat.models.entailment import Entailment
from jurat.text.characters import language_to_answer

_QUESTION_SHOWN = 500
_OFFERED = 3
_PHRASES = Phrases(
    "cited reply",
    {
        "go_on": (
            "The user asked: {question}\nAnswer that from the passages, briefly and in the user's language."
            " End each sentence with the number of its passage, like this: The term is two years [{number}]."
            " If they do not answer it, say so, or look for what is missing."
        ),
        "removed": "The passages did not support what I wrote, so I removed it.",
        "closest": " These fit best: {}",
    },
)


class AgentPassages:
    def __init__(self, entailment: Entailment | None) -> None:
        self._entailment = entailment
        self._hits: list[Citation] = []
        self._latest: list[int] = []

    @property
    def _passages(self) -> list[Citation]:
        # An agent's hits already lack their struck and hidden words, which must not be cut out twice.
        return [it.model_copy(update={"omitted": ()}) for it in self._hits]

    def add(self, found: dict[str, Any], question: str) -> str:
        """Returns a search's result for the model. A passage that was found before keeps its number."""
        hits = [Citation.model_validate(it) for it in found["hits"]]
        self._hits += [it for it in hits if it not in self._hits]
        places = [self._hits.index(it) for it in hits]
        is_repeat, self._latest = places == self._latest, places
        listed, readiness = numbered_passages(self._passages), found["readiness"]
        asked, language = json_line(question[:_QUESTION_SHOWN]), language_to_answer(question)
        return "\n".join(
            [
                "Passages:" if hits else "No passage was found.",
                *(f"[{it + 1}] was shown before." if is_repeat else listed[it] for it in places),
                "",
                found["notice"],
                *readiness["blocked_by"],
                *(f"Not read in full: {it['document']} ({it['reason']})" for it in readiness["missing"]),
                # Last, where a small model heeds it most. It answers in the language that it read last.
                *(_PHRASES(language, "go_on", question=asked, number=it + 1) for it in places[:1]),
            ]
        )

    async def check(
        self, question: str, reply: str, *, has_read: bool, was_cut: bool
    ) -> tuple[str, dict[str, Any]]:
        if not has_read:
            # Only earlier turns read documents. A number from one of those would look checked, and is not.
            splitter = StatementSplitter()
            return without_markers(reply), {"unchecked": len([*splitter.add(reply), *splitter.finish()])}
        checked = CheckedReply(CitationChecker(question, self._passages, self._entailment))
        await checked.add(reply)
        await checked.finish(was_cut=was_cut)
        text, numbers = checked.text, sorted(checked.cited)
        if checked.unsupported and not text:
            language, numbers = language_to_answer(question), [*range(1, len(self._hits) + 1)][:_OFFERED]
            closest = _PHRASES(language, "closest", "".join(f"[{it}]" for it in numbers)) if numbers else ""
            text = _PHRASES(language, "removed") + closest
        citations = [self._hits[it - 1].model_dump(mode="json") | {"number": it} for it in numbers]
        return text, {
            "citations": citations,
            "unsupported": checked.unsupported,
            "unchecked": checked.unchecked,
        }
