"""Chat models for tests: one that replies from a script, and a plain reader for all nine capabilities."""

import asyncio
import json
import re
from itertools import groupby

from jurat.knowledge.indexing.terms import content_terms
from jurat.models.chat import ChatReply, Message, Usage
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates


class Scripted:
    """A reply is text, JSON data, an error, or a function of the form's name and what is shown.

    The last one repeats. With none, it is `read_plainly`.
    """

    def __init__(self, *replies):
        self.replies = replies or (read_plainly,)
        self.requests = []

    @property
    def shown(self):
        return [json.loads(request.messages[1].content) for request in self.requests]

    async def __call__(self, request):
        reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
        self.requests.append(request)
        await asyncio.sleep(0)
        if isinstance(reply, Exception):
            raise reply
        if callable(reply):
            reply = reply(request.output_schema["title"], json.loads(request.messages[1].content))
        message = Message(role="assistant", content=reply if isinstance(reply, str) else json.dumps(reply))
        return ChatReply(message=message, finish_reason="stop", usage=Usage(), model="scripted")


def read_plainly(form, shown):
    """Takes the sentence that has half of an ask's words for its answer, and "not" for a denial."""
    sentences = _sentences(shown.get("text", ""))
    match form:
        case "Clauses" | "Answers" | "Statements":
            return {"findings": [_finding(form, ask, sentences) for ask in shown["asks"]]}
        case "Events":
            return {"events": [{"quote": it, "date": on.value} for it in sentences for on in find_dates(it)]}
        case "SameEvents":
            return {"groups": _grouped(shown["events"], "date")}
        case "Facts":
            return {"facts": [fact for it in sentences for fact in _facts(it)]}
        case "Conflicts":
            return {"conflicts": [{"facts": group} for group in _grouped(shown["facts"], "subject")]}
        case "Exhibits":
            return {
                "evidence": [
                    {"ask": ask["id"], "quote": it, "stance": "against" if _opposed(ask, it) else "for"}
                    for ask in shown["asks"]
                    for it in _about(ask["question"], sentences)
                ]
            }
        case "Choices":
            return {
                "choices": [
                    {"passage": passage["number"], "quote": it}
                    for passage in shown["passages"]
                    for it in _about(shown["facts"], _sentences(passage["text"]))[:1]
                ]
            }


def _sentences(text):
    return [it.strip() for it in re.split(r"(?<=\.)\s|(?<=。)|\n", text) if it.strip()]


def _about(question, sentences):
    wanted = set(content_terms(question))
    shared = {it: len(wanted.intersection(content_terms(it))) for it in sentences}
    return sorted((it for it in shared if 2 * shared[it] >= len(wanted)), key=lambda it: -shared[it])


def _opposed(ask, sentence):
    return len({bool(re.search(r"\bnot\b|不|未", it)) for it in (ask["question"], sentence)}) == 2


def _finding(form, ask, sentences):
    quotes = _about(ask["question"], sentences)[:1]
    if not quotes:
        return {"ask": ask["id"], "status": "not_mentioned" if form == "Statements" else "not_found"}
    finding = {"ask": ask["id"], "status": "found", "quotes": quotes}
    if form == "Statements":
        return finding | {"status": "contradicted" if _opposed(ask, quotes[0]) else "supported"}
    if form == "Clauses":
        return finding | {"position_met": True}
    values = {
        "yes_no": ["no" if _opposed(ask, quotes[0]) else "yes"],
        "choice": [it for it in ask.get("choices", ()) if it in quotes[0]],
        "date": [it.value for it in find_dates(quotes[0])],
        "amount": [it.value for it in find_amounts(quotes[0])],
    }.get(ask.get("type"), quotes)
    return finding | ({"value": values[0]} if values else {"status": "unclear"})


def _facts(sentence):
    for kind, find in (("date", find_dates), ("amount", find_amounts)):
        for mention in find(sentence)[:1]:
            yield {"quote": sentence, "kind": kind, "subject": sentence[: mention.start][-100:]}


def _grouped(items, key):
    groups = groupby(sorted(items, key=lambda it: it[key]), lambda it: it[key])
    return [numbers for _, group in groups if len(numbers := [it["number"] for it in group]) > 1]
