"""The starters and their example sentences agree with each other."""

import pytest
import yaml

import configs
from jurat.capabilities.playbooks.schema import read_playbook

FOLDER = configs.FOLDER / "playbooks"


def items_of(name):
    playbook = read_playbook((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"))
    return {item.id: item for item in playbook.items}


def examples_of(name):
    return yaml.load((FOLDER / "examples" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)["items"]


def test_an_item_that_starters_share_has_one_meaning_so_that_one_model_serves_it():
    meanings = {}
    for name in ("commercial", "saas", "data-protection"):
        for item in items_of(name).values():
            assert meanings.setdefault(item.id, item.meaning) == item.meaning, (name, item.id)


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.yaml")))
def test_examples_are_sentences_of_the_starters_own_items_and_none_is_on_both_sides(name):
    examples = examples_of(name)
    assert examples.keys() <= items_of(name).keys()
    for given in examples.values():
        sentences = given["clauses"] + given["near_misses"]
        assert all(isinstance(sentence, str) for sentence in sentences)
        assert len(set(sentences)) == len(sentences)
