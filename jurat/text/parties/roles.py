"""The roles that contracts give their parties, and the brackets in which they give them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jurat.text.characters import one_line

OPPOSITES = (
    (
        "Supplier|Seller|Vendor|Provider|Service Provider|Contractor|Consultant|Manufacturer",
        "Customer|Buyer|Purchaser|Client|Subscriber|Distributor|Reseller",
    ),
    ("Licensor", "Licensee"),
    ("Landlord|Lessor", "Tenant|Lessee"),
    ("Employer", "Employee"),
    ("Lender", "Borrower"),
    ("Franchisor", "Franchisee"),
    ("Controller", "Processor"),
    ("Party A", "Party B"),
    ("甲方", "乙方"),
    ("卖方|出卖人|供方|供货方|供应商|供应方", "买方|买受人|需方|采购方|客户"),
    ("出租方|出租人", "承租方|承租人"),
    ("委托方|委托人", "受托方|受托人|服务方"),
    ("发包方|发包人", "承包方|承包人"),
    ("转让方|转让人", "受让方|受让人"),
    ("贷款方|贷款人|出借方|出借人", "借款方|借款人"),
    ("用人单位", "劳动者"),
)
"""The usual names of the two sides of each kind of contract."""

_SIDES = "|".join(side for pair in OPPOSITES for side in pair).split("|")
ENGLISH_ROLE = "|".join(
    [
        *filter(str.isascii, _SIDES),
        "Party [C-D12]|Discloser|Recipient|Disclosing Party|Receiving Party|Company|Partner|Sponsor|Agent"
        "|Guarantor",
    ]
)
HAN_ROLE = "|".join(
    [*(it for it in _SIDES if not it.isascii()), "[丙丁]方|(?:披露|接收|接受|被?许可|保证)[方人]"]
)

_NOT_A_ROLE = re.compile(
    r"(?i)agreement|amendment|addendum|contract\b|\bdate|^(?:the )?part(?:y|ies)$|^(?:services?|products?"
    r"|china|order)$"
    r"|\b(?:term|lease|act|prc|nda|deed|purpose|information|project|transaction|territory)$"
    r"|^(?-i:U\.?S\.?A?|UK)$"
)
_BRACKET = re.compile(r"\(((?:[^()]|\([^()]{0,60}\)){1,300}+)\)")
_QUOTED = re.compile(
    r"""(?<![\w,.])["“”'‘]{1,2}\s?([^\W_][^"“”‘()]{0,50}?)[,.;]?\s?(?:["“”]|['’](?!\w)|\Z)"""
)
_CALLED = (
    r"(?i:(?:herein(?:after)?|hereafter|henceforth)[,\s]{1,4}(?:(?:also|\w+ly)\s+)?(?:(?:referred\s+to"
    r"|known)\s+as|called)?|referred\s+to\s+(?:\w+\s+){0,3}?as)"
)
_PLAIN = r"\s{0,4}(?:[Tt]he\s+)?([A-Z][\w&-]{0,25}(?:\s[A-Z][\w&-]{0,25}){0,2})"
_UNQUOTED = re.compile(rf"(?P<called>{_CALLED})?{_PLAIN}\s?")
_UNBRACKETED = re.compile(
    rf"""{_CALLED}[\s:]{{0,4}}(?:the\s+)?["“'‘]([^"“”()]{{1,50}}?)[,.]?["”'’]|{_CALLED}{_PLAIN}"""
    rf"""|\bas\s(?:the\s)?["“]?({ENGLISH_ROLE})\b"""
)
_EITHER = re.compile(r"(?i)\b(?:one|each|either|a|the|other)\s+party\s*\Z|\bthe\s+other\s*\Z")
_TRADES_AS = re.compile(r"(?i:\bd/?b/?a\b/?|\b[ot]/a\b|doing\s+business\s+as|trading\s+as)" + _PLAIN)


class RoleClause(NamedTuple):
    """The words that give a party its roles, such as `(the "Supplier")`."""

    start: int
    end: int
    roles: tuple[str, ...]


def is_common_role(words: str) -> bool:
    return re.fullmatch(f"(?i)(?:the )?(?:{ENGLISH_ROLE}|{HAN_ROLE})s?", words) is not None


def is_a_role(words: str) -> bool:
    return any(map(str.isalpha, words)) and not _NOT_A_ROLE.search(words)


def find_brackets(text: str, start: int, end: int) -> list[tuple[int, int]]:
    return [match.span() for match in _BRACKET.finditer(text, start, end)]


def find_role_clauses(text: str, start: int, end: int) -> list[RoleClause]:
    """Returns the clauses in a span that give roles, in order."""
    # The role in 'one party (the "Recipient")' is either's.
    clauses = [
        RoleClause(*it.span(), _kept(_in_bracket(text, it[1])))
        for it in _BRACKET.finditer(text, start, end)
        if not _EITHER.search(text, max(0, it.start() - 20), it.start())
    ]
    for match in _UNBRACKETED.finditer(text, start, end):
        if not any(it.start <= match.start() < it.end for it in clauses):
            clauses.append(RoleClause(*match.span(), _kept(iter([match[match.lastindex or 0]]))))
    return sorted(it for it in clauses if it.roles)


def trading_names(text: str, start: int, end: int) -> list[str]:
    return [one_line(match[1]) for match in _TRADES_AS.finditer(text, start, end)]


def _in_bracket(text: str, words: str) -> Iterator[str]:
    if re.match(r"(?i)\s?(?:formerly|f/?k/?a|previously)", words):
        return
    yield from _QUOTED.findall(words)
    # With no quotation marks it may be part of an address, unless the contract goes on to use it.
    plain = _UNQUOTED.fullmatch(words)
    if plain and (
        plain["called"] or is_common_role(plain[2]) or (len(plain[2]) > 1 and text.count(plain[2]) > 2)
    ):
        yield plain[2]


def _kept(roles: Iterator[str]) -> tuple[str, ...]:
    return tuple(re.sub("(?i)^the ", "", one_line(role)) for role in roles if is_a_role(one_line(role)))
