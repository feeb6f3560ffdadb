"""Splits an English or Chinese sentence into assertions, each with its negation and its modality."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from jurat.capabilities.matching.synonyms import first_synonym, with_first_synonyms
from jurat.knowledge.indexing.terms import FUNCTION_WORDS, chinese_words, content_terms, terms_of
from jurat.text.characters import HAN_RUN
from jurat.text.negation import is_negated, without_idioms


class WordRole(Enum):
    MAIN = auto()
    CONDITION = auto()
    """A part that is supposed or described, and so not asserted."""
    EXCEPTION = auto()
    """A part that says what a prohibition leaves free."""
    PROVISO = auto()
    """A part that is not asserted, but is owed by whoever acts on the rule."""


class Force(Enum):
    PLAIN = auto()
    PAST = auto()
    DUTY = auto()
    LIBERTY = auto()


@dataclass(frozen=True)
class Assertion:
    text: str
    terms: frozenset[str]
    role: WordRole
    negated: bool
    force: Force


_SEAM = re.compile(
    r"(?P<exception>\b(?:except|with the exception|other than|save (?:for|as|that|to))\b)"
    r"|(?P<proviso>\bprovided(?:,? (?:however|further))?,? that\b)"
    r"|(?P<condition>\b(?:if|unless|until|whether|in the event|in case|where|when|once(?= the)"
    r"|without(?! limit)|which|who|that(?= (?:is|are|was|were|has|have)\b))\b"
    r"|如果|如(?![下期实数约何])|若(?!干)|除非|未经|一旦)"
    r"|(?P<main>;(?!\s*(?:and |or )?\(\w{1,4}\))|\bbut\b(?! (?:is |are )?not limited)|\b(?:however|whereas)\b"
    r"|\bin which (?:event|case)\b"
    r"|\band(?= (?:shall|will|may|must|agrees?|did|does|has|was|is)\b)|；|(?<![内前后下])，|但)"
    r"|(?P<comma>,)",
    re.IGNORECASE,
)
# Chinese closes a condition at its end: 逾期付款的，应当……
_SUPPOSED = re.compile(r"(?:(?<!目)的|(?<![及按准小])时|除外)[，；。\s]*\Z|\A\W*除(?!权)")
_DENIAL = re.compile(
    r"\b(?:prohibited|forbidden|barred|refrains?|fail(?:s|ed)? to|refus(?:es?|ed)|den(?:y|ies|ied)|unable)\b"
    r"|禁止|严禁|拒绝|否认",
    re.IGNORECASE,
)
_EXEMPTS = re.compile(
    r"\b(?:obligation|restriction|prohibition|undertaking|provision|confidential).{0,120}?\bnot\b.{0,30}?"
    r"\b(?:appl(?:y|ies)|includ(?:e|ing)|extend|cover)\b"
    r"|\b(?:not|nothing)\b.{0,60}?\b(?:prevent|restrict|prohibit|preclude|limit)s?\b"
    r"|(?:义务|限制).{0,20}不适用",
    re.IGNORECASE | re.DOTALL,
)
# Before a list, these make each item an exemption.
_EXEMPTS_ITEMS = re.compile(
    r"\b(?:not|neither|no)\b.{0,50}?\b(?:liable|liability|obligat\w+|obliged|subject to|constitute|include"
    r"|apply|be (?:considered|deemed))\b|\bexcludes?\b",
    re.IGNORECASE,
)
# A condition whose end is not marked has run on into the rule.
_OWN_RULE = re.compile(r"\A(?!which|who|that).*\b(?:shall|will|must|agrees)\b", re.IGNORECASE)
_NEW_RULE = re.compile(r" (?:and )?(?:the|such|each) [^,;]{1,100}? (?:shall|will|may)\b")
_WORD = re.compile(r"[^\W\d]+")
_AUXILIARY = re.compile(
    r"\b(?:shall|must|will|should|may|can(?:not)?|d(?:o|oes|id)|is|are|was|were|ha(?:s|ve|d))\b"
    r"|\b(?=(?:means|includes?)\b)|不得|应当?|必?须|可以|有权|已经?|未|没有",
    re.IGNORECASE,
)
_LIGHT_VERBS = frozenset(terms_of("required obligated right agree able free"))
_VERB_AFTER = re.compile(
    rf"(?:{_AUXILIARY.pattern}|\b(?:not|to|or|and|from|be|been)\b|[,.:)、和或])"
    r"(?=(?:\s+\w+ly\b)?\s*(\w+))",
    re.IGNORECASE,
)
_PARTICIPLE = re.compile(r"\w+ed\b")
_OR = re.compile(r" (?:and/)?or ")
_NO_DUTY = re.compile(
    r"\bneed not\b|\bnot (?:be )?(?:required|obliged|obligated|have) to\b|无需|无须|不必", re.IGNORECASE
)
_FORCES = {
    Force.LIBERTY: re.compile(
        r"\b(?:may(?! \d)|can|cannot|entitled|permitted|allowed|free to|(?:has|have) the right)\b"
        r"|可以|有权|(?<![许认不])可(?![能靠用])",
        re.IGNORECASE,
    ),
    Force.DUTY: re.compile(
        r"\b(?:shall|must|will|should|agrees?|undertakes?|required to|obliged|obligated|ha(?:s|ve) to)\b"
        r"|(?<![供相对响适])应|须|不得|禁止",
        re.IGNORECASE,
    ),
    Force.PAST: re.compile(
        r"\b(?:was|were|did|had|ha(?:s|ve) (?:not )?(?:been|\w+ed)|paid|sent|took|gave|made"
        r"|(?<!is )(?<!are )(?<!be )(?<!not )(?<!the )[a-z]{3,}ed(?= (?:the|an?|on|in|its|all|to)\b))\b"
        r"|已|了|未|没有|曾"
    ),
}
_GRAMMAR = FUNCTION_WORDS | frozenset(
    terms_of(
        """must never neither nor none nothing cannot only also all each every either other within upon
        some hereby herein hereof hereunder thereof even after before anything more less least most
        later earlier prohibited forbidden barred refrain fail refuse deny unable entitled permitted allowed
        obliged carry make create take circumstances case similar
        有权 无权 禁止 进行 予以 作出 至今 擅自 自由
        不 未 没 无 没有 不得 应 应当 当 须 必须 可 可以 得 已 已经 经
        于 由 向 对 为 有 将 其 该 本 内"""
    )
)


def topic_terms(text: str) -> frozenset[str]:
    """Returns a text's content terms, without the words that only negate, oblige or permit."""
    return frozenset(
        first_synonym(term) for term in content_terms(with_first_synonyms(text)) if term not in _GRAMMAR
    )


def assertions_of(sentence: str) -> list[Assertion]:
    found: list[Assertion] = []
    rule: Assertion | None = None
    exempts = False
    for role, text in _parts(sentence):
        terms, (negated, force) = topic_terms(text), _mood(text)
        if role is not WordRole.EXCEPTION and (
            _OWN_RULE.search(text) or (role is WordRole.PROVISO and " may " in text)
        ):
            role, exempts = WordRole.MAIN, False
        if exempts or (role is WordRole.EXCEPTION and rule and rule.negated):
            terms |= rule.terms if rule and not exempts else frozenset()
            found.append(Assertion(text, terms, WordRole.EXCEPTION, False, Force.LIBERTY))
        elif role is WordRole.MAIN and terms:
            rule = Assertion(text, terms, role, negated, force)
            found.append(rule)
            listing = not found[1:] and ":" in sentence.partition(text[-20:])[2] + text
            if exempting := _EXEMPTS.search(text) or (listing and _EXEMPTS_ITEMS.search(text)):
                exempts, freed = True, topic_terms(text[exempting.end() :])
                found.append(Assertion(text, freed, WordRole.EXCEPTION, False, Force.LIBERTY))
        elif role is WordRole.EXCEPTION and rule:
            found.append(Assertion(text, terms | rule.terms, role, True, rule.force))
        elif terms:
            role = role if role is WordRole.PROVISO else WordRole.CONDITION
            found.append(Assertion(text, terms, role, negated, force))
    return found


def predicate_of(assertion: Assertion) -> frozenset[str]:
    """Returns the main verb: the first content word after "shall" or 应当, and its alternative."""
    auxiliary = _AUXILIARY.search(assertion.text)
    rest = assertion.text[auxiliary.end() :] if auxiliary else ""
    for run in _WORD.finditer(rest):
        for word in chinese_words(run[0]) if HAN_RUN.match(run[0]) else [run[0]]:
            if not word.endswith("ly") and (terms := topic_terms(word) - _LIGHT_VERBS):
                other = _OR.match(rest, run.end())
                return terms | topic_terms(rest[other.end() :].partition(" ")[0]) if other else terms
    return frozenset()


def verbs_of(assertion: Assertion) -> frozenset[str]:
    """Returns the terms in a verb's position: "copy" in "shall not copy", but not in "keep a copy"."""
    verbs = _VERB_AFTER.findall(assertion.text)
    if assertion.role is WordRole.EXCEPTION:
        verbs += _PARTICIPLE.findall(assertion.text)
    return topic_terms(" ".join(verbs)) | predicate_of(assertion)


def disclaims_a_duty(assertion: Assertion) -> bool:
    return bool(_NO_DUTY.search(assertion.text))


def _parts(sentence: str) -> Iterator[tuple[WordRole, str]]:
    """Splits a sentence into clauses with roles, and rejoins a main clause that a condition interrupts."""
    main: list[str] = []
    asides: list[tuple[WordRole, str]] = []
    role, start = WordRole.MAIN, 0
    for seam in (*_SEAM.finditer(sentence), None):
        kind = seam.lastgroup if seam else "main"
        if (
            seam
            and kind == "comma"
            and _is_spliced(sentence, seam, "".join(main) or sentence[start : seam.end()])
        ):
            kind = "main"
        if kind == "comma" and not (role is not WordRole.MAIN and _resumes(sentence, seam, main)):
            continue
        end = seam.start() if seam else len(sentence)
        text, start = sentence[start:end], end
        if role is WordRole.MAIN and not _SUPPOSED.search(text):
            main.append(text)
        else:
            asides.append((WordRole.CONDITION if role is WordRole.MAIN else role, text))
        if kind == "main":
            yield WordRole.MAIN, "".join(main)
            yield from asides
            main, asides = [], []
        role = WordRole.__members__.get((kind or "").upper(), WordRole.MAIN)


def _is_spliced(sentence: str, comma: re.Match[str], before: str) -> bool:
    """Whether a comma alone separates two main clauses."""
    if sentence.startswith(" and ", comma.end()) and sentence.count(",") == 1:
        return not is_negated(before)
    return bool(_NEW_RULE.match(sentence, comma.end()) and _OWN_RULE.search(before))


def _resumes(sentence: str, comma: re.Match[str] | None, main: list[str]) -> bool:
    """Whether a main clause resumes at a comma: it still lacks its verb, or a verb soon follows."""
    ahead = sentence[comma.end() :].partition(",")[0] if comma else ""
    return _mood("".join(main))[1] is Force.PLAIN or _mood(ahead[:40])[1] is not Force.PLAIN


def _mood(text: str) -> tuple[bool, Force]:
    negated = is_negated(text) != bool(_DENIAL.search(without_idioms(text)))
    cues = [(cue.start(), force) for force, pattern in _FORCES.items() if (cue := pattern.search(text))]
    modal = [it for it in cues if it[1] is not Force.PAST] or cues
    force = min(modal, key=lambda it: it[0])[1] if modal else Force.PLAIN
    # "Shall be entitled to" grants.
    if force is Force.DUTY and re.search(r"\b(?:be (?:entitled|permitted|free)|have the right)\b", text):
        force = Force.LIBERTY
    return negated, force
