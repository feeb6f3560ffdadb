"""Reduces a statement to its meaning, by which an ask is matched to a statement that was learned.

Every word is kept in its order, so a negation, another party or another figure is another statement.
"""

import re
import unicodedata
from functools import lru_cache

from jurat.infra.digests import sha256_of
from jurat.text.characters import HAN

_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[{HAN}]|[^\W\d{HAN}]+|(?<!\w)-(?=\d)|[^\w\s.,;:()\"'“”‘’。、‐‑-]")
_ARTICLE = re.compile(r"(?:^\s*A|\ba|\b[Aa]n|\b[Tt]he)\s+(?=[^\W\d])")
_SAME = {
    "shall not": "must not|will not|may not|cannot|can not|is not (?:allowed|permitted) to|agrees not to",
    "shall": "must|will|has to|is obliged to|is obligated to|agrees to",
    "may": "can|is (?:allowed|permitted|entitled|free) to",
    "receiving party": "recipient",
    "disclosing party": "discloser",
    "agreement": "(?:this )?(?:agreement|contract|nda)",
    "不 得": "不 可 以|不 能",
    "应 当": "必 须|应 该",
    "可 以": "有 权",
}
_REWRITES = [(re.compile(rf"(?<!\S)(?:{others})(?!\S)"), usual) for usual, others in _SAME.items()]


@lru_cache(maxsize=4096)
def meaning_of(statement: str) -> str:
    """Returns a digest that ignores case, articles, punctuation, and the choice among a few equal words."""
    plain = _ARTICLE.sub("", unicodedata.normalize("NFKC", statement))
    words = " ".join(_TOKEN.findall(plain.casefold()))
    for others, usual in _REWRITES:
        words = others.sub(usual, words)
    return sha256_of(words)[:24]
