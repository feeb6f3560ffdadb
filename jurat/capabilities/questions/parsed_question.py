"""Reads one question: whom it asks about, in what mood, and for what kind of value."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from jurat.capabilities.matching.prose import one_line, words_of
from jurat.capabilities.questions.subjects import Detail, subjects_by_word
from jurat.capabilities.tasks import AnswerType
from jurat.knowledge.indexing.terms import Language, language_of
from jurat.text.names import without_form
from jurat.text.reading import Reading

Parties = frozenset[int]
"""Indexes among a contract's parties."""

_FILLER = words_of(
    """agreement contract clause provision party parties right allowed permitted entitled able required need
    must obliged obligated prohibited contain include provide state specify much many long date day days
    month year amount period give get there apply applicable last take due set use without each per
    make subject existing obligation duty length early initial carry maintain keep happen
    responsible rate percentage size free ok anything anyone else someone tell please say either
    合同 协议 条款 约定 规定 可以 有权 需要 必须 应当 是不是 有没有 可不可以 能不能 是否 允许 存在 包含 多久
    多长 多长时间 时间 时候 何时 日期 哪天 哪一天 金额 一方 哪一方 哪方 提前 期限 几天 多少钱 本合同 义务 未经
    负责 比例 国家 哪国 禁止 权利 进行 这份 可否"""
)
_WE = r"\b(?:we|us|our|ours|i|my)\b|我方|我们|我司|本公司|我公司|己方"
_THEY = r"\b(?:(?:the )?other (?:party|side)|(?:our |the )?counter-?party|they|them|their)\b|对方|相对方"
# The roles in one group are the same side, whichever of them the contract uses.
_ROLES = [
    group.split()
    for group in (
        "supplier vendor provider seller contractor consultant manufacturer licensor"
        " 供应商 卖方 供方 出卖人 服务商 服务方",
        "customer client buyer purchaser subscriber licensee 客户 买方 需方 买受人 采购方 委托方",
        "landlord lessor 出租人 出租方 房东",
        "tenant lessee 承租人 承租方 租客",
    )
]
_ANY_ROLE = "|".join(role for group in _ROLES for role in group)
_NAME = re.compile(r"(?<=\s)[A-Z][\w&-]+")
_ITS_CONTRACT = re.compile(r"[,:，：]|(?:['’]s)? (?:\w+ )?(?:agreement|contract|lease|deal)|的?(?:合同|协议)")
_A_CONTRACT = re.compile(
    r"(?i)\b(?:the|our|this) (?:(?P<called>(?:[\w&'’-]+ ){1,4}?)(?:agreement|contract|deal|arrangement)\b"
    r"|(?P<bare>(?-i:[a-z]+))(?= (?:start|begin|commence|end|expire|last|run|renew)|\W*$))"
)
_PERMISSION = (
    r"^(?:can|could|may)\b|\b(?:can|may|allow|permit|entitle|able to|free to|ok to|rights?\b"
    r"|(?:assign|transfer+)able)|能否|可否|可以|有权|允许|能"
)
_OBLIGATION = (
    r"^(?:must|shall|should)\b|\b(?:ha(?:ve|s) to|need|requir|oblig)|必须|需要|应当|应该|有义务|须|要不要"
)
_PROHIBITION = r"\b(?:prohibit|forbid|barred|restricted|prevented|precluded|banned)|(?<!竞业)禁止|不得"
_EXISTENCE = (
    r"^(?:is|are) there\b|^any\b|\b(?:have|contain|include) (?:an?|any)\b|\b(?:clause|provision)s?\b"
    r"|有没有|有无|是否(?:有(?![权义])|约定|包含|存在)|条款|(?<![所享])有(?![权义效]).*吗"
)
_PERIOD = re.compile(
    r"how (?:long|soon|quickly|fast|many (?:\w+ )?(?:hour|day|week|month|year))"
    r"|much (?:\w+ )?(?:notice|time)|period|多久|多长|几[天日年个]|多少个?[天日月年]|期限|账期|期[是为有]"
)
_NOTICE = re.compile(r"\bnoti[cf]\w*|\bwarning\b|\bopt out\b|\bdeadline\b|通知|告知|提前多|提前几")
_DEADLINE = re.compile(
    r"\bwhen\b|deadline|cut-?off|\b(?:last|latest) (?:day|date)|截止|最[晚迟]|何时|什么时候|哪一?天"
)


class Mood(Enum):
    MAY = auto()
    MUST = auto()
    BARRED = auto()
    EXISTS = auto()
    HOLDS = auto()


_MOODS = (
    (Mood.EXISTS, r"^(?:is|are) there\b"),
    (Mood.BARRED, _PROHIBITION),
    (Mood.MUST, _OBLIGATION),
    (Mood.MAY, _PERMISSION),
    (Mood.EXISTS, _EXISTENCE),
)


@dataclass(frozen=True)
class ParsedQuestion:
    text: str
    """The question, with "the other party" for any party's name."""
    type: AnswerType
    choices: tuple[str, ...]
    side: Parties | None
    """Whom it asks about: None for nobody, and empty for somebody who cannot be told among the parties."""
    words: frozenset[str]
    """Its content words, without those for the parties."""

    @cached_property
    def asked(self) -> str:
        """The question in lower case, without any explanation that follows its question mark."""
        return re.split(r"(?<=[?？])", self.text.lower())[0]

    @cached_property
    def language(self) -> Language:
        return language_of(self.text)

    @cached_property
    def mood(self) -> Mood:
        return next((mood for mood, form in _MOODS if re.search(form, self.asked)), Mood.HOLDS)

    @property
    def wants_period(self) -> bool:
        return self.type in ("text", "amount") and bool(_PERIOD.search(self.asked))

    @property
    def wants_deadline(self) -> bool:
        return self.type == "date" or (self.type == "text" and bool(_DEADLINE.search(self.asked)))

    @property
    def details(self) -> list[Detail]:
        """What it asks to know about its subject, the most particular first."""
        wanted: dict[Detail, object] = {
            "notice": self.type != "yes_no" and _NOTICE.search(self.asked),
            "period": self.wants_period,
            "date": self.type == "date",
        }
        return [detail for detail, is_wanted in wanted.items() if is_wanted]


def is_follow_up(part: str) -> bool:
    """Whether a later part of a question has no subject of its own, as "for how long?" has none."""
    bare = re.sub(f"{_THEY}|{_WE}|{_NOTICE.pattern}|最[晚迟]", " ", part.lower())
    return not words_of(bare) - _FILLER


def with_plain_title(question: str, names: str) -> str:
    """Puts "the agreement" for a contract that is called by its title or parties, whose words are in `names`.

    So "the Acme supply deal" and "the sponsorship" do not pass for what the question is about.
    """
    own = words_of(names)
    unusual = own - subjects_by_word(Language.EN).keys()

    def plain(match: re.Match[str]) -> str:
        words = words_of(match["called"] or match["bare"])
        return "the agreement" if set() < words <= (own if match["called"] else unusual) else match[0]

    return _A_CONTRACT.sub(plain, question)


class PartyNaming:
    """The words by which a question may speak of one contract's parties."""

    def __init__(self, contract: Reading, our_names: tuple[str, ...]) -> None:
        self._contract = contract
        self.ours = contract.party_indexes(our_names)
        self._names: dict[str, Parties] = {}
        self._roles: dict[str, Parties] = {}
        for at, party in enumerate(contract.parties):
            for name in (party.name, without_form(party.name)):
                self._names[name.lower()] = frozenset({at})
            for role in map(str.lower, party.roles):
                self._roles[role] = self._roles.get(role, frozenset()) | {at}

    def parse(self, question: str, type: AnswerType, choices: tuple[str, ...] = ()) -> ParsedQuestion:
        called = " ".join([self._contract.title, *self._names])
        text = with_plain_title(one_line(question), called)
        names = self._names | {
            word.lower(): parties
            for word in _NAME.findall(text)
            if word.lower() not in self._roles and (parties := self._contract.party_indexes([word]))
        }
        mention = re.compile(
            rf"(?i)(?P<they>{_THEY})|(?P<we>{_WE})|(?P<name>{_any_of(*names)})"
            rf"|(?:(?<=\bthe )|(?![a-z]))(?:{_any_of(*self._roles)}|(?:{_ANY_ROLE})(?![a-z]))"
        )
        # In "Can we end the contract with Acme?" and "For Acme, can we...", the name only picks the contract.
        first = next((it for it in mention.finditer(text) if not _names_the_contract(it)), None)
        side = first and self._side_of(first, names)
        neutral = "the other party" if language_of(text) is Language.EN else "对方"
        words = words_of(mention.sub(" ", text)) - _FILLER - words_of(" ".join(choices))
        text = mention.sub(lambda it: neutral if it["name"] else it[0], text)
        return ParsedQuestion(text, type, choices, side, frozenset(words))

    def neutral(self, question: str) -> str:
        return self.parse(question, "text").text

    def names_of(self, parties: Parties) -> tuple[str, ...]:
        return tuple(party.name for at, party in enumerate(self._contract.parties) if at in parties)

    def _side_of(self, mention: re.Match[str], names: dict[str, Parties]) -> Parties:
        if mention["they"]:
            return self._contract.everyone - self.ours if self.ours else frozenset()
        if mention["we"]:
            return self.ours
        word = mention[0].lower()
        alike = (self._roles.get(role) for group in _ROLES if word in group for role in group)
        return names.get(word) or self._roles.get(word) or next(filter(None, alike), frozenset())


def _names_the_contract(mention: re.Match[str]) -> bool:
    before, after = mention.string[: mention.start()].lower(), mention.string[mention.end() :]
    is_aside = before.endswith(("with ", "about ", "under ", "与", "和", "跟")) or _ITS_CONTRACT.match(after)
    return bool(mention["name"] and is_aside)


def _any_of(*names: str) -> str:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return "|".join(rf"(?<![a-z]){re.escape(name)}(?![a-z])" for name in longest_first) or "(?!)"
