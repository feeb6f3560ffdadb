"""The words in which deadlines are shown to people, in English and in Chinese."""

import re
from collections.abc import Iterable

from jurat.deadlines.items import UndatedContract
from jurat.register.labels import Language, RegisterLabels
from jurat.text.characters import HAN

_WORDS = {
    # What falls due.
    "title.notice": ("Last day for notice to stop the renewal", "发出不续期通知的最后一日"),
    "title.later_notice": (
        "Last day for notice to stop the renewal after {}",
        "就{}届满后的续期发出不续期通知的最后一日",
    ),
    "title.option": ("Last day for notice to renew", "发出续期通知的最后一日"),
    "title.window": ("First day on which notice may be given", "可发出通知的首日"),
    "title.expiry": ("Expires", "合同到期"),
    "title.renews": ("Term ends, and renews automatically", "本期届满，并自动续期"),
    "title.renewable": ("Expires, unless it is renewed", "合同到期，除非续期"),
    "title.may_renew": ("Term ends, and may renew", "本期届满，可能续期"),
    # The working.
    "runs": ("The initial term of {} from {} ends on {}.", "初始期限{}，自{}起至{}届满。"),
    "ends": ("The initial term ends on {}.", "初始期限于{}届满。"),
    "renewal": ("Renewal {}, of {}, runs from {} to {}.", "第{}次续期{}，自{}起至{}届满。"),
    "not_stopped": ("That assumes that nobody has ended the contract.", "此处假定合同未被终止。"),
    "shorter_month": (
        "Counting from month end to month end would give a later day. This is the earlier, safe one.",
        "若按月末对月末计算，日期会更晚；此处取较早的稳妥日期。",
    ),
    "may_renew_once": (
        "The clause may allow only one renewal. To be safe, this assumes that it renews again.",
        "该条款可能仅允许续期一次；为稳妥起见，此处假定其继续续期。",
    ),
    "conditional": ("The renewal depends on a condition in the clause.", "续期附有条件。"),
    "last_term": ("The contract allows no renewal after this term.", "本期之后合同不再续期。"),
    "then_renews": ("It then renews for {}, unless notice is given.", "届时如未发出通知，将续期{}。"),
    "no_renewal_seen": ("No renewal clause was seen.", "未见续期条款。"),
    "before": ("{} before {} is {}.", "{1}前{0}为{2}。"),
    "named_day": ("The clause wants notice by {}.", "条款要求于{}或之前发出通知。"),
    "business_period": ("{} business days", "{}个工作日"),
    "holidays": (
        "Weekends and the public holidays of {} are not counted.",
        "周末及{}的公共假日不计入。",
    ),
    "no_holidays": (
        "Weekends are not counted. The place's public holidays are not known: go back a day for each.",
        "周末不计入。未能确定当地公共假日，每遇一个假日请再提前一天。",
    ),
    "clear_period": ("{}, not counting the first day or the last,", "{}（首尾两日不计）"),
    "longest": (
        "The clause gives more than one period. The longest gives this earlier, safe day.",
        "条款载有不止一个期间；此处按最长者取较早的稳妥日期。",
    ),
    "window": ("Notice may be given from {} to {}.", "通知可于{}至{}期间发出。"),
    "within": (
        "The clause says “within”, so this may be the first day for notice. This day fits both readings.",
        "条款使用“内”字，该日也可能是可发出通知的首日；于当日通知，两种理解均可满足。",
    ),
    "ends_later": (
        "The contract then has no fixed term, so a later notice may still end it on a later day.",
        "此后合同没有固定期限，较晚发出的通知仍可能使其于较晚的日期终止。",
    ),
    "arrive": (
        "To be safe, the notice should arrive by that day, allowing for any time of deemed delivery.",
        "为稳妥起见，通知应于当日或之前送达，并预留视为送达所需的时间。",
    ),
    "day_off": (
        "That is no business day. The last one before it is {}.",
        "当日不是工作日，此前最近的工作日为{}。",
    ),
    "amended": ("{} amends the contract.", "合同已由 {} 修改。"),
    "corrected": ("{}: {}, as {} corrected it.", "{}：{}（由 {} 更正）。"),
    "draft": (
        "The file is a draft, and was read with its tracked changes accepted.",
        "该文件为草稿，已按接受全部修订后的文本读取。",
    ),
    "contract_changed": ("The contract has changed since then.", "此后合同已有变动。"),
    # Why there is no date.
    "pending": ("It is still being read.", "仍在读取。"),
    "unread": ("It could not be read.", "无法读取。"),
    "partly_read": (
        "It was read only in part, so its dates may be wrong.",
        "仅读取了部分内容，日期可能有误。",
    ),
    "no_start": ("It runs for {}, but its start is not known.", "期限为{}，但无法确定起始日。"),
    "no_expiry": ("The end of its term is not known.", "无法确定到期日。"),
    "no_term_seen": ("No clause on its term was seen.", "未见期限条款。"),
    "no_renewal": ("Whether it renews after {} is not known.", "无法确定{}之后是否续期。"),
    "no_length": (
        "It renews automatically, for a period that is not known.",
        "合同自动续期，但无法确定续期期限。",
    ),
    "no_notice": (
        "It renews automatically, and the notice that stops that is not known.",
        "合同自动续期，但无法确定不续期通知期。",
    ),
    "other_day": (
        "It renews automatically, and its notice is counted from another day than the term's last.",
        "合同自动续期，但通知期并非从本期届满日倒算。",
    ),
    "terminated": (
        "An amendment may have ended the contract early, so read it.",
        "补充协议可能已提前终止合同，请核对。",
    ),
    "no_option_notice": (
        "A party may renew it, and the notice for that is not known.",
        "一方有权续期，但无法确定续期通知期。",
    ),
    "option_passed": (
        "It expired on {}, unless a party used its option to renew.",
        "除非一方行使了续期权，合同已于{}到期。",
    ),
    "evergreen": ("It runs until a party ends it.", "合同持续有效，直至被终止。"),
    "evergreen_after": ("After {} it runs until a party ends it.", "{}之后合同持续有效，直至被终止。"),
    "perpetual": ("It has no end date.", "合同没有到期日。"),
    "termination": ("The notice to end it without cause is {}.", "无故解约的通知期为{}。"),
    "to_correct": ("To correct in the register: {}.", "请在台账中更正：{}。"),
    # Lists, calendars and mail.
    "labelled": ("{}: {}", "{}：{}"),
    "calendar": ("Deadlines: {}", "合同期限：{}"),
    "undated": ("Dates that could not be worked out", "无法推算的日期"),
    "open_ended": ("No end date", "没有到期日"),
    "more": ("… and {} more.", "……另有 {} 份。"),
    "none": ("No deadline is known in this period.", "此期间没有已知的期限。"),
    "counted": (
        "Contracts: {}. Ended before this period: {}.",
        "共 {} 份合同，其中 {} 份在此期间之前已到期。",
    ),
    "not_contracts": (
        "Documents taken for no contract, which the register lists: {}.",
        "另有 {} 份文档被判断为非合同，可在台账中查看。",
    ),
    "today": ("today", "今天"),
    "tomorrow": ("tomorrow", "明天"),
    "in_days": ("in {} days", "{} 天后"),
    "passed": ("passed", "已过"),
    "moved": ("This was {} in an earlier reminder.", "此前提醒的日期为{}。"),
    "withdrawn": (
        "The deadline of {}, in an earlier reminder, no longer stands.",
        "此前提醒的{}期限已不再适用。",
    ),
    "subject": ("Contract deadlines in {}", "{} 的合同期限"),
    "subject.more": ("{} (and {} more)", "{}（另有 {} 项）"),
    "footer": (
        "You asked for this reminder. Check the clauses, or cancel it, under Deadlines in the collection {}.",
        "本提醒由您设置。可在文档集 {} 的“期限”页核对条款或取消提醒。",
    ),
    "no_mail": (
        "The operator has set no mail server (JURAT_SMTP_URL).",
        "运维人员尚未设置邮件服务器（JURAT_SMTP_URL）。",
    ),
    "no_address": ("You have no mail address in this organisation.", "您在本组织中没有邮箱地址。"),
    "no_callback": ("No callback is subscribed to `deadline.due`.", "没有回调订阅 `deadline.due`。"),
    "deleted": ("Its contracts were deleted.", "相关合同已被删除。"),
    # Answers.
    "answer.renews": ("Renewing automatically from {} to {}:", "{}至{}自动续期的合同："),
    "answer.expires": ("Expiring from {} to {}:", "{}至{}到期的合同："),
    "answer.notice": (
        "Notice due from {} to {}, for a term that ends later:",
        "{}至{}须发出通知、此后届满的合同：",
    ),
    "answer.no_renewal": (
        "No contract is known to renew automatically from {} to {}.",
        "未发现{}至{}自动续期的合同。",
    ),
    "answer.none": (
        "No contract is known to renew, expire or need notice from {} to {}.",
        "未发现{}至{}续期、到期或须发出通知的合同。",
    ),
    "answer.ended": ("Expired:", "已到期的合同："),
    "answer.none_ended": ("No contract is known to have expired.", "未发现已到期的合同。"),
    "answer.later": ("The next deadline after that:", "此后最近的期限："),
    "answer.next": ("The next deadlines:", "接下来的期限："),
    "answer.line": ("{}: {} ({}).", "{}：{}（{}）。"),
    "answer.basis": (
        "Worked out from the register. Contracts looked at: {}.",
        "依台账推算，共查看 {} 份合同。",
    ),
    "answer.remind": (
        "A question sets no reminder. Say the same to the assistant, or set one under Deadlines.",
        "提问不会设置提醒。请对助理说同样的话，或在“期限”页设置。",
    ),
    "will_remind": (
        "I will remind you {} days before each deadline of {}.",
        "我会在{1}的各项期限前 {0} 天提醒您。",
    ),
    "every_contract": ("every contract in {}", "文档集 {} 中全部合同"),
    "cannot_send": ("It is saved, but nothing can be sent yet. {}", "提醒已保存，但暂时无法发送。{}"),
    "will_say": ("I will remind you here, first on {}.", "我会在这里提醒您，首次时间为 {}。"),
    "reminder": ("Reminder", "提醒"),
    "how_to_stop": (
        "I changed nothing. Cancel a reminder under the collection's Deadlines, or under Schedules.",
        "我没有作任何更改。请在文档集的“期限”页或定时任务中取消提醒。",
    ),
    "say_when": (
        "Tell me when, as in “Remind me 30 days before each renewal” or “Remind me on 1 March at 9 to call”.",
        "请告诉我提醒的时间，例如“提前30天提醒我续约”或“3月1日9点提醒我打电话”。",
    ),
}


class DeadlineWords:
    def __init__(self, language: Language = "en") -> None:
        self.language = language
        self.register = RegisterLabels(language)
        self._is_chinese = language == "zh"

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS[name][self._is_chinese].format(*values)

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
