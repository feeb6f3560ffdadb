"""Jinja templates in a sandbox that also meters their work, since they run on a worker that others share.

Rendering happens once: what a template substitutes is never evaluated again.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import wraps
from typing import Any

import pydantic_core
from jinja2 import StrictUndefined, TemplateError, Undefined, meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from jurat.infra.errors import InvalidInput

Render = Callable[[Mapping[str, Any]], Any]

MAX_TEMPLATE_CHARACTERS = 50_000
_WORK = 64_000_000
"""What one template may spend. A character costs one, and an item or a loop's turn as much as `_ITEM`."""
_ITEM = 100
_MAX_INTEGER_BITS = 512

# Left out: whatever takes a width or a count from which it builds something of that size.
_FILTERS = """abs capitalize count d default dictsort first float int items join last length list lower map
    max min reject rejectattr replace reverse round select selectattr sort string sum title trim truncate
    unique upper urlencode e escape"""
_METHODS = frozenset(
    ["get", "items", "keys", "values", "lower", "upper", "strip", "split", "startswith", "endswith"]
)
# These tests apply `%`, which formats a text to any width.
_FORMATTING = ("odd", "even", "divisibleby")
_STATEMENTS = (nodes.Output, nodes.If, nodes.For, nodes.Assign)

_left: ContextVar[int] = ContextVar("left")


class TemplateFailed(InvalidInput):
    code = "template"


def as_text(value: Any) -> str:
    """How a value looks inside text: nothing for null, and JSON for all that is not text."""
    if isinstance(value, str):
        return value
    _spend(_size(value))
    return "" if value is None else pydantic_core.to_json(value, fallback=_not_json).decode()


def _not_json(value: Any) -> Any:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    raise ValueError(f"a {type(value).__name__} is no JSON value")


def _spend(amount: int) -> None:
    if (left := _left.get(None)) is not None:
        if amount > left:
            raise TemplateError("it does more work than a template may")
        _left.set(left - amount)


def _size(value: Any) -> int:
    """Counts a value that occurs twice, twice: a few shared references can stand for gigabytes."""
    if isinstance(value, str):
        return len(value)
    if not isinstance(value, list | tuple | dict):
        return 1
    size, waiting = 0, [value]
    while waiting and size <= _WORK:
        each = waiting.pop()
        if isinstance(each, list | tuple | dict):
            size += _ITEM * len(each)
            waiting += [*each, *each.values()] if isinstance(each, dict) else each
        elif isinstance(each, str):
            size += len(each)
    return size


def _metered(name: str, function: Any) -> Callable[..., Any]:
    @wraps(function)
    def apply(*arguments: Any, **named: Any) -> Any:
        given = [it for it in (*arguments, *named.values()) if isinstance(it, str | list | tuple | dict)]
        if name in ("join", "replace") and len(given) > 1:
            _spend(
                len(given[0]) * max(map(len, given[1:])) // (1 if name == "join" else max(1, len(given[1])))
            )
        if name == "round" and any(
            isinstance(it, int) and abs(it) > 20 for it in (*arguments[1:], *named.values())
        ):
            raise TemplateError("round takes at most 20 digits")
        if name == "sum" and any(isinstance(it, list | tuple) for it in (*arguments[2:], *named.values())):
            raise TemplateError("sum adds numbers only")
        if name not in ("length", "count", "default", "d", "first", "last"):
            # These go through a text one character at a time.
            by_character = name not in ("lower", "upper", "trim", "string", "replace", "truncate", "tojson")
            _spend(
                _ITEM
                + sum(_size(it) * (_ITEM if by_character and isinstance(it, str) else 1) for it in given)
            )
        result = function(*arguments, **named)
        return list(result) if isinstance(result, Iterator) else result

    return apply


def _turns(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        _spend(10 * _ITEM)
        yield item


def _weighed(value: Any) -> Any:
    _spend(_ITEM + _size(value))
    return value


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "**", "%"])

    def __init__(self) -> None:
        super().__init__(
            undefined=StrictUndefined, finalize=lambda it: _weighed(as_text(it)), optimized=False
        )
        self.keep_trailing_newline = True
        self.globals = {}
        allowed = {name: self.filters[name] for name in _FILTERS.split()}
        allowed |= {
            "string": as_text,
            "tojson": lambda it: pydantic_core.to_json(it, fallback=_not_json).decode(),
        }
        self.filters = {name: _metered(name, function) for name, function in allowed.items()}
        self.filters |= {"_turns": _turns, "_weighed": _weighed, "_text": lambda it: _weighed(as_text(it))}
        self.tests = {
            name: _metered(name, test) for name, test in self.tests.items() if name not in _FORMATTING
        }

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A key comes before a method, so that `input.items` is the input's items."""
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        if isinstance(obj, str | dict) and attribute in _METHODS and hasattr(obj, attribute):
            method = getattr(obj, attribute)
            return lambda *arguments: _called(obj, method, arguments)
        if isinstance(obj, Undefined) or type(obj).__name__ == "LoopContext":
            return super().getattr(obj, attribute)
        return self.undefined(obj=obj, name=attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        try:
            return obj[argument]
        except (TypeError, LookupError):
            return self.undefined(obj=obj, name=argument)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            if operator != "+" and not (isinstance(left, Undefined) or isinstance(right, Undefined)):
                raise TemplateError(f"{operator} takes numbers only")
            _spend(_size(left) + _size(right))
        elif operator == "**" and abs(right) > _MAX_INTEGER_BITS:
            raise TemplateError("a number is too large")
        result = self.binop_table[operator](left, right)
        if isinstance(result, int) and result.bit_length() > _MAX_INTEGER_BITS:
            raise TemplateError("a number is too large")
        return result


def _called(obj: Any, method: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    _spend(_ITEM + len(obj) * (1 + sum(map(_size, arguments)) if method.__name__ == "strip" else 10))
    result = method(*arguments)
    return list(result) if method.__name__ in ("items", "keys", "values") else result


class _Metering(NodeTransformer):
    """Puts the meter on all that is no filter, test or operator."""

    @staticmethod
    def _through(name: str, value: nodes.Expr) -> nodes.Filter:
        return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)

    def visit_For(self, loop: nodes.For) -> nodes.Node:
        if loop.recursive:
            raise TemplateError("a loop may not be recursive")
        # A turn costs as much as the body is long.
        cost = nodes.Const(" " * (20 * sum(1 for _ in loop.find_all(nodes.Node))))
        self.generic_visit(loop)
        loop.iter = self._through("_turns", loop.iter)  # type: ignore[arg-type]
        weighed = self._through("_weighed", cost)
        loop.test = nodes.And(weighed, loop.test) if loop.test else weighed
        return loop

    def visit_TemplateData(self, data: nodes.TemplateData) -> nodes.Node:
        return self._through("_weighed", nodes.Const(data.data, lineno=data.lineno))

    def visit_Concat(self, joined: nodes.Concat) -> nodes.Node:
        joined.nodes = [self._through("_text", self.visit(part)) for part in joined.nodes]
        return joined

    def visit_Compare(self, comparison: nodes.Compare) -> nodes.Node:
        self.generic_visit(comparison)
        for operand in comparison.ops:
            if not isinstance(operand.expr, nodes.Const):
                operand.expr = self._through("_weighed", operand.expr)
        return comparison

    def visit_Getitem(self, item: nodes.Getitem) -> nodes.Node:
        self.generic_visit(item)
        return self._through("_weighed", item) if isinstance(item.arg, nodes.Slice) else item


_SANDBOX = _Sandbox()
_ONE_EXPRESSION = re.compile(r"\s*{{((?:(?!{{).)*)}}\s*", re.S)


def _compile(source: str, names: set[str], *, keeps_type: bool) -> Render:
    if len(source) > MAX_TEMPLATE_CHARACTERS:
        raise TemplateFailed(f"a template may have at most {MAX_TEMPLATE_CHARACTERS:,} characters")
    try:
        tree = _SANDBOX.parse(source)
        for statement in tree.find_all(nodes.Stmt):
            if not isinstance(statement, _STATEMENTS):
                raise TemplateError("only `if`, `for` and `set` are allowed")
        for used in tree.find_all((nodes.Filter, nodes.Test)):
            assert isinstance(used, nodes.Filter | nodes.Test)
            if used.name not in (_SANDBOX.filters if isinstance(used, nodes.Filter) else _SANDBOX.tests):
                raise TemplateError(f"there is no filter or test named {used.name!r}")
        names |= meta.find_undeclared_variables(tree)
        parts = [part for output in tree.body if isinstance(output, nodes.Output) for part in output.nodes]
        keeps_type = keeps_type and len(tree.body) == len(parts) == 1
        if keeps_type:
            tree.body = [nodes.Assign(nodes.Name("result", "store"), parts[0], lineno=1)]
        tree = _Metering().visit(tree)
        tree.set_lineno(1).set_environment(_SANDBOX)
        template = _SANDBOX.from_string(tree)
    except (TemplateError, RecursionError, SyntaxError, MemoryError) as error:
        raise TemplateFailed(f"the template {source[:80]!r} is not valid: {error}") from None

    def render(scope: Mapping[str, Any]) -> Any:
        token = _left.set(_WORK)
        try:
            context = template.new_context(scope, shared=True)  # type: ignore[arg-type]
            text = "".join(template.root_render_func(context))
            return _plain(context.vars["result"]) if keeps_type else text
        except (
            TemplateError,
            ArithmeticError,
            TypeError,
            ValueError,
            LookupError,
            AttributeError,
            RecursionError,
        ) as error:
            cause = str(error)[:300].replace("'dict object' has no attribute", "there is no")
            raise TemplateFailed(f"The template {source[:80]!r} failed: {cause}.") from None
        finally:
            _left.reset(token)

    return render


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    _spend(_size(value))
    # Through JSON and back, so that a value is the same whether it is fresh or read from the journal.
    return pydantic_core.from_json(pydantic_core.to_json(value, fallback=_not_json), allow_inf_nan=False)


def compile_value(value: Any, names: set[str]) -> Render:
    """Renders every string inside a JSON value. The names that they use are added to `names`."""
    if isinstance(value, str) and re.search("{[{%]", value):
        is_one = _ONE_EXPRESSION.fullmatch(value) is not None
        return _compile(value.strip() if is_one else value, names, keeps_type=is_one)
    if isinstance(value, list):
        items = [compile_value(item, names) for item in value]
        return lambda scope: [item(scope) for item in items]
    if isinstance(value, dict):
        fields = {name: compile_value(field, names) for name, field in value.items()}
        return lambda scope: {name: field(scope) for name, field in fields.items()}
    return lambda _: value


def compile_condition(expression: str, names: set[str]) -> Render:
    """With or without braces."""
    braced = _ONE_EXPRESSION.fullmatch(expression)
    return _compile(
        f"{{{{ true if ({braced[1] if braced else expression}) else false }}}}", names, keeps_type=True
    )
