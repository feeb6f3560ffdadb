"""The format of a playbook: YAML that a lawyer can edit."""

import difflib
import hashlib
import re
import unicodedata
from collections import Counter
from functools import cache
from typing import Annotated, Any, Literal, Self

import pydantic_core
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

import configs
from jurat.capabilities.playbooks.fees import fees_in
from jurat.capabilities.playbooks.wording import check_placeholders, sides_named_in
from jurat.capabilities.tasks import Ask, Severity
from jurat.infra.digests import digest_of
from jurat.infra.errors import InvalidInput
from jurat.infra.field_errors import message_of
from jurat.infra.typed_yaml import read_shipped, read_typed, with_plain_syntax
from jurat.text.amounts import find_amounts
from jurat.text.periods import find_periods

MAX_PLAYBOOK_BYTES = 512 * 1024
MAX_FALLBACKS = 5

_BARE_PLACEHOLDER = re.compile(r"(?m)\b(?:wording|comment|note|says): +\{(?:us|them)\}")
_LANGUAGES = {"english": "en", "英文": "en", "英语": "en", "chinese": "zh", "中文": "zh", "简体中文": "zh"}
_CAUSES = {
    "extra_forbidden": "there is no such key",
    "missing": "this is missing",
    "too_short": "it needs at least one entry",
    "tuple_type": "it should be a list, with a dash before each entry",
    "model_type": "it should have keys under it, each as `key: value`",
    "string_type": "it should be text; put quotes around a text that has a colon",
}


class InvalidPlaybook(InvalidInput):
    code = "invalid-playbook"


def parts_of(wording: str) -> list[list[str]]:
    """Splits a keyword entry: `assign | transfer + consent` has two parts, and needs a phrase of each."""
    parts = unicodedata.normalize("NFKC", wording).split("+")
    return [[phrase.strip() for phrase in part.split("|")] for part in parts]


def quantity_of(limit: str) -> str | None:
    """Returns the normalized period or amount that a limit names, or None unless there is exactly one."""
    found = find_periods(limit) or find_amounts(limit)
    return found[0].value if len(found) == 1 else None


def _as_text(value: Any) -> Any:
    """Reads a YAML number or boolean as text, since people do not put quotes around `7` or `true`."""
    if isinstance(value, bool | int | float):
        return str(value).lower()
    return value.strip() if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


def _in_lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _as_language(value: Any) -> Any:
    """Reads `EN`, `en-GB`, `English` and `中文` as a language's code."""
    name = re.split("[-_]", value)[0] if isinstance(value := _in_lower_case(value), str) else None
    return _LANGUAGES.get(name, name) if name else value


def _has_words(wording: str) -> str:
    if not all(_key(phrase) for part in parts_of(wording) for phrase in part):
        raise ValueError(f"{wording!r} needs a word on each side of every + and |")
    return wording


def _has_no_placeholder(comment: str) -> str:
    if sides_named_in(comment):
        raise ValueError('a comment is sent as it is written, so say "we" and "you" for {us} and {them}')
    return comment


def _is_quantity(limit: str) -> str:
    if quantity_of(limit) is None and not fees_in(limit):
        raise ValueError(
            f"{limit!r} is not one period or amount, such as 3 years, USD 50,000, 1.5% or 12 months of fees"
        )
    return limit


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


_Name = Annotated[str, Field(max_length=200), BeforeValidator(_as_text)]
_Text = Annotated[str, Field(max_length=4000), BeforeValidator(_as_text)]
_Side = Annotated[Literal["us", "them"], BeforeValidator(_in_lower_case)]
_Limit = Annotated[_Name, AfterValidator(_is_quantity)]
_Wording = Annotated[str, Field(max_length=500), BeforeValidator(_as_text), AfterValidator(_has_words)]
_Wordings = Annotated[tuple[_Wording, ...], Field(max_length=50), BeforeValidator(_as_list)]


class _Typed(BaseModel, frozen=True, extra="forbid"):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Treats a key with nothing after it as left out, and `Look for` as `look_for`."""
        if not isinstance(given, dict):
            return given
        plain = {key: re.sub(r"[\s-]", "_", str(key).strip().lower()) for key in given}
        names = [name if name in cls.model_fields else key for key, name in plain.items()]
        if len(set(names)) < len(names):
            raise ValueError(f"the key {Counter(names).most_common(1)[0][0]!r} is given twice")
        given = dict(zip(names, given.values(), strict=True))
        return {key: it for key, it in given.items() if it is not None or key not in cls.model_fields}


class Position(_Typed, frozen=True):
    says: Annotated[str, Field(max_length=2000), BeforeValidator(_as_text)] = ""
    """The position in words, for people and chat models."""
    clause: Annotated[Literal["required", "forbidden", "optional"], BeforeValidator(_in_lower_case)] = (
        "required"
    )
    binds: _Side | None = None
    """The side whose duty or restriction the position is about."""
    benefits: _Side | None = None
    """The side whose right or protection the position is about. What benefits one side binds the other."""
    must_say: _Wordings = ()
    """Keyword entries that the clause must all match."""
    must_not_say: _Wordings = ()
    at_most: _Limit | None = None
    at_least: _Limit | None = None
    wording: Annotated[_Text, AfterValidator(check_placeholders)] = ""
    """The approved clause, with `{us}` and `{them}` where the contract's names for the sides go."""

    @property
    def has_conditions(self) -> bool:
        return bool(self.must_say or self.must_not_say or self.at_most or self.at_least)

    @property
    def bound_side(self) -> Literal["us", "them"] | None:
        """The side that the position's clause binds, by either key. None if the side does not matter."""
        if self.benefits:
            return "them" if self.benefits == "us" else "us"
        return self.binds

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.binds and self.binds == self.benefits:
            raise ValueError("what binds one side benefits the other; give only `binds` or `benefits`")
        if self.clause == "forbidden" and self.has_conditions:
            raise ValueError("a forbidden clause takes no conditions; use `clause: optional` with them")
        return self


class PlaybookItem(Ask, _Typed, frozen=True):
    title: _Name = ""
    aliases: Annotated[tuple[_Name, ...], Field(max_length=50), BeforeValidator(_as_list)] = ()
    """Other names for the item, by which a labelled set's `category` also finds it."""
    look_for: _Wordings = ()
    """Keyword entries, any one of which marks a sentence as the clause."""
    ignore: _Wordings = ()
    """Keyword entries, any one of which rules a sentence out."""
    severity: Annotated[Severity, BeforeValidator(_in_lower_case)] = "medium"
    """How much a departure matters."""
    position: Position | None = None
    fallbacks: Annotated[tuple[Position, ...], Field(max_length=MAX_FALLBACKS)] = ()
    """What we would settle for, the best first. One that names no side is about the position's."""
    comment: Annotated[_Text, AfterValidator(_has_no_placeholder)] = ""
    """What to tell the other side, beside the change in a redline."""
    note: _Text = ""
    """Guidance for our own reviewers. It is in no export, delivery or prompt."""

    @property
    def fallback_positions(self) -> list[Position]:
        """The fallbacks as they are judged: with the position's side unless they name one, and no wording."""
        position, judged = self.position or Position(), []
        for fallback in self.fallbacks:
            update: dict[str, object] = {"wording": ""}
            if not fallback.bound_side:
                update |= {"binds": position.binds, "benefits": position.benefits}
                if fallback.clause == "required" and position.clause != "required":
                    update["clause"] = "optional"
            judged.append(fallback.model_copy(update=update))
        return judged

    @property
    def fallback_keys(self) -> list[str]:
        """A digest of each fallback, by which a finding still knows its own when the list is edited."""
        return [digest_of(it.model_dump(exclude_defaults=True))[:12] for it in self.fallback_positions]

    @property
    def fallback_if_absent(self) -> int | None:
        """The number of the first fallback that does without a clause which the position requires."""
        if self.position is None or self.position.clause != "required":
            return None
        return next((at for at, it in enumerate(self.fallbacks, 1) if it.clause != "required"), None)

    def bare(self) -> Self:
        position = self.position and self.position.model_copy(update={"wording": ""})
        positions = {"position": position, "fallbacks": tuple(self.fallback_positions)}
        return self.model_copy(update={"severity": "medium", "comment": "", "note": "", **positions})

    @property
    def meaning(self) -> str:
        """A digest of the question and keywords, which define the clause. Names and the position do not."""
        said = [[self.question], self.look_for, self.ignore]
        plain = [sorted(" ".join(text.casefold().split()) for text in texts) for texts in said]
        return hashlib.sha256(pydantic_core.to_json(plain)).hexdigest()[:24]

    @field_validator("id", "question", mode="before")
    @classmethod
    def _is_text(cls, value: Any) -> Any:
        return _as_text(value)

    @field_validator("id")
    @classmethod
    def _fits_a_path(cls, value: str) -> str:
        if re.search("[:/]", value) or not value.isprintable() or not _key(value):
            raise ValueError("an id is one line with a letter or a digit, and without : or /")
        return value

    @field_validator("position", mode="before")
    @classmethod
    def _in_one_word(cls, value: Any) -> Any:
        return {"clause": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_a_position_to_fall_back_from(self) -> Self:
        if self.fallbacks and self.position is None:
            raise ValueError("`fallbacks` need a `position` to fall back from")
        if Position() in self.fallbacks:
            raise ValueError(f"fallback {self.fallbacks.index(Position()) + 1} says nothing")
        return self


class Playbook(_Typed, frozen=True):
    title: _Name = ""
    language: Annotated[Literal["en", "zh"], BeforeValidator(_as_language)] = "en"
    items: tuple[PlaybookItem, ...] = Field(min_length=1, max_length=200)

    def item_for(self, category: str) -> PlaybookItem | None:
        """Finds the item that a category names: by id, else by title, else by alias."""
        named = [(item.id, item) for item in self.items]
        if exact := dict(named).get(category):
            return exact
        named += [(item.title, item) for item in self.items]
        named += [(alias, item) for item in self.items for alias in item.aliases]
        key = _key(category)
        return next((item for name, item in named if key and _key(name) == key), None)

    @model_validator(mode="after")
    def _has_each_id_once(self) -> Self:
        [(name, count)] = Counter(item.id for item in self.items).most_common(1)
        if count > 1:
            raise ValueError(f"{count} items have the id {name!r}")
        return self


def read_playbook(source: str | dict[str, Any]) -> Playbook:
    """Parses and validates a playbook from an object, or from the text of a YAML or JSON file."""
    try:
        return _read_playbook(source)
    except InvalidPlaybook:
        if not isinstance(source, str) or len(source) > MAX_PLAYBOOK_BYTES:
            raise
        # Only now, so that no text in a valid playbook is ever changed.
        if (plain := with_plain_syntax(source, (it.replace("_", "[_ -]") for it in _keys()))) == source:
            raise
    return _read_playbook(plain)


def _keys() -> list[str]:
    return [key for model in (Playbook, PlaybookItem, Position) for key in model.model_fields]


def _read_playbook(source: str | dict[str, Any]) -> Playbook:
    too_large = InvalidPlaybook(f"A playbook may have at most {MAX_PLAYBOOK_BYTES // 1024} KB.")
    if len(source) > MAX_PLAYBOOK_BYTES:
        raise too_large
    try:
        given = read_typed(source, fractions=False) if isinstance(source, str) else source
        stored = pydantic_core.to_json(given)
    except ValueError as error:
        cause = str(error)
        if isinstance(source, str) and (bare := _BARE_PLACEHOLDER.search(source)):
            line = source.count("\n", 0, bare.start()) + 1
            cause = f"line {line}: put quotes around a text that starts with {{us}} or {{them}}"
        raise InvalidPlaybook(f"The playbook is not valid YAML or JSON: {cause}") from None
    if len(stored) > MAX_PLAYBOOK_BYTES:
        raise too_large
    if not isinstance(given, dict):
        raise InvalidPlaybook("A playbook starts with `items:`, followed by a list of items.")
    try:
        playbook = Playbook.model_validate(given)
    except ValidationError as invalid:
        # A misspelt key also leaves the right one missing, and the spelling is what to mend.
        fault = min(invalid.errors(), key=lambda it: it["type"] != "extra_forbidden")
        raise InvalidPlaybook(f"{_place(given, fault['loc'])}: {_cause(fault)}") from None
    named = [("The title", playbook.title), *((f"Item {it.id!r}", it.model_dump()) for it in playbook.items)]
    for name, value in named:
        if b"\\u0000" in pydantic_core.to_json(value).replace(b"\\\\", b""):
            raise InvalidPlaybook(f"{name} has a NUL character. Remove it.")
    return playbook


def _cause(fault: pydantic_core.ErrorDetails) -> str:
    cause = _CAUSES.get(fault["type"], message_of(fault))
    if fault["type"] == "extra_forbidden":
        keys = _keys()
        key = str(fault["loc"][-1])[:64]
        if key in keys:
            return f"{cause} here. Check its indentation."
        if close := difflib.get_close_matches(key.lower(), keys, n=1, cutoff=0.7):
            return f"{cause}. Did you mean {close[0]}?"
    return f"{cause}."


def _place(given: dict[str, Any], location: tuple[int | str, ...]) -> str:
    owner = "The playbook"
    if len(location) > 1 and location[0] == "items" and isinstance(at := location[1], int):
        item = items[at] if isinstance(items := given.get("items"), list | tuple) else None
        name = item.get("id") if isinstance(item, dict) else None
        owner, location = f"Item {at + 1}" if name is None else f"Item {str(name)[:64]!r}", location[2:]
    if location[:1] == ("fallbacks",) and len(location) > 1 and isinstance(at := location[1], int):
        owner, location = f"{owner}, fallback {at + 1}", location[2:]
    path = ".".join(repr(part)[1:-1][:64] for part in location if isinstance(part, str))
    return f"{owner}, {path}" if path else owner


def starters() -> dict[str, Playbook]:
    names = ("nda", "commercial", "saas", "data-protection", "nda-zh", "commercial-zh")
    return {name: _starter(name) for name in names}


@cache
def _starter(name: str) -> Playbook:
    return read_playbook(
        read_shipped((configs.FOLDER / "playbooks" / f"{name}.yaml").read_text(encoding="utf-8"))
    )


def item_of(category: str, question: str) -> PlaybookItem:
    """Makes a new item for a labelled set's category."""
    title, question = (" ".join(text.replace("\0", " ").split()) for text in (category, question))
    name = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).casefold()))
    if not 0 < len(name) <= 80:
        name = f"{name[:60] or 'item'}-{hashlib.sha256(title.encode()).hexdigest()[:8]}"
    return PlaybookItem(id=name, title=title[:200], question=(question or title or name)[:4000])
