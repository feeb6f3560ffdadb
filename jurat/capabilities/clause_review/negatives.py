"""Detects keywords that a sentence uses only in the negative."""

import re

from jurat.capabilities.clause_review.keyword_match import phrases_of, spelled
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.text.negation import NEGATING_WORDS

_REACH = 30
"""How many characters after a disclaimer it covers."""

# These match text as `spelled` returns it: stems, and Chinese by character.
_NO_DENIAL = re.compile(
    r" (?:not limit to|without limit|without prejudic|(?:not|no) (?:less|more|later|fewer) than"
    r"|whether or not|不 限 于|不 少 于|不 低 于)(?= |$)"
)
_NEGATIVE = re.compile(rf" (?:{NEGATING_WORDS}|nor|noth|void|prohibit|不(?! 经)|禁 止|无 效|无 权) ")
_JUST_BEFORE = re.compile(
    r"(?: (?:not|no|cannot|never|nor)(?: \S+){0,2}| (?:neither|no) parti(?: \S+){0,4}"
    r"|(?<! 除) [不非无未](?: \S)?(?: 自 动)?| 无 [需须](?: \S){0,8}| 不 [需必](?: \S){0,8})$"
)
_WITHOUT = re.compile(r"(?: without(?: \S+){0,8}| [未非不] 经(?: \S){0,10})$")
_DISCLAIMED = re.compile(
    r" (?:(?:no|not under ani) (?:oblig|duti)|not (?:be )?(?:requir|oblig) to"
    r"|noth (?:\S+ ){0,5}(?:grant|confer)"
    r"|不 构 成|不 视 为|不 设|[不无] (?:承 担|负 有)(?=(?: \S){0,8} 义 务))(?= )"
)
_NOT_NEEDED = re.compile(r"(?:\S+ ){0,4}(?:is|are|shall|will) not (?:be )?(?:requir|need|necessari) ")

# These read text as it is written.
_CONDITION = re.compile(
    r"(?i)\b(?:without|unless|except|other than|until|only|save|if|when|in the event)\b"
    r"|未经|非经|除非|除.{1,40}外|如果|若"
)
_A_RESTRICTION = re.compile(
    r"(?i)\b(?:no|not|non\w*|anti\w*|only|bar|barred|ban|banned)\b"
    r"|\b(?:forbid|prohibit|restrict|limit|cap\b|exclud|exclusion|excus|except|confiden|consent|waive"
    r"|disclaim|free)"
    r"|[不禁限免仅]|保密|同意|除外|排除"
)


def denials(phrase: str, text: str) -> list[bool]:
    """Returns whether each occurrence of a phrase in a text is negated. Both come from `spelled`."""
    found = []
    for match in re.finditer(re.escape(phrase), text):
        before = _NO_DENIAL.sub(" _ _ _", text[max(0, match.start() - 120) : match.start()])
        if _WITHOUT.search(before):
            # "May assign without consent" waives it, and "may not assign without consent" demands it.
            found.append(not _NEGATIVE.search(_NO_DENIAL.sub("", text)))
        else:
            found.append(bool(_JUST_BEFORE.search(before) or _NOT_NEEDED.match(text, match.end())))
    return found


def denies_the_clause(item: PlaybookItem, sentence: str) -> bool:
    """Whether a sentence negates the item's clause, as "This Agreement does not renew" does.

    An item that is a restriction is normally worded in the negative, so only a disclaimer negates it.
    """
    if _CONDITION.search(sentence):
        return False
    text, verdicts = spelled(sentence), []
    is_restriction = _A_RESTRICTION.search(f"{item.title} {item.question}")
    disclaimer = _DISCLAIMED.search(text)

    def is_denied(phrase: str) -> bool:
        if disclaimer and 0 <= text.find(phrase) - disclaimer.end() <= _REACH:
            return True
        return not is_restriction and all(denials(phrase, text))

    for wording in item.look_for:
        parts = [[phrase for phrase in part if phrase in text] for part in phrases_of(wording)]
        if all(parts):
            wants_a_negative = any(_NEGATIVE.search(phrase) for part in parts for phrase in part)
            verdicts.append(not wants_a_negative and any(all(map(is_denied, part)) for part in parts))
    return bool(verdicts) and all(verdicts)
