"""The sentences that explain an answer, in English and in Chinese."""

from jurat.knowledge.indexing.terms import Language

_SENTENCES = {
    "not_seen": ("No clause on this was seen.", "未见相关条款。"),
    "missed": ("In tests, {}% of such clauses were missed.", "测试中此类条款的漏检率为{}%。"),
    "not_read": ("Nothing answers this in the part that was read.", "已读取的部分中未见相关内容。"),
    "foreign": ("Ask this in the contract's language.", "请用合同的语言提问。"),
    "on_the_subject": (
        "This passage is on the subject, but may not answer the question.",
        "此处与问题相关，但未必是答案。",
    ),
    "runner_up": (
        "No such clause was seen, but this passage has the question's words.",
        "未见此类条款，但此处含有问题中的用词。",
    ),
    "other_words": ("This passage may answer the question in other words.", "此处可能以不同措辞回答了问题。"),
    "no_value": (
        "No one answer could be read from the clause, so read it.",
        "未能从条款中读出唯一答案，请人工核对。",
    ),
    "rivals": ("These passages give different answers.", "这几处的答案不一致。"),
    "masked": ("The value is masked.", "该数值被遮盖。"),
    "amended": ("An amendment changes the clause that answers this.", "补充协议变更了相关条款。"),
    "no_party": ("No party is named as ours.", "未指明我方。"),
    "stranger": (
        "The side that is asked about was not found among the parties.",
        "当事人中未找到所问的一方。",
    ),
    "theirs": ("The contract says this of the other side only.", "合同仅对另一方作了此约定。"),
    "binds": ("It binds {}.", "约束{}。"),
    "benefits": ("The right is that of {}.", "{}享有此权利。"),
    "both": ("both sides", "双方"),
    "parties": ("Parties", "当事人"),
    "is": ("{}: {}.", "{}：{}。"),
    "corrected": ("A person corrected this in the register.", "此项已在台账中经人工更正。"),
    "deadline": (
        "{} before the initial term ends on {} is {}.",
        "首个期限于{1}届满，提前{0}为{2}。",
    ),
    "no_deadline": (
        "The notice is {}, and the day on which the term ends is not known.",
        "通知期为{}，但无法确定届满日。",
    ),
    "unlimited": ("unlimited", "无上限"),
    "automatic": ("automatic", "自动续期"),
    "option": ("at one party's option", "一方有权续期"),
    "by_agreement": ("by agreement", "协商续期"),
    "none": ("it does not renew", "不续期"),
    "evergreen": ("until a party ends it", "直至一方终止"),
    "perpetual": ("perpetual", "永久"),
    "yes": ("Yes.", "是。"),
    "no": ("No.", "否。"),
    "answer": ("Answer", "答案"),
    "see": ("{}: see the clause.", "{}：见所引条款。"),
    "unnamed": ("No document that was searched names “{}”.", "所检索的文档均未提及“{}”。"),
    "left": ("Not answered: “{}”", "未回答：“{}”"),
}


def say(language: Language, sentence: str, *values: object) -> str:
    said = _SENTENCES[sentence][language is Language.ZH].format(*values)
    # A value may end in a full stop of its own, as "Acme Inc." does.
    return said[:-1] if said.endswith(("..", "。。", ".。")) else said


def joined(*sentences: str | None) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences))).replace("。 ", "。")
