"""The sentences that explain an answer."""

from jurat.infra.phrases import Phrases
from jurat.knowledge.indexing.terms import Language

_SENTENCES = Phrases(
    "answer",
    {
        "not_seen": "No clause on this was seen.",
        "missed": "In tests, {}% of such clauses were missed.",
        "not_read": "Nothing answers this in the part that was read.",
        "foreign": "Ask this in the contract's language.",
        "on_the_subject": "This passage is on the subject, but may not answer the question.",
        "runner_up": "No such clause was seen, but this passage has the question's words.",
        "other_words": "This passage may answer the question in other words.",
        "no_value": "Jurat found no single answer in the clause, so read it.",
        "rivals": "These passages give different answers.",
        "masked": "The value is masked.",
        "amended": "An amendment changes the clause that answers this.",
        "no_party": "No party is named as ours.",
        "stranger": "The side that is asked about was not found among the parties.",
        "theirs": "The contract says this of the other side only.",
        "binds": "It binds {}.",
        "benefits": "The right is that of {}.",
        "both": "both sides",
        "parties": "Parties",
        "is": "{}: {}.",
        "corrected": "A person corrected this in the register.",
        "deadline": "{} before the initial term ends on {} is {}.",
        "no_deadline": "The notice is {}, and the day on which the term ends is not known.",
        "unlimited": "unlimited",
        "automatic": "automatic",
        "option": "at one party's option",
        "by_agreement": "by agreement",
        "none": "it does not renew",
        "evergreen": "until a party ends it",
        "perpetual": "perpetual",
        "yes": "Yes.",
        "no": "No.",
        "answer": "Answer",
        "see": "{}: see the clause.",
        "unnamed": "No document that was searched names “{}”.",
        "left": "Not answered: “{}”",
    },
)


def say(language: Language, sentence: str, *values: object) -> str:
    said = _SENTENCES(language, sentence, *values)
    # A value may end in a full stop of its own, as "Acme Inc." does.
    return said[:-1] if said.endswith(("..", "。。", ".。")) else said


def joined(*sentences: str | None) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences))).replace("。 ", "。")
