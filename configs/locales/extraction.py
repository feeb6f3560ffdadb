"""Finds the messages in the source: those of errors, and those that are stored to be shown later."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partial
from itertools import combinations
from pathlib import Path

from pydantic_core._pydantic_core import list_all_errors

from configs.locales.source import Scope, Slot, Source, Text, name_of
from jurat.knowledge.extraction import UNREADABLE_BY_CODE

ROOT = Path(__file__).parents[2]
_HERE = "configs/locales/extraction.py"
_SERVER = ("actors", "jurat", "pipelines", "serve")
_COMMAND_WITH_PHRASES = "cluster/cli/display/comparison_display.py"
# This code runs in a terminal or at start-up, where there is no request to answer.
_OUTSIDE_REQUESTS = ("jurat/client/*", "jurat/infra/migrations/*", "jurat/infra/settings.py")
# A message of these classes, or of their subclasses, is for the operator's terminal or log.
_FOR_THE_OPERATOR = {"Misconfigured", "Unhealthy"}
# What takes a message without being an error: the callable's name, and the argument's position.
_TAKERS = {
    "AttemptOutcome": 1,
    "ConnectionCheck": 1,
    "Problem.of": 2,
    "Stopped": 1,
    "doubts.append": 0,
    "gap": 0,
    "gaps.append": 0,
    "rates.admit": 2,
    "unread.add": 0,
}
# The values of these enums stand in sentences as words.
_ENUMS = ("Action", "EffectClass", "EffectState", "RequestStatus", "Role", "RunStatus", "Validity")
# These functions return a phrase that goes into a message.
_PHRASING = (
    ("jurat/capabilities/definitions.py", "fault_of"),
    ("jurat/infra/field_errors.py", "_asked_by"),
)
# What is put together in ways that the syntax does not show.
_ASSEMBLED = (
    *("{0}: {1}", "{0} or {1}", 'after "{0}"', "it answered HTTP {0} ({1})", "it answered HTTP {0}: {1}"),
    *(f"{code}: {{0}}" for code in UNREADABLE_BY_CODE),
    *(f"{place}: {{0}}" for place in ("The graph", "The playbook")),
    *(f"{place}, {{0}}: {{1}}" for place in ("The graph", "The playbook")),
    *(f"{place}, {{1}}: {{2}}" for place in ("Node {0!r}", "Item {0!r}", "Item {0}")),
    *("Item {0!r}: {1}", "Item {0}: {1}"),
    *("access token", "reset token", "ticket", "List", "Tuple", "Dictionary", "Set", "Value"),
    *("another tool is named {0!r}", "the remote system was asked", "its key can no longer be replayed"),
    *("its tool gives Jurat no way to find out", "a replay needs an approval that no longer stands"),
    *(
        "it gave no result ({0})",
        "it reported an error ({0})",
        "it asks for more input, which Jurat cannot give",
    ),
    *("the deletion to get this far", "a backup to end", "Redis to answer"),
    *("the holds or retention that pin version {0}", "run {0}, which has read it, to end or be cancelled"),
    *(
        "a write in doubt, of a run that has read it, to be settled",
        "all of its text is struck through or hidden",
    ),
    *("it gave no ID token", "it is not signed with a published key", "it was made for another login"),
    *(
        "it is not a valid host name",
        "{0} did not accept a connection in time",
        "{0} could not be resolved: {1}",
    ),
    *("indent with spaces, not tabs", "it cannot be read", "there is no {0!r}"),
    *("check the indentation, and put quotes around a text that has a colon",),
    *("was", "may have been", "PAID", "CLOSED", "MISMATCHED"),
)
# These modules store messages or return them as values, so each of their sentences is one.
_STORING = (
    "jurat/application/answers/contract_reader.py",
    "jurat/application/answers/generated.py",
    "jurat/application/answers/remote_retrieval.py",
    "jurat/application/answers/search.py",
    "jurat/application/assistant/conversation.py",
    "jurat/application/evaluation/experiments.py",
    "jurat/application/register/[agv]*.py",
    "jurat/application/review/provider_runner.py",
    "jurat/assistant/firings.py",
    "jurat/assistant/vad.py",
    "jurat/billing/*",
    "jurat/effects/attempts.py",
    "jurat/effects/executor.py",
    "jurat/effects/proposals.py",
    "jurat/evaluation/answers.py",
    "jurat/knowledge/integrity/*",
    "jurat/knowledge/lifecycle/*",
    "jurat/knowledge/readiness.py",
    "jurat/matters/admission.py",
    "jurat/matters/listings.py",
    "jurat/matters/families.py",
    "jurat/matters/summaries.py",
    "jurat/models/chat/gateway.py",
    "jurat/runtime/context.py",
    "jurat/runtime/history.py",
    "jurat/runtime/steps.py",
    "jurat/security/authorization.py",
    "jurat/tenancy/tokens.py",
    "serve/gateway/health.py",
)
# These modules write a finding's summary in English only. Their sentences get the context "finding".
_SUMMARIZING = (
    "jurat/capabilities/chat/merge.py",
    "jurat/capabilities/evidence/stance.py",
    "jurat/capabilities/statement_check/*",
)
# These stand in a field that can also hold a person's words. So they are recognised only in their context.
_IN_CONTEXT = {
    "finding": (
        *("Cited in the facts.", "Date of the document: {0}", "A document that this rested on was deleted."),
        *("The passages differ: " + " against ".join(f"{{{at}}}" for at in range(n)) for n in (1, 2, 3, 4)),
        "The words and the figures differ: {0} against {1}",
        "The model's answer is not borne out by the passage that it quoted.",
    ),
    "link": (
        *("The words are the same.", "The words are the same, as far as the files could be read."),
        *(
            f"It names an agreement with the same {', '.join(some)} and {last}."
            for count in (2, 3, 4)
            for *some, last in combinations(("number", "parties", "date", "title"), count)
        ),
        "It calls itself one.",
    ),
    "approval": (
        *("its graph asks for approval, or it needed one before", "May the run go on?"),
        *("Jurat was restored from a backup, and may have sent this letter since. Send it?",),
        "May the run call {0}?",
    ),
}
# These take a built-in tool's description.
_DESCRIBING_TOOLS = ("ToolSpec", "tool", "_tool")
_UNLISTED_TOOLS = "jurat/application/assistant/tools.py"
_NO_MODEL_MAY = "The tenant's policy lets no model read these documents: {}."
# The kinds of pydantic's errors that JSON can cause in the types that requests have.
_OF_JSON = re.compile(
    "missing$|extra_forbidden|json_invalid|(model|model_attributes|dict|list|tuple|string|bool|int|float)_type"
    "|(bool|int|float|uuid|url|date|datetime|decimal)_(parsing|type)$|int_from_float|finite_number|enum|literal_error"
    "|(greater|less)_than|(string_)?too_|string_unicode|date(time)?_from_|timezone_aware|url_scheme|union_tag|decimal_"
)
_SENTENCE = re.compile(r"\s*([a-z-]+: )?[A-Z{].* [a-z]+.*[.}]", re.DOTALL)


@dataclass
class Message:
    paths: set[str] = field(default_factory=set)
    values: list[str] = field(default_factory=list)
    """The expression that fills each placeholder, where it was first found."""


def read_source() -> Source:
    files = {str(it.relative_to(ROOT)): it for folder in _SERVER for it in (ROOT / folder).rglob("*.py")}
    files[_COMMAND_WITH_PHRASES] = ROOT / _COMMAND_WITH_PHRASES
    wanted = sorted(path for path in files if not any(fnmatch(path, it) for it in _OUTSIDE_REQUESTS))
    return Source((path, files[path].read_text(encoding="utf-8")) for path in wanted)


def messages_in(source: Source) -> dict[str, Message]:
    """Returns the messages by their English templates, such as `There is no run {0}.`"""
    found: dict[str, Message] = {}
    for node, scope in [*_given_to_errors(source), *_stored(source, _STORING), *_phrased(source)]:
        for text in source.texts(node, scope):
            _add(found, text, scope.path)
    for word, path in _of_enums(source):
        found.setdefault(word, Message()).paths.add(path)
    for template in _ASSEMBLED:
        found.setdefault(template, Message()).paths.add(_HERE)
    for text in _of_pydantic():
        _add(found, text, "pydantic")
    # A template that ends in a value also fits with a full stop after that.
    return {it: found[it] for it in found if not (it.endswith("}.") and it[:-1] in found)}


def entries_in(source: Source) -> dict[tuple[str | None, str], Message]:
    """Returns all that the catalogue should have, by context and English. A message has no context."""
    messages, summaries = messages_in(source), dict[str, Message]()
    for node, scope in _stored(source, _SUMMARIZING):
        for text in source.texts(node, scope):
            _add(summaries, text, scope.path)
    found: dict[tuple[str | None, str], Message] = {(None, at): it for at, it in messages.items()}
    found |= {("finding", at): it for at, it in summaries.items() if at not in messages}
    found |= {(at, it): Message({_HERE}) for at, templates in _IN_CONTEXT.items() for it in templates}
    for call, scope in (it for name in _DESCRIBING_TOOLS for it in source.calls[name]):
        for text in (it for argument in call.args for it in source.texts(argument, scope)):
            if (template := _template(text)).endswith(".") and scope.path != _UNLISTED_TOOLS:
                found.setdefault(("tool", template), Message()).paths.add(scope.path)
    for policy in sorted((ROOT / "configs" / "policies").glob("*.cedar")):
        for rule in re.findall(r'@id\("(.*)"\)', policy.read_text(encoding="utf-8")):
            key = ("approval", rule) if "needs approval" in rule else (None, _NO_MODEL_MAY.format(rule))
            found[key] = Message({str(policy.relative_to(ROOT))})
    for call, scope in source.calls["Phrases"]:
        context, english = map(ast.literal_eval, call.args)
        for template in english.values():
            found.setdefault((context, template), Message()).paths.add(scope.path)
    return found


def _descendants(source: Source, roots: set[str]) -> set[str]:
    children = {name for name, bases in source.bases.items() if bases & roots} - roots
    return _descendants(source, roots | children) if children else roots


def _given_to_errors(source: Source) -> Iterator[tuple[ast.expr, Scope]]:
    errors = _descendants(source, {"JuratError", "ValueError", "TemplateError", "YAMLError"})
    errors -= _descendants(source, _FOR_THE_OPERATOR)
    for call, scope in (it for calls in source.calls.values() for it in calls):
        callee = call.func.body if isinstance(call.func, ast.IfExp) else call.func
        name, owner = name_of(callee), name_of(getattr(callee, "value", callee))
        if name in errors or (name in ("cls", "__init__") and scope.class_name in errors):
            yield from ((it, scope) for it in call.args[:1])
        elif (at := _TAKERS.get(name, _TAKERS.get(f"{owner.lstrip('_')}.{name}"))) is not None:
            yield from ((it, scope) for it in call.args[at : at + 1])


def _strings_in(scope: Scope) -> Iterator[ast.expr]:
    """Yields the outermost strings, less docstrings, fields' descriptions and what is for the operator."""
    passed_over: set[ast.AST] = set()
    for node in scope.nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            passed_over.add(node.value)
        elif isinstance(node, ast.Call):
            owner = name_of(getattr(node.func, "value", node.func))
            if owner in ("log", "Field", "Phrases", *_FOR_THE_OPERATOR):
                passed_over.update(ast.walk(node))
        elif isinstance(node, ast.JoinedStr | ast.Constant) and node not in passed_over:
            passed_over.update(ast.walk(node))
            yield node


def _stored(source: Source, modules: tuple[str, ...]) -> Iterator[tuple[ast.expr, Scope]]:
    storing = {
        it for it in {scope.path for scope in source.scopes} if any(map(partial(fnmatch, it), modules))
    }
    for scope in (it for it in source.scopes if it.path in storing):
        for node in _strings_in(scope):
            if any(_is_sentence(_template(text)) for text in source.texts(node, scope)):
                yield node, scope


def _phrased(source: Source) -> Iterator[tuple[ast.expr, Scope]]:
    for scope in source.scopes:
        if scope.function and (scope.path, scope.function.name) in _PHRASING:
            yield from ((it, scope) for it in _strings_in(scope) if " " in ast.unparse(it))


def _is_sentence(template: str) -> bool:
    return (
        "." in template and bool(_SENTENCE.fullmatch(template)) and not re.search("%s|%\\(|SELECT", template)
    )


def _of_enums(source: Source) -> Iterator[tuple[str, str]]:
    for scope in source.scopes:
        for enum in (it for it in scope.nodes if isinstance(it, ast.ClassDef) and it.name in _ENUMS):
            for value in (ast.literal_eval(it.value) for it in enum.body if isinstance(it, ast.Assign)):
                yield value.replace("_", " ") if value.islower() else value, scope.path


def _of_pydantic() -> Iterator[Text]:
    for error in list_all_errors():
        if _OF_JSON.match(error["type"]):
            template = error["message_template_python"]
            for plural in ("", "s"):
                parts = re.split(r"\{(\w+)\}", template.replace("{expected_plural}", plural))
                yield tuple(Slot(it) if at % 2 else it for at, it in enumerate(parts) if it)


def _merged(text: Text) -> list[str | Slot]:
    """Joins neighbours of one kind. A value that follows the last full stop is a message of its own."""
    parts: list[str | Slot] = []
    for part in text:
        last = parts[-1] if parts else None
        if isinstance(last, str) and isinstance(part, str):
            parts[-1] = last + part
        elif isinstance(last, Slot) and isinstance(part, Slot):
            parts[-1] = Slot(f"{last.expression}, {part.expression}", phrases=last.phrases + part.phrases)
        else:
            parts.append(part)
    if (
        len(parts) > 1
        and isinstance(parts[-2], str)
        and isinstance(parts[-1], Slot)
        and parts[-2].endswith(".")
    ):
        parts.pop()
    return parts


def _template(text: Text) -> str:
    template, count = "", 0
    for part in _merged(text):
        if isinstance(part, str):
            template += part.replace("{", "{{").replace("}", "}}")
        else:
            template += f"{{{count}{'!r' if part.is_quoted else ''}}}"
            count += 1
    return template.strip()


def _is_worded(literal: str) -> bool:
    """Says whether a literal has words, and is not just a name such as `Jurat-Source` or `clause_review`."""
    return bool(re.search("[A-Za-z]{2}", literal)) and not re.fullmatch(r"\w+([_.-]\w+)+|`\w+`", literal)


def _add(found: dict[str, Message], text: Text, path: str) -> None:
    for slot in (it for it in text if isinstance(it, Slot)):
        for phrase in slot.phrases:
            _add(found, phrase, path)
    if any(isinstance(it, str) and _is_worded(it) for it in text):
        slots = [it for it in _merged(text) if isinstance(it, Slot)]
        message = found.setdefault(_template(text), Message(values=[it.expression for it in slots]))
        message.paths.add(path)
