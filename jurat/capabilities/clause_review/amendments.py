"""Parses an amendment's instructions: what each does to the sections of the earlier agreement."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.text.outline import is_void
from jurat.text.sections import DOTTED_NUMBER, HAN_NUMBER, ROMAN_NUMBER, section_number

_LONGEST_BODY = 30
_ONE = rf"(?:{DOTTED_NUMBER}|(?-i:{ROMAN_NUMBER})\b)(?:\s?\(\w{{1,4}}\)){{0,3}}"
_CAPTION = r"(?:\s?\([^()]{5,60}\))?"
_SECTIONS = re.compile(
    rf"(?:\b(?:sub-?)?(?:sections?|clauses?|articles?|paragraphs?)|§§?)\s*"
    rf"{_ONE}{_CAPTION}(?:(?:,\s*and|,|\s+and|\s+through|\s+to)\s+{_ONE}{_CAPTION}){{0,20}}",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"(through\s+|to\s+)?\b({DOTTED_NUMBER}|{ROMAN_NUMBER})\b(?:\s?\((\w{{1,4}})\))?")
_HAN_SECTION = re.compile(
    rf"第\s?({HAN_NUMBER}|{DOTTED_NUMBER})\s?(?:条(?:第\s?({HAN_NUMBER}|\d{{1,2}})\s?款)?|(?<=\d)款|(?=、))"
)
_QUOTED = re.compile(r'"([^"]{1,2000})"|“([^”]{1,2000})”|「([^」]{1,2000})」')
_BE = r"\b(?:is|are|be|been)\s+(?:(?:hereby|further|also|each|now)\s+){0,2}"
_INSTRUCTION = re.compile(
    rf"""{_BE}(?:amended|modified|deleted|replaced|restated|revised|changed|added|inserted|struck|stricken
        |removed|superseded|extended|increased|reduced|varied|supplemented|substituted|revoked)\b
    | \b(?:shall|will|to)\s+(?:now\s+)?read\b | \bnow\s+reads\b
    | \b(?:no\s+longer|ceases?\s+to)\s+(?:appl|have\s+(?:any\s+)?effect)
    | \bof\s+no\s+further\s+(?:force|effect)
    | (?:^[\W\d]*|,\s|\bagree\s+to\s+|\bhereby\s+)(?:amend|delete|replace|add|insert|strike|remove|extend)\b
    | \b(?:notwithstanding|despite)\s+(?:[a-z]+\s+){{0,6}}?(?:section|clause|article)s?\s+\d | 尽管.{{0,12}}第
    | 修改为 | 修改如下 | 变更为 | 变更如下 | 调整为 | 改为 | 替换为 | 修订为 | 删除 | 删去
    | 废止 | 取消 | 不再适用 | 不再执行 | 增加 | 新增 | 补充如下 | 延长 | 缩短""",
    re.IGNORECASE | re.VERBOSE,
)
_NO_INSTRUCTION = re.compile(
    r"""^\W*(?:whereas|鉴于) | \b(?:not|nothing|may|can|cannot)\b[^.;:]{0,25}\bbe\s | \bexcept\s+as\b
    | \b(?:other|remaining)\s+(?:terms|provisions)\b
    | \bremains?\s+(?:unchanged|in\s+(?:full\s+)?(?:force|effect))
    | 不得 | 不予 | 其[他余它]条款 | 保持不变""",
    re.IGNORECASE | re.VERBOSE,
)
_DELETES = re.compile(
    r"(?i)\b(?:delet|remov|strik|struck|strick|revok)|no\s+longer|ceases?\s+to|no\s+further"
    r"|删除|删去|废止|取消|不再"
)
_REPLACES = re.compile(
    r"(?i)\b(?:replac|restat|substitut|supersed|reads?\b|in\s+lieu|in\s+its\s+place)|[改更整换订]为"
    r"|[改更]如下"
)
_ADDS = re.compile(r"(?i)\b(?:add(?:ed|ing)?|insert\w*|supplemented)\b|增加(?![至到为])|新增|补充如下")
_A_PART = re.compile(r"(?i)\b(?:sentence|words?|phrase|proviso|references?)\b|句|字样")
_NEW_FIRST = re.compile(
    r"(?i)\s*(?:(?:is|are|shall be)\s+(?:substituted|inserted)\s+)?(?:for|in\s+(?:place|lieu)\s+of)\b"
)
_BETWEEN_OLD_AND_NEW = re.compile(r"(?i)\b(?:with|to|by|insert\w*|substitut\w+|replac\w+)\b|为|成")
_OF_ITSELF = re.compile(
    r"(?i)\bthis\s+(?:\w+\s+)?(?:amendment|addendum|variation)\b|^\W*(?:whereas|鉴于)|本补充协议|本变更协议"
    r"|\b(?:other|remaining)\s+(?:terms|provisions)\b|\bexcept\s+as\s+(?:\w+\s+)?(?:amended|modified)"
    r"|\bremains?\s+unchanged|其[他余它]条款|保持不变|^\W*in\s+witness"
)
_ELSEWHERE = re.compile(
    r"(?i)\s*(?:of|to|in)\s+(?:the\s+)?(?:schedule|exhibit|annex|appendix|this\s+amendment)"
)
_NEXT_INSTRUCTION = re.compile(
    r"(?i)[;；]\s*(?:and\s+)?|,?\s+and\s+(?=(?:section|clause|article)\s)|，(?=(?:原?合同|原协议)?第)"
)


class ChangeKind(Enum):
    DELETE = auto()
    REPLACE = auto()
    ADD = auto()
    SWAP = auto()
    """Replaces some words with others, or removes them."""
    EDIT = auto()
    """Any other change, which a person has to read."""


@dataclass(frozen=True)
class AmendmentChange:
    kind: ChangeKind
    sections: tuple[str, ...]
    subject: str
    """The instruction's own words, which may name the clause by its heading."""
    sentences: range
    """The sentences of the instruction and of any new text."""
    new: str
    swaps: tuple[tuple[str, str], ...] = ()


def is_about_itself(sentence: str) -> bool:
    """Whether a sentence is about the amendment itself, like its recitals or its governing law."""
    return _OF_ITSELF.search(sentence) is not None


def deletes_a_section(sentence: str) -> bool:
    instructions = _instructions(sentence) if _DELETES.search(sentence) else []
    return any(kind is ChangeKind.DELETE and sections for kind, sections, *_ in instructions)


def changes_in(reading: ParsedContract) -> list[AmendmentChange]:
    instructions = [_instructions(reading.quote(at)) for at in range(len(reading.sentences))]
    changes, at = [], 0
    while at < len(instructions):
        end = at + 1
        for kind, sections, subject, new, swaps in instructions[at]:
            if kind is not ChangeKind.DELETE and new is not None:
                end = _end_of_body(reading, at, sections, new, instructions)
                new = " ".join([new, *map(reading.quote, range(at + 1, end))]).strip()
            if not sections and at and reading.sentences[at - 1].block == reading.sentences[at].block:
                sections = sections_in(reading.quote(at - 1)) if len(reading.quote(at - 1)) < 60 else ()
            if kind is ChangeKind.REPLACE and new and is_void(new):
                kind = ChangeKind.DELETE
            changes.append(AmendmentChange(kind, sections, subject, range(at, end), new or subject, swaps))
        at = end
    return changes


_Instruction = tuple[ChangeKind, tuple[str, ...], str, str | None, tuple[tuple[str, str], ...]]


def _instructions(sentence: str) -> list[_Instruction]:
    """Returns each instruction as its kind, sections, subject, the start of any new text, and swaps."""
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), sentence)
    if not (verb := _INSTRUCTION.search(bare)):
        return []
    colon = re.compile("[:：]").search(bare, verb.start())
    stop = colon.start() if colon else len(bare)
    if _NO_INSTRUCTION.search(bare, 0, verb.end()):
        return []
    for seam in _NEXT_INSTRUCTION.finditer(bare, verb.end(), stop):
        if sections_in(bare[seam.end() : stop]) and _INSTRUCTION.search(bare, seam.end()):
            return _instructions(sentence[: seam.start()]) + _instructions(sentence[seam.end() :])
    said, subject = bare[:stop], sentence[:stop]
    # A section that the new wording mentions is not the one that changes.
    sections = sections_in(said[: verb.start()]) or sections_in(said)
    new = (
        sentence[stop + 1 :]
        if colon
        else ""
        if re.search(r"(?i)\bfollow(s|ing)\W*$|如下\W*$", said)
        else None
    )
    quotes = list(_QUOTED.finditer(subject))
    deletes, replaces, adds = (bool(it.search(said)) for it in (_DELETES, _REPLACES, _ADDS))
    if swaps := _swaps(subject, quotes):
        return [(ChangeKind.SWAP, sections, subject, None, swaps)]
    if new is None and quotes and quotes[-1].start() >= verb.end() and (replaces or adds):
        new = quotes[-1][0]
    if deletes and not (replaces or adds or new):
        if not _A_PART.search(said) and not (quotes and "中" in said):
            return [(ChangeKind.DELETE, sections, subject, None, ())]
        if quotes:
            return [(ChangeKind.SWAP, sections, subject, None, tuple((it[0][1:-1], "") for it in quotes))]
    if adds and not (deletes or (replaces and "read" not in said)):
        return [(ChangeKind.ADD, sections, subject, new, ())]
    is_whole = new is not None and (replaces or deletes) and not _A_PART.search(said)
    return [(ChangeKind.REPLACE if is_whole else ChangeKind.EDIT, sections, subject, new, ())]


def _swaps(subject: str, quotes: list[re.Match[str]]) -> tuple[tuple[str, str], ...]:
    # An unpaired first quotation is the caption or the defined term that says where.
    quotes, swaps = quotes[len(quotes) % 2 :], []
    for first, second in zip(quotes[::2], quotes[1::2], strict=True):
        between = subject[first.end() : second.start()]
        if _NEW_FIRST.match(between):
            swaps.append((second[0][1:-1], first[0][1:-1]))
        elif _BETWEEN_OLD_AND_NEW.search(between) and not re.search(r"(?i)\bread\b|^[)）]", between):
            swaps.append((first[0][1:-1], second[0][1:-1]))
    return tuple(swaps)


def sections_in(text: str) -> tuple[str, ...]:
    """Returns the numbers of the agreement's sections that a text refers to."""
    found: list[str] = []
    for listed in _SECTIONS.finditer(text):
        if _ELSEWHERE.match(text, listed.end()):
            continue
        for through, written, letter in _NUMBER.findall(re.sub(r"\([^()]{5,60}\)", "", listed[0])):
            stem, dot, last = section_number(written).rpartition(".")
            if through and found and (first := found[-1].removeprefix(stem + dot)).isdigit():
                found += [f"{stem}{dot}{it}" for it in range(int(first) + 1, int(last))]
            found.append(f"{stem}{dot}{last}" + (f".{letter.lower()}" if letter else ""))
    for article, paragraph in _HAN_SECTION.findall(text):
        found.append(".".join(section_number(it) for it in (article, paragraph) if it))
    return tuple(found)


def _end_of_body(
    reading: ParsedContract,
    at: int,
    sections: tuple[str, ...],
    start: str,
    instructions: list[list[_Instruction]],
) -> int:
    """Returns where new text ends: at its closing quotation mark, or else the amendment's next point."""
    body, end = start.strip(), at + 1
    while end < min(len(reading.sentences), at + _LONGEST_BODY):
        following, text = reading.sentences[end], reading.quote(end)
        if body[:1] in ('"', "“", "「"):
            if body.count('"') % 2 == 0 and body.count("“") + body.count("「") <= len(
                re.findall("[”」]", body)
            ):
                if body.rstrip(".。;；")[-1:] in '"”」':
                    break
            elif not (instructions[end] and instructions[end][0][1]):
                body, end = f"{body} {text}", end + 1
                continue
        is_within = any(f"{following.section}.".startswith(f"{it}.") for it in sections)
        is_next_point = following.opens and not is_within and bool(body)
        if is_next_point or (instructions[end] and instructions[end][0][1]) or is_about_itself(text):
            break
        body, end = f"{body} {text}".strip(), end + 1
    return end
