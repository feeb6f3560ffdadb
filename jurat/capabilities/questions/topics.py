"""The topics that contracts are asked about, with their patterns in English and Chinese."""

import re
from typing import NamedTuple


class Topic(NamedTuple):
    name: str
    asked: re.Pattern[str]
    said: re.Pattern[str]
    restricts: bool
    """Whether it is usually put in the negative, so that a "not" does not deny it."""


def _topic(name: str, asked: str, said: str | None = None, *, restricts: bool = False) -> Topic:
    """Compiles a topic's lower-case patterns for questions and for clauses. `said` defaults to `asked`."""
    return Topic(name, re.compile(asked), re.compile(said or asked), restricts)


_NEAR = r"[^.;。；]{0,80}?"
_FAR = r"[^.;。；]{0,250}?"
_ITSELF = r"\b(?:agreement|contract|term|lease)\b"

# A topic uses up the words of the question that it matches, so the narrower comes first.
TOPICS = (
    _topic(
        "law",
        r"(?:governing|applicable|choice of) law|laws? (?:\w+ )?(?:governs?|appl\w+)|governed by(?=.* law)"
        r"|适用.{0,8}?法律?|法律适用|准据法|法律管辖",
        rf"(?:governed|construed|interpreted){_FAR}\blaws?\b|\blaws? of{_NEAR}(?:govern|appl(?:y|ies))\b"
        r"|governing law(?: is|:| shall)|适用[^。；，]{0,20}法律?|受[^。；，]{0,20}法律?的?管辖",
    ),
    _topic("arbitration", r"arbitra\w+|仲裁"),
    _topic(
        "forum",
        r"\bcourts?\b|jurisdiction|venue|disputes? (?:be )?(?:resol|settl|heard)\w*|法院|管辖|争议.{0,3}解决",
        rf"\bcourts?\b{_NEAR}jurisdiction|(?:jurisdiction|venue){_NEAR}\bcourts?\b"
        rf"|dispute{_FAR}(?:arbitration|\bcourts?\b)|法院[^。；]{{0,8}}(?:诉|管辖)|仲裁",
    ),
    _topic(
        "convenience",
        r"for convenience|without (?:a |any )?(?:cause|reason)|for (?:any|no) reason|at will|at any time"
        r"|任意|随时|无理由|无因|无故",
        r"for (?:its )?convenience|without (?:giving |stating )?(?:a |any )?(?:cause|reason)"
        r"|for (?:any|no) (?:or no )?reason|at will"
        r"|^(?!.*\b(?:if|in the event|breach\w*|default|fail\w*)\b).*?"
        rf"(?:at any time|terminate this \w+ (?:on|upon|by giving|with)\b{_NEAR}notice)"
        r"|任意|随时|无理由|无[需须](?:说明|任何)*理由"
        r"|^(?!.*(?:违|逾期|的，)).*?提前[^。；]{1,24}(?:解除|终止)",
    ),
    _topic(
        "renewal",
        r"(?:auto(?:matic(?:ally)?)?[- ]?)renew\w*|renew\w* automatically|evergreen|自动(?:续|延|顺延)\w?",
        rf"automatic\w*{_NEAR}(?:renew|extend(?!ed by))|(?:renew|extend)\w*{_NEAR}automatic|auto-?renew"
        rf"|(?:shall|will) (?:be )?(?:renew|extend)\w*{_FAR}unless"
        rf"|(?:renew|continue)\w*{_NEAR}(?:successive|year to year)|自动(?:续|延|顺延)",
    ),
    _topic("extension", r"(?:non-)?renew\w*|续[约签租期展]", r"renew|extended for|续[约签租期展]|顺延"),
    _topic(
        "cap",
        r"(?:cap|limit\w*|ceiling) (?:on|of|to|for) (?:[\w'’]+ ){0,3}liabilit\w+"
        r"|liabilit\w+ (?:is )?(?:cap|limit)\w*"
        r"|(?:maximum|total|aggregate|capped|limited) liability|(?:cap|limit)s? (?:[\w'’]+ ){0,2}liability"
        r"|(?:赔偿责任|责任|赔偿).{0,5}?(?:上限|限额|限制)",
        rf"liab(?:le|ilit\w+){_FAR}(?:exceed|(?<!not )limited to|capped|in excess of|more than)"
        r"|(?:责任|赔偿)[^。；]{0,30}(?:不得?超过|为限|上限)",
        restricts=True,
    ),
    _topic(
        "competition",
        r"non-?compet\w+|竞业(?:限制|禁止)?|不竞争",
        r"\b(?:(?:shall|will|may|agrees?|covenants?) not|neither)\b(?! permit)"
        r"(?:(?!except|assign|disclos)[^.;]){0,250}?"
        r"\bcompet(?:e|es|ing|itors?|ition with|itive (?:with|to|product|business|service))\b"
        r"|竞业|不得[^。；]{0,40}竞争",
        restricts=True,
    ),
    _topic(
        "solicitation",
        r"(?:non|no)-?solicit\w*|禁止招揽",
        rf"\b(?:not|neither)\b{_FAR}\b(?:solicit|entice)|不得[^。；]{{0,40}}(?:招揽|招聘|聘用|劝诱)",
        restricts=True,
    ),
    _topic("control", r"change (?:of|in) control|控制权(?:发生)?变[更动]", restricts=True),
    _topic(
        "favoured",
        r"most[- ]favou?red(?:[- ]\w+)?|最惠(?:待遇)?",
        r"most[- ]favou?red|no less favou?rable|最惠",
    ),
    _topic(
        "force majeure",
        r"force majeure|不可抗力",
        r"force majeure|beyond \w+ reasonable control|不可抗力",
        restricts=True,
    ),
    _topic(
        "interest",
        r"(?:late[- ]payments? )?interest(?: rate)?(?: (?:on|for) (?:a )?(?:late|overdue) \w+)?"
        r"|(?:逾期)?(?:利息|利率)|滞纳金",
        rf"interest{_NEAR}(?:%|per ?cent|\brate\b|accrue|\[ ?\*)|(?:%|per ?cent){_NEAR}interest|利息|利率"
        r"|滞纳金",
    ),
    _topic("damages", r"liquidated damages|penalt(?:y|ies)|违约金"),
    _topic(
        "payment terms",
        r"payment (?:terms?|period)|(?:pay|settle) (?:an |the |our |their )?invoices?"
        r"|invoices? (?:be )?(?:due|paid)"
        r"|(?<=have )to pay\W*$|付款期限?|账期|付款时间",
        rf"\b(?:pay|paid|payable|payments?|due)\b{_NEAR}(?:within|\bnet\b)|\bnet \d|payment (?:terms?|period)"
        r"|[日月天]内[^。；]{0,12}(?:支付|付清|付款)|付款期限|账期",
    ),
    _topic(
        "termination", r"terminat\w+|cancel\w*|\b(?:exit|end|leave)(?= (?:the|this|it)\b)|解除|终止|解约|退租"
    ),
    _topic("breach", r"for cause|breach\w*|default|违约|违反", r"for cause|breach|default|违约|违反|逾期"),
    _topic("insolvency", r"insolven\w+|bankrupt\w*|破产|清算"),
    _topic("subcontracting", r"sub-?contract\w*|分包|转包"),
    _topic("subletting", r"sub-?(?:let|leas)\w*|转租"),
    _topic("sublicensing", r"sub-?licen[cs]\w*|[分再转]许可|转授权"),
    _topic(
        "assignment",
        r"\bassign\w*|transfer(?= (?:the|this) (?:agreement|contract))|转让",
        rf"\bassign(?!s\b|ee)(?=\w*{_NEAR}(?:agreement|contract|lease|rights|obligations))"
        rf"|(?<=be )assign(?=ed|able)|(?<=not )assignable|转让",
    ),
    _topic(
        "audit",
        r"\baudit\w*|审计|查账",
        rf"(?<!annual )(?<!of )\baudit(?!ed|ors)|(?:inspect|examine){_NEAR}(?:books|records)|审计|查账",
    ),
    _topic(
        "insurance",
        r"\binsur\w+|投保|保险",
        rf"(?:maintain|keep|carry|obtain|procure){_FAR}insurance|insurance{_NEAR}(?:least|less than|creased)"
        rf"|投保|购买[^。；]{{0,12}}险",
    ),
    _topic("indemnity", r"indemni\w+", r"indemnif|hold\w* harmless|\bdefend\b|赔偿"),
    _topic(
        "exclusivity",
        r"(?<!non-)\bexclusiv\w+|独家|排他|独占",
        r"exclusiv\w+\b(?! (?:of|jurisdiction|remed|venue|property|forum))|独家|排他|独占",
    ),
    _topic("confidentiality", r"confidential\w*|保密(?:义务)?", restricts=True),
    _topic("warranty", r"warrant\w+|质保期?|保修期?|质量保证期?", r"warrant|质保|保修|质量保证(?!金)"),
    _topic("deposit", r"deposit|押金|保证金|定金"),
    _topic("rent", r"\brent(?:al)?\b|租金|房租"),
    _topic(
        "price",
        r"(?:total|contract|purchase) (?:price|value|amount|sum)|合同(?:的)?(?:总价款?|总?金额|价款)|总价款?"
        r"|总金额",
    ),
    _topic("fee", r"\bfees?\b|服务费"),
    _topic("consent", r"consent|approval|permission|同意|批准"),
    _topic("notice", r"\bnotice\b|\bnotif\w+|通知"),
    _topic(
        "ownership",
        r"\bown(?:s|ership)?\b|归.?所有|所有权|归属",
        r"\bown(?:s|ed|ership)\b|shall own|property of|belong|\bvests?\b|归[^。；]{1,8}所有|所有权|归属",
    ),
    _topic(
        "start",
        r"effective date|(?:start|commencement) date|(?:takes?|comes? into|go into) (?:effect|force)"
        r"|become effective"
        r"|(?<=contract )(?:start|begin|commence|effective)|(?<=agreement )(?:start|begin|commence|effective)"
        r"|(?<=term )(?:start|begin)|(?<=lease )(?:start|begin)|生效日?|起租日?|开始",
        r"effective date|commencement date"
        rf"|{_ITSELF}{_NEAR}(?:\b(?:start|begin|commenc)|effective|(?:takes?|into) effect)"
        r"|生效|期限?[^。；]{0,12}[自从]",
    ),
    _topic(
        "end",
        r"expir\w+(?: date)?|\bend date|\bends?(?=\W*$)|到期日?|届满|结束|截止",
        rf"{_ITSELF}(?! year| of exclusiv){_NEAR}(?:commenc{_NEAR})?\b"
        r"(?:expir(?:e|es|ing)\b|end(?:s|ing)? on|until|through"
        r"|(?:continues?|remains?|effective|valid) (?:\w+ ){0,6}for|terminates? on|extended to)"
        r"|\bterm of this \w+ (?:is|shall|will)\b"
        r"|(?:expiration|expiry|end) date(?:\W? (?:is|means|shall)|:)|\bterm\W? (?:means|is)\b"
        r"|(?<!保密)期限[^。；]{0,40}至|到期日|有效期",
    ),
    _topic(
        "duration",
        r"(?:initial|contract|lease) term"
        r"|(?:term|duration|length) of (?:the|this) (?:contract|agreement|lease)"
        r"|(?:contract|agreement|lease) (?:last|run)|(?<=the )term(?=\W*$)"
        r"|(?:合同|协议|租赁)的?(?:期限|有效期)|租期",
        rf"(?:initial term|\bterm of this \w+|the term)\W? (?:of|is|shall|will|means)\b|{_ITSELF}{_NEAR}"
        r"(?:continues?|remains?) (?:\w+ ){0,5}for|term\W? means|(?:合同|协议|租赁)的?(?:期限|有效期)|租期",
    ),
)


def topics_in(question: str) -> tuple[list[Topic], str]:
    """Returns the topics of a lower-case question, and the rest of the question."""
    found = []
    for topic in TOPICS:
        question, times = topic.asked.subn(" ", question)
        if times:
            found.append(topic)
    return found, question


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
