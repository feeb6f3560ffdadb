"""The fixed labels of a report, in English and in Chinese."""

from collections.abc import Iterable
from typing import Literal

from jurat.capabilities.key_terms.type_names import TYPE_NAMES
from jurat.matters.content import Conclusion, Quotation

_WORDS = {
    "kind": ("Contract review report", "合同审查报告"),
    "contents": ("Contents", "目录"),
    "party": ("Reviewed for", "我方"),
    "no_party": (
        "No party was named, so verdicts that depend on the side are left open.",
        "未指明我方，因此取决于立场归属的结论未作判断。",
    ),
    "playbook": ("Playbook", "审查手册"),
    "contract_type": ("Type", "类型"),
    "left_out": ("Left out", "未纳入审查"),
    "left_out.note": ("a note", "笔记"),
    "left_out.not_a_contract": ("not a contract", "非合同文件"),
    "scope": ("Scope", "审查范围"),
    "scope.counts": ("Contracts: {} · Items: {} · Documents: {}", "合同 {} 份 · 审查项 {} 个 · 文件 {} 份"),
    "as_of": ("As of", "截至"),
    "pair": ("{}: {}", "{}：{}"),
    "aside": ("{} ({})", "{}（{}）"),
    "comma": (", ", "，"),
    "semicolon": ("; ", "；"),
    # Validity.
    "DRAFT": ("DRAFT", "草稿"),
    "VALID": ("VALID", "有效"),
    "UNCHECKED": ("UNCHECKED", "待核实"),
    "STALE": ("STALE", "已过时"),
    "PURGED": ("PURGED", "已清除"),
    "version": ("Version {}", "第 {} 版"),
    "not_admitted": ("Not admitted", "未定稿"),
    "DRAFT.means": (
        "This review has not been admitted and has no receipt. Its findings may change. Do not rely on it.",
        "本报告尚未定稿，没有定稿回执。审查结果仍可能变动，请勿据此作出决定。",
    ),
    "VALID.means": (
        "This report was admitted, and none of the documents that it rests on had changed as of {}.",
        "本报告已定稿。截至 {}，其依据的文件均未发生变动。",
    ),
    "UNCHECKED.means": (
        "As of {}, a new document was unread or lacked its base. It may amend a contract reviewed here.",
        "截至 {}，有新文件尚未读取或未找到其主合同，该文件可能修改本报告所审查的合同。",
    ),
    "STALE.means": (
        "As of {}, what this report rests on had changed. Do not rely on a flagged finding until it has been"
        " reviewed again.",
        "截至 {}，本报告的依据已发生变动。被标记的审查结果在复核之前不应作为依据。",
    ),
    "PURGED.means": (
        "As of {}, a document that this report rests on had been purged. Its quotations can no longer be"
        " checked.",
        "截至 {}，本报告依据的文件已被彻底清除，其引文已无法核验。",
    ),
    "incomplete": ("Not every document was read in full: see “{}”.", "部分文件未能完整读取，详见“{}”。"),
    "admitted": ("Admitted", "定稿"),
    "receipt": ("Receipt", "定稿回执"),
    "content_hash": ("Content hash", "内容哈希"),
    "input_hash": ("Input hash", "输入哈希"),
    # What changed.
    "flagged": ("What needs another look", "需要复核的内容"),
    "flag": ("Needs another look", "需复核"),
    "new_version": ("The document has a new version", "文件有新版本"),
    "withdrawn": ("The document was withdrawn", "文件已撤回"),
    "amendment": ("The contract has a new amendment", "合同有新的补充协议"),
    "superseded": ("The contract was superseded", "合同已被取代"),
    "new_document": ("A document was added", "新增了文件"),
    "family": ("The documents that make up the contract have changed", "构成该合同的文件有变动"),
    "question": ("The question or the playbook's item has changed", "问题或审查项已修改"),
    "flag.party": ("Our side has changed", "我方已变更"),
    "findings": ("The findings that it rests on have changed", "所依据的审查结果已变动"),
    "whole_matter": ("The matter as a whole", "整个事项"),
    "before": ("Cited text", "原引文"),
    "after": ("Now", "现文本"),
    "edits": ("Changed", "变动"),
    "removed": ("The passage is no longer there.", "该段文字已不存在。"),
    "unchanged": ("Flagged, though the cited text is the same", "已标记，但引文未变"),
    "affected": ("Flagged", "已标记"),
    # What was not read.
    "unread": ("What was not read", "未读取的内容"),
    "unread.means": (
        "This report says nothing about the following, and a clause may be there that it does not show.",
        "本报告未涵盖下列内容，其中可能存在本报告未列出的条款。",
    ),
    "document": ("Document", "文件"),
    "reason": ("Reason", "原因"),
    "excluded": ("Left out of the review", "已排除在审查范围之外"),
    "pending": ("Documents still being read: {}", "仍在读取的文件：{} 份"),
    "acknowledged": ("Acknowledged by {}", "已由 {} 确认知悉"),
    "unacknowledged": ("Nobody has acknowledged this.", "尚无人确认知悉。"),
    "not_read.part": ("Not read", "未读取"),
    # Sections.
    "section.failed": ("This section could not be written.", "本节未能生成。"),
    "section.rejected": ("This section was rejected, and its text is left out.", "本节已被驳回，正文从略。"),
    "departures": ("What departs from the playbook", "偏离审查手册之处"),
    "departures.count": (
        "Findings that do not meet the playbook's position: {}.",
        "不符合我方立场的审查结果：{} 项。",
    ),
    "departures.none": (
        "No finding was judged to depart from the playbook.",
        "未发现偏离审查手册的审查结果。",
    ),
    "departures.unknown": (
        "Findings with no judgement against the position, which may also depart from it: {}.",
        "另有 {} 项未能判断是否符合立场，亦可能存在偏离。",
    ),
    "overview": ("The contracts at a glance", "合同概览"),
    "by_contract": ("Findings by contract", "各合同审查结果"),
    "items": ("What was asked", "审查项说明"),
    "contract": ("Contract", "合同"),
    "item": ("Item", "审查项"),
    "asked": ("Question", "问题"),
    "finding": ("Finding", "审查结果"),
    "evidence": ("Evidence", "依据"),
    "position": ("Position", "我方立场"),
    "departs": ("Departs", "偏离"),
    "open": ("Open", "待查"),
    "open.means": (
        "Open: unclear, redacted, not read, not reviewed, or waiting for more.",
        "待查：不明确、已遮盖、未读取、未审查或等待补充。",
    ),
    "member.base": ("Base agreement", "主合同"),
    "member.amends": ("Amended by", "补充协议"),
    "member.duplicate": ("Duplicate", "重复文件"),
    "member.superseded": ("Supersedes", "已取代"),
    "unconfirmed": ("link not confirmed", "关联尚未确认"),
    "list.date": ("Date", "日期"),
    "list.claim": ("Claim", "主张"),
    "list.empty": ("Nothing was found.", "未找到相关内容。"),
    "list.sides": ("For: {} · Against: {}", "支持 {} 项 · 反对 {} 项"),
    # Findings.
    "status.found": ("Found", "已找到"),
    "status.not_found": ("Not found", "未找到"),
    "status.unclear": ("Unclear", "不明确"),
    "status.redacted": ("Redacted", "已遮盖"),
    "status.not_read": ("Not read", "未读取"),
    "status.supported": ("Supported", "有依据支持"),
    "status.contradicted": ("Contradicted", "与文件矛盾"),
    "status.not_mentioned": ("Not mentioned", "未提及"),
    "status.for": ("For", "支持"),
    "status.against": ("Against", "反对"),
    "status.no_provider": ("No eligible provider", "无可用的审查方法"),
    "rejected": ("Rejected", "已驳回"),
    "not_reviewed": ("Not reviewed", "未审查"),
    "proposed": ("Proposed and rejected", "被驳回的原结果"),
    "value.yes": ("Yes", "是"),
    "value.no": ("No", "否"),
    "dispute.date": ("Conflicting dates", "日期不一致"),
    "dispute.amount": ("Conflicting amounts", "金额不一致"),
    "dispute.term": ("Conflicting terms", "条款不一致"),
    "met": ("Position met", "符合立场"),
    "not_met": ("Position not met", "不符合立场"),
    "not_judged": ("Position not judged", "未判断是否符合立场"),
    "not_seen": ("Not seen, so not judged", "未见条款，未作判断"),
    "absent": ("Position met: a person confirmed that it is absent", "符合立场：已由人工确认无此条款"),
    "binds.us": ("Binds us", "约束我方"),
    "binds.them": ("Binds the other side", "约束对方"),
    "binds.both": ("Binds both sides", "约束双方"),
    "benefits.us": ("In our favour", "我方受益"),
    "benefits.them": ("In the other side's favour", "对方受益"),
    "benefits.both": ("Benefits both sides", "双方均受益"),
    "mutual": ("Mutual", "双方相互适用"),
    "previous": ("Earlier decision, which no longer stands", "此前的决定（已不适用）"),
    "decision.accept": ("Accepted by {}", "{} 已采纳"),
    "decision.modify": ("Modified by {}", "{} 已修改"),
    "decision.reject": ("Rejected by {}", "{} 已驳回"),
    "decision.ask_more": ("{} asked for more", "{} 要求补充"),
    "bulk": ("in bulk", "批量处理"),
    "carried": ("carried over", "沿用此前的决定"),
    "undecided": ("No decision by a person", "未经人工确认"),
    "partial": ("Based on documents that were not all read", "所依据的文件未能全部读取"),
    "unqualified": ("Unqualified provider", "审查方法未经评测认定"),
    "unqualified.means": (
        "“Unqualified provider” marks a finding from a method that no recorded evaluation has qualified for"
        " the task.",
        "“审查方法未经评测认定”表示得出该结果的方法尚无针对该任务的合格评测记录。",
    ),
    "nearest": ("Nearest passage", "最接近的段落"),
    "missed": ("In tests, Jurat missed {:.0%} of such clauses.", "测试中，此类条款有 {:.0%} 被漏检。"),
    "missed.unknown": (
        "How often Jurat misses such a clause has not been measured.",
        "此类条款的漏检率尚未测定。",
    ),
    "page": ("page {}", "第 {} 页"),
    "clause": ("clause {}", "第 {} 条"),
    "omitted.struck": (
        "words in ~~ ~~ are struck through and are no terms",
        "~~ ~~ 内为已划去的文字，不属于条款",
    ),
    "omitted.hidden": (
        "words in ⟦ ⟧ are hidden in the file and are no terms",
        "⟦ ⟧ 内为文件中的隐藏文字，不属于条款",
    ),
    "hidden_text": ("Has text that a reader cannot see", "含有读者看不到的文字"),
    "hidden_text.means": (
        "These files have text that a reader cannot see, such as hidden, white or tiny text."
        " It was not taken as a term. Open each in Jurat to read it: {}",
        "以下文件含有读者看不到的文字，如隐藏、白色或极小的文字。审查未将其视为条款，可在 Jurat 中查看：{}",
    ),
    "purged": ("[purged]", "［已清除］"),
    # The workbook.
    "sheet.report": ("Report", "报告"),
    "sheet.grid": ("Grid", "审查表"),
    "sheet.findings": ("Findings", "审查结果"),
    "sheet.quotations": ("Quotations", "引文"),
    "column.number": ("No.", "序号"),
    "column.status": ("Status", "状态"),
    "column.value": ("Value", "取值"),
    "column.summary": ("Summary", "说明"),
    "column.decision": ("Decision", "人工决定"),
    "column.by": ("Decided by", "决定人"),
    "column.at": ("Decided at", "决定时间"),
    "column.provider": ("Provider", "审查方法"),
    "column.missed": ("Missed in tests", "测试漏检率"),
    "column.unmeasured": ("Not measured", "尚未测定"),
    "column.sides": ("Sides", "约束与受益"),
    "column.finding": ("Finding no.", "结果序号"),
    "column.kind": ("Kind", "类别"),
    "column.page": ("Page", "页码"),
    "column.clause": ("Clause", "条款"),
    "column.start": ("Start", "起始位置"),
    "column.end": ("End", "结束位置"),
    "quotation": ("Quotation", "引文"),
    "decided.accept": ("Accepted", "已采纳"),
    "decided.modify": ("Modified", "已修改"),
    "decided.reject": ("Rejected", "已驳回"),
    "decided.ask_more": ("More asked for", "要求补充"),
    "cut": (" [… cut: too long for a cell]", "［……超出单元格上限，已截断］"),
    **{f"type.{name}": words for name, words in TYPE_NAMES.items()},
}


class Labels:
    def __init__(self, language: Literal["en", "zh"]) -> None:
        self._index = ("en", "zh").index(language)

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS[name][self._index].format(*values)

    def missed(self, recall: float | None) -> str:
        """Says how often an item's clause is there and is not found."""
        return self("missed.unknown") if recall is None else self("missed", 1 - recall)

    def omitted(self, quotation: Quotation) -> str:
        """Says what the marks in a quotation mean, if it has struck or hidden words."""
        return self.joined(
            self(f"omitted.{kind}") for kind in dict.fromkeys(it.kind for it in quotation.omitted)
        )

    def sides(self, conclusion: Conclusion) -> str:
        if conclusion.binds == conclusion.benefits == "both":
            return self("mutual")
        sides = {"binds": conclusion.binds, "benefits": conclusion.benefits}
        return " · ".join(self(f"{name}.{side}") for name, side in sides.items() if side)

    def named(self, name: str, value: str | None) -> str:
        return self("pair", self(name), value) if value else self(name)

    def joined(self, parts: Iterable[str | None], by: Literal["comma", "semicolon"] = "comma") -> str:
        return self(by).join(filter(None, parts))
