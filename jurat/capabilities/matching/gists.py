"""Extracts what a clause is about, apart from its dates and figures, so that two can be compared."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from jurat.capabilities.matching.prose import words_of
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.names import find_companies, name_key
from jurat.text.negation import is_negated
from jurat.text.periods import find_periods
from jurat.text.sections import REFERENCE

_ACTS = {
    name: re.compile(form)
    for name, form in {
        "sign": r"\b(?:sign(?:ed|ing)?|executed|entered into|concluded)\b|\b(?:agreement|contract|lease)\W* "
        r"(?:\([^()]{0,40}\) )?(?:(?:is|was) )?(?:made|dated)\b|签订|签署|订立|签约",
        "start": r"\b(?:start\w*|beg[aiu]n\w*|commenc\w+|effective|(?:takes?|took|into) (?:effect|force))\b"
        r"|生效|开始",
        "end": r"\b(?:expir\w+|ends?|ended)\b|到期|届满",
        "terminate": r"\b(?:terminat\w+|cancel\w*|rescind\w*)\b|解除|终止",
        "deliver": r"\b(?:deliver\w*|arriv\w+|handed over)\b|交付|交货|到货|送达|运抵|送到",
        "ship": r"\b(?:shipped|dispatched)\b|发货",
        "pay": r"\b(?:pay|pays|paid|payable|payment|remitted|wired)\b|支付|(?<!预)付款|付清|汇款|转账",
        "refund": r"\b(?:refund\w*|repaid)\b|退还|退款|返还",
        "order": r"\b(?:ordered|placed)\b|订购|下单",
        "issue": r"\b(?:invoiced|issued)\b|开具",
        "accept": r"\b(?:accept(?:ed|ance)|approved)\b|验收|批准",
        "reject": r"\b(?:reject\w+|refused)\b|拒[绝收]",
        "inspect": r"\b(?:inspect\w+|tested)\b|检验|检查",
        "install": r"\binstall(?:ed|ation)?\b|安装",
        "complete": r"\b(?:complet(?:ed|ion)|finished)\b|竣工|完工",
        "notify": r"\b(?:notice|notified)\b|通知|催告",
        "meet": r"\b(?:met|meeting)\b|会议|开会|召开",
        "sue": r"\b(?:sued|filed)\b|起诉|提起",
    }.items()
}
_RECEIVED = re.compile(r"\breceived\b|收到|签收")
_DUE = re.compile(
    r"\b(?:shall|must|will|should|due|deadline|scheduled|planned|expected|agreed to|promised|to be)\b|应|须"
    r"|将于|计划|预计|承诺|约定"
)
_LABEL = re.compile(
    r"(?P<code>\b[a-z]{1,6}-?\d[\w/-]{0,20})"
    r"|\b(?P<kind>[a-z]{3,12}) (?:no\.? ?|number |#)?(?P<number>\d[\w-]{0,12}|[b-h]\b)"
    r"|\b(?P<place>first|second|third|fourth|fifth|final|last|initial|renewal)\b"
    r"|(?P<han>第[\d一二三四五六七八九十]{1,4}(?=[批期笔次年号])|首[批期笔次付])",
    re.ASCII,
)
_CITES = re.compile(rf"(?:{REFERENCE.pattern})(?:\(\w+\))*")
_FRAME = re.compile(
    r"^.{0,80}?\b"
    r"(?:confirms?|confirmed|notes?|noted|says?|said|states?|stated|reported|claims?|records? shows?|shows?)"
    r"(?: that|,)? (?=the|we|it|you|on|[a-z]+ )|^(?:as|according to|under|per|further to) [^,]{0,60},"
    r"|^.{0,20}?(?:确认|表示|指出|记载|显示|主张|(?<!简)称)[，：]?|^(?:根据|按照|依据)[^，]{0,30}，"
)
_ASIDE = re.compile(
    r"\b(?:to|at|in|from|by|with|after|before|under|as|because|which|when|via)\b (?!be\b)[^,;]*"
    r"|[向在至从][^，；]{1,6}?(?:[方司厂库地市]|现场)"
)
_FILLER = words_of(
    """shall must will should due date day days only also however actual actually fact already duly again all
    made make take took taken held place sent send gave give given within later least period agreed total sum
    amount party parties either each both full never cannot neither received us hereby said being no dear
    已经 当日 当天 双方 我方 贵方 我司 贵司 我公司 贵公司 对方 公司 实际 应当 完成 进行 全部 人民币 共计 合计
    收到 日期 时间 之前 金额 约定 按照 根据 没有 不得 可以 有权 同年 一方 任何
    本合同 大写 并于 已于 应于 上述"""
)
_ITSELF = re.compile(
    r"^\W*this (?:\S+ ){0,5}(?:agreement|contract|lease)\b(?! to\b)|本(?:补充)?(?:合同|协议)"
)
_AMENDMENT = re.compile(r"amendment|addendum|variation|补充|变更")
_HAN_ROLES = re.compile("[甲乙丙买卖]方|[原被]告")
_SEAM = re.compile(r"[;；，]|,? (?:and|but|while|whereas)\b|, (?!\d{4})")


@dataclass(frozen=True)
class Gist:
    acts: frozenset[str]
    words: frozenset[str]
    core: frozenset[str]
    """The words that say what was acted on, without those that say where, why or for whom."""
    labels: frozenset[tuple[str, str]]
    """Its identifiers, such as ("invoice", "17") and ("place", "second")."""
    amounts: frozenset[str]
    companies: frozenset[str]
    actor: str | None
    due: bool
    denied: bool
    of_an_amendment: bool

    def clashes(self, other: "Gist") -> bool:
        """Whether an identifier, company or actor shows them to be about different things."""
        kinds = {kind for kind, _ in self.labels} & {kind for kind, _ in other.labels}
        return (
            any(not any(kind == it[0] for it in self.labels & other.labels) for kind in kinds)
            or bool(self.companies - other.companies and other.companies - self.companies)
            or self.of_an_amendment != other.of_an_amendment
            or bool(self.actor and other.actor and self.actor != other.actor)
        )

    def is_about_the_same(self, other: "Gist") -> bool:
        if self.clashes(other) or (self.acts.isdisjoint(other.acts) and (self.acts or other.acts)):
            return False
        if any(kind != "place" for kind, _ in self.labels & other.labels) and self.acts:
            return True
        if not (self.core and other.core):
            return bool(self.acts) and (self.words == other.words or bool(self.amounts & other.amounts))
        within = [one.core for one, two in ((self, other), (other, self)) if one.core <= two.words]
        return any(len(core) > (not self.acts) for core in within)


class PartyNames:
    """The parties that the documents name. It keeps their names out of a clause's gist."""

    def __init__(self, names: dict[str, str], title: str) -> None:
        """`names` maps each name, short name and role, in lower case, to its party's key."""
        self._names, self._title = names, title.lower()
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        self._named = re.compile(rf"(?<![a-z])({longest_first})(?![a-z])(?:['’]s)?")

    def gist_of(self, words: str) -> Gist:
        companies = find_companies(words)
        amounts = find_amounts(words)
        said = _blanked(words, [*find_dates(words), *amounts, *find_periods(words)]).lower()
        said = _FRAME.sub("", _CITES.sub(" ", said))
        acts = {name: found.start() for name, form in _ACTS.items() if (found := form.search(said))}
        received = _RECEIVED.search(said)
        first = min(acts.values(), default=0)
        doers = [
            it
            for it in self._named.finditer(said, 0, first)
            if not re.search(r"(?:to|of|from|[向与和]) ?\Z", said[: it.start()])
        ]
        acts_alone = (
            acts.keys().isdisjoint({"sign", "meet"})
            and not received
            and not re.search(r"\b(?:was|were|is|be)\b", said[:first])
        )
        if received and not acts:
            acts["pay" if amounts else "deliver"] = received.start()
        named = {self._names[it[1]] for it in self._named.finditer(said)}
        named |= {name_key(it)[0] for it in companies if not self._named.search(it.lower())}
        plain = self._named.sub(" ", said)
        for company in companies:
            plain = plain.replace(company.lower(), " ")
        labels = frozenset(_labels(plain))
        plain = _HAN_ROLES.sub(" ", re.sub(r"\b[a-z]{0,6}-?\d[\w/-]*|[a-z]*n't", " ", plain, flags=re.ASCII))
        for name in acts:
            plain = _ACTS[name].sub(
                lambda it: f" {' '.join(re.findall('^(?:agreement|contract|lease)', it[0]))} ", plain
            )
        if (
            "sign" in acts
            and self._title
            and _ITSELF.search(said)
            and not re.search("amendment|addendum", said)
        ):
            plain, labels = self._title, frozenset()
        plain = plain.replace("contract", "agreement")
        return Gist(
            acts=frozenset(acts),
            words=frozenset(words_of(plain) - _FILLER),
            core=frozenset(words_of(_ASIDE.sub(" ", plain)) - _FILLER),
            labels=labels,
            amounts=frozenset(it.value for it in amounts),
            companies=frozenset(named),
            actor=self._names[doers[0][1]] if len(doers) == 1 and acts_alone else None,
            due=bool(_DUE.search(said)) and acts.keys().isdisjoint({"start", "end"}),
            # "验收无异议" reports that the act took place.
            denied=is_negated(re.sub("无(?!权)", "", said)) or "failed to" in said,
            of_an_amendment=not acts.keys().isdisjoint({"sign", "start"}) and bool(_AMENDMENT.search(plain)),
        )


def clauses_of(words: str, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, str]]:
    """Pairs each mention with its clause. Mentions with no separator between them share a clause."""
    cuts = [0]
    for one, two in pairwise(mentions):
        seams = list(_SEAM.finditer(words, one.end, two.start))
        strong = [it for it in seams if it[0] not in (", ", "，")]
        if seams:
            cuts.append((strong or seams)[-1].end())
    for mention in mentions:
        start = max(cut for cut in cuts if cut <= mention.start)
        end = min((cut for cut in cuts if cut > mention.start), default=len(words))
        yield mention, re.sub(r"(?:,? (?:and|but|while|whereas)|[,;，；])$", "", words[start:end].strip())


def _blanked(words: str, mentions: list[Mention]) -> str:
    for start, end, _ in mentions:
        words = f"{words[:start]}{'_' * (end - start)}{words[end:]}"
    return re.sub("_+", " ", words)


def _labels(said: str) -> Iterator[tuple[str, str]]:
    for found in _LABEL.finditer(said):
        if code := found["code"]:
            yield re.split(r"[-\d]", code)[0], code
        elif found["kind"]:
            yield found["kind"] if words_of(found["kind"]) - _FILLER else "number", found["number"]
        else:
            yield "place", re.sub("^首.", "第一", found["place"] or found["han"])
