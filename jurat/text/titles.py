"""Finds a contract's title, in its heading or in the words "This … Agreement"."""

import re
import unicodedata
from typing import NamedTuple

from jurat.text.characters import HAN, one_line

OPENING = 3500
"""How many characters of a contract are taken as its opening."""
_SEARCHED = 30_000

AGREEMENT_KINDS = r"agreement|contract|lease|licen[cs]e|deed|nda|msa|statement of work|purchase order"
_CHANGES = (
    r"\b(?:amendment|addendum|amending|variation|rider|side letter|change order"
    r"|supplement(?:al|ary)? (?:agreement|deed|contract|to|no)|(?:modification|extension) (?:to|of|no)"
    r"|(?:^|(?:contract|lease|loan) )(?:modification|extension|renewal) agreement)\b"
    r"|(?:补充|变更|修改|修订|续签|延期)(?:协议|合同|条款)|修正案|变更单"
)
CHANGE = re.compile(f"(?i){_CHANGES}")
_TITLE_WORD = re.compile(rf"(?i)\b(?:{AGREEMENT_KINDS})\b|{_CHANGES}|合同|协议")
_GENERIC = re.compile(
    r"(?i)\b(?:agreement|contract|deed|original|existing|prior|previous|principal|main|base|old|amended"
    r"|restated|replacement|first|second|third|and|of|the|for)\b"
    r"|^[原主]|经?修订[及和与并]重述的?|重述|合同书?|协议书?"
)
_THIS = re.compile(
    rf"\b(?:This|THIS)\s((?:(?:[A-Z\d][\w'’&/.-]{{0,30}}|#\d|to|of|and|the|&)\s){{0,14}}?"
    rf"(?=[A-Z])(?i:{AGREEMENT_KINDS}|amendment|addendum|variation)\b"
    r"(?:\s(?i:agreement|amendment|addendum|of variation)\b)?)"
)
_CORRESPONDENCE = re.compile(
    r"(?i)^(?:re|subject|fwd?|主题|事由)\s?[:：]|\b(?:minutes|notice|memo)\b|纪要|通知|函$"
)
CONTRACT_NUMBER = re.compile(
    r"(?:(?i:\b(?:contract|agreement|lease|order|reference|ref\.?)\s\(?(?:no\.?|number|ref\.?|reference|id|#)"
    r"|\bref(?:erence)?\.?(?=:)|\((?:no\.|ref\.?|reference))|(?:合同|协议)号|(?<!证)编号为?)"
    r"[\s:：]{0,3}((?=[A-Z/_.-]{0,20}\d)[A-Z\d][A-Za-z\d/_.-]{2,38}[A-Za-z\d])"
)


class Title(NamedTuple):
    words: str
    heading: str
    """The title as the first lines give it, or empty."""
    heading_end: int
    opening: int
    """Where the contract's opening starts, after any table of contents."""


def find_title(text: str) -> Title:
    head, start = text[:_SEARCHED], 0
    (heading, heading_end), this = _heading(head), _THIS.search(head)
    if this and this.start() > OPENING and re.search("(?i)contents", head[:OPENING]):
        start = this.start()
    elif this and this.start() > OPENING:
        this = None
    called = one_line(this[1]) if this else ""
    words = max(heading, called, key=lambda it: (bool(CHANGE.search(it)), bool(title_words(it))))
    return Title(words[:200], heading, heading_end, start)


def title_words(title: str) -> frozenset[str]:
    """Returns a title's distinctive terms: words of English, and pairs of Chinese characters."""
    kept = _GENERIC.sub(" ", unicodedata.normalize("NFKC", title).casefold().replace("-", ""))
    words = [word.removesuffix("s").replace("licence", "license") for word in re.findall(r"[a-z]{2,}", kept)]
    return frozenset([*words, *re.findall(rf"(?=([{HAN}]{{2}}))", kept)])


def _heading(head: str) -> tuple[str, int]:
    lines = list(re.finditer(r"[^\s#=|*][^\n]*", head[:OPENING]))[:12]
    for at, line in enumerate(lines):
        words = re.split(r"(?<=\w)\s(?:THIS|This)\s", line[0])[0].strip()
        if _CORRESPONDENCE.search(words[:100]) and len(words) < 100:
            break
        if _is_title(words):
            end = line.start() + len(words)
            following = lines[at + 1] if at + 1 < len(lines) else None
            if (
                following
                and _is_title(more := following[0].strip())
                and (CHANGE.search(more) or re.match("(?i)to ", more))
            ):
                words, end = f"{words} {more}", following.end()
            return one_line(re.sub(r"(?i)^exhibit\s\S+", "", words)), end
    return "", 0


def _is_title(line: str) -> bool:
    return (
        len(line) < 150
        and bool(_TITLE_WORD.search(line))
        and not (
            CONTRACT_NUMBER.match(line)
            or re.search(r"[，。：]|^(?:This|THIS)\s|^\d+\.|^第.{1,4}条|\w{3}\.$", line)
        )
        and len(re.findall(r"\b[a-z]{4,}", line)) < 4
    )
