"""The sentences that explain a clause finding, in English and in Chinese."""

from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.knowledge.indexing.terms import Language, language_of

_SENTENCES = {
    "found": ("The clause is there.", "有此条款。"),
    "not_found": ("No such clause was found.", "未找到此条款。"),
    "not_read": (
        "No such clause was found, but part of the text was not read.",
        "未找到此条款，但部分内容未能读取。",
    ),
    "foreign": (
        "This item is not worded in the text's language, so the text was not read for it.",
        "本项的措辞与文本的语言不同，未能据此审查。",
    ),
    "unclear": ("This may be the clause.", "此处可能是该条款。"),
    "negative": ("It is worded in the negative, so read it.", "此处为否定表述，请人工核对。"),
    "redacted": ("The clause is redacted, in whole or in part.", "该条款全部或部分被遮盖。"),
    "amended": ("An amendment changes it.", "补充协议对其作了变更。"),
    "deleted": ("An amendment deletes the clause.", "该条款已被补充协议删除。"),
    "unread": ("Part of the text was not read.", "部分内容未能读取。"),
    "amendment_unread": ("Part of an amendment was not read.", "补充协议的部分内容未能读取。"),
    "required": ("The playbook requires it.", "审查清单要求有此条款。"),
    "forbidden": ("The playbook forbids it.", "审查清单不接受此条款。"),
    "says": ("It says “{stated}”.", "条款含有“{stated}”。"),
    "does_not_say": ("It does not say “{wanted}”.", "条款未提及“{wanted}”。"),
    "denies": ("It says “{stated}” with a negative, so read it.", "“{stated}”带有否定词，请人工核对。"),
    "said": ("It said “{stated}” before the change, so read both.", "变更前为“{stated}”，请对照核对。"),
    "at_most_met": ("It states {stated}, within the limit of {wanted}.", "约定为{stated}，未超过{wanted}。"),
    "at_most_broken": ("It states {stated}, over the limit of {wanted}.", "约定为{stated}，超过{wanted}。"),
    "at_least_met": ("It states {stated}, at least {wanted}.", "约定为{stated}，不低于{wanted}。"),
    "at_least_broken": ("It states {stated}, less than {wanted}.", "约定为{stated}，低于{wanted}。"),
    "incomparable": ("It states {stated}; compare that with {wanted}.", "约定为{stated}，请与{wanted}核对。"),
    "elsewhere": (
        "Another sentence states {stated}; compare that with {wanted}.",
        "另一处约定为{stated}，请与{wanted}核对。",
    ),
    "relative": (
        "The change is of {stated}; compare the result with {wanted}.",
        "变动幅度为{stated}，请将结果与{wanted}核对。",
    ),
    "no_quantity": ("It states no figure to compare with {wanted}.", "未见可与{wanted}比较的数值。"),
}


def say(item: PlaybookItem, reason: str, wanted: str = "", stated: str = "") -> str:
    """Returns the sentence for a reason in the item's language, since a task carries no playbook."""
    english, chinese = _SENTENCES[reason]
    is_english = language_of(item.title + item.question) is Language.EN
    return (f"{english} " if is_english else chinese).format(wanted=wanted, stated=stated)
