"""A redline's fixed words."""

from jurat.infra.phrases import Language, Phrases
from jurat.redlines.edits import Reason

_REASONS = Phrases(
    "redline",
    {
        "unsure": "It is not certain which words would have to change.",
        "several": "The point is spread over several sentences.",
        "other_terms": "The sentence also carries other terms, or the next one depends on it.",
        "part": "The words are part of a list, a table or a very long sentence.",
        "two_sided": "The clause also works in our favour, and the approved wording would give that up.",
        "ours": "The clause seems to work in our favour. Check the party and the playbook before raising it.",
        "already": "The approved wording is already in the contract. Check whether something else undoes it.",
        "our_duty": (
            "The wording is a duty of ours, and the contract may already deal with it on better terms."
        ),
        "no_wording": "The playbook has no approved wording for this.",
        "no_names": "The wording names the parties, and it is not known what the contract calls each side.",
        "language": "The approved wording is not in the contract's language.",
        "amended": "An amendment governs this clause.",
        "incorporates": (
            "The contract takes in terms that are not in this file, and the clause may be among them."
        ),
        "overlap": "Another edit changes the same words.",
        "protected": (
            "The words are in a field, a locked control or moved text, or they span a note"
            " or a paragraph's end."
        ),
        "not_located": (
            "The words are not plainly in the file's body. They may be in a note, a header or a text box."
        ),
        "no_place": "It is not certain where a new clause would go.",
        "fallback_gone": "The fallback that was chosen is no longer in the playbook.",
    },
)
_WORDS = Phrases(
    "redline",
    {
        "changed": "We propose this change.",
        "discuss": "We cannot accept this as drafted, and would like to discuss it.",
        "missing": "We do not see this in the draft, and ask for it.",
        "offer": "We propose: “{}”",
        "elsewhere": (
            "Not seen here. If covered by the terms that this document refers to, please tell us where."
        ),
        "and": "; ",
        "about": "{}: {}",
        "omitted": "[Intentionally omitted.]",
        "issues": "Issues list",
        "no_issues": "We have no points to raise on this draft.",
        "issue": "Issue",
        "theirs": "Your draft",
        "ours": "Our proposal",
        "comment": "Comment",
        "page": "Page {}",
        "absent": "Not in the draft.",
        "delete": "Delete.",
        "open": "See our comment.",
        "reviewer": "Reviewer",
        "subject": "{}: our comments",
        "letter": "Our comments on {} are attached.",
    },
)


def explanation(reason: Reason, language: Language) -> str:
    return _REASONS(language, reason)


def say(key: str, language: Language, *values: str) -> str:
    return _WORDS(language, key, *values)
