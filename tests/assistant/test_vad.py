import pytest

from jurat.assistant.vad import UtteranceDetector
from jurat.infra.errors import TooLarge
from tests.assistant.sockets import UTTERANCE, quiet


def test_the_rest_of_an_utterance_that_is_too_long_is_no_utterance_of_its_own():
    heard = []
    ear = UtteranceDetector(heard.append)
    ear.listen()
    with pytest.raises(TooLarge):
        ear.feed(UTTERANCE * 61)
    ear.feed(UTTERANCE * 6 + quiet(1))
    assert len(heard) == 1
    ear.feed(UTTERANCE)
    assert len(heard) == 2
