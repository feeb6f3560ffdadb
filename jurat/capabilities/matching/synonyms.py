"""Synonyms in contracts and correspondence. The first word of each group stands for the rest."""

import re

from jurat.knowledge.indexing.terms import terms_of

_ENGLISH = """
    pay,paid,payment,payable,remit,bear,borne buy,bought,purchase sell,sold,sale send,sent,dispatch
    deliver,delivery,ship,shipment receive,receipt,obtain,acquire give,gave,given,provide,furnish,supply
    grant,confer notify,notice,notification disclose,disclosure,reveal,divulge,share,convey,communicate
    keep,kept,retain,retention terminate,termination,cancel,end begin,began,start,commence
    expire,expiry,expiration renew,renewal,extend assign,transfer copy,reproduce,reproduction,duplicate
    destroy,destruction,delete,erase repair,fix,remedy,cure amend,modify,change,vary,alter
    consent,approval,approve,permission inspect,examine,audit sign,execute hire,recruit
    liable,liability,responsible,responsibility indemnify,indemnity,compensate,reimburse
    price,fee,charge,cost goods,products,merchandise agreement,contract employee,staff,personnel
    oral,orally,verbal,verbally written,writing defect,defective,faulty own,ownership,title
    warrant,warranty,guarantee identify,mark,designate,label limit,cap include,mean,comprise
    survive,survival,continue,remain obligation,duty,covenant adviser,advisor confidential,proprietary
    law,legal,statute,statutory court,judicial,tribunal require,compel negotiate,discuss license,licence
"""
_CHINESE = """
    支付,付款,缴纳,付清,给付 交付,交货,发货 解除,终止 通知,告知 披露,泄露,透露 转让,让与 维修,修理,修缮
    承担,负担,负责 同意,批准,许可 返还,退还,归还 签订,签署,订立 合同,协议 变更,修改 赔偿,补偿 开始,起算
"""
# A party's name must not be taken for the verb in it.
_ROLES = {
    "receiving party": "Recipient",
    "receiver": "Recipient",
    "disclosing party": "Disclosor",
    "discloser": "Disclosor",
}


def _firsts(groups: str) -> dict[str, str]:
    return {word: group.partition(",")[0] for group in groups.split() for word in group.split(",")}


_STEMS = {terms_of(word)[0]: terms_of(first)[0] for word, first in _firsts(_ENGLISH).items()}
_PHRASES = _firsts(_CHINESE) | _ROLES
_PHRASE = re.compile(f"(?a:(?i:{'|'.join(_PHRASES)}))")


def with_first_synonyms(text: str) -> str:
    """Replaces the Chinese and role synonyms, which must be done before a text is split into terms."""
    return _PHRASE.sub(lambda it: _PHRASES[it[0].lower()], text)


def first_synonym(term: str) -> str:
    return _STEMS.get(term, term)
