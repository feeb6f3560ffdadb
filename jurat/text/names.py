"""Finds and compares the names of companies."""

import re
import unicodedata

from jurat.text.characters import HAN

LEGAL_FORMS = (
    r"s\.?a\.? de c\.?v|inc(?:orporated)?|corp(?:oration)?|l\.?l\.?[cp]|l\.?p|ltd|limited|plc|gmbh|co"
    r"|company|pte|pty"
    r"|s\.?a\.?(?:s|r\.?l)?|[bn]\.?v|n\.a|a[bg]|s\.?p\.?a|oyj?|kg(?:aa)?|ug|s\.?e|s\.?r\.?[lo]|s\.l|a/s"
    r"|asa|aps"
    r"|k\.?k|sdn|bhd|berhad|pvt|ltda|c\.v|kft|ulc|p?lll?[cp]|p\.c|p?jsc|fze|fzco|bvba|d\.o\.o|sp\. z o\.o"
)
HAN_FORMS = "股份有限公司|有限责任公司|有限公司|事务所|研究院|公司|银行|大学"
_SPACE = r"(?:[ \xa0]{1,8}|\n)"
_WORD = r"(?!AND\b|BETWEEN\b|WHEREAS\b)[a-z]?[A-ZÀ-Þ][\w'’&-]{0,30}(?:[./]\w{1,5}){0,3}"
_RUN = rf"{_WORD}(?:(?:\s(?:&|of|de|\([A-Z]\w{{1,15}}\)))?{_SPACE}(?:{_WORD}|\d{{1,4}}\b)){{0,7}}"
# "Reno, NV" is an address, and "a Delaware corporation" a description.
_FORM = (
    rf"(?:\.?(?!, +(?:NV|CO|Co)\b),?{_SPACE}(?!corporation|company|limited)(?i:{LEGAL_FORMS})\b"
    r"(?!\s(?i:liability|partnership|number|no\b|name))){1,3}\.?"
)
COMPANY = re.compile(rf"(?<![\w.'’&-])(?:{_RUN}|[a-z]\w{{1,20}}\.com)(?<!\bThe){_FORM}")
_ANY_FORM = re.compile(rf"\s(?=[A-Zilp])(?i:{LEGAL_FORMS})\b")
HAN_COMPANY = re.compile(
    rf"(?:(?<![{HAN}）)])|(?<=[与由和及向系]))"
    rf"((?:(?![与由及向系]|鉴于|本合同|本协议)[{HAN}]|[（(][{HAN}]{{2,4}}[）)]){{4,30}}?"
    rf"(?:{HAN_FORMS}))"
)
_FORM_AT_END = re.compile(rf"(?:[ ,.&]{{1,3}}(?:{LEGAL_FORMS})){{1,4}}\.?$|(?:{HAN_FORMS})$")
_SPELLINGS = {"incorporated": "inc", "corporation": "corp", "limited": "ltd", "company": "co", "责任": ""}


def find_companies(text: str) -> list[str]:
    """Returns every company that a text names, whether a party or not."""
    found = [match[0] for match in COMPANY.finditer(text)] if _ANY_FORM.search(text) else []
    return found if text.isascii() else found + [match[1] for match in HAN_COMPANY.finditer(text)]


def name_key(name: str) -> tuple[str, str]:
    """Splits a name from its legal form, and drops case, spacing and punctuation from both."""
    folded = " ".join(unicodedata.normalize("NFKC", name[:200]).casefold().split()).removeprefix("the ")
    form = _FORM_AT_END.search(folded)
    at = form.start() if form else len(folded)
    ending = re.sub("|".join(_SPELLINGS), lambda word: _SPELLINGS[word[0]], folded[at:])
    return re.sub(r"[\W_]", "", folded[:at].replace("&", "and")), re.sub(r"[\W_]", "", ending)


def same_name(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Whether two name keys match: Acme Ltd is Acme, but is not Acme GmbH."""
    return one[0] == other[0] and (one[1] in other[1] or other[1] in one[1])


def without_form(name: str) -> str:
    """Returns a name without its legal form: "Acme Tools" for "Acme Tools Pte. Ltd."."""
    form = _FORM_AT_END.search(name.lower())
    return name[: form.start()] if form else name
