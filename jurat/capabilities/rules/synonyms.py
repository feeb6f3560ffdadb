"""Words that contracts and correspondence use for one another. Each group is known by its first."""

from jurat.knowledge.indexing.terms import terms_of

_GROUPS = """
    pay,paid,payment,payable,remit,bear,borne buy,bought,purchase sell,sold,sale
    deliver,delivery,ship,shipment
    send,sent,dispatch receive,receipt,obtain,acquire give,gave,given,provide,furnish,supply grant,confer
    notify,notice,notification disclose,disclosure,reveal,divulge,share keep,kept,retain,retention
    terminate,termination,cancel,end begin,began,start,commence expire,expiry,expiration renew,renewal,extend
    assign,transfer copy,reproduce,duplicate destroy,destruction,delete,erase repair,fix,remedy,cure
    amend,modify,change,vary,alter consent,approval,approve,permission inspect,examine,audit sign,execute
    hire,recruit liable,liability,responsible,responsibility indemnify,indemnity,compensate,reimburse
    price,fee,charge,cost goods,products,merchandise agreement,contract employee,staff,personnel
    oral,orally,verbal,verbally written,writing defect,defective,faulty own,ownership,title
    govern,construe warrant,warranty,guarantee identify,mark,designate,label limit,cap
    支付,付款,缴纳,付清,给付 交付,交货,发货 解除,终止 通知,告知 披露,泄露,透露 转让,让与 维修,修理,修缮
    承担,负担,负责 同意,批准,许可 返还,退还,归还 签订,签署,订立 合同,协议 变更,修改 赔偿,补偿 开始,起算
"""
_FIRST = {
    terms_of(word)[0] if word.isascii() else word: terms_of(words[0])[0] if word.isascii() else words[0]
    for words in (group.split(",") for group in _GROUPS.split())
    for word in words
}


def first_synonym(term: str) -> str:
    return _FIRST.get(term, term)
