"""Parses a question, and finds the sentences of a contract family that bear on it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from jurat.capabilities.matching.prose import ProseSentence, one_line, words_of
from jurat.capabilities.questions.sides import Side, Sides
from jurat.capabilities.questions.topics import Topic, topics_in
from jurat.capabilities.tasks import TypedQuestion

_FILLER = words_of(
    """agreement contract clause provision party parties right allowed permitted entitled able required need
    must obliged obligated prohibited contain include provide state specify much many long date day days
    month year amount period give get get there apply applicable last take due set use without each per
    make subject existing obligation duty length early initial carry maintain keep happen
    responsible rate percentage size
    合同 协议 条款 约定 规定 可以 有权 需要 必须 应当 是不是 有没有 可不可以 能不能 是否 允许 存在 包含 多久
    多长 多长时间 时间 时候 何时 日期 哪天 哪一天 金额 一方 哪一方 哪方 提前 期限 几天 多少钱 本合同 义务 未经
    负责 比例 国家 哪国 禁止 权利 进行"""
)
_SYNONYMS = [
    words_of(group)
    for group in (
        "price fee charge cost 价格 价款 费用",
        "pay payment paid payable 支付 付款 缴纳 付清",
        "annual annually yearly year annum 每年 年度",
        "monthly month 每月",
        "late overdue delay delayed 逾期 迟延 延迟 拖欠",
        "raise increase 上涨 递增 涨价 上调",
        "licence license grant 许可 授权",
        "deliver delivery ship 交货 交付 发货",
        "minimum least 最低 至少 不少于",
        "buy purchase order 采购 购买",
        "employee staff personnel 员工 雇员",
        "bear pay borne 承担",
    )
]
_PERMISSION = (
    r"^(?:can|could|may)\b|\b(?:allow|permit|entitle|able to|free to|right to)|能否|可否|可以|有权|允许"
    r"|能不能|能"
)
_OBLIGATION = r"^(?:must|shall|should)\b|\b(?:ha(?:ve|s) to|need|requir|oblig)|必须|需要|应当|应该|有义务|须"
_PROHIBITION = r"\b(?:prohibit|forbid|barred|restrict|prevent)|禁止|不得"
_EXISTENCE = (
    r"^(?:is|are) there\b|\b(?:have|contain|include) an?\b|\bclause\b|有没有|有无"
    r"|是否(?:有(?![权义])|约定|包含|存在)|条款"
)
_PERIOD = (
    r"how (?:long|soon|many (?:\w+ )?(?:hour|day|week|month|year))|much (?:\w+ )?(?:notice|time)|period|多久"
    r"|多长|几[天日年个]|多少个?[天日月年]|期限|账期|期[是为有]"
)
# Topics that qualify an action, and are not actions themselves.
_QUALIFIERS = frozenset(
    {"convenience", "breach", "insolvency", "consent", "notice", "control", "force majeure"}
)


class Mood(Enum):
    MAY = auto()
    MUST = auto()
    BARRED = auto()
    EXISTS = auto()
    HOLDS = auto()


@dataclass(frozen=True)
class ParsedQuestion:
    question: TypedQuestion
    asked: str
    """The question, in lower case."""
    side: Side | None
    topics: tuple[Topic, ...]
    words: frozenset[str]
    """The question's content words beyond its topics."""
    mood: Mood

    def about(self, *names: str) -> bool:
        return any(topic.name in names for topic in self.topics)

    @property
    def wants_period(self) -> bool:
        if self.question.type not in ("text", "amount"):
            return False
        return bool(re.search(_PERIOD, self.asked)) or self.about("duration", "payment terms")

    def action(self, said: str) -> int:
        """Returns the first offset at which a lower-case sentence names the action asked about."""
        return self.actions(said)[0]

    def actions(self, said: str) -> list[int]:
        acts = [it for it in self.topics if it.name not in _QUALIFIERS]
        if acts or not self.words:
            found = [it.start() for topic in (acts or self.topics)[:1] for it in topic.said.finditer(said)]
            return found or [len(said)]
        # A question puts its verb before its objects. A stem may end in a letter that the word lacks.
        stems = [word.removesuffix("i") for word in self.words]
        stems.sort(key=lambda stem: (self.asked.find(stem) % (len(self.asked) + 1), stem))
        places = ([it.start() for it in re.finditer(f"(?<![a-z]){re.escape(stem)}", said)] for stem in stems)
        return next(filter(None, places), [len(said)])


def query_of(question: TypedQuestion, sides: Sides) -> ParsedQuestion:
    asked = one_line(question.question).lower()
    # What follows the question mark explains the question.
    asked = re.split(r"(?<=[?？])", asked)[0] if len(asked) > 80 else asked
    side, _ = sides.asked_about(asked)
    topics, rest = topics_in(asked)
    words = words_of(sides.asked_about(rest)[1]) - _FILLER - words_of(" ".join(question.choices))
    if re.search(_PERIOD, asked) and len(topics) > 1:
        topics = [topic for topic in topics if topic.name != "notice"]
    moods = (
        (Mood.BARRED, _PROHIBITION),
        (Mood.MUST, _OBLIGATION),
        (Mood.MAY, _PERMISSION),
        (Mood.EXISTS, _EXISTENCE),
    )
    mood = next((mood for mood, form in moods if re.search(form, asked)), Mood.HOLDS)
    return ParsedQuestion(question, asked, side, tuple(topics), frozenset(words), mood)


class Match(NamedTuple):
    sentence: ProseSentence
    said: str
    """The sentence, in lower case."""
    topics: float
    """The share of the question's topics that it has."""
    words: float
    """The share of the question's other words that it has, the rare ones counting more."""


class SentenceIndex:
    def __init__(self, sentences: Sequence[ProseSentence]) -> None:
        self.sentences = sentences
        self._said = [it.words.lower() for it in sentences]
        self._words = [words_of(f"{it.heading} {it.words}") for it in sentences]

    def matches(self, query: ParsedQuestion) -> list[Match]:
        """Returns every sentence with its match to a question, the closest in wording first."""
        holding = {word: self._holding(word) for word in query.words}
        weights = {word: math.log(2 + len(self._said) / (2 + len(held))) for word, held in holding.items()}
        total = sum(weights.values())
        found = [
            Match(
                sentence,
                said,
                sum(_has(topic, sentence, said) for topic in query.topics) / max(1, len(query.topics)),
                sum(weights[word] for word, held in holding.items() if at in held) / total if total else 0,
            )
            for at, (sentence, said) in enumerate(zip(self.sentences, self._said, strict=True))
        ]
        return sorted(found, key=lambda it: (-it.topics, -it.words))

    def _holding(self, word: str) -> set[int]:
        forms = {word}.union(*(group for group in _SYNONYMS if word in group))
        # The question and the sentence may be cut into words at different places.
        chinese = [form for form in forms if not form.isascii()]
        return {
            at
            for at, (words, said) in enumerate(zip(self._words, self._said, strict=True))
            if not forms.isdisjoint(words) or any(form in said for form in chinese)
        }


def _has(topic: Topic, sentence: ProseSentence, said: str) -> bool:
    in_heading = topic.name in ("convenience", "force majeure", "confidentiality", "control")
    return bool(topic.said.search(said) or (in_heading and topic.asked.search(sentence.heading.lower())))
