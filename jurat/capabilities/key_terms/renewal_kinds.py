"""Tells how a passage says that a contract renews: by itself, at one party's choice, by agreement, or not."""

import re

from jurat.capabilities.key_terms.passages import Passage
from jurat.capabilities.key_terms.terms import Renewal

_VERB = r"(?:renew|extend|prolong|roll)"
RENEWS = re.compile(
    rf"\b(?:auto-?)?{_VERB}|extension|successive|\ba new term|(?<![持继连手后])续|顺延|延[长期]|展期"
)
AUTOMATIC = re.compile(
    rf"automatic\w*,? (?:(?!terminat|expir)[\w,<>]+ ){{0,4}}?(?:{_VERB}|extension|continu)"
    r"|auto-? ?renew|tacit"
    rf"|(?:{_VERB}|continu)\w* (?:(?!terminat|expir)[\w,]+ ){{0,5}}?automatically|自动(?:续|延|顺延|展期)"
    rf"|视为(?:同意)?续"
)
FURTHER_TERMS = re.compile(
    r"year.to.year|month.to.month|\b(?:successive|additional|consecutive|further|subsequent),? "
    r"(?:(?:successive|renewal|additional) )?(?:<P|<\?>|annual|terms?\b|periods\b|years?\b)"
)
_ITSELF = r"(?:agreement|contract|lease|term|subscription|order form|order|franchise|it)"
_OF_THE_CONTRACT = re.compile(
    rf"\b{_ITSELF}\b.*\b(?:{_VERB}(?:ed|s|able|ing)?|automatic renewals?|continues?|remains?)\b"
    rf"|\b(?:{_VERB}|renewal of|extension (?:of|to)) (?:\w+ ){{0,4}}{_ITSELF}|right of renewal"
    rf"|automatic (?:\S+ ){{0,2}}(?:renewal|extension)|a new term|合同|协议|期"
    rf"|续"
)
_ANOTHER_EXTENSION = re.compile(
    r"delay|force majeure|\btoll|suspen|make good|letter of credit|insurance|不可抗力|逾期|延[迟误]|迟延"
    r"|相应顺延"
)
_ANOTHER_PERIOD = re.compile(
    r"\Awhereas|\A[\d. ]*if (?:applicable )?law requires|\bhold(?:s|ing)?.?over|extend the time"
    r"|confidentiality period|(?<!initial )(?<!contract )(?<!subscription )"
    r"(?<!renewal )(?<!expiration )(?<!expiry )"
    r"\b(?:period|date|time|deadline)(?: (?:of|in|under) (?!this agreement)[\w .]{1,30}?)?,? (?:shall|will)"
    r"(?: (?:automatically|be))* extend"
)
_DENIED = re.compile(
    r"(?<!that it )(?<!that this agreement )(?<!that the agreement )\b(?:shall|will|does|is|may) (?:not"
    r"|no longer) "
    r"(?:be )?"
    r"(?:subject to )?(?:(?:automatic\w* |auto-)?(?:be )?renew|automatically (?:be )?extend"
    r"|extend\w* automatic)"
    r"|\bno (?:automatic |rights? (?:to|of) |option to )renew|non-?renewable|without (?:automatic )?renewal"
    r"|renew\w*: (?:no|none)\b(?! ?[-\w])|不再?[予会得]?自动[续延顺]|期满[^，。]{0,4}不再?续[^，。]{0,2}"
    r"(?:。|\Z)"
    r"|续[期约][:：][否无不]"
)
_BY_ITSELF = re.compile(
    r"\b(?:shall|will)(?:,? (?:then|thereafter|further|be|deemed|to))* (?:renew(?:ed)?|extended|prolonged)\b"
    r"|\b(?:is|are) (?:then )?(?:extended|renewed)\b(?=.*(?:each|unless))|\brolls over|\ba new term\b.{0,30}"
    r"(?:begin|start)"
    r"|\brenews\b|(?:thereafter|after (?:the initial|that|which))\b.{0,60}\b(?:continue|remain)"
    r".{0,80}\b(?:until|unless|successive|month.to.month|year.to.year)"
    r"|continu\w+ (?:[\w-]+ ){0,6}thereafter,? (?:[\w-]+ ){0,6}(?:until|unless|for successive)"
    r"|> and (?:indefinitely|thereafter) .{0,40}(?:until|unless)|顺延|继续有效"
)
_GOES_ON = re.compile(
    rf"\b(?:shall|will|thereafter)\b(?:(?!\bmay\b)[^;]){{0,200}}?(?:{FURTHER_TERMS.pattern})"
)
_AGREED = re.compile(
    r"mutual\w*|(?:written|express) (?:agreement|consent|amendment|addendum)|agree\w* (?:in writing"
    r"|to (?:extend|renew))"
    r"|by (?:agreement|amendment)|parties (?:may|agree(?! as))|consent of|negotiat|协商|另行|重新签订|优先"
    r"|经.{0,8}同意|provid(?:ed|ing) (?:\w+ ){1,5}agree\b"
    r"|(?<!不)(?:要求|如需|需要|希望|申请|拟|欲)续[租约签期]"
)
_OPTION = re.compile(
    rf"\b(?:options?|right|entitled|elects?)\b.{{0,60}}\b(?:{_VERB}|extension)|\bmay\b.{{0,120}}\b{_VERB}"
    rf"|renewable|extendable|{_VERB}.{{0,80}}\b(?:option|discretion|election)|\bif\b.{{0,80}}(?:exercis"
    r"|elects|intent to (?:so )?renew)"
    r"|有权[^，。]{0,30}(?:续|延长)|可以?.{0,12}续"
)
_EXPLICIT_OPTION = re.compile(
    r"(?:may|option to|right to) (?:renew|extend) (?:this|the) (?:initial )?(?:agreement|contract|lease"
    r"|term)\b"
)
_STOPPED = re.compile(
    r"\bunless\b|\buntil\b|\bif neither|fails? to|provided,? (?:however,? )?(?:that )?n?either|除非|未|无异议"
    r"|没有|否则"
)
_BY_NOTICE = re.compile(r"\bunless\b.{0,80}(?:non-? ?renewal|not to renew)")


def kind_of(passage: Passage) -> Renewal | None:
    words = passage.marked
    if passage.is_field and (stated := re.fullmatch(r"auto[\w -]+: (?:yes|(no|none))\W*", words)):
        return Renewal.NONE if stated[1] else Renewal.AUTOMATIC
    cues = (form.search(words) for form in (RENEWS, AUTOMATIC, _BY_ITSELF, FURTHER_TERMS))
    first = min(filter(None, cues), key=re.Match.start, default=None)
    if not first or not (passage.is_field or _OF_THE_CONTRACT.search(words)):
        return None
    if _ANOTHER_EXTENSION.search(words) and not re.search("agreement .{0,40}renew|自动续", words):
        return None
    if _ANOTHER_PERIOD.search(words) and not re.search(r"\brenew", words):
        return None
    # What stops a renewal may itself be an agreement, or a notice that it "will not renew".
    stop = _STOPPED.search(words, first.start() + 1)
    main = re.sub(r"\A(?:unless|if neither)\b[^,]*,", "", words[: stop.start() if stop else None])
    if _DENIED.search(main):
        if re.match(r"[\d. ]*(?:if|in the event)\b", words):
            return None
        return Renewal.BY_AGREEMENT if _AGREED.search(words) else Renewal.NONE
    is_stoppable = bool(_STOPPED.search(words))
    automatic = AUTOMATIC.search(words)
    if _BY_NOTICE.search(words) or (
        automatic and (is_stoppable or not _OPTION.search(words, 0, automatic.start()))
    ):
        return Renewal.AUTOMATIC
    is_by_itself = bool(_BY_ITSELF.search(words) or _GOES_ON.search(words))
    if not passage.is_found and not re.search(
        r"renew|extend(?:ed| th)|continu|remain|rolls|new term|续", words
    ):
        return None
    if _AGREED.search(main if is_by_itself else words) and not (is_by_itself and stop and "only" not in main):
        return Renewal.BY_AGREEMENT
    if _OPTION.search(main):
        return Renewal.OPTION if passage.is_found or _EXPLICIT_OPTION.search(main) else None
    return Renewal.AUTOMATIC if is_by_itself and (passage.is_found or is_stoppable) else None
