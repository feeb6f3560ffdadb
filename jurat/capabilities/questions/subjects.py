"""What a question can be about: a key term, a starter's item, or a clause that no starter has."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal

import yaml
from pydantic import BaseModel

import configs
from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.knowledge.indexing.terms import Language, language_of

FOLDER = configs.FOLDER / "questions"
OTHER = "other"
"""The label of a question that has no subject, and goes to ordinary search."""

_KEYWORDS = 12

Detail = Literal["date", "period", "notice"]
Kind = Literal["right", "duty", "restriction"]


class Subject(BaseModel, frozen=True, extra="forbid"):
    id: str
    title: tuple[str, str]
    """In English and in Chinese."""
    term: TermName | None = None
    items: tuple[str, ...] = ()
    look_for: tuple[str, ...] = ()
    kind: Kind | None = None
    asking: Mapping[Detail, str] = {}
    """The subject that answers in this one's place when that detail is asked for."""

    def title_in(self, language: Language) -> str:
        return self.title[language is Language.ZH]

    def item_in(self, starter: str) -> PlaybookItem | None:
        """Returns the subject's item in one starter."""
        items = {item.id: item for item in starters()[starter].items}
        return next(filter(None, (items.get(it.removeprefix(f"{starter}/")) for it in self.items)), None)

    def item_for(self, starter: str) -> PlaybookItem | None:
        """Returns the item for a contract that a starter suits: its own, or another in its language."""
        language = starters()[starter].language
        others = sorted(starters(), key=lambda name: (name != starter, not name.startswith("commercial")))
        items = (self.item_in(name) for name in others if starters()[name].language == language)
        if item := next(filter(None, items), None):
            return item
        wordings = tuple(it for it in self.look_for if language_of(it) == language)
        title = self.title_in(Language(language))
        return PlaybookItem(id=self.id, title=title, question=title, look_for=wordings) if wordings else None

    def keywords_in(self, language: Language) -> str:
        """Returns the first few words by which the subject's item looks for its clause."""
        item = self.item_for("commercial-zh" if language is Language.ZH else "commercial")
        words = re.findall(r"\w+", " ".join(item.look_for) if item else "")
        return " ".join(list(dict.fromkeys(words))[:_KEYWORDS])

    def item_among(self, playbook: Sequence[PlaybookItem], starter: str) -> PlaybookItem | None:
        """Returns a playbook's item on the subject: one with the id of the starter's, or with its title."""
        usual = self.item_for(starter)
        titles = {it.casefold() for it in (*self.title, *([usual.title] if usual else []))}
        by_id = (it for it in playbook if it.id in (self.id, usual and usual.id))
        return next(by_id, None) or next((it for it in playbook if it.title.casefold() in titles), None)


def _read(name: str) -> dict[str, Any]:
    return dict(yaml.load((FOLDER / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


@cache
def subjects() -> dict[str, Subject]:
    return {id: Subject(id=id, **fields) for id, fields in _read("subjects").items()}


@cache
def phrasings(language: Language) -> dict[str, str]:
    """Returns the ways of asking in a language, each with its subject's id or `OTHER`."""
    found = {line: id for id, lines in _read(language).items() for line in lines.splitlines()}
    for subject in subjects().values():
        found.setdefault(subject.title_in(language), subject.id)
        items = (subject.item_in(name) for name, it in starters().items() if it.language == language)
        for item in filter(None, items):
            # An item that several subjects share is asked about as the first of them.
            found.setdefault(item.question, subject.id)
    return found


@cache
def subjects_by_word(language: Language) -> dict[str, frozenset[str]]:
    """Returns each content word of the phrasings, with the subjects that it is used of."""
    found = defaultdict(set)
    for text, id in phrasings(language).items():
        for word in words_of(text):
            found[word].add(id)
    return {word: frozenset(ids) for word, ids in found.items()}
