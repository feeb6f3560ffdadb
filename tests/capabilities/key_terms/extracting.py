from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.key_terms.extraction import extract_key_terms
from jurat.capabilities.tasks import Task, TaskText

OPENING = (
    "SUPPLY AGREEMENT\n\nThis Supply Agreement is made on 14 September 2025 between Larch Mills Ltd"
    ' ("Supplier") and Tern Bakery Inc. ("Buyer").\n\n1. Goods. Supplier shall deliver the flour that Buyer'
    " orders.\n\n"
)
CHINESE_OPENING = (
    "技术服务合同\n\n甲方（委托方）：青岚食品有限公司\n乙方（服务方）：远帆软件有限公司\n\n"
    "第一条 乙方为甲方提供系统维护服务。\n\n"
)
CHINESE_CLOSING = (
    "\n\n甲方（盖章）：青岚食品有限公司\n日期：2025年9月10日\n"
    "乙方（盖章）：远帆软件有限公司\n日期：2025年9月14日\n"
)


def agreement(*clauses):
    if clauses[0].isascii():
        return OPENING + "\n\n".join(f"{number}. {it}" for number, it in enumerate(clauses, 2))
    numbered = (f"第{number}条 {it}" for number, it in zip("二三四五六七八", clauses, strict=False))
    return CHINESE_OPENING + "\n\n".join(numbered) + CHINESE_CLOSING


def amendment(*points):
    if points[0].isascii():
        opening = "AMENDMENT\n\nThis Amendment to the Supply Agreement is made on 1 June 2026.\n\n"
        return opening + "\n\n".join(f"{number}. {it}" for number, it in enumerate(points, 1))
    return "补充协议\n\n双方就《技术服务合同》达成如下补充协议：\n\n一、" + points[0]


def task_of(*texts):
    return Task(tuple(it if isinstance(it, TaskText) else TaskText("text", it) for it in texts))


def terms_of(*texts, **corrected):
    return extract_key_terms(task_of(*texts), starter_finder(), corrected)


def values_of(terms, names):
    return {name: terms[name].value for name in names}
