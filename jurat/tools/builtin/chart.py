"""Bar, line and pie charts as SVG, with no script and no link."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any

from jurat.effects import EffectClass, InvalidArguments
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_WIDTH, _HEIGHT = 800, 460
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 610, 50, 370
_COLOURS = (
    *("#2563a8", "#e08a1e", "#2e8b6a", "#c2413b", "#7a5cb0", "#8a6a4a"),
    *("#d66fa6", "#66707a", "#9aa020", "#2aa7bd", "#16324f", "#e8c547"),
)
_LABELS_SHOWN = 20
_LABEL_CHARACTERS = 20
_TEXT = {"type": "string", "maxLength": 200}
_VALUES = {"type": "array", "items": {"type": "number", "minimum": -1e18, "maximum": 1e18}}


@dataclass(frozen=True)
class _Series:
    values: list[float]
    name: str = ""


class ChartTool:
    spec = ToolSpec(
        "chart",
        "1",
        "Draws a bar, line or pie chart as SVG. A series has a value for each label; a pie has one series.",
        object_of(
            {
                "type": {"enum": ["bar", "line", "pie"]},
                "labels": {"type": "array", "items": _TEXT, "minItems": 1, "maxItems": 500},
                "series": {
                    "type": "array",
                    "items": object_of({"values": _VALUES}, {"name": _TEXT}),
                    "minItems": 1,
                    "maxItems": len(_COLOURS),
                },
            },
            {"title": _TEXT},
        ),
        EffectClass.READ_ONLY,
        timeout_s=5,
        trusted_output=True,
    )

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        kind, labels, title = arguments["type"], arguments["labels"], arguments.get("title", "")
        series = [_Series(**each) for each in arguments["series"]]
        if any(len(each.values) != len(labels) for each in series):
            raise InvalidArguments(f"Each series needs {len(labels)} values, one for each label.")
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img"'
            f' font-family="sans-serif" font-size="12"><title>{_escaped(title or f"{kind} chart")}</title>',
            '<rect width="100%" height="100%" fill="white"/>',
            _text(_WIDTH / 2, 28, title, 'text-anchor="middle" font-size="17"'),
            *(_pie(labels, series) if kind == "pie" else _plot(kind, labels, series)),
            "</svg>",
        ]
        return {"media_type": "image/svg+xml", "svg": "".join(parts)}


def _escaped(text: str) -> str:
    """Escapes text for XML, replacing the control characters that XML cannot hold."""
    return escape("".join(it if it.isprintable() else " " for it in text))


def _short(text: str) -> str:
    return text if len(text) <= _LABEL_CHARACTERS else f"{text[: _LABEL_CHARACTERS - 1]}…"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{_escaped(text)}</text>'


def _legend(names: list[str]) -> Iterator[str]:
    for row, (name, colour) in enumerate(zip(names, _COLOURS, strict=False)):
        if name:
            yield f'<path d="M{_RIGHT + 16} {_TOP + 20 * row}h12v12h-12z" fill="{colour}"/>'
            yield _text(_RIGHT + 34, _TOP + 20 * row + 10, name)


def _ticks(values: list[float]) -> list[float]:
    """Returns round axis ticks that span the values and zero."""
    low, high = min(0, *values), max(0, *values)
    if high - low < 1e-18:
        return [0, 1]
    magnitude = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(it * magnitude for it in (1, 2, 5, 10) if (high - low) / (it * magnitude) <= 6)
    return [step * n for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _plot(kind: str, labels: list[str], series: list[_Series]) -> Iterator[str]:
    ticks = _ticks([value for each in series for value in each.values])
    slot = (_RIGHT - _LEFT) / len(labels)

    def y_of(value: float) -> float:
        return _BOTTOM - (value - ticks[0]) / (ticks[-1] - ticks[0]) * (_BOTTOM - _TOP)

    for tick in ticks:
        yield f'<path d="M{_LEFT} {y_of(tick):.1f}H{_RIGHT}" stroke="{"#ddd" if tick else "#444"}"/>'
        yield _text(_LEFT - 8, y_of(tick) + 4, f"{tick:,.10g}", 'text-anchor="end"')
    for index in range(0, len(labels), math.ceil(len(labels) / _LABELS_SHOWN)):
        x, y = _LEFT + slot * (index + 0.5), _BOTTOM + 16
        yield _text(x, y, _short(labels[index]), f'text-anchor="end" transform="rotate(-35 {x:.1f} {y})"')
    for number, (each, colour) in enumerate(zip(series, _COLOURS, strict=False)):
        if kind == "line":
            points = [(_LEFT + slot * (index + 0.5), y_of(value)) for index, value in enumerate(each.values)]
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
            yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.5" fill="{colour}"/>' for x, y in points)
            continue
        width = slot * 0.8 / len(series)
        for index, value in enumerate(each.values):
            top, bottom = sorted([y_of(value), y_of(0)])
            yield (
                f'<rect x="{_LEFT + slot * (index + 0.1) + width * number:.2f}" y="{top:.1f}"'
                f' width="{width:.2f}" height="{bottom - top:.1f}" fill="{colour}"/>'
            )
    yield from _legend([_short(each.name) for each in series])


def _pie(labels: list[str], series: list[_Series]) -> Iterator[str]:
    values = series[0].values
    if len(series) > 1 or len(values) > len(_COLOURS) or min(values) < 0 or not any(values):
        raise InvalidArguments(
            f"A pie takes one series of up to {len(_COLOURS)} values, none below zero and one above."
        )
    centre_x, centre_y, radius = _RIGHT / 2, (_TOP + _HEIGHT) / 2, 180
    shares = [value / sum(values) for value in values]

    def rim(turn: float) -> str:
        angle = turn * math.tau
        return f"{centre_x + radius * math.sin(angle):.2f} {centre_y - radius * math.cos(angle):.2f}"

    start = 0.0
    for share, colour in zip(shares, _COLOURS, strict=False):
        if share:
            # In two halves, since an arc that ends where it starts draws nothing.
            arcs = "".join(f"A{radius} {radius} 0 0 1 {rim(start + share * part)}" for part in (0.5, 1))
            yield f'<path d="M{centre_x} {centre_y}L{rim(start)}{arcs}z" fill="{colour}"/>'
        start += share
    yield from _legend(
        [f"{_short(label)} ({share:.1%})" for label, share in zip(labels, shares, strict=True)]
    )
