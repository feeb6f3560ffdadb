"""Whether a phrase such as "supply agreement" points at one document, going by the words around it."""

import re
from collections.abc import Sequence

from jurat.knowledge.retrieval.words import QueryWord

_INDEFINITE = re.compile(
    r"(?:\b(?:an?|[Aa]ny|An?(?= [a-z])|^An?|[Aa]nother|[Oo]ther|[Ee]ach|[Ee]very|[Aa]ll|[Ss]ome|[Nn]o)\s+"
    r"|(?:哪(?:些|一?[个份种])?|什么|任何|任一|某一?[个份]?|一[个份]|每一?[个份]|所有|其他|其它|别的"
    r"|有没有|是否有|是否存在|有无)的?)\Z"
)
_INTERROGATIVE = re.compile(r"\b(?:which|what|whose)\s+\Z", re.IGNORECASE)
_SET_ASIDE = re.compile(
    r"\b(?:(?:other|rather) than|except(?:ing)?|excluding|ignoring|besides|(?:apart|aside) from|outside"
    r"|instead of|unlike|not)\s+(?:(?:for|in|of|under|including|counting)\s+)?(?:(?:the|our|my)\s+)?[\"“']?\Z"
    r"|(?:(?<![解删免扣清消拆废])除[了去开]?|不包括|不含|不看|而不是|而非)[在与和]?[《“]?\Z",
    re.IGNORECASE,
)
_AND_THE_REST = re.compile(
    r"""["”'》]?(?:[以之]外|[或和与及]者?(?:任何)?(?:其他|其它|别的)"""
    r"|,? (?:or|and) (?:(?:in|under) )?(?:(?:any|all|the|our) )?(?:an)?others?\b)"
)
_LOOK_BACK = 40


def is_definite(question: str, phrase: Sequence[QueryWord], noun: QueryWord) -> bool:
    """Returns whether a phrase refers to a particular document.

    It does not in "a lease", "which lease", "other than the Acme lease" or "the Acme lease or any other".
    """
    # A phrase takes in every word before its noun that could be a name, and so some of these.
    leading = [word for word in phrase if word.start <= noun.start]
    befores = [question[max(word.start - _LOOK_BACK, 0) : word.start] for word in leading]
    if any(_INDEFINITE.search(before) or _SET_ASIDE.search(before) for before in befores):
        return False
    # In "what law governs Acme's lease?" the question word belongs to another noun.
    named_later = not leading[0].capitalised and any(word.capitalised for word in leading[:-1])
    if _INTERROGATIVE.search(befores[0]) and not named_later:
        return False
    return not _AND_THE_REST.match(question, phrase[-1].end)


def could_be_name(word: QueryWord) -> bool:
    """Returns False for a Chinese word that is no noun, such as the verb that opens 比较岚汀租赁合同."""
    if not word.chinese:
        return True
    # Importing it loads a dictionary, which a collection in English never needs.
    import rjieba

    return all(tag.startswith(("n", "x")) for _, tag in rjieba.tag(word.text))
