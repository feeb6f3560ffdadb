"""The sentences that explain a clause finding."""

from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.infra.phrases import Phrases
from jurat.knowledge.indexing.terms import Language, language_of

_SENTENCES = Phrases(
    "clause finding",
    {
        "found": "The clause is there.",
        "not_found": "No such clause was found.",
        "not_read": "No such clause was found, but part of the text was not read.",
        "foreign": "This item is not worded in the text's language, so the text was not read for it.",
        "unclear": "This may be the clause.",
        "negative": "It is worded in the negative, so read it.",
        "redacted": "The clause is redacted, in whole or in part.",
        "hidden_figure": "Part of it is redacted, on which the verdict does not depend.",
        "blank": "It has a blank or a box that was not filled in.",
        "floor": "It states {stated} at the least, and may run past {wanted}.",
        "with_the_term": "It lasts only as long as the contract.",
        "waives": "It may be used without notice.",
        "amended": "An amendment changes it.",
        "deleted": "An amendment deletes the clause.",
        "unread": "Part of the text was not read.",
        "amendment_unread": "Part of an amendment was not read.",
        "approved": "It is in the playbook's approved wording.",
        "approved_fallback": "It is in the approved wording of fallback {wanted}.",
        "altered": (
            "It follows the approved wording, but words were changed or another sentence"
            " qualifies it, so check."
        ),
        "required": "The playbook requires it.",
        "maybe_missed": "The playbook requires it, and it may be there in other words, so check.",
        "cover_page": "The file is a cover page for terms that are elsewhere, so look there.",
        "forbidden": "The playbook forbids it.",
        "another_subject": "It seems to be on another subject, so read it.",
        "changed": "Read the change to see whom it now binds.",
        "no_party": "The verdict depends on which party we are, and none was given.",
        "no_such_party": (
            "The verdict depends on which party we are, and ours was not found among this contract's parties."
        ),
        "either_side": "That holds whichever party we are.",
        "side_unknown": "It is not plain enough whom it binds, so read it.",
        "model_differs": "Its wording points to another party than the model's verdict does, so read it.",
        "forbidden_binds_us": "It binds us, and the playbook forbids that.",
        "forbidden_binds_them": "It binds the other party, and the playbook forbids that.",
        "forbidden_binds_both": "It binds both parties, and the playbook forbids it.",
        "forbidden_benefits_us": "It gives us that right, and the playbook forbids it.",
        "forbidden_benefits_them": "It gives the other party that right, and the playbook forbids it.",
        "forbidden_benefits_both": "It gives both parties that right, and the playbook forbids it.",
        "binds_them": "It binds the other party.",
        "binds_both": "It binds both parties.",
        "benefits_us": "It is in our favour.",
        "benefits_both": "It protects both parties.",
        "only_binds_us": "It binds us, and nothing was found that binds the other party.",
        "only_binds_them": "It binds only the other party.",
        "only_benefits_us": "Only we have that right.",
        "only_benefits_them": "It protects the other party, and nothing was found that protects us.",
        "may_bind_us": "Another sentence may bind us, so read both.",
        "may_bind_them": "Another sentence may bind the other party, so read both.",
        "also_frees_them": "One sentence binds the other party and another frees it, so read both.",
        "by_agreement": "It renews only if both parties agree.",
        "permits": "It is a permission or an exemption, and binds nobody.",
        "caps_us": "Our liability is capped.",
        "caps_both": "Both parties' liability is capped.",
        "only_caps_us": "Only our liability is capped.",
        "only_caps_them": "The other party's liability is capped, and no cap on ours was found.",
        "excludes": "It excludes kinds of loss, and no cap on the amount was found.",
        "unlimited": "It leaves liability unlimited.",
        "no_cap": "No cap on the amount could be read in it.",
        "no_notice": "It states no period of notice, and {wanted} is wanted.",
        "says": "It says “{stated}”.",
        "does_not_say": "It lacks the words that the playbook looks for ({wanted}).",
        "said_nearby": "Only another sentence of the clause says “{wanted}”, so read both.",
        "denies": "It says “{stated}” with a negative, so read it.",
        "said": "It said “{stated}” before the change, so read both.",
        "at_most_met": "It states {stated}, within the limit of {wanted}.",
        "at_most_broken": "It states {stated}, over the limit of {wanted}.",
        "at_least_met": "It states {stated}, at least {wanted}.",
        "at_least_broken": "It states {stated}, less than {wanted}.",
        "incomparable": "It states {stated}; compare that with {wanted}.",
        "elsewhere": "Another sentence states {stated}; compare that with {wanted}.",
        "relative": "The change is of {stated}; compare the result with {wanted}.",
        "no_quantity": "It states no figure to compare with {wanted}.",
    },
)


def say(item: PlaybookItem, reason: str, wanted: str = "", stated: str = "") -> str:
    """Returns the sentence for a reason in the item's language, since a task carries no playbook."""
    language = language_of(item.title + item.question)
    said = _SENTENCES(language, reason, wanted=wanted, stated=stated)
    return f"{said} " if language is Language.EN else said
