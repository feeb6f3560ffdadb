"""Finds the main verbs of a Chinese statement, each with its subject and its mood."""

import re
from dataclasses import replace

from jurat.capabilities.clause_review.grammar.provision import NO_PARTY, PARTY, Mood, Provision

_PHRASE = re.compile(r"[^，,；;。：:]+[，,；;。：:]*")
_MODAL = re.compile(
    r"(?P<NEED_NOT>无[需须]|不必|[没不]有?义务|无义务|不予?(?:承担|负担|负责|负有?|赔偿)|免[除予于责]"
    r"|不视为违约)"
    r"|(?P<MUST_NOT>不得|不能|不可(?![抗撤转分归预避克])|无权|禁止|严禁|不应|不再|不准|不允许|不会"
    r"|(?:承诺|保证|同意)不)"
    r"|(?P<MAY>(?<![所享拥持])有权(?!利|机关|部门)|享有|可以|(?<![许认不])可(?![能靠用行得]))"
    r"|(?P<MUST>(?<![相响供对适答反效])应(?![用商付收急]|当事)当?|必须|须|(?<![所供])需(?![方求])要?"
    r"|负责(?!人)|负有|承诺|保证(?![金期人]))"
)
_OPENING = (
    r"[\s\d.、()“「\x22*#【】一二三四五六七八九十第条款-]*(?:[^\W\d]{2,8} )?(?:但是?|且|并且?|则|否则|同时"
    r"|此外|其中|均)?"
)
_CONDITION = re.compile(
    rf"{_OPENING}{PARTY}?(?:如果?|若|一旦|倘|假如|因(?!此)|由于|除非?|[未非]经|经|在|当|鉴于|无论|对于)"
)
_ENDS_A_CONDITION = re.compile(r"(?:的|时|后|之日起|情形|情况下|期间|期内|以?外)[，,：:]*$")
_SUBJECTS = rf"{PARTY}(?:[和或与及、]{PARTY})*"
_SUBJECT = re.compile(rf"{_OPENING}(?:如果?|若|一旦|倘若?|假如|因|由于|当)?(?P<who>{_SUBJECTS})(?P<owns>的)?")
_BEFORE_THE_MODAL = re.compile(
    rf"(?<![向给经对与为于由\ue000-\ue004])(?<!通知)({_SUBJECTS})[均都也亦还仍将则]?$"
)
_AFTER_A_BAN = re.compile(f"({_SUBJECTS})")
_AGENT = re.compile(rf"(?:(?<![理事自])由|(?P<gets>归属?于?|属于))({_SUBJECTS})(?!造成|原因|引起|导致)")
_RECEIVES = re.compile(
    rf"(?:将|即)?(?:被|获得|取得|收取|拥有|保留|[为是系]|作为|成为)(?!{PARTY}(?:提供|投保|购买))"
)
_ACTS = re.compile(rf"{NO_PARTY}{{0,2}}(?:授予|授权|许可|指定|委托|任命|同意|给予|[为是系]|作为)")
_PROVISO = re.compile(r"\s*但")


def parse_chinese(marked: str) -> list[Provision]:
    provisions: list[Provision] = []
    pending = subject = triggers = ""
    for phrase in _PHRASE.findall(marked):
        named, modal = _SUBJECT.match(phrase), _modal(phrase)
        before = phrase[: modal.start()] if modal else phrase
        agent = _AGENT.search(phrase)
        near = _BEFORE_THE_MODAL.search(before) if modal else None
        is_closed = phrase[-1] in "；;。" or marked.endswith(phrase)
        is_condition = _is_condition(phrase, modal) or (
            not (modal or agent or is_closed) and not (named and _ACTS.match(phrase, named.end()))
        )
        if modal and modal[0] in ("禁止", "严禁", "不允许"):
            near = _AFTER_A_BAN.match(phrase, modal.end()) or near
        own = near[1] if near else named["who"] if named and not named["owns"] else ""
        own = "".join(re.findall(PARTY, own))
        if is_condition and not (is_closed and not provisions):
            pending, triggers = pending + phrase, triggers or own
            subject = own or subject
        elif provisions and not (modal or agent or own or pending):
            last = provisions[-1]
            provisions[-1] = replace(last, text=last.text + phrase, predicate=last.predicate + phrase)
        else:
            owners = named["who"][0] if named and named["owns"] and not near else ""
            predicate = phrase[modal.end() if modal else named.end() if named else 0 :]
            is_by_agent = bool(agent and not own)
            actors = "".join(re.findall(PARTY, agent[2])) if agent and is_by_agent else own
            subject = actors or ("" if owners else subject)
            provisions.append(
                Provision(
                    Mood[modal.lastgroup or ""] if modal else Mood.STATES,
                    pending + phrase,
                    pending + phrase[: len(phrase) - len(predicate)],
                    predicate,
                    subject,
                    receives=bool(agent["gets"] if agent and is_by_agent else _RECEIVES.match(predicate)),
                    owners=owners,
                    triggers=triggers,
                    is_proviso=bool(_PROVISO.match(pending + phrase)),
                )
            )
            pending = triggers = ""
        if phrase[-1] == "。":
            subject = ""
    if pending and provisions:
        last = provisions[-1]
        provisions[-1] = replace(last, text=last.text + pending, triggers=last.triggers or triggers)
    return provisions


def _modal(phrase: str) -> re.Match[str] | None:
    """Returns a phrase's modal. A promise gives way to what is promised: "承诺不得" forbids."""
    modals = list(_MODAL.finditer(phrase))
    is_promise = len(modals) > 1 and modals[0][0] in ("承诺", "保证")
    return modals[is_promise] if modals else None


def _is_condition(phrase: str, modal: re.Match[str] | None) -> bool:
    if _ENDS_A_CONDITION.search(phrase):
        return True
    # "不能" after "因" or "如" says what someone cannot do, and forbids nothing.
    return bool(_CONDITION.match(phrase)) and (not modal or modal[0] in ("不能", "需", "需要"))
