"""A Jinja sandbox that also meters its work, since templates run on a worker that others share."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

import pydantic_core
from jinja2 import StrictUndefined, TemplateError, Undefined, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

Done = TypeVar("Done")

WORK = 64_000_000
"""What one field's templates may spend. A character costs one, and an item of a list or object `_ITEM`."""
_ITEM = 100
_MAX_INTEGER_BITS = 512

# Left out: whatever takes a width or a count from which it builds something of that size.
_FILTERS = """abs capitalize count d default dictsort first float int items join last length list lower map
    max min reject rejectattr replace reverse round select selectattr sort sum title trim truncate unique
    upper urlencode e escape"""
_CONSTANT_TIME = ("length", "count", "default", "d", "first", "last")
_FAST_ON_TEXT = ("lower", "upper", "trim", "string", "replace", "truncate", "tojson")
_METHODS = ("get", "items", "keys", "values", "lower", "upper", "strip", "split", "startswith", "endswith")
# These tests apply `%`, which formats a text to any width.
_FORMATTING = ("odd", "even", "divisibleby")

_left: ContextVar[int | None] = ContextVar("left", default=None)


def within(budget: int, function: Callable[..., Done], *arguments: Any) -> Done:
    token = _left.set(budget)
    try:
        return function(*arguments)
    finally:
        _left.reset(token)


def _spend(amount: int) -> None:
    if (left := _left.get()) is not None:
        if amount > left:
            raise TemplateError("it does more work than a template may")
        _left.set(left - amount)


def size_of(value: Any, item: int = _ITEM, enough: int = WORK) -> int:
    """Estimates a value's size. A shared value counts each time, since a few can stand for gigabytes."""
    size, waiting = 1, [value]
    while waiting and size <= enough:
        each = waiting.pop()
        if isinstance(each, str):
            size += len(each)
        elif isinstance(each, list | tuple | dict):
            size += item * len(each)
            waiting += [*each, *each.values()] if isinstance(each, dict) else each
        elif isinstance(each, Undefined):
            each._fail_with_undefined_error()
    return size


def _weighed(value: Any) -> Any:
    _spend(_ITEM + size_of(value))
    return value


def as_json(value: Any) -> str:
    if _left.get() is not None:
        _weighed(value)
    return pydantic_core.to_json(value).decode()


def as_text(value: Any) -> str:
    """Renders a value as text: nothing for null, and JSON for all that is not a string."""
    return value if isinstance(value, str) else "" if value is None else as_json(value)


def _bounded(result: Any) -> Any:
    if isinstance(result, int) and result.bit_length() > _MAX_INTEGER_BITS:
        raise TemplateError("a number is too large")
    return list(result) if isinstance(result, Iterator) else result


def _charge(name: str, arguments: list[Any]) -> None:
    """Charges the budget for a filter, test or method. `arguments` begin with the value it acts on."""
    value, *rest = arguments
    if name in ("join", "replace", "trim", "strip"):
        if not all(isinstance(each, str | int) for each in rest):
            raise TemplateError(f"{name} takes texts")
        lengths = [len(str(each)) for each in rest]
        found = len(value) if isinstance(value, list | tuple | dict) and name == "join" else size_of(value)
        # Every character may be replaced, or compared with every one that is to be trimmed.
        _spend(found * max(lengths, default=0))
    if name == "round" and any(isinstance(each, int) and abs(each) > 20 for each in rest):
        raise TemplateError("round takes at most 20 digits")
    if name == "sum" and any(isinstance(each, list | tuple) for each in rest):
        raise TemplateError("sum adds numbers only")
    if name not in _CONSTANT_TIME:
        per_character = 1 if name in _FAST_ON_TEXT else 10 if name in _METHODS else _ITEM
        defined = [each for each in arguments if not isinstance(each, Undefined)]
        _spend(
            _ITEM + sum(size_of(each) * (per_character if isinstance(each, str) else 1) for each in defined)
        )


def _metered(name: str, function: Any) -> Callable[..., Any]:
    takes_context = hasattr(function, "jinja_pass_arg")

    @wraps(function)
    def apply(*arguments: Any, **named: Any) -> Any:
        _charge(name, [*arguments[takes_context:], *named.values()])
        return _bounded(function(*arguments, **named))

    return apply


def _method(owner: Any, name: str, *arguments: Any) -> Any:
    if isinstance(owner, Undefined):
        owner._fail_with_undefined_error()
    if not (isinstance(owner, str | dict) and hasattr(owner, name)):
        raise TemplateError(f"this value has no {name}()")
    _charge(name, ["" if name == "get" else owner, *arguments])
    result = getattr(owner, name)(*arguments)
    return list(result) if name in ("items", "keys", "values") else result


def _turns(items: Iterable[Any], cost: int) -> Iterator[Any]:
    for item in items:
        _spend(cost)
        yield item


class TemplateSandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "**", "%"])

    def __init__(self) -> None:
        def text(value: Any) -> Any:
            return _weighed(as_text(value))

        super().__init__(
            undefined=StrictUndefined, finalize=text, optimized=False, keep_trailing_newline=True
        )
        self.globals = {}
        allowed = {name: self.filters[name] for name in _FILTERS.split()} | {
            "string": as_text,
            "tojson": as_json,
        }
        self.offered = {*allowed, *self.tests} - {*_FORMATTING}
        self.filters = {name: _metered(name, function) for name, function in allowed.items()}
        self.tests = {name: _metered(name, self.tests[name]) for name in self.tests if name in self.offered}
        # No template can name these, and neither can `map`, which takes a filter's name as text.
        self.filters |= {"+turns": _turns, "+weighed": _weighed, "+text": text, "+method": _method}

    def call_filter(self, name: str, *arguments: Any, **named: Any) -> Any:
        if name not in self.offered:
            raise TemplateError(f"there is no filter named {name!r}")
        return super().call_filter(name, *arguments, **named)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Looks up keys only, never attributes, so that `input.items` is the input's `items` or missing."""
        if type(obj).__name__ == "LoopContext":
            return super().getattr(obj, attribute)
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        try:
            return obj[argument]
        except (TypeError, LookupError):
            return self.undefined(f"there is no {as_text(argument)[:80]!r}")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            _spend(size_of(left) + size_of(right))
            if operator != "+":
                raise TemplateError(f"{operator} takes numbers only")
        elif operator == "**" and max(abs(right), int(left).bit_length()) > _MAX_INTEGER_BITS:
            raise TemplateError("a number is too large")
        return _bounded(self.binop_table[operator](left, right))


def _through(name: str, value: Any, *arguments: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, list(arguments), [], None, None, lineno=1)


class Metering(NodeTransformer):
    """Rewrites a template to meter the work that is not in a filter, test or operator."""

    def visit_For(self, loop: nodes.For) -> nodes.Node:
        if loop.recursive:
            raise TemplateError("a loop may not be recursive")
        cost = nodes.Const(10 * _ITEM + 20 * sum(1 for _ in loop.find_all(nodes.Node)))
        self.generic_visit(loop)
        loop.iter = _through("+turns", loop.iter, cost)
        return loop

    def visit_Call(self, call: nodes.Call) -> nodes.Node:
        method = call.node
        is_plain = not (call.kwargs or call.dyn_args or call.dyn_kwargs)
        if not (is_plain and isinstance(method, nodes.Getattr) and method.attr in _METHODS):
            raise TemplateError(f"only these can be called: {', '.join(_METHODS)}")
        return _through(
            "+method", self.visit(method.node), nodes.Const(method.attr), *map(self.visit, call.args)
        )

    def visit_TemplateData(self, data: nodes.TemplateData) -> nodes.Node:
        return _through("+weighed", nodes.Const(data.data))

    def visit_Concat(self, joined: nodes.Concat) -> nodes.Node:
        joined.nodes = [_through("+text", self.visit(part)) for part in joined.nodes]
        return joined

    def visit_Compare(self, comparison: nodes.Compare) -> nodes.Node:
        self.generic_visit(comparison)
        for operand in comparison.ops:
            if not isinstance(operand.expr, nodes.Const):
                operand.expr = _through("+weighed", operand.expr)
        return comparison

    def visit_Getitem(self, item: nodes.Getitem) -> nodes.Node:
        self.generic_visit(item)
        return _through("+weighed", item) if isinstance(item.arg, nodes.Slice) else item

    def visit_List(self, literal: nodes.Literal) -> nodes.Node:
        self.generic_visit(literal)
        return _through("+weighed", literal) if getattr(literal, "ctx", "load") == "load" else literal

    visit_Tuple = visit_Dict = visit_List
