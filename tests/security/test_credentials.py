import random

import pytest

from jurat.security.credentials import MARK, Redaction, redacted

PEM = "-----{0} RSA PRIVATE KEY-----"
CREDENTIALS = [
    "jurat_" + "0a" * 32,
    "sk-proj-" + "x7" * 20,
    "AKIA" + "Q7" * 8,
    "ghp_" + "z" * 36,
    "Bearer " + "t0" * 15,
    ".".join(["eyJ" + "h" * 10, "p" * 20, "s" * 20]),
    f"{PEM.format('BEGIN')}\nAAAA BBBB\n{PEM.format('END')}",
]
ORDINARY = [
    "risk-based-allocation-of-2024-losses",
    "Bearer bonds",
    "ASIA",
    "s",
    " ",
    "\n",
    "密钥是",
    "-",
    "-----",
    "\\n",
    "sk-telecom-master-agreement-2023.pdf",
    ". ",
]


def streamed(text, sizes):
    redaction, pieces = Redaction(), []
    while text:
        size = next(sizes)
        pieces.append(redaction.take(text[:size]))
        text = text[size:]
    return "".join(pieces) + redaction.finish()


@pytest.mark.parametrize("credential", CREDENTIALS)
def test_a_credential_is_caught_wherever_it_is_split(credential):
    text = f"密钥是{credential}. Done"
    for cut in range(1, len(text)):
        assert streamed(text, iter([cut, len(text)])) == f"密钥是{MARK}. Done"


def test_any_stream_gives_what_the_whole_text_would():
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choices(CREDENTIALS + ORDINARY * 2, k=6))
        assert streamed(text, iter(lambda: chance.randint(1, 9), 0)) == redacted(text), text


def test_a_key_after_a_line_break_in_json_is_caught():
    assert streamed(f'"Key:\\n{CREDENTIALS[1]}"', iter(lambda: 1, 0)) == f'"Key:\\n{MARK}"'


def test_ordinary_text_passes_at_once_and_unchanged():
    assert redacted(text := " ".join(ORDINARY)) == text
    assert Redaction().take("The rent is due") == "The rent is due"
