"""Translates a finished English message, by recognising the template that it was made from.

Messages are made far from any request, and many are stored or cross an actor. So they stay English until the
gateway sends them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from itertools import compress, count
from operator import attrgetter
from string import Formatter

import polib

import configs

CHINESE_CATALOGUE = configs.FOLDER / "locales" / "zh_Hans.po"
_LONGEST = 20_000
_MAX_DEPTH = 40
_LONG_LIST = 10
# A message may cost this many readings of its length. That keeps the time linear, whatever a user put in it.
_MAX_READINGS = 50
_COST_OF_A_CALL = 40
_KIND = re.compile(r":(?:number|phrase|cause)(?=\})")
_WORD = re.compile("[A-Za-z]+")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_NAME = re.compile("“[^“”]*+”")
_NUMBER = re.compile(r"-?\d[\d,.]*|\d{4}-\d\d-\d\d")
_CHOICES = re.compile(r"(?:'[^']*+'|\d++)(?:, (?:'[^']*+'|\d++))*+")
_OTHER_REPR = re.compile(r"-?\d[\d.e+-]*|None|True|False|[\[({<].*|\w+\(.*", re.DOTALL)
_NEXT_SENTENCE = re.compile(r"\. [A-Z]")
_EARLIER_MESSAGE = re.compile(r" [a-z]\S{0,40}\. ")
_PROSE = re.compile(" [a-z]++ [a-z]|' [a-z]++$")
_MOST_SENTENCES = 3
_BETWEEN_SENTENCES = re.compile(r"(?<=[.”]) (?=[A-Z\d“])")
_BETWEEN_MESSAGES = re.compile(r"\.(?= )|;(?= )")


class Kind(StrEnum):
    """What a placeholder holds. A translation says so as its format, as in `{0:phrase}`."""

    VERBATIM = ""
    """Someone else's words, such as a name."""
    NUMBER = "number"
    """A number or an ISO date."""
    PHRASE = "phrase"
    """Jurat's own words. Unless the catalogue has them, the template does not fit."""
    CAUSE = "cause"
    """Jurat's own words or another system's, which are then repeated as they are."""


def parsed(template: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
    """Parses a template as `str.format` does, and numbers the placeholders that have no name."""
    numbers = map(str, count())
    for literal, name, spec, conversion in Formatter().parse(template):
        yield literal, next(numbers) if name == "" else name, spec, conversion


@dataclass(frozen=True)
class Template:
    literals: tuple[str, ...]
    """The English before, between and after the placeholders."""
    is_quoted: tuple[bool, ...]
    kinds: tuple[Kind, ...]
    translation: tuple[str | int, ...]

    @classmethod
    def of(cls, english: str, translated: str) -> "Template":
        literals, names, is_quoted = [""], [], []
        for literal, name, _, conversion in parsed(english):
            literals[-1] += literal
            if name is not None:
                literals.append("")
                names.append(name)
                is_quoted.append(conversion == "r")
        kinds = [Kind.VERBATIM] * len(is_quoted)
        translation: list[str | int] = []
        for literal, name, kind, _ in parsed(translated):
            translation.append(literal)
            if name is not None:
                translation.append(at := names.index(name))
                kinds[at] = Kind(kind or "")
        return cls(tuple(literals), tuple(is_quoted), tuple(kinds), tuple(translation))

    @cached_property
    def specificity(self) -> tuple[int, int, int]:
        return sum(map(len, self.literals)), self.kinds.count(Kind.NUMBER), sum(self.is_quoted)

    @cached_property
    def ends_in_a_message(self) -> bool:
        """Whether the last value is Jurat's, and is last in the translation too."""
        *_, last = (it for it in self.translation if it not in ("", "。"))
        return last == len(self.kinds) - 1 and self.kinds[-1] in (Kind.CAUSE, Kind.PHRASE)

    def whole_words(self) -> set[str]:
        """Returns the words that no placeholder's value can lengthen."""
        return {it for it in re.findall("[A-Za-z\0]+", "\0".join(self.literals)) if "\0" not in it}

    def values_in(self, text: str) -> list[str] | None:
        """Returns what fills each placeholder, each ending as early as it can, or None."""
        first, *between, last = self.literals
        at, end = len(first), len(text) - len(last)
        if at > end or not (text.startswith(first) and text.endswith(last)):
            return None
        values = []
        for literal, is_quoted in zip(between, self.is_quoted, strict=False):
            quoted = _QUOTED.match(text, at, end) if is_quoted else None
            stop = text.find(literal, quoted.end() if quoted else at, end)
            if stop < 0:
                return None
            values.append(text[at:stop])
            at = stop + len(literal)
        values.append(text[at:end])
        reprs = compress(values, self.is_quoted)
        return values if all(_QUOTED.fullmatch(it) or _OTHER_REPR.fullmatch(it) for it in reprs) else None


class Catalogue:
    def __init__(self, translations: Mapping[str, str]) -> None:
        self.fixed: dict[str, str] = {}
        templates = []
        for template in (Template.of(*it) for it in translations.items()):
            if template.kinds:
                templates.append(template)
            else:
                self.fixed[template.literals[0]] = "".join(map(str, template.translation))
        counts = Counter(word for it in templates for word in it.whole_words())
        self._by_rarest_word: defaultdict[str, list[Template]] = defaultdict(list)
        for template in templates:
            rarest = min(sorted(template.whole_words()), key=counts.__getitem__, default="")
            self._by_rarest_word[rarest].append(template)

    def candidates(self, text: str) -> list[Template]:
        """Returns the templates that might fit, the most specific first."""
        words = dict.fromkeys(["", *_WORD.findall(text)])
        found = [it for word in words for it in self._by_rarest_word.get(word, ())]
        return sorted(found, key=attrgetter("specificity"), reverse=True)

    def translated(self, message: str) -> str | None:
        """Returns the message's translation, or None unless all of it is recognised."""
        if len(message) > _LONGEST:
            return None
        reading = _Reading(self, _MAX_READINGS * max(len(message), 500))
        try:
            # A scan can have a gap on each of its pages, which are too many to read one inside another.
            items = message.split("; ")
            if len(items) > _LONG_LIST and all(reading.of(it, 0) for it in items):
                return "；".join(reading.known[it] or it for it in items)
            return reading.of(message.strip(), 0)
        except _TooMuchWork:
            return None


@cache
def _entries() -> dict[tuple[str | None, str], str]:
    entries = polib.pofile(str(CHINESE_CATALOGUE)).translated_entries()
    return {(it.msgctxt, it.msgid): it.msgstr for it in entries}


@cache
def chinese(*contexts: str) -> Catalogue:
    """Returns the entries of some contexts or, by default, those with none, which are the messages."""
    wanted = contexts or (None,)
    return Catalogue({english: it for (context, english), it in _entries().items() if context in wanted})


@cache
def chinese_phrases() -> dict[tuple[str, str], str]:
    """Returns each phrase's template for `str.format`, by its context and its English."""
    return {(context, english): _KIND.sub("", it) for (context, english), it in _entries().items() if context}


def in_language(language: str, message: str) -> str:
    """Returns a message in Chinese, if that is the language and the message is recognised."""
    return (language == "zh" and chinese().translated(message)) or message


class Translator:
    """Puts texts into Chinese for one reply or export. It remembers them, since many repeat."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, tuple[str, ...]], str | None] = {}

    def __call__(self, text: str, *contexts: str) -> str:
        """Returns the translation of a text that is wholly recognised, or else the text."""
        if (text, contexts) not in self._known:
            self._known[text, contexts] = chinese(*contexts).translated(text) if _WORD.search(text) else None
        return self._known[text, contexts] or text

    @property
    def has_translated(self) -> bool:
        return any(self._known.values())

    def sentences(self, text: str, *contexts: str) -> str:
        """Translates the sentences that are recognised, and repeats the others."""
        rest, done = _BETWEEN_SENTENCES.split(text), ""
        while rest:
            # One entry can have several sentences, and a name can have a full stop.
            runs = [" ".join(rest[:length]) for length in range(min(len(rest), _MOST_SENTENCES), 0, -1)]
            found = next((it for it in runs if self(it, *contexts) != it), rest[0])
            done += ("" if not done or done.endswith("。") else " ") + self(found, *contexts)
            rest = rest[len(runs) - runs.index(found) :]
        return done


class _TooMuchWork(Exception):
    pass


@dataclass
class _Reading:
    """The translation of one message, and of the messages inside it."""

    catalogue: Catalogue
    characters_left: int
    known: dict[str, str | None] = field(default_factory=dict)

    def of(self, text: str, depth: int) -> str | None:
        self.characters_left -= len(text) + _COST_OF_A_CALL
        if self.characters_left < 0 or depth > _MAX_DEPTH:
            raise _TooMuchWork
        if text not in self.known:
            self.known[text] = None
            self.known[text] = next(filter(None, self._readings(text, depth + 1)), None)
        return self.known[text]

    def _readings(self, text: str, depth: int) -> Iterator[str | None]:
        """Yields the ways to read a text, the likeliest first."""
        yield self.catalogue.fixed.get(text)
        # Some callers remove a cause's full stop, and some add one.
        yield self.catalogue.fixed.get(f"{text}.", "").removesuffix("。")
        doubtful = []
        for template in self.catalogue.candidates(text):
            lacks_stop = template.literals[-1].endswith(".") and not text.endswith(".")
            values = template.values_in(f"{text}." if lacks_stop else text)
            if values and not _takes_in_a_neighbour(template, values):
                reading = template, values, "。" if lacks_stop else ""
                if self._may_hide_a_message(template, values, depth):
                    doubtful.append(reading)
                else:
                    yield (self._filled(template, values, depth) or "").removesuffix(reading[2])
        yield from self._as_several(text, depth)
        for template, values, stop in doubtful:
            yield (self._filled(template, values, depth) or "").removesuffix(stop)
        if text.endswith(".") and not text.endswith("..") and (found := self.of(text[:-1], depth)):
            yield found.removesuffix("。") + "。"

    def _as_several(self, text: str, depth: int) -> Iterator[str]:
        for between in _BETWEEN_MESSAGES.finditer(text):
            is_list = between[0] == ";"
            head = self.of(text[: between.start() if is_list else between.end()], depth)
            if head and (rest := self.of(text[between.end() + 1 :], depth)):
                yield f"{head.removesuffix('。')}；{rest}" if is_list else head + rest

    def _may_hide_a_message(self, template: Template, values: list[str], depth: int) -> bool:
        """Says whether a value might run on into the next message. It may also be a name with a full stop."""
        parts = zip(template.kinds, values, _bare(template, values), strict=True)
        *bare, last = (value if kind is Kind.PHRASE else it for kind, value, it in parts)
        ends_in_a_quotation = not template.literals[-1] and template.literals[-2].endswith(". ")
        is_known = template.ends_in_a_message and self.of(values[-1], depth)
        if not (ends_in_a_quotation or is_known):
            bare.append(last)
        return not template.whole_words() or any(map(_BETWEEN_MESSAGES.search, bare))

    def _filled(self, template: Template, values: list[str], depth: int) -> str | None:
        shown: list[str] = []
        for at, (value, kind) in enumerate(zip(values, template.kinds, strict=True)):
            ours = self._own_words(value, kind, depth)
            if ours is None and kind in (Kind.NUMBER, Kind.PHRASE):
                return None
            if ours is None and template.is_quoted[at] and _QUOTED.fullmatch(value):
                ours = f"“{value[1:-1]}”"
            if ours is None and _could_begin_later(template, values, at):
                return None
            shown.append(value if ours is None else ours)
        filled = ""
        for part in template.translation:
            piece = part if isinstance(part, str) else shown[part]
            filled += piece.removeprefix("。") if isinstance(part, str) and filled.endswith("。") else piece
        return filled

    def _own_words(self, value: str, kind: Kind, depth: int) -> str | None:
        if kind is Kind.NUMBER:
            return value if _NUMBER.fullmatch(value) else None
        if kind is Kind.PHRASE and _CHOICES.fullmatch(value):
            return value
        return None if kind is Kind.VERBATIM else self.of(value, depth)


def _bare(template: Template, values: list[str]) -> list[str]:
    """Returns the values, with nothing in place of those that are quoted or must be Jurat's."""
    return [
        ""
        if kind in (Kind.NUMBER, Kind.PHRASE) or (is_quoted and _QUOTED.fullmatch(value))
        else _NAME.sub("…", value)
        for value, kind, is_quoted in zip(values, template.kinds, template.is_quoted, strict=True)
    ]


def _takes_in_a_neighbour(template: Template, values: list[str]) -> bool:
    """Says whether the first or last placeholder seems to hold a message that stands beside this one."""
    bare, is_verbatim = _bare(template, values), template.kinds[-1] is Kind.VERBATIM
    before = bare[0] if not template.literals[0] else ""
    after = bare[-1] if template.literals[-1] == "." and is_verbatim else ""
    # Without words of its own, a template is a label and a message. A label is a name, and no clause.
    is_clause = not template.whole_words() and _PROSE.search(before)
    has_a_label = not template.literals[0] and ": " in values[0] and not template.is_quoted[0]
    return has_a_label or bool(is_clause or _EARLIER_MESSAGE.search(before) or _NEXT_SENTENCE.search(after))


def _could_begin_later(template: Template, values: list[str], at: int) -> bool:
    """Says whether the text before a value is in it too, which leaves the last value's end unclear."""
    return at > 0 and template.literals[at] in values[at] and not _is_delimited(template, values, at - 1)


def _is_delimited(template: Template, values: list[str], at: int) -> bool:
    return not _bare(template, values)[at] or bool(_NUMBER.fullmatch(values[at]))
