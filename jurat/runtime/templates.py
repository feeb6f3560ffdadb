"""Templates. Rendering happens once: what a template substitutes is never evaluated again."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pydantic_core
from jinja2 import Template, TemplateError, meta, nodes

from jurat.infra.errors import InvalidInput
from jurat.runtime.template_sandbox import WORK, Metering, TemplateSandbox, as_json, as_text, within

__all__ = ["Render", "TemplateFailed", "as_text", "compile_cases", "compile_value"]

Render = Callable[[Mapping[str, Any]], Any]

MAX_TEMPLATE_CHARACTERS = 50_000

_SANDBOX = TemplateSandbox()
_STATEMENTS = (nodes.Output, nodes.If, nodes.For, nodes.Assign)
_ONE_EXPRESSION = re.compile(r"\s*{{((?:(?!{{).)*)}}\s*", re.S)
_FAULTS = (TemplateError, ArithmeticError, TypeError, ValueError, LookupError, AttributeError, RecursionError)


class TemplateFailed(InvalidInput):
    code = "template"


def _template_of(source: str, names: set[str], keeps_type: bool) -> tuple[Template, bool]:
    tree = _SANDBOX.parse(source)
    if any(not isinstance(statement, _STATEMENTS) for statement in tree.find_all(nodes.Stmt)):
        raise TemplateError("only `if`, `for` and `set` are allowed")
    for used in [*tree.find_all(nodes.Filter), *tree.find_all(nodes.Test)]:
        if used.name not in _SANDBOX.offered:
            raise TemplateError(f"there is no filter or test named {used.name!r}")
    names |= meta.find_undeclared_variables(tree)
    parts = [part for output in tree.body if isinstance(output, nodes.Output) for part in output.nodes]
    if keeps_type := keeps_type and len(tree.body) == len(parts) == 1:
        tree.body = [nodes.Assign(nodes.Name("result", "store"), parts[0], lineno=1)]
    tree = Metering().visit(tree)
    tree.set_lineno(1).set_environment(_SANDBOX)
    return _SANDBOX.from_string(tree), keeps_type


def _compile(source: str, names: set[str], *, keeps_type: bool) -> Render:
    if len(source) > MAX_TEMPLATE_CHARACTERS:
        raise TemplateFailed(f"a template may have at most {MAX_TEMPLATE_CHARACTERS:,} characters")
    try:
        # Jinja works out constant expressions as it compiles. With nothing to spend, it leaves them.
        template, keeps_type = within(0, _template_of, source, names, keeps_type)
    except (*_FAULTS, SyntaxError, MemoryError) as error:
        raise TemplateFailed(f"the template {source[:80]!r} is not valid: {str(error)[:300]}") from None

    def render(scope: Mapping[str, Any]) -> Any:
        try:
            context = template.new_context(scope, shared=True)  # type: ignore[arg-type]
            text = "".join(template.root_render_func(context))
            return _plain(context.vars["result"]) if keeps_type else text
        except _FAULTS as error:
            raise TemplateFailed(f"The template {source[:80]!r} failed: {str(error)[:300]}.") from None

    return render


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    # Through JSON and back, so that a value is the same whether it is fresh or read from the journal.
    return pydantic_core.from_json(as_json(value), allow_inf_nan=False)


def _each_string(value: Any, names: set[str]) -> Render:
    if isinstance(value, str) and re.search("{[{%]", value):
        is_one = _ONE_EXPRESSION.fullmatch(value) is not None
        return _compile(value.strip() if is_one else value, names, keeps_type=is_one)
    if isinstance(value, list):
        items = [_each_string(item, names) for item in value]
        return lambda scope: [item(scope) for item in items]
    if isinstance(value, dict):
        fields = {name: _each_string(field, names) for name, field in value.items()}
        return lambda scope: {name: field(scope) for name, field in fields.items()}
    return lambda _: value


def compile_value(value: Any, names: set[str]) -> Render:
    """Compiles every template string inside a JSON value, and adds the names that they use to `names`."""
    return partial(within, WORK, _each_string(value, names))


def compile_cases(cases: Mapping[str, str], names: set[str]) -> Render:
    """Compiles a branch into a function that returns the first true case, or `else`. Braces are optional."""
    tests = {}
    for case, expression in cases.items():
        braced = _ONE_EXPRESSION.fullmatch(expression)
        source = f"{{{{ true if ({braced[1] if braced else expression}) else false }}}}"
        tests[case] = _compile(source, names, keeps_type=True)
    return partial(within, WORK, lambda scope: next((case for case in tests if tests[case](scope)), "else"))
