"""Finds the parties that a contract's opening names, and the roles by which the rest of it calls them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from jurat.text.characters import HAN, one_line
from jurat.text.names import COMPANY, FORM, HAN_COMPANY, HAN_FORMS, RUN, name_key

MOST_PARTIES = 8
# A cover and a table of contents may come first.
_SEARCHED = 30_000
_OPENING = 1500

_NAME = re.compile(rf"[\s:]{{0,9}}(?:\(?\w[.)]\s{{1,4}})?(?:the\s)?({RUN}(?:{FORM})?)")
_ROLE = re.compile(
    r"""\([^()"“]{0,60}["“'‘]([A-Za-z][^"“”()\n]{0,40}?)[,.]?["”“'’][^()]{0,90}\)"""
    r"""|(?i:hereinafter|referred\sto\sas)[a-z ]{0,30}["“]([A-Z][^"“”\n]{0,40}?)[,.]?["”]"""
    r"|\((?:the|hereinafter(?: the)?) ([A-Z][a-z]+(?: [A-Z][a-z]*)?)\)"
)
_NOT_A_ROLE = re.compile(
    r"(?i)agreement|amendment|addendum|contract\b|date|^(?:the )?part(?:y|ies)$"
    r"|\b(?:term|lease|act|prc|nda|deed|purpose|information|project|transaction)$|^(?:service|product)s?$"
)
_DESCRIBES = re.compile(r"(?i)(?:\b(?:an?|of|at|in|by its|c/o)\s|\d,?\s)\Z")
_BETWEEN = re.compile(r"(?i)\b(?:between|among(?:st)?)\b(?:\sthe\s(?:following\s)?parties[^:.]{0,40}:)?")
_AND = re.compile(r"[\s,;.]{0,6}(?:on the one (?:hand|part)[\s,;]{1,3})?(?:(?i:and)\b,?|(?=\(?\d[.)]\s))")
_RECITALS = re.compile(
    r"(?i:\b(?:whereas|recitals?|background|witnesseth|now,? therefore|table of contents)\b)"
    r"|\n\s*(?:#|1\.1\b)|(?:\)|(?<=[a-z]{4}))\.\s+(?!(?i:and)\b)(?=[A-Z][a-z]|\d\.\s(?:The|This)\b)"
)
_ROLE_WORDS = (
    "Party [A-D]|Supplier|Buyer|Seller|Purchaser|Customer|Client|Vendor|Provider|Licensor|Licensee|Landlord"
    "|Tenant|Lessor|Lessee|Contractor|Consultant|Employer|Employee|Lender|Borrower|Distributor|Discloser"
    "|Recipient|Disclosing Party|Receiving Party"
)
_LABELLED = re.compile(
    rf"(?m)^[-|# ]{{0,4}}((?i:{_ROLE_WORDS}))(?: \((?:the )?(\w[\w ]{{1,20}})\))? ?[:|] ?({RUN}(?:{FORM})?)"
)
_HAN_ROLE = (
    "[甲乙丙丁买卖供需]方|用人单位|劳动者|供应商|客户|买受人|出卖人"
    "|(?:出租|承租|委托|受托|发包|承包|披露|接收|接受|被?许可|采购|供货|供应|服务|转让|受让|借款|贷款|出借|保证)[方人]"
)
_HAN_LABELLED = re.compile(
    rf"({_HAN_ROLE}) ?(?:[（(]([^（()）\n]{{1,14}})[）)])? ?[：:|] {{0,4}}"
    rf"((?:[{HAN}A-Za-z]|[（(][{HAN}]{{2,4}}[）)]){{2,30}}?(?:{HAN_FORMS})"
    rf"|[{HAN}]{{2,20}}(?![{HAN}：:])|{RUN}(?:{FORM})?)"
    r"(?:[（(](?:以下|下)简?称为?[“\"]?([^“”\"（()）]{1,12})[”\"]?[）)])?"
)


class Party(NamedTuple):
    name: str
    roles: tuple[str, ...]
    start: int
    end: int
    is_named: bool = True
    """False where the contract gives only a role, which then stands as the name."""


def find_parties(text: str) -> list[Party]:
    head = text[:_SEARCHED]
    found = list(_labelled(head[: _OPENING * 2]))
    if len(found) < 2:
        found += _introduced(head)
    if len(found) < 2 and not head.isascii():
        found += (_party(it, 1, it[2]) for it in HAN_COMPANY.finditer(head, 0, _OPENING // 3))
    parties: dict[str, Party] = {}
    for party in found:
        first = parties.setdefault(key := "".join(name_key(party.name)), party)
        parties[key] = first._replace(roles=tuple(dict.fromkeys(first.roles + party.roles)))
    return list(parties.values())[:MOST_PARTIES]


def _party(match: re.Match[str], group: int, *roles: str | None) -> Party:
    name = re.sub(r"(?i)(?<=ited|tion|pany|.llc|.plc|gmbh)\.$", "", one_line(match[group]))
    return Party(name[:120], tuple(role for role in roles if role), *match.span(group))


def _labelled(opening: str) -> Iterator[Party]:
    for match in _LABELLED.finditer(opening):
        line = _LABELLED.match(
            opening, match.start(), opening.find("\n", match.start(3)) % (len(opening) + 1)
        )
        if line:
            yield _party(line, 3, line[1].title(), line[2])
    for match in _HAN_LABELLED.finditer(opening):
        if not re.search("盖章|签[字章名]|代表|地址|电话", match[3] + (match[2] or "")) or "公司" in match[3]:
            others = re.findall(_HAN_ROLE, match[2] or "")
            yield _party(match, 3, match[1], *others, match[4])


def _introduced(head: str) -> list[Party]:
    """Returns the first list of parties that gives them roles, or else the first list."""
    anchors = [match.end() for match in _BETWEEN.finditer(head)][:6]
    lists = [(at, _listed(head, at, named=True)) for at in anchors]
    lists.append((0, _listed(head, 0, named=False)))
    for _, parties in lists:
        if sum(bool(party.roles) for party in parties) > 1:
            return parties
    return max((parties for at, parties in lists if at < _OPENING), key=lambda it: min(len(it), 2))


def _listed(head: str, start: int, *, named: bool) -> list[Party]:
    stop = _RECITALS.search(head, start + 20, start + _OPENING) if named else None
    end = stop.start() + 1 if stop else start + _OPENING
    roles = [it for it in _ROLE.finditer(head, start, end) if not _NOT_A_ROLE.search(it[it.lastindex or 0])]
    # A heading or a cover page gives a name its own line, and a name that wraps ends a long one.
    breaks = [start + it.end() for it in re.finditer(r"(?m)^[^\n]{0,60}\n", head[start:end])]
    names = [
        _party(match, 0)
        for first, last in pairwise([start, *breaks, end])
        for match in COMPANY.finditer(head, first, last)
        if not _DESCRIBES.search(head, max(start, match.start() - 8), match.start())
        and not any(role.start() <= match.start() < role.end() for role in roles)
    ]
    joins = [join.end() for role in roles if (join := _AND.match(head, role.end()))]
    for at in [start, *joins] if named else joins:
        match = _NAME.match(head, at, end)
        if match and not any(it.start < match.end() and match.start(1) < it.end for it in names):
            names.append(_party(match, 1))
    parties: list[Party] = []
    for name in sorted(names, key=lambda it: it.start):
        role = next((it for it in roles if 0 <= it.start() - name.end + 1 < 500), None)
        rivals = [it for it in names if role and name.start < it.start < role.start()]
        if role and (
            not rivals or re.search("collectively|together|f/k/a|formerly", head[name.end : role.end()])
        ):
            quoted = re.findall(r'["“]([A-Z][^"“”]{0,40}?)[,.]?["”]', role[0]) or [role[role.lastindex or 0]]
            name = name._replace(
                roles=tuple(it.removeprefix("the ") for it in quoted if not _NOT_A_ROLE.search(it))
            )
        # Any capitalised words may follow "and".
        sure = name.roles or name_key(name.name)[1] or (named and not parties)
        if sure and not _NOT_A_ROLE.search(name.name):
            parties.append(name)
    return parties
