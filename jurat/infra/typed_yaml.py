"""Parses JSON or YAML that people wrote, with limits and helpful errors."""

import re
from collections.abc import Iterable
from typing import Any

import pydantic_core
import yaml

_SPACES = " \xa0\u2000-\u200a\u202f\u3000"


class _Loader(yaml.SafeLoader):
    """Reads scalars as JSON does: `yes` is a case's name, and neither `010` nor a date changes its form."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def fetch_more_tokens(self) -> Any:
        # The scanner's work is quadratic in the nesting depth.
        if self.flow_level > 100:
            raise yaml.YAMLError("it is nested too deeply")
        return super().fetch_more_tokens()

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            # A few aliases can stand for gigabytes.
            line = self.get_mark().line + 1
            raise yaml.YAMLError(
                f"line {line}: aliases are not allowed; put quotes around a text that starts with *"
            )
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        if any(not isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            raise yaml.YAMLError(
                f"line {node.start_mark.line + 1}: put quotes around a text that starts with {{{{"
            )
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            seen = set()
            for key, _ in node.value:
                if (name := self.construct_object(key)) in seen:
                    raise yaml.YAMLError(
                        f"line {key.start_mark.line + 1}: the key {key.value[:64]!r} is given twice"
                    )
                seen.add(name)
        return mapping


for _kind, _form in {
    "bool": "true|false|True|False|TRUE|FALSE",
    "null": "null|~|",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_kind}", re.compile(f"^(?:{_form})$"), None)


class _NumberingLoader(_Loader):
    """Reads decimal numbers as text, so that `1.10` differs from `1.1`."""


class _ShippedLoader(yaml.CSafeLoader):
    """Reads as `_NumberingLoader` does, ten times as fast, and with none of its limits."""

    yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers


for _loader in (_NumberingLoader, _ShippedLoader):
    _loader.add_constructor("tag:yaml.org,2002:float", lambda _, node: node.value)


_REMEDIES = {
    "found character '\\t'": "indent with spaces, not tabs",
    "mapping values are not allowed": "check the indentation, and put quotes around a text that has a colon",
}


def _explained(error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or "it cannot be read"
    cause = next((remedy for start, remedy in _REMEDIES.items() if problem.startswith(start)), problem)
    if error.context_mark:
        cause += f" ({error.context} from line {error.context_mark.line + 1})"
    return f"line {error.problem_mark.line + 1}: {cause}" if error.problem_mark else cause


def with_plain_syntax(text: str, keys: Iterable[str]) -> str:
    """Returns YAML with the syntax that a word processor or a Chinese keyboard changes put back.

    That is its spaces, in indents and around dashes and colons, and the colon after any of `keys`.
    """
    names = "|".join(keys)
    text = re.sub(r"(?m)^[-\u200b" + _SPACES + "]+", lambda it: _plain_spaces(it[0]), text)
    return re.sub(
        rf"(?im)(^[- ]*+|[{{,][{_SPACES}]*+)({names})[{_SPACES}]*+(?:：|:(?=\s))[{_SPACES}]*+",
        lambda it: f"{_plain_spaces(it[1])}{it[2]}: ",
        text,
    )


def _plain_spaces(text: str) -> str:
    return re.sub(f"[{_SPACES}]", " ", text.replace("\u200b", "").replace("\u3000", "  "))


def read_shipped(text: str) -> Any:
    """Parses YAML that ships with Jurat, as `read_typed` does without `fractions`."""
    return yaml.load(text, _ShippedLoader)


def read_typed(text: str, *, fractions: bool = True) -> Any:
    """Parses JSON or YAML, or raises ValueError with the cause. The caller limits the text's length.

    Without `fractions`, YAML's numbers with a point stay text.
    """
    loader = _Loader if fractions else _NumberingLoader
    text = text.removeprefix("\ufeff")
    try:
        # YAML takes JSON too, but not where it is indented with tabs.
        return pydantic_core.from_json(text) if re.match(r'\s*{\s*"', text) else yaml.load(text, loader) or {}
    except yaml.MarkedYAMLError as error:
        raise ValueError(_explained(error)) from None
    # A value that does not fit its tag, as in `!!bool maybe`, fails inside the library's constructors.
    except (yaml.YAMLError, RecursionError, LookupError, AttributeError, TypeError) as error:
        raise ValueError(str(error)) from None
