"""Works out, from the syntax of the source, which texts an expression can give."""

import ast
import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

Function = ast.FunctionDef | ast.AsyncFunctionDef
_MAX_DEPTH = 8
_MAX_VARIANTS = 12


@dataclass(frozen=True)
class Slot:
    """A value that is only known at run time."""

    expression: str
    is_quoted: bool = False
    phrases: tuple["Text", ...] = field(default=(), compare=False)
    """The texts that the source itself gives for it."""


Text = tuple[str | Slot, ...]


@dataclass(eq=False)
class Scope:
    """A module or a function, with the nodes that lie directly in it."""

    path: str
    function: Function | None = None
    outer: "Scope | None" = None
    class_name: str | None = None
    nodes: list[ast.AST] = field(default_factory=list)

    @cached_property
    def assigned(self) -> dict[str, list[ast.expr]]:
        values = defaultdict(list)
        for node in self.nodes:
            if isinstance(node, ast.Assign):
                for name, value in (pair for target in node.targets for pair in _paired(target, node.value)):
                    values[name].append(value)
            elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
                values[ast.unparse(node.target)].append(node.value)
        return values

    @cached_property
    def parameters(self) -> dict[str, ast.expr | None]:
        """The parameters in order, less `self`, each with its default."""
        if not self.function:
            return {}
        given = self.function.args
        defaults = [*[None] * (len(given.args) - len(given.defaults)), *given.defaults, *given.kw_defaults]
        pairs = zip([*given.args, *given.kwonlyargs], defaults, strict=True)
        return {it.arg: default for it, default in pairs if it.arg not in ("self", "cls")}


def _paired(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for each, its in zip(target.elts, value.elts, strict=False):
            yield from _paired(each, its)


def name_of(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


class Source:
    """The modules, with their functions and calls by name."""

    def __init__(self, modules: Iterable[tuple[str, str]]) -> None:
        self.scopes: list[Scope] = []
        self.bases: defaultdict[str, set[str]] = defaultdict(set)
        self.calls: defaultdict[str, list[tuple[ast.Call, Scope]]] = defaultdict(list)
        self._functions: defaultdict[str, list[Scope]] = defaultdict(list)
        self._modules: list[Scope] = []
        for path, code in modules:
            self._modules.append(Scope(path))
            self._read(self._modules[-1], ast.parse(code).body)

    def _read(self, scope: Scope, body: list[ast.stmt]) -> None:
        self.scopes.append(scope)
        waiting: list[tuple[ast.AST, str | None]] = [(it, scope.class_name) for it in body]
        for node, class_name in waiting:
            if isinstance(node, Function):
                inner = Scope(scope.path, node, scope, class_name)
                self._functions[node.name].append(inner)
                self._read(inner, node.body)
                waiting += [(it, class_name) for it in node.decorator_list]
                continue
            scope.nodes.append(node)
            if isinstance(node, ast.ClassDef):
                class_name = node.name
                self.bases[node.name] |= set(map(name_of, node.bases))
            elif isinstance(node, ast.Call):
                self.calls[name_of(node.func)].append((node, scope))
            if not isinstance(node, ast.Name | ast.Constant):
                waiting += [(it, class_name) for it in ast.iter_child_nodes(node)]

    def texts(self, node: ast.expr, scope: Scope, depth: int = 0) -> list[Text]:
        """Returns each text that an expression can give, with a slot for whatever cannot be followed."""
        unknown: list[Text] = [(Slot(ast.unparse(node)),)] if not isinstance(node, ast.JoinedStr) else []
        if depth > _MAX_DEPTH:
            return unknown

        def any_of(nodes: Iterable[ast.expr | None], where: Scope = scope) -> list[Text]:
            return list(
                dict.fromkeys(text for it in nodes if it for text in self.texts(it, where, depth + 1))
            )

        match node:
            case ast.Constant(value=str(text)):
                # It may be a template for `str.format`.
                parts = re.split(r"((?<= )\{\})", text)
                return [tuple(Slot("count") if it == "{}" else it for it in parts if it)]
            case ast.Constant(value=None):
                return []
            case ast.JoinedStr(values=values):
                return _joined([self._inserted(it, scope, depth) for it in values])
            case ast.BinOp(op=ast.Add()):
                return _joined([self._inserted(it, scope, depth) for it in (node.left, node.right)])
            case ast.IfExp():
                return any_of([node.body, node.orelse])
            case ast.BoolOp(op=ast.Or()):
                return any_of(node.values)
            case ast.BoolOp():
                return any_of(node.values[-1:])
            case ast.Dict():
                return any_of(node.values) or unknown
            case ast.Subscript(value=ast.Name(id=name)) if name.isupper():
                return any_of([node.value])
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name) as table, attr="get")) if name.isupper():
                return any_of([table, *node.args[1:]])
            case ast.Call(func=ast.Attribute(value=text, attr="strip"), args=[]):
                found = any_of([text])
                return found + [it[:-1] for it in found if len(it) > 1 and isinstance(it[-1], Slot)]
            case ast.Call(func=ast.Attribute(value=ast.Constant(), attr="join"), args=[parts]):
                if ast.unparse(parts).partition("[")[0].isupper():
                    return unknown
                return [(Slot(ast.unparse(node), phrases=tuple(any_of([parts]))),)]
            case ast.List() | ast.Tuple():
                return [(Slot(ast.unparse(node), phrases=tuple(any_of(node.elts))),)]
            case ast.ListComp() | ast.GeneratorExp():
                return [(Slot(ast.unparse(node), phrases=tuple(any_of([node.elt]))),)]
            case ast.Call(func=function) if name_of(function).startswith("_"):
                called = [it for it in self._functions[name_of(function)] if it.path == scope.path]
                results = [
                    any_of((n.value for n in it.nodes if isinstance(n, ast.Return)), it) for it in called
                ]
                # A function that returns single words returns codes.
                worded = (it for each in results for it in each if len(it) != 1 or " " in str(it[0]))
                return [(Slot(ast.unparse(node), phrases=tuple(worded)),)]
            case ast.Name(id=name):
                return self._named(name, scope, depth) or unknown
            case ast.Attribute(attr=name) if name.isupper():
                return self._constant(name, depth) or unknown
            case ast.Attribute(value=ast.Name(id="self"), attr=name) if name.startswith("_"):
                return self._kept(name[1:], scope, depth) or unknown
        return unknown

    def _inserted(self, node: ast.expr, scope: Scope, depth: int) -> list[Text]:
        """Returns the texts of one part of an f-string or a sum. A figure is a slot, even if constant."""
        if not isinstance(node, ast.FormattedValue):
            return self.texts(node, scope, depth) or [()]
        expression = ast.unparse(node.value)
        if node.conversion != -1 or node.format_spec:
            return [(Slot(expression, is_quoted=node.conversion == ord("r")),)]
        found = self.texts(node.value, scope, depth + 1)
        if found and not any(isinstance(part, str) for text in found for part in text) and () not in found:
            phrases = (it for text in found for part in text if isinstance(part, Slot) for it in part.phrases)
            return [(Slot(expression, phrases=tuple(phrases)),)]
        return found or [(Slot(expression),)]

    def _named(self, name: str, scope: Scope | None, depth: int) -> list[Text]:
        while scope:
            if name in scope.parameters:
                return [(Slot(name, phrases=tuple(self._arguments(name, scope, depth + 2))),)]
            if name in scope.assigned:
                return [text for it in scope.assigned[name] for text in self.texts(it, scope, depth + 1)]
            scope = scope.outer
        return self._constant(name, depth) if name.isupper() else []

    def _kept(self, name: str, scope: Scope, depth: int) -> list[Text]:
        """Returns the texts of a constructor's parameter, which its object keeps under the same name."""
        for constructor in self._functions["__init__"]:
            is_own = (constructor.path, constructor.class_name) == (scope.path, scope.class_name)
            if is_own and name in constructor.parameters:
                return self._named(name, constructor, depth)
        return []

    def _constant(self, name: str, depth: int) -> list[Text]:
        """Returns the texts of another module's constant, if only one has that name."""
        found = [(value, it) for it in self._modules for value in it.assigned.get(name, ())]
        return self.texts(*found[0], depth + 1) if len(found) == 1 else []

    def _arguments(self, parameter: str, scope: Scope, depth: int) -> Iterator[Text]:
        """Yields the texts that callers pass for a parameter."""
        assert scope.function
        name = scope.function.name
        if name != "__init__" and hasattr(builtins, name):
            return
        callers = self.calls.get(scope.class_name or "" if name == "__init__" else name, [])
        namesakes = [it for it in self._functions[name] if it is not scope]
        if name != "__init__" and namesakes:
            is_told_by_count = all(len(it.parameters) != len(scope.parameters) for it in namesakes)
            owners = (scope.class_name, scope.path.removesuffix(".py").rpartition("/")[2])
            callers = [
                (call, caller)
                for call, caller in callers
                if caller.path == scope.path
                or (is_told_by_count and _could_be_to(scope, call))
                or name_of(getattr(call.func, "value", call.func)) in owners
            ]
        if default := scope.parameters[parameter]:
            yield from self.texts(default, scope.outer or scope, depth)
        for call, caller in callers:
            given = dict(zip(scope.parameters, call.args, strict=False))
            given |= {it.arg: it.value for it in call.keywords if it.arg}
            if parameter in given:
                yield from self.texts(given[parameter], caller, depth)


def _could_be_to(scope: Scope, call: ast.Call) -> bool:
    is_method_call = isinstance(call.func, ast.Attribute)
    return len(call.args) == len(scope.parameters) and (is_method_call or not scope.class_name)


def _joined(parts: list[list[Text]]) -> list[Text]:
    """Returns each way to join the parts. A part with too many forms becomes a slot that has them."""
    count = 1
    for at, forms in enumerate(parts):
        if count * len(forms) > _MAX_VARIANTS:
            parts[at] = [(Slot("one of several", phrases=tuple(forms)),)]
        count *= len(parts[at])
    return [tuple(part for text in chosen for part in text) for chosen in product(*parts)]
