from hypothesis import given
from hypothesis import strategies as st

from jurat.text.clause_labels import find_clause_starts
from jurat.text.reading import Reading

PIECES = [
    *[
        "1. ",
        "2. ",
        "2.1 ",
        "Section 3 ",
        "(a) ",
        "(b) ",
        "(i) ",
        "• ",
        "FEES ",
        "Law. ",
        "Schedule 1",
        "CONTENTS",
        "12",
        "Term: ",
        "; ",
        ": ",
        ". ",
        ", ",
        "(",
        ")",
        '"',
        "\t",
    ],
    *(
        "\n",
        "\n\n",
        "\f",
        " | ",
        "\0",
        "\ud800",
        "İ",
        "²",
        "٣. ",
        "[ x ] ",
        "☐ ",
        "____ ",
        "the Buyer shall pay",
        "x" * 610,
    ),
    *(
        "This Agreement is between ",
        "Larch Ltd ",
        "and ",
        "Rowan Inc. ",
        '("Seller") ',
        '"Fee" means ',
        "Customer: ",
    ),
    *(
        "第一条 ",
        "一、",
        "1、",
        "甲方：",
        "乙方",
        "青松有限公司",
        "（以下简称“甲方”）",
        "按以下第1种方式：",
        "。",
        "either party ",
    ),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(texts)
def test_sentences_hold_every_visible_character_once_and_lead_ins_come_first(text):
    reading = Reading(text)
    quotes = [reading.quote(at) for at in range(len(reading.sentences))]
    assert "".join("".join(quotes).split()) == "".join(text.split())
    for at, sentence in enumerate(reading.sentences):
        assert reading.at(sentence.start) == reading.at(sentence.end - 1) == at
        assert quotes[at] in reading.statement(at)
        if sentence.lead_in is not None:
            assert sentence.lead_in < at
            assert at in reading.items_of(sentence.lead_in)
    offsets = [start.offset for start in find_clause_starts(text, [])]
    assert offsets == sorted(offsets)


@given(texts)
def test_parties_terms_and_mentions_point_into_the_text(text):
    reading = Reading(text)
    for at, party in enumerate(reading.parties):
        assert party.name.isprintable()
        assert not party.is_named or party.name[:3].strip() in text[party.start : party.end]
        assert at in reading.party_indexes([party.name])
    for term, definition in reading.definitions.items():
        assert 0 <= definition.start < definition.end <= len(text)
        assert reading.definition_of(term) == definition
    reached = 0
    for mention in reading.mentions(0, len(text)):
        assert reached <= mention.start < mention.end <= len(text)
        assert mention.parties <= reading.everyone
        reached = mention.end
    for at in range(len(reading.sentences)):
        assert all(it in reading.definitions.values() for it in reading.terms_in(at))
