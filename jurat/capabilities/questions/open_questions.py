"""Answers a question on no known subject, such as a fee, from the statements that have its words."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial

from jurat.capabilities.clause_review.amendments import changes_in
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.keyword_match import with_phrase
from jurat.capabilities.matching.prose import shortened, words_of
from jurat.capabilities.matching.replacements import substituted
from jurat.capabilities.questions.family import Family, Statement
from jurat.capabilities.questions.parsed_question import ParsedQuestion
from jurat.capabilities.questions.replies import Reply, found, unclear
from jurat.capabilities.questions.summaries import say
from jurat.capabilities.questions.values import value_of
from jurat.capabilities.tasks import FindingStatus
from jurat.knowledge.indexing.terms import Language, is_foreign, language_of, model_for
from jurat.knowledge.spec import DEFAULT_RERANKERS, ModelPair
from jurat.models import Encoding
from jurat.text.placeholders import REDACTION

_RERANKED = 6
_MOST_READ = 40
# Shares of a question's words: enough to answer on, and enough that "not found" would be rash.
_SURE, _POSSIBLE = 0.66, 0.4
# In logits. Two sentences whose scores are this close, and whose values differ, leave the answer unclear.
_MARGIN = 1.0
_ANSWERS = 3.0
_SYNONYMS = [
    words_of(group)
    for group in (
        "price fee charge cost 价格 价款 费用",
        "total aggregate value 总价 总额 总金额 共计 合计",
        "pay payment paid payable 支付 付款 缴纳 付清",
        "annual annually yearly year annum 每年 年度",
        "monthly month 每月",
        "late overdue delay delayed 逾期 迟延 延迟 拖欠",
        "raise increase 上涨 递增 涨价 上调",
        "licence license grant 许可 授权",
        "deliver delivery ship shipping freight 交货 交付 发货",
        "minimum least 最低 至少 不少于",
        "buy purchase order 采购 购买",
        "employee staff personnel 员工 雇员",
        "bear pay borne 承担",
        "terminate cancel 解除 终止 解约",
        "consent approval permission 同意 批准",
        "deposit 押金 保证金",
        "rent rental 租金 房租",
    )
]


_Rank = Callable[[Sequence[Statement]], list[tuple[float, Statement]]]


def answer_openly(
    question: ParsedQuestion, family: Family, encoding: Encoding, rerankers: ModelPair = DEFAULT_RERANKERS
) -> Reply:
    rank = partial(_ranked, question, family, encoding, rerankers)
    shares = shares_of(question, family)
    statements = {family.statement(*place): share for place, share in shares[:_MOST_READ]}
    if bearing := [it for it, share in statements.items() if share >= _SURE]:
        return _decide(question, family, bearing, rank)
    if near := [it for it, share in statements.items() if share >= _POSSIBLE]:
        return unclear(question, "on_the_subject", rank(near)[0][1].span)
    ranked = rank(list(statements))[:1]
    nearest = tuple(it.span for _, it in ranked)
    if ranked and ranked[0][0] > _ANSWERS:
        return unclear(question, "other_words", *nearest)
    if any(text.gaps for text in family.task.texts):
        return Reply(FindingStatus.NOT_READ, summary=say(question.language, "not_read"), nearest=nearest)
    if any(is_foreign(it.languages, {question.language}) for it in family.contracts):
        return Reply(FindingStatus.NOT_READ, summary=say(question.language, "foreign"), nearest=nearest)
    return Reply(FindingStatus.NOT_FOUND, summary=say(question.language, "not_seen"), nearest=nearest)


def read_value(question: ParsedQuestion, family: Family, statement: Statement) -> Reply | None:
    """Returns the answer that one statement gives or masks, if any."""
    value, more = value_of(question, family, statement) or (None, ())
    is_quotation = value == statement.words
    # Beside a redaction, the one value that shows is seldom the one asked for.
    if question.type not in ("party", "yes_no") and not is_quotation and REDACTION.search(statement.words):
        return Reply(
            FindingStatus.REDACTED, summary=say(question.language, "masked"), spans=(statement.span,)
        )
    if value is None:
        return None
    spans = (statement.span, *more)
    return Reply(
        FindingStatus.FOUND, value[:2000], shortened(statement.words), spans, is_quotation=is_quotation
    )


def holding(word: str, contract: ParsedContract) -> set[int]:
    """Returns the sentences that have a word or a synonym of it, themselves or in their heading."""
    forms = {word}.union(*(group for group in _SYNONYMS if word in group))
    # "Non-exclusive" answers a question about what is exclusive.
    forms.add(f"non{word}")
    # The question and the sentence may be cut into Chinese words at different places.
    phrases = [f" {form if form.isascii() else ' '.join(form)} " for form in forms]
    headed = (places for heading, places in contract.headings.items() if any(it in heading for it in phrases))
    return set().union(*(with_phrase(contract, it) for it in phrases), *headed)


def shares_of(question: ParsedQuestion, family: Family) -> list[tuple[tuple[int, int], float]]:
    """Returns each sentence, by text and index, with its share of the question's words by rarity."""
    shares = {
        (document, at): 0.0
        for document, contract in enumerate(family.contracts)
        for at, is_body in enumerate(contract.is_body)
        if is_body
    }
    total = 0.0
    for word in question.words:
        places = {
            (document, it)
            for document, contract in enumerate(family.contracts)
            for at in holding(word, contract)
            for it in (at, *contract.items_of(at))
        }
        total += (weight := math.log(2 + len(shares) / (2 + len(places))))
        for place in places & shares.keys():
            shares[place] += weight
    return sorted(((place, share / (total or 1)) for place, share in shares.items()), key=lambda it: -it[1])


def _decide(question: ParsedQuestion, family: Family, bearing: list[Statement], rank: _Rank) -> Reply:
    replies = {it: read_value(question, family, it) for it in bearing}
    pool = [it for it, reply in replies.items() if reply] or bearing
    latest = max(it.document for it in pool)
    (score, best), *others = rank([it for it in pool if it.document == latest])
    if changes := [it for it in bearing if it.document > latest] or _changes_to(family, best):
        return as_amended(question, family, best, changes)
    if not (reply := replies[best]):
        return unclear(question, "no_value", best.span)
    margin = math.inf if question.type == "yes_no" else _MARGIN
    rivals = [
        it
        for close, it in others
        if score - close < margin and (rival := replies[it]) and rival.value != reply.value
    ]
    if rivals and reply.value and not reply.is_quotation:
        return unclear(question, "rivals", best.span, rivals[0].span)
    return reply


def as_amended(
    question: ParsedQuestion, family: Family, statement: Statement, changes: Sequence[Statement]
) -> Reply:
    """Answers from a statement that amendments change, if all they do is put some words for others."""
    words = substituted(statement.words, changes[0].words) if len(changes) == 1 else None
    if words and (reply := read_value(question, family, statement._replace(words=words))) and reply.value:
        return found(reply.value, (changes[0].span, *reply.spans), reply.summary)
    return unclear(question, "amended", changes[-1].span, statement.span)


def _changes_to(family: Family, statement: Statement) -> list[Statement]:
    """Returns the instructions of later documents that change a statement's section by its number."""
    section = family.contracts[statement.document].sentences[statement.at].section
    return [
        family.statement(document, change.sentences[0])
        for document, contract in enumerate(family.contracts)
        if document > statement.document
        for change in changes_in(contract)
        if any(re.match(rf"{re.escape(it)}(?:\.|$)", section) for it in change.sections)
    ]


def _ranked(
    question: ParsedQuestion,
    family: Family,
    encoding: Encoding,
    rerankers: ModelPair,
    statements: Sequence[Statement],
) -> list[tuple[float, Statement]]:
    few = statements[:_RERANKED]
    if len(few) < 2:
        return [(0, it) for it in few]
    passages = [f"{family.contracts[it.document].sentences[it.at].heading} {it.words}".strip() for it in few]
    english = all(language_of(it) is Language.EN for it in (question.asked, *passages))
    model = model_for(rerankers, Language.EN if english else Language.ZH)
    scores = encoding.rerank(model, [(question.asked[:300], it) for it in passages])
    return sorted(zip(scores, few, strict=True), key=lambda it: -it[0])
