"""A playbook reads the same however a person typed or pasted it."""

import pytest

from jurat.capabilities.playbooks.schema import InvalidPlaybook, read_playbook

CLEAN = """language: en
items:
  - id: payment
    question: When is payment\xa0due？
    look_for:
      - pay + invoice
    position: {clause: required, binds: us, at_most: 45 days}
"""


@pytest.mark.parametrize(
    "typed",
    [
        *(CLEAN.replace(": en", f": {it}") for it in ("EN", "en-GB", "English", "en\xa0")),
        CLEAN.replace(": ", ":\xa0").replace(":\n", ":\xa0\n"),
        CLEAN.replace(":", "\xa0:"),
        CLEAN.replace("  ", "\xa0 ").replace("- ", "-\xa0").replace(", ", ",\xa0"),
        CLEAN.replace(": ", "：").replace("  ", "\u3000"),
        CLEAN.replace("items", "Items").replace("look_for", "Look for").replace("id:", "ID:"),
        CLEAN.replace("required", "Required").replace("binds: us", "binds: US").replace("\n", "\r\n"),
    ],
)
def test_capitals_and_a_word_processors_spaces_change_nothing(typed):
    assert read_playbook(typed) == read_playbook(CLEAN)


def test_a_real_fault_is_still_the_one_that_is_named():
    with pytest.raises(InvalidPlaybook, match="Did you mean question"):
        read_playbook(CLEAN.replace("question", "qestion").replace("id: ", "id:\xa0"))
    with pytest.raises(InvalidPlaybook, match="'id' is given twice"):
        read_playbook(CLEAN.replace("- id: payment", "- id: payment\n    ID: other"))
