"""The words in which deadlines are shown to people."""

import re
from collections.abc import Iterable

from jurat.deadlines.items import UndatedContract
from jurat.infra.phrases import Language, Phrases
from jurat.register.labels import RegisterLabels
from jurat.text.characters import HAN

_WORDS = Phrases(
    "deadline",
    {
        # What falls due.
        "title.notice": "Last day for notice to stop the renewal",
        "title.later_notice": "Last day for notice to stop the renewal after {}",
        "title.option": "Last day for notice to renew",
        "title.window": "First day on which notice may be given",
        "title.expiry": "Expires",
        "title.renews": "Term ends, and renews automatically",
        "title.renewable": "Expires, unless it is renewed",
        "title.may_renew": "Term ends, and may renew",
        # The working.
        "runs": "The initial term of {} from {} ends on {}.",
        "ends": "The initial term ends on {}.",
        "renewal": "Renewal {}, of {}, runs from {} to {}.",
        "not_stopped": "That assumes that nobody has ended the contract.",
        "shorter_month": (
            "Counting from month end to month end would give a later day. This is the earlier, safe one."
        ),
        "may_renew_once": (
            "The clause may allow only one renewal. To be safe, this assumes that it renews again."
        ),
        "conditional": "The renewal depends on a condition in the clause.",
        "last_term": "The contract allows no renewal after this term.",
        "then_renews": "It then renews for {}, unless notice is given.",
        "no_renewal_seen": "No renewal clause was seen.",
        "before": "{} before {} is {}.",
        "named_day": "The clause wants notice by {}.",
        "business_period": "{} business days",
        "holidays": "Weekends and the public holidays of {} are not counted.",
        "no_holidays": (
            "Weekends are not counted. The place's public holidays are not known: go back a day for each."
        ),
        "clear_period": "{}, not counting the first day or the last,",
        "longest": "The clause gives more than one period. The longest gives this earlier, safe day.",
        "window": "Notice may be given from {} to {}.",
        "within": (
            "The clause says “within”, so this may be the first day for notice. This day fits both readings."
        ),
        "ends_later": (
            "The contract then has no fixed term, so a later notice may still end it on a later day."
        ),
        "arrive": (
            "To be safe, the notice should arrive by that day, allowing for any time of deemed delivery."
        ),
        "day_off": "That is no business day. The last one before it is {}.",
        "amended": "{} amends the contract.",
        "corrected": "{}: {}, as {} corrected it.",
        "draft": "The file is a draft, and was read with its tracked changes accepted.",
        "contract_changed": "The contract has changed since then.",
        # Why there is no date.
        "pending": "It is still being read.",
        "unread": "It could not be read.",
        "partly_read": "It was read only in part, so its dates may be wrong.",
        "no_start": "It runs for {}, but its start is not known.",
        "no_expiry": "The end of its term is not known.",
        "no_term_seen": "No clause on its term was seen.",
        "no_renewal": "Whether it renews after {} is not known.",
        "no_length": "It renews automatically, for a period that is not known.",
        "no_notice": "It renews automatically, and the notice that stops that is not known.",
        "other_day": (
            "It renews automatically, and its notice is counted from another day than the term's last."
        ),
        "terminated": "An amendment may have ended the contract early, so read it.",
        "no_option_notice": "A party may renew it, and the notice for that is not known.",
        "option_passed": "It expired on {}, unless a party used its option to renew.",
        "evergreen": "It runs until a party ends it.",
        "evergreen_after": "After {} it runs until a party ends it.",
        "perpetual": "It has no end date.",
        "termination": "The notice to end it without cause is {}.",
        "to_correct": "To correct in the register: {}.",
        # Lists, calendars and mail.
        "labelled": "{}: {}",
        "calendar": "Deadlines: {}",
        "undated": "Dates that could not be worked out",
        "open_ended": "No end date",
        "more": "… and {} more.",
        "none": "No deadline is known in this period.",
        "counted": "Contracts: {}. Ended before this period: {}.",
        "not_contracts": "Documents taken for no contract, which the register lists: {}.",
        "today": "today",
        "tomorrow": "tomorrow",
        "in_days": "in {} days",
        "passed": "passed",
        "moved": "This was {} in an earlier reminder.",
        "withdrawn": "The deadline of {}, in an earlier reminder, no longer stands.",
        "subject": "Contract deadlines in {}",
        "subject.more": "{} (and {} more)",
        "footer": (
            "You asked for this reminder. Check the clauses, or cancel it, under Deadlines"
            " in the collection {}."
        ),
        "no_mail": "The operator has set no mail server (JURAT_SMTP_URL).",
        "no_address": "You have no mail address in this organisation.",
        "no_callback": "No callback is subscribed to `deadline.due`.",
        "deleted": "Its contracts were deleted.",
        # Answers.
        "answer.renews": "Renewing automatically from {} to {}:",
        "answer.expires": "Expiring from {} to {}:",
        "answer.notice": "Notice due from {} to {}, for a term that ends later:",
        "answer.no_renewal": "No contract is known to renew automatically from {} to {}.",
        "answer.none": "No contract is known to renew, expire or need notice from {} to {}.",
        "answer.ended": "Expired:",
        "answer.none_ended": "No contract is known to have expired.",
        "answer.later": "The next deadline after that:",
        "answer.next": "The next deadlines:",
        "answer.line": "{}: {} ({}).",
        "answer.basis": "Worked out from the register. Contracts looked at: {}.",
        "answer.remind": (
            "A question sets no reminder. Say the same to the assistant, or set one under Deadlines."
        ),
        "will_remind": "I will remind you {} days before each deadline of {}.",
        "every_contract": "every contract in {}",
        "cannot_send": "It is saved, but nothing can be sent yet. {}",
        "will_say": "I will remind you here, first on {}.",
        "reminder": "Reminder",
        "how_to_stop": (
            "I changed nothing. Cancel a reminder under the collection's Deadlines, or under Schedules."
        ),
        "say_when": (
            "Tell me when, as in “Remind me 30 days before each renewal” or “Remind me on 1"
            " March at 9 to call”."
        ),
    },
)


class DeadlineWords:
    def __init__(self, language: Language = "en") -> None:
        self.language = language
        self.register = RegisterLabels(language)
        self._is_chinese = language == "zh"

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS(self.language, name, *values)

    def sentences(self, parts: Iterable[str | None]) -> str:
        return ("" if self._is_chinese else " ").join(filter(None, parts))

    def listed(self, values: Iterable[object]) -> str:
        return ("、" if self._is_chinese else ", ").join(map(str, values))

    def undated(self, contract: UndatedContract) -> str:
        """Returns an undated contract as one line, with what to correct."""
        names = self.listed(map(self.register, contract.correct))
        return self(
            "labelled",
            contract.document,
            self.sentences([contract.reason, names and self("to_correct", names)]),
        )

    def period(self, period: str) -> str:
        words = self.register.period(period)
        return words.replace(" ", "") if self._is_chinese else words

    def is_language_of(self, text: str) -> bool:
        return bool(re.search(f"[{HAN}]", text)) == self._is_chinese

    def first_of(self, first: str, count: int) -> str:
        return self("subject.more", first, count - 1) if count > 1 else first

    def days_left(self, days: int) -> str:
        return self("passed" if days < 0 else ("today", "tomorrow", "in_days")[min(days, 2)], days)
