"""The sentences that show how a key term was worked out."""

import re
from dataclasses import dataclass

from jurat.infra.phrases import Phrases
from jurat.knowledge.indexing.terms import Language

_SENTENCES = Phrases(
    "key term",
    {
        "not_read": "It was not found, but part of the text was not read.",
        "unreadable": "No value could be read from the cited passage.",
        "blank": "It is redacted, blank or ambiguous.",
        "several": "The contract gives several: {}.",
        "amended": "An amendment states it.",
        "amended_from": "An amendment changed it from {}.",
        "amended_unreadably": "An amendment changes or deletes the clause, so read both.",
        "amendment_unread": "Part of an amendment was not read. The rest gives {}.",
        "terminated": "An amendment may have ended it early.",
        "corrected": "A person gave {} as {}.",
        "no_contract": "The text is no contract.",
        "type_unsure": "Neither the title nor the text shows the type.",
        "parties_unsure": "The parties' whole names could not be told.",
        "only_us": "No party was found other than ours.",
        "not_a_party": "None of the parties is {}.",
        "dated": "The agreement is dated {}.",
        "signed": "The last signature is dated {}.",
        "undated": "No date of signature was found.",
        "named": "The {} is {}.",
        "effective": "It takes effect on {}.",
        "dated_when_effective": "It bears no other date.",
        "effective_when_dated": "No other date of effect was found.",
        "event": "It depends on an event or a date that the text does not fix.",
        "after": "{1} after {0} is {2}.",
        "before": "{1} before {0} is {2}.",
        "month_end": "That month ends on {}.",
        "year_end": "The year {} ends on {}.",
        "next_month": "The next month starts on {}.",
        "latest": "The later date is {}.",
        "earliest": "The earlier date is {}.",
        "runs": "{1} from {0} ends on {2}.",
        "runs_between": "The term runs from {} to {}.",
        "extended": "{1} more after {0} ends on {2}.",
        "ends_sooner": "The clause names an event that may end it sooner.",
        "ends_later": "It ends with the later of a date and an event, so no sooner than that date.",
        "conflict": "The clause gives both {} from {} and an end on {}, which disagree.",
        "evergreen": "It runs until a party ends it.",
        "perpetual": "It has no end.",
        "business_days": "These are business days.",
        "conditional": "The renewal depends on a condition in the clause.",
        "like_term": "A renewal is as long as the initial term.",
        "no_notice_needed": "It does not renew by itself, so no notice is needed to stop it.",
        "notice_to_renew": "To renew takes notice of {}.",
        "anyone_may_end": "Either party may end it.",
        "may_end": "{} may end it.",
        "may_not_end": "The clause gives no right to end it without cause.",
        "non_exclusive": "The jurisdiction is not exclusive.",
        "also_courts": "The contract also names courts.",
        "other_caps": "The contract also sets other limits for some claims.",
        "cap_field": "Liability is limited to {}",
        "whose_cap": "{}: {}",
        "each_party": "Each party",
        "unlimited": "unlimited",
        "fees_of": "{} of fees",
        "times": "{} × {}",
        "greater_of": "the greater of {} and {}",
        "lesser_of": "the lesser of {} and {}",
    },
)
_NAMES = Phrases(
    "key term",
    {
        "agreement_date": "the agreement's date",
        "effective_date": "the effective date",
        "initial_term": "the initial term",
        "expiry_date": "the expiry date",
    },
)
_UNITS = Phrases(
    "key term",
    {
        "one Y": "{} year",
        "Y": "{} years",
        "one M": "{} month",
        "M": "{} months",
        "one W": "{} week",
        "W": "{} weeks",
        "one D": "{} day",
        "D": "{} days",
    },
)


def period_parts(period: str, language: str) -> list[str]:
    """Returns `P1Y6M` as `1 year` and `6 months`."""
    parts = [(int(count), unit) for count, unit in re.findall(r"(\d+)([YMWD])", period)]
    return [_UNITS(language, f"one {unit}" if count == 1 else unit, count) for count, unit in parts]


@dataclass(frozen=True)
class Wording:
    language: Language

    @property
    def is_chinese(self) -> bool:
        return self.language is Language.ZH

    def __call__(self, sentence: str, *values: object) -> str:
        """Returns a sentence with these values in it. A period or a term's name is put in words."""
        return _SENTENCES(self.language, sentence, *(self.words(str(it)) for it in values))

    def words(self, value: str) -> str:
        if value in _NAMES:
            return _NAMES(self.language, value)
        if not re.fullmatch(r"P(?:\d+[YMWD])+", value):
            return value
        parts = period_parts(value, self.language)
        return "".join(parts).replace(" ", "") if self.is_chinese else " and ".join(parts)

    def listed(self, values: list[str]) -> str:
        return ("、" if self.is_chinese else ", ").join(map(self.words, values))
