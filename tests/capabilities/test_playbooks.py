import pytest
import yaml

import configs
from jurat.capabilities.playbooks.schema import (
    MAX_PLAYBOOK_BYTES,
    InvalidPlaybook,
    item_of,
    read_playbook,
    starters,
)

TYPED = """\ufeff# Our house positions
title: 2025
items:
  - id: 1.10
    title: No
    question: >
      How long is
      the term?
    aliases: Duration
    look_for: term of this agreement + years
    ignore:
    position:
      at_most: three (3) years

  - id: 1.1
    question: 是否独家？
    look_for:
      - 独家｜排他 ＋ 授予
      - 365
    position: forbidden
"""


def with_item(*lines):
    return "items:\n  - id: term\n    question: How long?\n" + "".join(f"    {it}\n" for it in lines)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_yaml_is_read_as_a_lawyer_means_it(newline):
    playbook = read_playbook(TYPED.replace("\n", newline))
    first, second = playbook.items
    assert (playbook.title, first.id, first.title, second.id) == ("2025", "1.10", "No", "1.1")
    assert (first.question, first.aliases, first.ignore) == ("How long is the term?", ("Duration",), ())
    assert (first.position.clause, first.position.at_most) == ("required", "three (3) years")
    assert (second.look_for[1], second.position.clause) == ("365", "forbidden")


def test_json_is_read_too():
    assert read_playbook('{\n\t"items": [{"id": "a", "question": "Why?"}]\n}').items[0].question == "Why?"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "The playbook, items: this is missing"),
        ("- id: term", "starts with `items:`"),
        ("items: []", "The playbook, items: it needs at least one"),
        ("items:\n  id: term\n  question: Why?", "The playbook, items: it should be a list"),
        ("items:\n  - Governing law", "Item 1: it should have keys"),
        ("items:\n  - question: How long?", "Item 1, id: this is missing"),
        ("items:\n  - id: term\n    qestion: How long?", "Item 'term', qestion: there is no such key"),
        ("items:\n  - id: a/b\n    question: Why?", "without : or /"),
        ("items:\n\t- id: term", "line 2: indent with spaces"),
        (with_item("title: Term: initial"), "line 4: .* put quotes around"),
        (with_item("title: *Term"), "line 4: .*quotes"),
        (with_item("look_for: [term"), "line 4"),
        (with_item("question: Again?"), "line 4: the key 'question' is given twice"),
        (with_item("lookfor: term"), "Item 'term', lookfor: there is no such key. Did you mean look_for"),
        (with_item("at_most: 1 year"), "at_most: there is no such key here. Check its indentation"),
        (with_item("look_for:", "  - Note: term"), "look_for: it should be text"),
        (with_item("look_for: term +"), "look_for: 'term \\+' needs a word on each side"),
        (with_item("position: {says: Short, if possible}"), "position.if possible: there is no such key"),
        (with_item("position: mandatory"), "position.clause: .*'required', 'forbidden' or 'optional'"),
        (with_item("position: {at_most: 30}"), "at_most: '30' is not one period or amount"),
        (with_item("position: {clause: forbidden, at_most: 1 year}"), "takes no conditions"),
        (with_item("position:", "  wording: Pay {Us}."), r"position.wording: '\{Us\}' is no placeholder"),
        (with_item("position:", "  wording: 由｛us｝支付"), "is no placeholder. Write"),
        (with_item("position:", "  wording: {us} shall pay."), "line 5: put quotes around a text that"),
        (with_item("position: required", "fallbacks: [{}, {at_most: 3}]"), "'term', fallback 2, at_most"),
        (with_item("position: required", "fallbacks: [{}]"), "fallback 1 says nothing"),
        (with_item("fallbacks: [{at_most: 1 year}]"), "need a `position`"),
        (with_item("severity: grave"), "severity: .*'high', 'medium' or 'low'"),
        (with_item("comment: Too long for {us}."), "comment: a comment is sent as it is written"),
        (with_item('title: "a\\0"'), "NUL"),
        (with_item() + "  - {id: term, question: Again}", "2 items have the id 'term'"),
        pytest.param("#" * (MAX_PLAYBOOK_BYTES + 1), "at most 512 KB", id="large"),
        pytest.param("[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_named_with_its_place(source, message):
    with pytest.raises(InvalidPlaybook, match=message):
        read_playbook(source)


@pytest.mark.parametrize("name", ["nda", "commercial", "nda-zh", "commercial-zh"])
def test_each_starter_loads_and_survives_being_saved(name):
    playbook = starters()[name]
    assert playbook.language == ("zh" if name.endswith("-zh") else "en")
    assert all(item.look_for and playbook.item_for(item.title) == item for item in playbook.items)
    saved = yaml.safe_dump(playbook.model_dump(mode="json", exclude_defaults=True), allow_unicode=True)
    assert read_playbook(saved) == playbook


def test_a_category_finds_its_item_by_id_title_or_alias():
    playbook = read_playbook(with_item("title: Initial term", "aliases: [Expiry date]"))
    assert {playbook.item_for(it).id for it in ("term", "INITIAL TERM", "expiry-date")} == {"term"}
    assert playbook.item_for("Renewal") is None


@pytest.mark.parametrize("category", ["Revenue/Profit: Sharing", "违约金", "???", "long " * 100])
def test_any_category_becomes_an_item(category):
    item = item_of(category, "")
    assert read_playbook({"items": [item.model_dump()]}).items == (item,)


def test_an_items_meaning_follows_its_wording_and_not_its_name_or_position():
    def meaning(*lines):
        return read_playbook(with_item(*lines)).items[0].meaning

    assert meaning("look_for: [a, b]") == meaning("look_for: [B, a]", "title: Term", "position: optional")
    assert meaning("look_for: [a, b]") != meaning("look_for: [a]")


def test_a_starter_is_the_same_as_a_tenants_copy_of_its_file():
    for name, playbook in starters().items():
        assert read_playbook((configs.FOLDER / "playbooks" / f"{name}.yaml").read_text("utf-8")) == playbook
