"""A redline's fixed words, in English and Chinese."""

from typing import Literal

from jurat.redlines.edits import Reason

Language = Literal["en", "zh"]

_REASONS: dict[Reason, tuple[str, str]] = {
    "unsure": ("It is not certain which words would have to change.", "无法确定应修改哪些文字。"),
    "several": ("The point is spread over several sentences.", "该问题涉及多个句子。"),
    "other_terms": (
        "The sentence also carries other terms, or the next one depends on it.",
        "该句还包含其他约定，或后一句以其为前提。",
    ),
    "part": (
        "The words are part of a list, a table or a very long sentence.",
        "相关文字属于列表、表格或长句的一部分。",
    ),
    "two_sided": (
        "The clause also works in our favour, and the approved wording would give that up.",
        "该条款也对我方有利，改用标准措辞会放弃这部分利益。",
    ),
    "ours": (
        "The clause seems to work in our favour. Check the party and the playbook before raising it.",
        "该条款似乎对我方有利。提出之前，请核对我方身份和所用的审阅手册。",
    ),
    "already": (
        "The approved wording is already in the contract. Check whether something else undoes it.",
        "合同中已有标准措辞，请核对是否有其他约定与之抵触。",
    ),
    "our_duty": (
        "The wording is a duty of ours, and the contract may already deal with it on better terms.",
        "标准措辞为我方设定义务，而合同可能已有对我方更有利的约定。",
    ),
    "no_wording": ("The playbook has no approved wording for this.", "审阅手册没有对应的标准措辞。"),
    "no_names": (
        "The wording names the parties, and it is not known what the contract calls each side.",
        "标准措辞涉及各方名称，但无法确定合同对双方的称谓。",
    ),
    "language": ("The approved wording is not in the contract's language.", "标准措辞与合同的语言不同。"),
    "amended": ("An amendment governs this clause.", "该条款已被补充协议修改。"),
    "incorporates": (
        "The contract takes in terms that are not in this file, and the clause may be among them.",
        "合同引用了本文件以外的条款，该条款可能已在其中。",
    ),
    "overlap": ("Another edit changes the same words.", "另一处修改涉及相同的文字。"),
    "protected": (
        "The words are in a field, a locked control or moved text, or they span a note or a paragraph's end.",
        "相关文字位于域、锁定的控件或被移动的文本中，或跨越脚注标记或段落。",
    ),
    "not_located": (
        "The words are not plainly in the file's body. They may be in a note, a header or a text box.",
        "无法在正文中准确定位相关文字，其可能位于脚注、页眉或文本框中。",
    ),
    "no_place": ("It is not certain where a new clause would go.", "无法确定新条款应插入的位置。"),
    "fallback_gone": (
        "The fallback that was chosen is no longer in the playbook.",
        "所选的备选立场已不在审阅手册中。",
    ),
}
_WORDS = {
    "changed": ("We propose this change.", "我方建议作此修改。"),
    "discuss": (
        "We cannot accept this as drafted, and would like to discuss it.",
        "我方无法接受现有表述，希望与贵方协商。",
    ),
    "missing": ("We do not see this in the draft, and ask for it.", "本稿未见相关约定，请予补充。"),
    "offer": ("We propose: “{}”", "建议表述：“{}”"),
    "elsewhere": (
        "Not seen here. If covered by the terms that this document refers to, please tell us where.",
        "本文件未见相关约定。如其引用的条款已有约定，请告知具体位置。",
    ),
    "and": ("; ", "、"),
    "about": ("{}: {}", "{}：{}"),
    "omitted": ("[Intentionally omitted.]", "（本条已删除）"),
    "issues": ("Issues list", "问题清单"),
    "no_issues": ("We have no points to raise on this draft.", "我方对本稿没有意见。"),
    "issue": ("Issue", "问题"),
    "theirs": ("Your draft", "贵方文本"),
    "ours": ("Our proposal", "我方建议"),
    "comment": ("Comment", "说明"),
    "page": ("Page {}", "第 {} 页"),
    "absent": ("Not in the draft.", "本稿未作约定。"),
    "delete": ("Delete.", "删除。"),
    "open": ("See our comment.", "见说明。"),
    "reviewer": ("Reviewer", "审阅人"),
    "subject": ("{}: our comments", "{}：我方修改意见"),
    "letter": ("Our comments on {} are attached.", "随附我方对 {} 的修改意见。"),
}


def explanation(reason: Reason, language: Language) -> str:
    return _REASONS[reason][language == "zh"]


def say(key: str, language: Language, *values: str) -> str:
    return _WORDS[key][language == "zh"].format(*values)
