"""The words in which the register is shown to people, in English and in Chinese."""

import re
from typing import Literal

from jurat.capabilities.key_terms.date_arithmetic import PERIOD
from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.key_terms.type_names import TYPE_NAMES
from jurat.matters.content import Quotation
from jurat.register.items import CitedTerm, RegisterItem, RegisterTerm

Language = Literal["en", "zh"]

_WORDS = {
    "contract": ("Contract", "合同"),
    "counterparty": ("Counterparty", "相对方"),
    "contract_type": ("Type", "合同类型"),
    "parties": ("Parties", "当事人"),
    "agreement_date": ("Agreement date", "签订日期"),
    "effective_date": ("Effective date", "生效日期"),
    "initial_term": ("Initial term", "初始期限"),
    "expiry_date": ("Expiry date", "到期日"),
    "renewal": ("Renewal", "续期方式"),
    "renewal_term": ("Renewal term", "续期期限"),
    "renewal_notice": ("Notice not to renew", "不续期通知期"),
    "termination_notice": ("Termination notice", "解约通知期"),
    "liability_cap": ("Liability cap", "责任上限"),
    "payment_terms": ("Payment terms", "付款期限"),
    "governing_law": ("Governing law", "适用法律"),
    "forum": ("Forum", "争议解决"),
    # Statuses.
    "not_known": ("not known", "无法确定"),
    "not_seen": ("not seen", "未见"),
    "pending": ("pending", "处理中"),
    "not_read": ("not read", "未读取"),
    "corrected": ("corrected", "已更正"),
    "read": ("read", "已读取"),
    "partly_read": ("partly read", "部分已读"),
    "failed": ("unreadable", "无法读取"),
    "no_value": ("none", "无"),
    "amends": ("Amended by {}", "补充协议：{}"),
    "duplicate": ("Copy: {}", "副本：{}"),
    "superseded": ("Replaces {}", "已取代：{}"),
    "corrected_by": ("Corrected by {} on {}: {}", "{} 于 {} 更正：{}"),
    "extracted": ("Jurat reads: {}", "Jurat 的读取结果：{}"),
    "contract_changed": (
        "Changed since it was corrected. Jurat now reads: {}",
        "更正之后已有变动。Jurat 现在的读取结果：{}",
    ),
    "omitted.struck": ("has struck-through words", "含已划去的文字"),
    "omitted.hidden": ("has hidden words", "含隐藏文字"),
    "page": ("page {}", "第 {} 页"),
    "semicolon": ("; ", "；"),
    # The workbook.
    "sheet.register": ("Register", "合同台账"),
    "sheet.evidence": ("Citations and working", "引文与推算"),
    "column.status": ("Status", "状态"),
    "column.family": ("Amendments and copies", "补充协议与副本"),
    "column.remarks": ("Corrections and gaps", "更正与缺漏"),
    "column.term": ("Term", "项目"),
    "column.value": ("Value", "取值"),
    "column.working": ("Working", "推算"),
    "column.quotation": ("Quotation", "引文"),
    "column.source": ("Source", "出处"),
    "column.start": ("Start", "起始位置"),
    "column.end": ("End", "结束位置"),
    "legend": (
        "“not seen” means that no passage was found, which does not prove that there is none."
        " Documents left out as no contracts: {}.",
        "“未见”表示未找到相关文字，并不证明合同没有约定。未列入的非合同文档：{} 份。",
    ),
    "in_progress": ("Some documents were still being read.", "部分文档仍在读取。"),
}
_CHOICES = {
    "evergreen": ("until terminated", "持续至终止"),
    "perpetual": ("perpetual", "永久"),
    "automatic": ("automatic", "自动续期"),
    "option": ("at a party's option", "一方有权续期"),
    "by_agreement": ("by agreement", "协商续期"),
    "none": ("does not renew", "不续期"),
    **TYPE_NAMES,
}
_UNITS = {"Y": ("year", "年"), "M": ("month", "个月"), "W": ("week", "周"), "D": ("day", "日")}
_FREE_TEXT = (TermName.LIABILITY_CAP, TermName.GOVERNING_LAW, TermName.FORUM)


class RegisterLabels:
    def __init__(self, language: Language = "en") -> None:
        self._index = ("en", "zh").index(language)

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS[name][self._index].format(*values)

    def value(self, name: str, term: CitedTerm) -> str:
        """Returns a term's value in words or, if it has none, why not."""
        if term.value is None:
            status = term.status if isinstance(term, RegisterTerm) else term.certainty
            return self("no_value" if status == "corrected" else status)
        if not isinstance(term.value, str):
            return self("semicolon").join(term.value)
        if name in _FREE_TEXT:
            return term.value
        if PERIOD.fullmatch(term.value):
            return self.period(term.value)
        return _CHOICES[term.value][self._index] if term.value in _CHOICES else term.value

    def period(self, period: str) -> str:
        parts = [(int(count), _UNITS[unit]) for count, unit in re.findall(r"(\d+)([YMWD])", period)]
        if self._index:
            return " ".join(f"{count} {unit}" for count, (_, unit) in parts)
        return " ".join(f"{count} {unit}{'' if count == 1 else 's'}" for count, (unit, _) in parts)

    def correction(self, name: str, term: RegisterTerm) -> list[str]:
        """Returns the lines that say who corrected a term and why, and what the contract gives."""
        if not (correction := term.correction):
            return []
        lines = [self("corrected_by", correction.by, correction.at.date(), correction.reason)]
        if correction.extracted:
            lead = "contract_changed" if correction.contract_changed else "extracted"
            lines.append(self(lead, self.value(name, correction.extracted)))
        return lines

    def source(self, cited: Quotation) -> str:
        page = self("page", cited.page) if cited.page else None
        omitted = dict.fromkeys(self(f"omitted.{it.kind}") for it in cited.omitted)
        return " · ".join(filter(None, [cited.document, page, cited.clause, *omitted]))

    def family(self, item: RegisterItem) -> list[str]:
        return [self(it.relation, it.document) for it in item.members if it.relation != "base"]
