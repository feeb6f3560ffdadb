import pytest

from jurat.runtime.templates import TemplateFailed, compile_value

SCOPE = {
    "input": {"amount": 1500, "items": [1, 2], "note": "{{ 7 * 7 }}", "none": None, "big": "x" * 1_000_000}
}


def rendered(template):
    return compile_value(template, set())(SCOPE)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ input.amount }}", 1500),
        (" {{ input.amount > 1000 }}\n", True),
        ("{{ input.items }}", [1, 2]),
        ("{{ {'a': {'b': input.amount}} }}", {"a": {"b": 1500}}),
        ("{{ input.amount }}{{ input.amount }}", "15001500"),
        ("Pay {{ input.items }}{{ input.none }} {{ true }}", "Pay [1,2] true"),
        ("{{ input.note }}", "{{ 7 * 7 }}"),
        ("Note: {{ input.note }}", "Note: {{ 7 * 7 }}"),
        ("{{ input.missing | default('none') }}", "none"),
        ("{{ input.items | map('string') | join('+') }}", "1+2"),
        ("{% for n in input.items if n > 1 %}{{ loop.index }}:{{ n }}{% endfor %}", "1:2"),
        ("{{ input.values | default([]) }}", []),
        ("{% for k, v in {'a': 1}.items() %}{{ k }}={{ v }}{% endfor %}", "a=1"),
        ("{{ 'a b'.split() }}", ["a", "b"]),
        ({"n": ["{{ input.amount + 1 }}", "{# plain"]}, {"n": [1501, "{# plain"]}),
    ],
)
def test_a_template_gives_this(template, expected):
    assert rendered(template) == expected


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{{ input.amuont }}", "amuont"),
        ("{{ [input.amuont] }}", "amuont"),
        ("{{ input.__class__ }}", "__class__"),
        ("{{ input.note.format }}", "format"),
        ("{{ input.keys }}", "there is no 'keys'"),
        ("{{ input.note.format() }}", "only these"),
        ("{{ ['a'] | map('+method', 'zfill', 999999999) }}", "no filter"),
        ("{{ " + "9" * 5000 + " }}", "not valid"),
        ("{{ input.big[:4000] | replace('x', 'f') | int(base=16) }}", "too large"),
        ("{{ input.big | trim(input.big) }}", "more work"),
        ("{{ input.big | replace('x', [input.big]) }}", "takes texts"),
        ("{{ 'aaaaaaaaaa'" + " | replace('a', 'aaaaaaaaaa')" * 12 + " }}.", "more work"),
        ("{% set a = (1, 1) %}" + "{% set a = (a, a) %}" * 45 + "{{ input[a] }}", "more work"),
        (["x{{ input.big }}"] * 100, "more work"),
        ("{{ 1 / 0 }}", "division"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{{ 'x' * 1000000000 }}", "numbers only"),
        ("{{ '%999999999d' % 1 }}", "numbers only"),
        ("{{ 'x' | center(1000000000) }}", "no filter"),
        ("{{ input.big | replace('x', input.big) }}", "more work"),
        ("{{ input.big | replace('', input.big) }}", "more work"),
        ("{{ input.big | join(input.big) }}", "more work"),
        ("{% for a in input.big %}{% for b in input.big %}{% endfor %}{% endfor %}", "more work"),
        ("{% set a = input.big %}" + "{% set a = a ~ a %}" * 40, "more work"),
        ("{% set a = [1] %}" + "{% set a = [a, a] %}" * 40 + "{{ a }}", "more work"),
        ("{% macro m() %}{{ m() }}{% endmacro %}", "only `if`"),
        ("{% include '/etc/passwd' %}", "only `if`"),
        ("{{ " + "(" * 5000 + " }}", "not valid"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_template_that_is_wrong_or_greedy_is_stopped(template, cause):
    with pytest.raises(TemplateFailed, match=cause):
        rendered(template)
