from datetime import UTC, datetime

import pytest
from lxml import etree

from jurat.tools import InvalidArguments
from jurat.tools.builtin.calculator import Calculator
from jurat.tools.builtin.chart import ChartTool
from jurat.tools.builtin.dates import DateTime

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("0.1 + 0.2", "0.3"),
        ("round(2.675, 2)", "2.68"),
        ("12345678901234567890.12 + 1", "12345678901234567891.12"),
        ("2 * 3 ^ 2", "18"),
        ("（1_000 − 1）× 2", "1998"),
        ("-7 // 2 + -7 % 2", "-3"),
        ("max(sqrt(16), abs(-3), ceil(1.2))", "4"),
    ],
)
async def test_arithmetic_is_decimal(expression, text):
    result = await Calculator().call(None, {"expression": expression})
    assert result["text"] == text and result["value"] == float(text)


@pytest.mark.parametrize(
    "expression",
    [
        "9**9**9",
        "1/0",
        "sqrt(-1)",
        "ln(0)",
        "open('x')",
        "(1).real",
        "'a' * 9",
        "min()",
        "1,000",
        "-" * 999 + "x",
    ],
    ids=lambda expression: expression[:12],
)
async def test_what_is_not_bounded_arithmetic_is_refused(expression):
    with pytest.raises(InvalidArguments):
        await Calculator().call(None, {"expression": expression})


@pytest.mark.parametrize(
    ("start", "add", "moment"),
    [
        ("2032-01-31", {"months": 1}, "2032-02-29T00:00:00+00:00"),
        ("2031-01-03", {"business_days": 1}, "2031-01-06T00:00:00+00:00"),
        ("2031-01-06", {"business_days": -6}, "2030-12-27T00:00:00+00:00"),
        ("2031-03-29T12:00", {"days": 1}, "2031-03-30T12:00:00+01:00"),
        ("2031-03-29T12:00", {"hours": 24}, "2031-03-30T13:00:00+01:00"),
        ("2031-01-01T07:00+08:00", {}, "2030-12-31T23:00:00+00:00"),
    ],
)
async def test_dates_move_by_the_calendar(start, add, moment):
    result = await DateTime().call(None, {"start": start, "add": add, "timezone": "Europe/London"})
    assert result["datetime"] == moment


async def test_the_date_is_now_by_default_and_bad_ones_are_refused():
    now = datetime.fromisoformat((await DateTime().call(None, {"timezone": "Asia/Shanghai"}))["datetime"])
    assert abs((now - datetime.now(UTC)).total_seconds()) < 60
    counted = await DateTime().call(None, {"start": "2031-01-03", "until": "2031-03-01"})
    assert (counted["weekday"], counted["days_until"]) == ("Friday", 57)
    for wrong in ({"timezone": "../x"}, {"timezone": "Asia"}, {"start": "soon"}, {"add": {"years": 9000}}):
        with pytest.raises(InvalidArguments):
            await DateTime().call(None, wrong)


async def drawn(kind, values, label="a"):
    arguments = {"type": kind, "title": label, "labels": [label] * len(values)}
    result = await ChartTool().call(None, arguments | {"series": [{"name": label, "values": values}]})
    return etree.fromstring(result["svg"])


@pytest.mark.parametrize("kind", ["bar", "line", "pie"])
async def test_a_charts_text_is_only_text(kind):
    svg = await drawn(kind, [3, 0], '<script>"违&\0')
    assert svg.find("{*}title").text == '<script>"违& ' and svg.find(".//{*}script") is None


async def test_charts_are_to_scale():
    _, up, down = (await drawn("bar", [30, -15])).findall("{*}rect")
    assert float(up.get("height")) == pytest.approx(2 * float(down.get("height")), abs=0.2)
    assert float(up.get("y")) + float(up.get("height")) == pytest.approx(float(down.get("y")), abs=0.2)
    assert len((await drawn("line", [0, 0, 0])).findall("{*}circle")) == 3
    assert "a (75.0%)" in (await drawn("pie", [3, 1])).itertext()
    for values in ([0], [2, -1]):
        with pytest.raises(InvalidArguments):
            await drawn("pie", values)
