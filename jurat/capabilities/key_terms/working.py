"""The sentences that show how a key term was worked out, in English and in Chinese."""

import re
from dataclasses import dataclass

from jurat.knowledge.indexing.terms import Language

_SENTENCES = {
    "not_read": ("It was not found, but part of the text was not read.", "未找到，但部分内容未能读取。"),
    "unreadable": ("No value could be read from the cited passage.", "未能从所引条款中读出，请人工核对。"),
    "blank": ("It is redacted, blank or ambiguous.", "相关内容被遮盖、未填写或不明确。"),
    "several": ("The contract gives several: {}.", "合同有多处不同约定：{}。"),
    "amended": ("An amendment states it.", "以补充协议为准。"),
    "amended_from": ("An amendment changed it from {}.", "补充协议对其作了变更，原为{}。"),
    "amended_unreadably": (
        "An amendment changes or deletes the clause, so read both.",
        "补充协议变更或删除了该条款，请对照核对。",
    ),
    "amendment_unread": (
        "Part of an amendment was not read. The rest gives {}.",
        "补充协议的部分内容未能读取，依其余内容为{}。",
    ),
    "terminated": ("An amendment may have ended it early.", "补充协议可能已提前终止合同。"),
    "corrected": ("A person gave {} as {}.", "{}经人工更正为{}。"),
    "no_contract": ("The text is no contract.", "该文本不是合同。"),
    "type_unsure": ("Neither the title nor the text shows the type.", "无法从标题或正文判断合同类型。"),
    "parties_unsure": ("The parties' whole names could not be told.", "未能确定各方的完整名称。"),
    "dated": ("The agreement is dated {}.", "合同订立于{}。"),
    "signed": ("The last signature is dated {}.", "最后签署日为{}。"),
    "undated": ("No date of signature was found.", "未找到签署日期。"),
    "named": ("The {} is {}.", "{}为{}。"),
    "effective": ("It takes effect on {}.", "自{}起生效。"),
    "dated_when_effective": ("It bears no other date.", "未见其他签订日期。"),
    "effective_when_dated": ("No other date of effect was found.", "未见另行约定生效日。"),
    "event": ("It depends on an event or a date that the text does not fix.", "取决于文本未确定日期的事件。"),
    "after": ("{1} after {0} is {2}.", "{0}后{1}为{2}。"),
    "before": ("{1} before {0} is {2}.", "{0}前{1}为{2}。"),
    "month_end": ("That month ends on {}.", "当月最后一日为{}。"),
    "year_end": ("The year {} ends on {}.", "{}年的最后一日为{}。"),
    "next_month": ("The next month starts on {}.", "次月首日为{}。"),
    "latest": ("The later date is {}.", "以较晚者{}为准。"),
    "earliest": ("The earlier date is {}.", "以较早者{}为准。"),
    "runs": ("{1} from {0} ends on {2}.", "自{0}起{1}，至{2}届满。"),
    "runs_between": ("The term runs from {} to {}.", "期限自{}至{}。"),
    "extended": ("{1} more after {0} ends on {2}.", "自{0}后延长{1}，至{2}届满。"),
    "ends_sooner": ("The clause names an event that may end it sooner.", "条款另约定了可能提前届满的情形。"),
    "ends_later": (
        "It ends with the later of a date and an event, so no sooner than that date.",
        "以约定日期与约定事件中较晚者为届满日。",
    ),
    "conflict": (
        "The clause gives both {} from {} and an end on {}, which disagree.",
        "条款约定期限为{}、自{}起算，又约定于{}届满，两者不一致。",
    ),
    "evergreen": ("It runs until a party ends it.", "合同持续有效，直至被终止。"),
    "perpetual": ("It has no end.", "合同永久有效。"),
    "business_days": ("These are business days.", "按工作日计算。"),
    "conditional": ("The renewal depends on a condition in the clause.", "续期附有条件。"),
    "like_term": ("A renewal is as long as the initial term.", "续期与首个期限等长。"),
    "no_notice_needed": (
        "It does not renew by itself, so no notice is needed to stop it.",
        "合同不自动续期，无须通知即届满。",
    ),
    "notice_to_renew": ("To renew takes notice of {}.", "续期须提前{}通知。"),
    "anyone_may_end": ("Either party may end it.", "任何一方均可解除。"),
    "may_end": ("{} may end it.", "{}可以解除。"),
    "may_not_end": ("The clause gives no right to end it without cause.", "该条款未赋予任意解除权。"),
    "non_exclusive": ("The jurisdiction is not exclusive.", "该管辖为非排他性管辖。"),
    "also_courts": ("The contract also names courts.", "合同另约定了法院。"),
    "other_caps": ("The contract also sets other limits for some claims.", "合同对部分索赔另有限额。"),
    "cap_field": ("Liability is limited to {}", "赔偿责任不超过{}"),
    "whose_cap": ("{}: {}", "{}：{}"),
    "each_party": ("Each party", "各方"),
    "unlimited": ("unlimited", "无上限"),
    "fees_of": ("{} of fees", "{}的费用"),
    "times": ("{} × {}", "{1}的{0}倍"),
    "greater_of": ("the greater of {} and {}", "{}与{}中的较高者"),
    "lesser_of": ("the lesser of {} and {}", "{}与{}中的较低者"),
}
_NAMES = {
    "agreement_date": ("the agreement's date", "签订日"),
    "effective_date": ("the effective date", "生效日"),
    "initial_term": ("the initial term", "首个期限"),
    "expiry_date": ("the expiry date", "到期日"),
}
_UNITS = {"Y": ("year", "年"), "M": ("month", "个月"), "W": ("week", "周"), "D": ("day", "日")}


@dataclass(frozen=True)
class Wording:
    language: Language

    @property
    def is_chinese(self) -> bool:
        return self.language is Language.ZH

    def __call__(self, sentence: str, *values: object) -> str:
        """Returns a sentence with these values in it. A period or a term's name is put in words."""
        return _SENTENCES[sentence][self.is_chinese].format(*(self.words(str(it)) for it in values))

    def words(self, value: str) -> str:
        if value in _NAMES:
            return _NAMES[value][self.is_chinese]
        if not re.fullmatch(r"P(?:\d+[YMWD])+", value):
            return value
        parts = [(count, _UNITS[unit][self.is_chinese]) for count, unit in re.findall(r"(\d+)(.)", value)]
        if self.is_chinese:
            return "".join(count + unit for count, unit in parts)
        return " and ".join(f"{count} {unit}{'s' * (count != '1')}" for count, unit in parts)

    def listed(self, values: list[str]) -> str:
        return ("、" if self.is_chinese else ", ").join(map(self.words, values))
