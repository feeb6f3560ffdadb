"""The terms of which a contract has only one, by their words in a lower-case clause."""

import re

_NEAR = r"[^.;。；]{0,80}?"
_FAR = r"[^.;。；]{0,250}?"

SINGLE_TOPICS = {
    name: re.compile(words)
    for name, words in {
        "convenience": r"for (?:its )?convenience|without (?:giving |stating )?(?:a |any )?(?:cause|reason)"
        r"|for (?:any|no) (?:or no )?reason|at will"
        r"|^(?!.*\b(?:if|in the event|breach\w*|default|fail\w*)\b).*?"
        rf"(?:at any time|terminate this \w+ (?:on|upon|by giving|with)\b{_NEAR}notice)"
        r"|任意|随时|无理由|无[需须](?:说明|任何)*理由"
        r"|^(?!.*(?:违|逾期|的，)).*?提前[^。；]{1,24}(?:解除|终止)",
        "cap": rf"liab(?:le|ilit\w+){_FAR}(?:exceed|(?<!not )limited to|capped|in excess of|more than)"
        r"|(?:责任|赔偿)[^。；]{0,30}(?:不得?超过|为限|上限)",
        "interest": rf"interest{_NEAR}(?:%|per ?cent|\brate\b|accrue|\[ ?\*)|(?:%|per ?cent){_NEAR}interest"
        r"|利息|利率|滞纳金",
        "payment terms": rf"\b(?:pay|paid|payable|payments?|due)\b{_NEAR}(?:within|\bnet\b)|\bnet \d"
        r"|payment (?:terms?|period)|[日月天]内[^。；]{0,12}(?:支付|付清|付款)|付款期限|账期",
        "warranty": r"warrant|质保|保修|质量保证(?!金)",
        "deposit": r"deposit|押金|保证金|定金",
        "rent": r"\brent(?:al)?\b|租金|房租",
        "price": r"(?:total|contract|purchase) (?:price|value|amount|sum)"
        r"|合同(?:的)?(?:总价款?|总?金额|价款)|总价款?|总金额",
        "duration": r"(?:initial term|\bterm of this \w+|the term)\W? (?:of|is|shall|will|means)\b"
        rf"|\b(?:agreement|contract|term|lease)\b{_NEAR}(?:continues?|remains?) (?:\w+ ){{0,5}}for"
        r"|term\W? means|(?:合同|协议|租赁)的?(?:期限|有效期)|租期",
    }.items()
}
CHOOSES_A_LAW = re.compile(
    rf"(?:governed|construed|interpreted){_FAR}\blaws?\b|\blaws? of{_NEAR}(?:govern|appl(?:y|ies))\b"
    r"|governing law(?: is|:| shall)|适用[^。；，]{0,20}法律?|受[^。；，]{0,20}法律?的?管辖"
)
_PLACE = r"[A-Z][a-zA-Z'’]+(?: (?:(?:and|of|&) )?(?!Law|LAW|WITHOUT|AND\b|EXCL)[A-Z][a-zA-Z'’]+){0,4}"
_LAW = re.compile(
    rf"(?i:laws? of (?:the )?(?:(?:state|commonwealth|province) of )?)({_PLACE})"
    rf"|(?:by|with|under|to|is) (?:the )?(?!Applicable|Governing)({_PLACE}) [Ll]aws?\b"
    r"|(?:适用|受)(?!的|有关|相关|法律)([^，。；（）法的]{2,16}?|法国)(?:的|现行)?法"
)
_ALIASES = {
    "english": "england",
    "england and wales": "england",
    "中华人民共和国": "中国",
    "prc": "people's republic of china",
}


def law_in(words: str) -> str | None:
    """Returns the place whose law a governing-law clause chooses."""
    found = _LAW.search(re.sub(r"the United States(?: of America)? and (?:of )?(?=the State)", "", words))
    return found[found.lastindex or 0] if found else None


def law_key(place: str) -> str:
    plain = place.lower().replace("’", "'")
    return _ALIASES.get(plain, plain)
