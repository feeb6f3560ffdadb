"""A search's or an answer's reply as an agent gets it."""

from typing import Any

from jurat.application.answers.search import Answer, SearchResult


def for_agent(reply: SearchResult | Answer, *, with_ranks: bool = False) -> dict[str, Any]:
    """Returns a reply as JSON whose quotes lack their struck and hidden words, which a model might obey."""
    name, cited = ("hits", reply.hits) if isinstance(reply, SearchResult) else ("citations", reply.citations)
    dumped = reply.model_dump(
        mode="json", exclude=None if with_ranks else {name: {"__all__": {"ranks", "via"}}}
    )
    for each, citation in zip(dumped[name], cited, strict=True):
        each["quote"] = citation.terms
    return dumped
