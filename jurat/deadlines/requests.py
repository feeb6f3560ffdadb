"""Tells whether a message asks for deadlines or for a reminder. It needs no model."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from jurat.capabilities.key_terms.date_arithmetic import add_period
from jurat.deadlines.date_ranges import MONTHS, PERIOD, SOON, DateRange, marked, named_days, range_in
from jurat.deadlines.items import MAX_LEAD_DAYS, MAX_LEADS
from jurat.text.numerals import han_number
from jurat.text.periods import days_in

_SOON = timedelta(days=90)
_MORNING = time(9)

_RENEWS = (
    r"renew|roll(?:s|ing|ed)?.?over|extend(?:s|ed)? (?:auto|itself|themselves)|automatically (?:be )?extend"
    r"|续[期约签租展]|顺延"
)
_ENDS = (
    r"expir|\bend(?:s|ing|ed)?\b(?! of)|\blaps|run(?:s|ning)? out|\bterminat(?:es?|ing)\b|\bfinish"
    r"|\bdue\b|\b(?:are|is) up\b"
    r"|coming up|deadline|key dates|到期|届满|期满|过期|失效|截止|结束|终止"
)
_NOTICE = r"\bnotices?\b|\bnotif|\bcancel|opt.out|通知|期限"
_TOPIC = re.compile(f"{_RENEWS}|{_ENDS}|{_NOTICE}")
_CONTRACTS = (
    r"(?:contract|agreement|lease|licen[cs]e|subscription|nda|msa|sow|deal|vendor|supplier|order form)"
)
_HAN_CONTRACTS = "(?:合同|协议|合约|租约|订阅)"
_DATES = (
    r"\b(?:renewals|deadlines|expiries|expirations|notices"
    r"|(?:renewal|notice|expiry|expiration|key) (?:dates|windows))\b"
)
# Asks for a list, and not about one contract or the law.
_LISTS = re.compile(
    rf"\b{_CONTRACTS}s\b|\b(?:which|what|any|every|each) (?:[\w-]+ ){{0,2}}{_CONTRACTS}\b|{_DATES}"
    r"|\b(?:what(?:'s|s)?|anything|which ones?|which"
    r"|who)(?: (?:is|are|will|be|has|have|of|them|ours|do|we|i|need"
    r"|needs|to|must|should|give|send|serve|going|about|set|up|for|that|comes?|coming|else|falls?|auto))*"
    rf"[ -](?:{_TOPIC.pattern})"
    r"|(?:哪些|哪几?[份个]|什么|多少|几份|有没有|有无|是否有|列出|列一下|查看|查一下|看看"
    rf"|显示)[^，。]{{0,20}}{_HAN_CONTRACTS}"
    rf"|{_HAN_CONTRACTS}[^，。]{{0,3}}(?:有?哪些|有?多少|有?几份|清单"
    rf"|列表)(?:[^，。]{{0,16}}(?:{_TOPIC.pattern}).{{0,3}})?\W*\Z"
    rf"|的{_HAN_CONTRACTS}\W*\Z|有{_HAN_CONTRACTS}.{{0,8}}吗"
    rf"|(?:哪些|什么)[^，。]{{0,4}}(?:{_TOPIC.pattern})[^，。]{{0,4}}\W*\Z"
)
_ASKS_FOR_THE_NEXT = re.compile(
    r"\b(?:next|earliest|nearest) (?:[\w-]+ ){0,2}(?:renewal|deadline|expir|notice d)"
    r"|(?:renew|expire|due)s? (?:next|first|soonest)\b|\bnext (?:renew|expire)"
    r"|\b(?:notice|renewal|cancellation|contract) deadlines?\b|\b(?:our|my|the|all) deadlines\W*\Z"
    r"|\b(?:last|latest) (?:day|date)\b.{0,40}(?:notice|cancel|stop.{0,30}renew)"
    r"|下一?[次个份].{0,8}(?:续[期约签租]|到期|期限)|最[先早].{0,2}到期"
    r"|(?:最[晚迟]|最后一[天日]).{0,16}(?:不再?续|续[期约签租])"
    rf"|\bwhen (?:do|does|will|is|are|must|should)\b(?=.*{_CONTRACTS}).{{0,80}}\b(?:renew(?:s|ed|ing)?"
    r"|roll over)\b"
    rf"|{_HAN_CONTRACTS}.{{0,6}}(?:什么时候|何时|哪天).{{0,4}}续[期约签租展]"
    r"|通知的?截止"
)
_HAS_ENDED = re.compile(
    rf"{_CONTRACTS}s (?:that )?(?:have|are)(?: already)? (?:expired|ended|lapsed)|expired {_CONTRACTS}s"
    rf"|{_HAN_CONTRACTS}已经?(?:过期|到期)|已经?(?:过期|到期)的{_HAN_CONTRACTS}"
)
# These differ from place to place, so each contract's next dates are given.
_SOME_SEASON = re.compile(
    r"\b(?:this|next) (?:spring|summer|autumn|fall|winter|(?:fiscal|financial) year)\b|春节前|[本下个]财年"
)
# Marks a question about what a clause says, or about some other date.
_ABOUT_A_CLAUSE = re.compile(
    r"breach|default|\bcur(?:e|ed)\b|\bpa(?:y|id|yment)s?\b|invoice|\bprices?\b|\bfees?\b|\brent\b"
    r"|deliver|warrant|insur|surviv"
    r"|audit|\bclaim|defect|majeure|\bsigned|\bdated|entered|\bwhy\b|happens?\b|\bif\b(?! any)"
    r"|be terminated|convenience"
    r"|\b(?:can|may|could|right to|allows?)\b.{0,30}(?:terminat|\bend\b)"
    r"|notice of (?!non|renew|terminat|cancel)"
    r"|违约|付款|支付|租金|发票|交[付货]|质保|保修|保险|补偿|赔偿|签订|签署|为什么|怎么办|如何|如果"
    r"|可以.{0,8}(?:解除|终止)"
)
_COUNTS_FROM_TODAY = re.compile(r"\b(?:next|coming|now|today)\b|未来|今后|接下来")

_REMIND = re.compile(
    r"\b(?:like|want) to be (?:reminded|alerted|warned)|(?:me|us) a heads.up"
    r"|(?:n'?t|not|never) let (?:me|us) (?:miss|forget)"
    r"|[别要]让我们?(?:错过|忘)|"
    r"\b(?:remind|alert|notify|warn|ping|nudge) (?:me|us)\b"
    r"|\b(?:set|create|add|make|send|want|like|need)\b.{0,20}"
    r"\b(?:reminder|alert)s?\b|提醒(?:一下)?我|通知我(?![们方司])|(?:设置?|添加|创建|加个|定个).{0,20}提醒"
)
_STOP = re.compile(
    r"\b(?:(?:stop|don'?t|do not|never|no longer|no need to) (?:\w+ )?remind"
    r"|(?:cancel|delete|remove|stop|turn off|no more) (?:\w+ ){0,3}reminders?)"
    r"|(?:不要|不用|别|无需|停止)再?提醒|(?:取消|删除|关闭)[^，。]{0,8}提醒(?!我)"
)
_TELL = re.compile(r"\b(?:tell|e-?mail|mail|message) me\b|let me know|告诉我|给我发|发[^，。]{0,4}给我")
_RECALL = re.compile(
    r"remind (?:me|us),? (?:again,? )?(?:what|which|who|how|why|whether|if|where|when (?:do|is|was))"
    r"|remind (?:me|us) of .{0,30}\b(?:periods?|terms|clauses?|dates?)\b"
)
_AHEAD = r"(?:before|ahead|prior|in advance|beforehand|earl(?:y|ier)|out from)\b"
_AND = r"(?:,? (?:and|or)(?: again)?|[,、，/和及与]) ?"
_LEADS = re.compile(
    rf"(?:(?:\d{{1,4}}|{PERIOD}){_AND})*{PERIOD} {_AHEAD}"
    rf"|(?:提前|前)(?:(?:\d{{1,4}}|{PERIOD}){_AND})*{PERIOD}"
)
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})s?\b|(?:周|星期|礼拜)([日一二三四五六天])")
_EVERY = {
    r"\b(?:every|each) (?:weekday|working day|business day)|每个?工作日": "* * 1-5",
    r"\b(?:every|each) (?:day|morning)|\bdaily|每[天日]": "* * *",
    r"\b(?:every|each) week|\bweekly|每周|每个?星期": "* * 1",
    r"\b(?:every|each) month|\bmonthly|每个?月": "{} * *",
}
_CLOCK = re.compile(
    r"(?:\bat |\b(?=\d\d?(?::\d\d| ?[ap]m\b)))(\d\d?)(?:[:.](\d\d))? ?([ap]m)?"
    r"|(下午|晚上)?(\d\d?|[一二两三四五六七八九十]{1,3})[点:：](半|\d\d)?"
)
_DELAY = re.compile(r"\bin <(P\w+)>|<(P\w+)>[之以]?后|\bin (\d{1,4}) min|(\d{1,4})分钟[之以]?后")
_WORDS_OF_THE_REQUEST = re.compile(
    rf"(?i)\b(?:{MONTHS}|next|coming|upcoming|first|last|past|new|all|any|each|every|this|up|out|over|due"
    r"|key|end"
    r"|soon|today|now|auto|list|show|what|which|we|us|me|my|our|before|ahead|advance|alert|remind\w*|notice"
    r"|renew\w*|deadlines?|days?|weeks?|months?|quarter|years?|one|two|three|six)\b"
)


@dataclass(frozen=True)
class DeadlineQuestion:
    days: DateRange | None
    """None asks for each contract's next deadlines."""
    is_about_renewals: bool = False
    is_about_the_ended: bool = False


@dataclass(frozen=True)
class ReminderRequest:
    """A request for a reminder before deadlines, at one time, or at many. With none it is unclear."""

    lead_days: list[int] | None = None
    """Empty where the message gives none."""
    at: datetime | None = None
    cron: str | None = None
    is_to_stop: bool = False


def may_name(message: str) -> str:
    """Returns a message without the words of a request, which a party's name might also have."""
    return _WORDS_OF_THE_REQUEST.sub("·", message)


def question_in(message: str, today: date) -> DeadlineQuestion | None:
    words = marked(message)
    if not _TOPIC.search(words) or _ABOUT_A_CLAUSE.search(words):
        return None
    days, is_list = range_in(words, today), _LISTS.search(words)
    # "Which contracts need notice within 5 days?" asks what their clauses say.
    is_in_time = (
        re.search(f"{_RENEWS}|{_ENDS}", words) or _COUNTS_FROM_TODAY.search(words) or "<P" not in words
    )
    # "Does the Alder agreement renew in the next 90 days?" is about one contract, and needs its dates too.
    is_on_one = re.search(f"{_CONTRACTS}|{_HAN_CONTRACTS}", words) and _COUNTS_FROM_TODAY.search(words)
    if days and (is_list or (is_on_one and re.search(f"{_RENEWS}|expir|到期", words))) and is_in_time:
        return DeadlineQuestion(days, bool(re.search(_RENEWS, words)))
    if not days and is_list and SOON.search(words):
        return DeadlineQuestion(DateRange(today, today + _SOON), bool(re.search(_RENEWS, words)))
    if not days and is_list and _HAS_ENDED.search(words):
        return DeadlineQuestion(None, is_about_the_ended=True)
    is_for_the_next = _ASKS_FOR_THE_NEXT.search(words) or (is_list and _SOME_SEASON.search(words))
    return DeadlineQuestion(None) if not days and is_for_the_next else None


def reminder_in(message: str, now: datetime) -> ReminderRequest | None:
    """Returns what a message asks to be reminded of, if it does. `now` is on the user's clock."""
    words = re.sub(r"\bthe day before\b", "<P1D> before", marked(message))
    if _STOP.search(words):
        return ReminderRequest(is_to_stop=True)
    leads = [day for it in _LEADS.finditer(words) for day in _days_of(it[0])]
    if _RECALL.search(words) or not (_REMIND.search(words) or (leads and _TELL.search(words))):
        return None
    is_on_deadlines = bool(_TOPIC.search(words) or re.search(f"{_CONTRACTS}|{_HAN_CONTRACTS}", words))
    if leads:
        is_bare = re.search(rf"{_AHEAD}\W*\Z|>提醒我\W*\Z", words)
        is_possible = max(leads) <= MAX_LEAD_DAYS and len(leads) <= MAX_LEADS
        return ReminderRequest(leads if is_possible and (is_on_deadlines or is_bare) else None)
    with suppress(ValueError, OverflowError):
        if timed := _timed(words, now):
            return timed
    return ReminderRequest([] if is_on_deadlines else None)


def _days_of(leads: str) -> list[int]:
    """Returns the days of each lead time. In "3, 2 and 1 weeks" the bare numbers take the last unit."""
    unit = re.findall(PERIOD, leads)[-1][-1]
    return [days_in(f"P{count}{own or unit}") for count, own in re.findall(r"(\d+)([YMWD]?)", leads)]


def _timed(words: str, now: datetime) -> ReminderRequest | None:
    clock, today = _clock(words), now.date()
    weekday = _WEEKDAY.search(words)
    number = weekday and (
        _WEEKDAYS.index(weekday[1]) if weekday[1] else "日一二三四五六天".index(weekday[2]) % 7
    )
    every = next((days for pattern, days in _EVERY.items() if re.search(pattern, words)), None)
    if weekday and re.search(r"\b(?:every|each) \w+day|days\b(?<=[a-z]days)|每", words):
        every = f"* * {number}"
    if every:
        of_month = re.search(r"月(\d\d?)[日号]|\b(\d\d?)(?:st|nd|rd|th)\b", words)
        days = every.format(of_month[1] or of_month[2] if of_month else 1)
        return ReminderRequest(cron=f"{(clock or _MORNING).minute} {(clock or _MORNING).hour} {days}")
    named = [days.start for _, days in named_days(words, today) if days.start == days.end]
    if named:
        day = named[0]
    elif number is not None:
        day = today + timedelta((number - today.isoweekday() - 1) % 7 + 1)
    # "In 90 days" may be when the contracts are to expire.
    elif (delay := _DELAY.search(words)) and not _TOPIC.search(words, 0, delay.start()):
        period = delay[1] or delay[2]
        if not period or period.endswith("H"):
            minutes = int(period[2:-1]) * 60 if period else int(delay[3] or delay[4])
            return ReminderRequest(at=now + timedelta(minutes=minutes))
        day = add_period(today, period)
    elif clock:
        day = today + timedelta(clock <= now.time())
    else:
        return None
    at = datetime.combine(day, clock or _MORNING)
    return ReminderRequest(at=at if at > now.replace(tzinfo=None) else None)


def _clock(words: str) -> time | None:
    if not (found := _CLOCK.search(re.sub("<[^>]+>", "<>", words))):
        return None
    hour = int(found[1] or (found[5] if found[5].isascii() else han_number(found[5])))
    minute = 30 if found[6] == "半" else int(found[2] or found[6] or 0)
    if found[3] or found[4]:
        hour = hour % 12 + 12 * (found[3] != "am")
    return time(hour, minute)
