import pytest

from jurat.text.characters import language_to_answer


@pytest.mark.parametrize(
    ("message", "language"),
    [
        ("When is the rent due?", "en"),
        ("What must 北京华信科技有限公司 pay on signing?", "en"),
        ("租金何时到期？", "zh"),
        ("Acme Holdings Limited 何时可以解除合同？", "zh"),
        ("合同里的 change of control 条款是什么？", "zh"),
    ],
)
def test_a_reply_is_in_the_language_of_the_message_and_not_of_a_name_in_it(message, language):
    assert language_to_answer(message) == language
