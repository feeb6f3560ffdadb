"""The kinds of clause whose sides are read in a way of their own, and which kind a playbook's item is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Literal

from jurat.capabilities.clause_review.grammar.provision import NO_PARTY
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.text.characters import fold, one_line

Default = Literal["both", "payer", "payee"]
_LEADING_ASSERTIONS = re.compile(r"(?<![^|])(?:\\b|\(\?<![^()]*\))+")


class Form(Enum):
    """How a clause comes to bind a side."""

    RESTRICTION = auto()
    """It binds whoever may not do the act, or only with consent."""
    DUTY = auto()
    PAYMENT = auto()
    RIGHT = auto()
    """It binds the side against which the act may be done."""
    EXCLUSIVITY = auto()
    CONTROL = auto()
    CAP = auto()
    EXCUSE = auto()
    RENEWAL = auto()
    MUTUAL = auto()
    ANY = auto()


@dataclass(frozen=True)
class ClauseType:
    form: Form
    act: re.Pattern[str] | None = None
    """The words that name the act, which tell the clause's verb from the others in its sentence."""
    verb: re.Pattern[str] | None = None
    """How the verb's own words must begin, where sentences that only mention the act are common."""
    needs: re.Pattern[str] | None = None
    """Words without which a passage is on another subject."""
    excludes: re.Pattern[str] | None = None
    """Words with which it is."""
    falls_on: Default | None = None
    """Whom a sentence binds that does not say."""
    is_told_by_grammar: bool = False
    """Whether a sentence with the right verb and subject is such a clause, wherever it stands."""
    is_a_term: bool = False
    """Whether it says how long something lasts, which may be by an end date or by having no end."""
    plainly: re.Pattern[str] | None = None
    """Words that state such a clause outright, however unlike the usual wording the rest is."""

    @property
    def is_a_ban(self) -> bool:
        return self.form in (Form.RESTRICTION, Form.EXCLUSIVITY)

    def names_the_act(self, statement: str) -> bool:
        return not self.act or bool(self.act.search(_plain(statement)))

    def places_of_the_act(self, folded: str) -> Iterator[int]:
        """Yields the offsets at which a whole folded text names the act."""
        if self.act:
            # Words alone are found five times as fast as words after a boundary or a look behind.
            words = re.compile(_LEADING_ASSERTIONS.sub("", self.act.pattern))
            yield from (it.start() for it in words.finditer(folded) if self.act.match(folded, it.start()))

    def is_plainly(self, statement: str) -> bool:
        return bool(self.plainly and self.plainly.search(_plain(statement))) and self.is_about(statement)

    def is_about(self, statement: str) -> bool:
        """Whether a statement may be a clause of this kind, and does not only share its words."""
        text = _plain(statement) if self.excludes or self.needs else ""
        is_excluded = self.excludes and self.excludes.search(text)
        return not is_excluded and bool(not self.needs or self.needs.search(text))


@lru_cache(maxsize=512)
def _plain(statement: str) -> str:
    return one_line(fold(statement))


def _type(
    form: Form,
    act: str = "",
    *,
    verb: str = "",
    needs: str = "",
    excludes: str = "",
    falls_on: Default | None = None,
    anywhere: bool = False,
    is_a_term: bool = False,
    plainly: str = "",
) -> ClauseType:
    act_, verb_, needs_, excludes_, plainly_ = (
        re.compile(it) if it else None for it in (act, verb, needs, excludes, plainly)
    )
    return ClauseType(form, act_, verb_, needs_, excludes_, falls_on, anywhere, is_a_term, plainly_)


_ENDS = r"\btermina|\bcancel|\bend\b|\bended\b|解除|终止|解约"
_MAY_END = (
    r"\b(?:may|can|right to|entitled to) (?:\w+ ){0,2}(?:terminate|cancel|end) "
    r"(?:th(?:is|e) (?:agreement|contract)\b(?! (?:as to|with respect))|at any time|anytime)"
    r"|\b(?:agreement|contract) may be (?:terminated|cancell?ed) (?!as to|with respect)"
)
_BREACH = (
    r"breach|default|\bfail|violat|non-?compl|for \W?cause|not (?:pa[yi]|perform|compl)"
    r"|违约|违反|逾期|拖欠|擅自|未[按能履]"
)
_NO_CAUSE = (
    r"without (?:\w+ ){0,3}(?:cause|reason)|convenience|(?:any|no) (?:or no )?(?:reason|cause)|at will"
    r"|at any other time|随时|任何理由|无[需须]?(?:任何|说明)?理由|任意"
)
_A_CAUSE = (
    rf"{_BREACH}|insolven|bankrupt|\bif\b|in the event|in case|\bshould\b|following (?:events|circumstances)"
    r"|dissol|death|occurrence|force majeure"
    r"|change (?:of|in) control"
    r"|mutual(?:ly)? (?:\w+ )?(?:agree|consent)|破产|不可抗力|协商一致|情形"
    r"|\bwith cause|\bby (?:the )?(?:written )?agreement\b"
)
_RENEWS = r"renew|exten[ds]|successive|续[期约签租展]|顺延|延长|延续"
_OF_SOMETHING_ELSE = (
    r"^(?!.*\b(?:this agreement|the term|initial term)\b.{0,80}renew).*(?:insur|extended warranty"
    r"|\bpolic(?:y|ies)\b|保险|保单)"
)
_NO_EXCLUSIVE_DEALING = (
    r"(?:\w+ ){0,2}period|jurisdiction|remed|venue|property|of\b|owner|forum|liab|control|responsib"
    r"|discretion|option\b(?! to)|right, title|(?:legal|beneficial)"
    r"|rights? (?:and \w+ )?to (?:maintain|prosecute|enforce|defend|control|register|file|settle)"
)
_AN_AGREED_SUM = (
    r"liquidated damages|(?:termination|cancellation|\bexit|\bbreak(?:-?up)?|buy-?out) (?:\w+ )?"
    r"(?:fee|charge|payment)"
)
_OVER_A_PATENT = r"(?:,[^,]{1,40},)? to (?:prepare|file|prosecute|enforce|defend|bring|institute|control)"
_FEES = r"\b(?:fees?|charges|price|invoices?|rent|payments?)\b"
_INTEREST = r"interest|late (?:\w+ )?(?:charge|fee)|finance charge|service charge|利息|滞纳金|违约金"

# The first whose names fit an item's title is its type.
_TYPES = {
    r"uncapped|unlimited|exceptions?\b|post-termination|after termination|例外": _type(Form.ANY),
    r"\bcap\b|liability.*\b(?:cap|limit)|limit.*liability|责任(?:限制|上限)|赔偿(?:上限|限额)": _type(
        Form.CAP,
        r"liab|damages|recover|责任|赔偿",
        anywhere=True,
        plainly=r"\bliability\b.{0,80}\b(?:capped at|limited to|not exceed) (?:[$£€]|the (?:\w+ )?fees)",
    ),
    r"change (?:of|in) control|控制权": _type(
        Form.CONTROL,
        r"change (?:of|in) (?:\w+ )?(?:control|owner|owns|manages)|\bmerge|substantially all|控制权"
        r"|实际控制人|控股股东"
        r"|合并",
        falls_on="both",
        plainly=rf"(?:{_MAY_END}).{{0,200}}\b(?:change (?:of|in) control|merger of|merges)\b"
        r"|\b(?:change (?:of|in) control|merger)\b.{0,200}(?:will|shall) be deemed (?:to be )?an? "
        r"(?:assignment|transfer)",
    ),
    r"force majeure|不可抗力": _type(
        Form.EXCUSE,
        r"force majeure|beyond .{0,40}control|outside .{0,40}control|acts? of god|不可抗力",
        needs=r"liab|responsib|excus|reliev|suspen|extend|breach|default|delay|fail|perform|obligation"
        r"|force majeure"
        r"|不可抗力|免|责任|履行",
        anywhere=True,
    ),
    r"renew.*notice|notice.*renew|续.*通知": _type(Form.MUTUAL, _RENEWS, excludes=_OF_SOMETHING_ELSE),
    r"renew|续[期约签租]": _type(
        Form.RENEWAL,
        _RENEWS,
        excludes=_OF_SOMETHING_ELSE,
        plainly=r"\b(?:this agreement|this contract|the term) (?:shall |will )?(?:\w+ly )?renews?\b",
    ),
    r"convenience|without cause|任意解除": _type(
        Form.RIGHT,
        _ENDS,
        needs=rf"noti[cf]|discretion|any ?time|通知|{_NO_CAUSE}",
        excludes=rf"^(?!.*(?:{_NO_CAUSE})).*(?:{_A_CAUSE})",
        falls_on="both",
        plainly=rf"^(?!.*\b(?:events?|because|due to|where|when|unless|pursuant|vote)\b).*(?:{_MAY_END})",
    ),
    r"terminat.*(?:breach|cause|default)|违约解除": _type(
        Form.RIGHT, _ENDS, needs=_BREACH, falls_on="both", plainly=_MAY_END
    ),
    r"late payment|interest\b|逾期付款|滞纳金": _type(Form.PAYMENT, _INTEREST, falls_on="payer"),
    r"payment terms|付款期限": _type(
        Form.PAYMENT,
        r"\bpa(?:y|id)|\bdue\b|remit|支付|付款|付清|结算",
        excludes=r"underpa|overpa",
        falls_on="payer",
        plainly=rf"^(?!.*\b(?:if|event|interest|late|refund\w*|disput\w+|terminat\w+|not)\b).*(?:"
        rf"{_FEES}.{{0,50}}\b(?:due|payable|paid)\b.{{0,40}}\bdays\b|{_FEES}.{{0,20}}\bnet[ -]\d"
        rf"|\bpay\b.{{0,30}}{_FEES}.{{0,60}}\bwithin\b.{{0,30}}\b(?:days|period)\b)",
    ),
    r"liquidated|termination fee|违约金": _type(
        Form.PAYMENT,
        f"{_AN_AGREED_SUM}|penalty|违约金",
        plainly=rf"\b(?:pay|make|owe|charge)\b.{{0,60}}(?:{_AN_AGREED_SUM})",
    ),
    r"(?:revenue|profit).*shar|royalt|分成": _type(
        Form.PAYMENT,
        r"royalt|commission|(?:%|percent|share|\] ?of).{0,80}(?:revenue|sales|profit|receipts|income|margin"
        r"|proceeds)"
        r"|(?:revenue|profit)s? shar|分成|提成",
    ),
    r"minimum|最低": _type(
        Form.DUTY,
        r"(?:minimum|(?:at least|(?:not|no) less than)(?=.{0,30}[\d$£€\[*]))"
        r"(?! (?:of )?(?:[\w\[\]*-]+ )?(?:\([\d\[\]*]+\) )?"
        r"(?:business |calendar )?(?:day|month|year|hour|week)s?\b)"
        r"|shortfall|最低|[低少]于|保底",
        needs=r"purchas|order|buy|\bpa[yi]|fee|royalt|commit|sale|sell|volume|quantit|deliver|suppl|guarant"
        r"|spend|units|provide|[$£€%]|[购订量额费]",
        excludes=r"insurance|shelf.life|保险",
        falls_on="payer",
    ),
    r"exclusiv|排他|独家": _type(
        Form.EXCLUSIVITY,
        r"(?<!non-)(?<!non)(?<!non )(?<!non- )(?<!un-)(?<!owned )(?<!reserved )(?<!vest )(?<!belong )"
        rf"exclusiv(?!ity period|ely (?:submit|respon|by|in the|to (?:the )?court)"
        rf"|e (?:{_NO_EXCLUSIVE_DEALING}))"
        r"|\bsole (?:supplier|distributor|provider|source|agent)|all (?:of )?(?:its|\S+'s) requirements"
        r"|(?<!非)(?:独家|排他|独占)|唯一",
        plainly=r"\b(?:as|is|be) (?:its|the|\S+'s) (?:sole and )?(?:sole|exclusive) "
        r"(?:supplier|distributor|provider|reseller|source|agent)",
    ),
    r"compet|竞业|不竞争": _type(
        Form.RESTRICTION,
        r"\bcompet(?!ent|enc)|竞争|竞业|同类",
        plainly=r"\bnot (?:to:? )?(?:\S+ ){0,3}compete\b",
    ),
    r"solicit|poach|招揽": _type(
        Form.RESTRICTION,
        r"\bsolicit|entic|induce|divert|\bhir(?:e|ing)\b|recruit|\bemploy\b|招揽|聘用|雇[用佣]|引诱",
    ),
    r"not to sue|no challenge": _type(
        Form.RESTRICTION, r"\bcontest|challeng|\battack|\bsue\b|\boppos(?:e|ing)\b|dispute (?:the|\S+'s)"
    ),
    r"disparag": _type(Form.RESTRICTION, r"disparag|derogat|denigrat|tarnish|disrepute"),
    r"^(?:anti-)?assignment$|^(?:合同)?转让$": _type(
        Form.RESTRICTION,
        r"\bassign(?!s\b|ee|ment for the benefit)|\bdelegat|\b(?:un|non-?)assignable|\btransfer|转让|转包"
        r"|分包|转租",
        needs=r"agreement|contract|rights?\b|obligations?|hereunder|licen[sc]e|assignment|合同|协议|权利|义务"
        r"|转[包租]|分包|\bassign\W*$",
        plainly=r"\b(?:not|neither party (?:may|shall)) assign(?: this (?:agreement|contract)|\W*$)",
        falls_on="both",
    ),
    r"first (?:refusal|offer)|优先": _type(
        Form.RIGHT,
        rf"first (?:refusal|offer|notify|make|negotiat|opportunit|(?:right|option)(?!{_OVER_A_PATENT}))"
        r"|\brof[rno]\b|优先"
        r"|(?:preferential|pre-?emptive|prior) right",
        plainly=r"first refusal|(?:preferential|pre-?emptive) right to",
    ),
    r"audit|审计": _type(Form.RIGHT, r"\baudit(?!or|ed financ)|\binspect|\bexamin|审计|查阅|核查|检查"),
    r"indemn": _type(
        Form.DUTY,
        r"indemnif|harmless|\bdefend|赔偿|补偿",
        verb=rf"{NO_PARTY}{{0,120}}?(?:indemnif(?:y|ies)\b|defends?\b"
        r"|\b(?:hold|save|keep)s?\b.{0,200}(?:harmless|indemnified))"
        r"|be (?:\w+ )?indemnified|.{0,30}(?:赔偿|补偿)",
        anywhere=True,
    ),
    r"insurance|保险": _type(
        Form.DUTY,
        r"\binsur(?:ance|ed?\b)|保险|投保",
        verb=r"(?!be (?:named|listed|an?) |notify|pay (?!.*premium)|reimburse|indemnif|bear|require"
        r"|be entitled|have the right)",
    ),
    r"^confidentiality$|^保密$": _type(Form.DUTY, r"confiden|secre[tc]|保密|秘密", falls_on="both"),
    r"warranty|质保|保修": _type(
        Form.DUTY,
        r"\bwarrant|guarantee|质保|保修|质量保证",
        verb=r".{0,40}(?:warrant|guarantee|质保|保修|保证)",
        needs=r"defect|conform|perform|period|months?\b|days?\b|years?\b|[期月年日]",
        falls_on="payee",
    ),
    r"^term$|duration|期限": _type(
        Form.MUTUAL,
        r"\bterm\b|expir|\bin (?:full )?(?:force|effect)|continu|\bvalid|terminat|\blasts?\b|period|surviv"
        r"|期",
        excludes=r"""\b(?:year|quarter|month|day)["”] (?:shall )?mean"""
        r"|\b(?:an?|the|each) \w+ (?:year|quarter) (?:shall be|is|means|shall mean) "
        r"|^\W*(?:this|such|the) (?:right|representations|warrant)",
        is_a_term=True,
    ),
    r"beneficiary": _type(
        Form.MUTUAL,
        needs=r"benefi|enforce",
        excludes=r"^(?!.*(?<!not )\b(?:is|are|be"
        r"|as) (?:\w+ ){0,3}(?<!not )(?<!not an )(?<!not a )(?<!not be a )(?<!no )(?:third|intended))"
        r".*\b(?:not|no|nothing)\b",
    ),
    r"governing law": _type(
        Form.MUTUAL,
        plainly=r"^[\W\d]*(?!applicable)(?:\w+ ){1,3}law (?:shall |will )?(?:governs?|appl(?:y|ies))"
        r"(?: to)?(?: this \w+)?\W*$",
    ),
    r"disputes?$|joint|适用法律|争议": _type(Form.MUTUAL),
}
_THE_PROVIDER = re.compile(
    r"[\w ]{0,24}?\b(?:may|must|does) the (?:provider|supplier|vendor|seller|processor)\b"
)
_FORMS_OF_QUESTIONS = {
    r"forbid|prohibit|restrict|barred|^may\b.*\bonly\b|不得|禁止|只能": Form.RESTRICTION,
    r"^(?:may|can)\b|\bright to\b|可否|是否有权|能否": Form.RIGHT,
    r"\bmust\b|required to|是否[须应]": Form.DUTY,
}


def type_of(item: PlaybookItem | None) -> ClauseType:
    """Returns an item's type, by its title or id, or else by how its question is put."""
    return _named(item.title or item.id.replace("-", " "), item.question) if item else ClauseType(Form.ANY)


@lru_cache(maxsize=1024)
def _named(title: str, question: str) -> ClauseType:
    for names, clause_type in _TYPES.items():
        if re.search(names, title.lower()):
            return clause_type
    forms = (form for words, form in _FORMS_OF_QUESTIONS.items() if re.search(words, question.lower()))
    form, is_on_the_provider = next(forms, Form.ANY), _THE_PROVIDER.match(question.lower())
    return ClauseType(
        form, falls_on=("payer" if form is Form.RIGHT else "payee") if is_on_the_provider else None
    )
