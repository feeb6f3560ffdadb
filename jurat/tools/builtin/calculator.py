"""Decimal arithmetic, so that sums of money come out exact."""

import ast
import decimal
import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from jurat.effects import EffectClass, InvalidArguments
from jurat.tools.tool import ToolContext, ToolSpec, object_of

# Fixed precision and range bound the work of every operation, 9 ** 9 ** 9 included.
_CONTEXT = decimal.Context(prec=40, Emax=300, Emin=-300, rounding=decimal.ROUND_HALF_UP)


def _floor(value: Decimal) -> Decimal:
    return value.to_integral_value(decimal.ROUND_FLOOR)


def _round(value: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places))


_OPERATORS: dict[type[ast.AST], Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    # Decimal's own // and % round towards zero.
    ast.FloorDiv: lambda left, right: _floor(left / right),
    ast.Mod: lambda left, right: (left % right + right) % right,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "abs": abs,
    "ceil": lambda value: -_floor(-value),
    "exp": lambda value: value.exp(),
    "floor": _floor,
    "ln": lambda value: value.ln(),
    "log10": lambda value: value.log10(),
    "max": lambda first, *others: max([first, *others]),
    "min": lambda first, *others: min([first, *others]),
    "round": _round,
    "sqrt": lambda value: value.sqrt(),
}
_CONSTANTS = {"pi": Decimal("3.141592653589793238462643383279502884197"), "e": _CONTEXT.exp(1)}
_GRAMMAR = f"numbers, + - * / // % **, parentheses, pi, e, and {', '.join(_FUNCTIONS)}"
_SPELLINGS = str.maketrans({"^": "**", "×": "*", "÷": "/", "−": "-", "（": "(", "）": ")", "\n": " "})


class Calculator:
    spec = ToolSpec(
        "calculator",
        "1",
        f"Evaluates arithmetic in decimals, to 40 digits. It takes {_GRAMMAR}.",
        object_of({"expression": {"type": "string", "minLength": 1, "maxLength": 1000}}),
        EffectClass.READ_ONLY,
        timeout_s=5,
        trusted_output=True,
    )

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        source = arguments["expression"].translate(_SPELLINGS).strip()
        try:
            with decimal.localcontext(_CONTEXT):
                value = +_evaluated(ast.parse(source, mode="eval").body, source)
        except (SyntaxError, TypeError, ValueError, RecursionError):
            raise InvalidArguments(f"The expression may hold only {_GRAMMAR}.") from None
        except ZeroDivisionError:
            raise InvalidArguments("The expression divides by zero.") from None
        except ArithmeticError:
            value = Decimal("NaN")
        if not value.is_finite():
            raise InvalidArguments("The expression has no real value, or one beyond 1e300.")
        return {"value": int(value) if value == int(value) else float(value), "text": f"{value:f}"}


def _evaluated(node: ast.expr, source: str) -> Decimal:
    match node:
        case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
            # From the digits as written: the parser's float has already lost some.
            return +Decimal(ast.get_source_segment(source, node) or "")
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(operand, source))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluated(left, source), _evaluated(right, source))
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_evaluated(operand, source) for operand in operands))
    raise SyntaxError
