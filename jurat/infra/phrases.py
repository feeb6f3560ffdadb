"""Fixed wording for a text whose language is known as it is written, such as a report or a finding."""

from collections.abc import Iterator, Mapping
from typing import Literal

from jurat.infra.translations import chinese_phrases

Language = Literal["en", "zh"]


class Phrases:
    """English templates by name. Their Chinese is in the catalogue, with `context` as its `msgctxt`."""

    def __init__(self, context: str, english: Mapping[str, str]) -> None:
        self._context = context
        self._english = english

    def __call__(self, language: str, name: str, /, *values: object, **named: object) -> str:
        template = self._english[name]
        if language == "zh":
            template = chinese_phrases().get((self._context, template), template)
        return template.format(*values, **named)

    def __iter__(self) -> Iterator[str]:
        return iter(self._english)

    def __contains__(self, name: object) -> bool:
        return name in self._english
