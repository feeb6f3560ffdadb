"""Finds the main verbs of an English statement, each with its subject, its mood and its voice."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice, pairwise

from jurat.capabilities.clause_review.grammar.provision import EACH, PARTY, Mood, Provision

_MOST_VERBS = 60
_ADVERB = (
    r"(?:here(?:by|with|under|to)|further|also|each|both|then|thereafter|itself|jointly and severally"
    r"|\w{3,}ly)"
)
_NOT_AN_ADVERB = r"(?!apply|supply|comply)"
_VERB = re.compile(
    r"\b(?:(?P<modal>shall|(?<!at )(?<!good )will|(?<!case )may(?! \d)|must|cannot|can|should|need(?= not))"
    r"|(?P<promise>(?:agree|undertake|covenant|promise)s?(?: and (?:agree|undertake|covenant|warrant)s?)?"
    r"(?=,|:| (?:to|not|that|never|as|with|and|at|during|it)\b| [\ue000-\ue004]))"
    r"|(?P<auxiliary>is|are|has|have|does|do)"
    r"|(?P<of_a_thing>requires|needs|expires|renews|continues|bears|accrues|lasts|terminates|belongs|remains"
    r"|applies"
    r"|(?:(?<=agreement )|(?<=herein )|(?<=here )|(?<=\d ))(?:limits|obligates|obliges|excludes|restricts"
    r"|prevents|prohibits"
    r"|ends)))\b"
    rf"|(?:(?<={PARTY} )|(?<=hereby )|(?<=\bit )|(?<=further )|(?<=also )|(?<=ly ))"
    r"(?P<present>(?!its|his|as|this|thus|unless|less|plus|harmless|regardless|across|towards)[a-z]+[^s\W]s"
    r"|grant|reserve|retain|appoint|warrant|represent|acknowledge|waive|assign|indemnify|own|use|fail"
    r"|commit)\b"
)
_SEGMENT = re.compile(
    r"(?P<proviso>\b(?:provided|except|save|excepting)(?:[ ,]+(?:however|further|always))*,? that\b"
    r"|\bprovided,? however\b|; (?:provided|however)\b)|;(?! provided)"
    r"|(?<=[a-z\d\ue000-\ue004])(?<!\b[a-z])\. "
)
_BRACKETS = re.compile(r" ?\((?:[^()]|\([^()]{0,200}\)){0,400}\)")
_SUBJECT = re.compile(rf"{PARTY}(?!'s)|\b(?:it|he|she|they)\b")
_CONDITION_WORDS = (
    r"if|unless|in (?:the )?(?:event|case)(?: that| where)?|to the extent(?: that)?|[sa][so] long as"
)
_QUANTIFIER = r"(?:(?:neither|both|each of|either|only|none of|either of|any of|each|any|such|said) )?"
_OPENS_A_CLAUSE = re.compile(
    rf"(?:[,:.\d]|\b(?:that|then|and|or|nor|but|as|which|whom|however|follows|provided|{_CONDITION_WORDS}"
    rf"|where|when|whereas|until|because|while|after|before|once|whether)) ?{_QUANTIFIER}$"
)
_AN_OBJECT = re.compile(
    r"\b(?:to|of|from|with|by|against|for|on|upon|between|than|in|without|notify|pay|gives?"
    rf"|grants?) {_QUANTIFIER}$"
)
_AFTER_A_SUBJECT = re.compile(
    rf",?(?: {_ADVERB})*+ ?|,.{{0,250}},(?: {_ADVERB})* ?"
    r"|(?:,| and| or| nor| and/or|, and|, or|, nor) (?:any|all|each|its|their|his|her|our|your)\b.{0,250}"
    r"| (?:and|or|nor|and/or|who|which|that|on behalf|together|acting|at its|in its|through|\w+ing|\w+ed"
    r"|to this|hereto|subject|\d+|group|part(?:y|ies)|entities|affiliates|personnel|inc|ltd|llc|during"
    r"|under)\b[^,]{0,120}"
)
_EITHER_OR = re.compile(rf"(?<!of )(?<!by )\beither (?:[a-z]+ or {PARTY}|{PARTY} or [a-z]+) $")
_JOINED = re.compile(rf"({PARTY}),? (?:and|or|nor|and/or) $")
_IN_A_CONDITION = re.compile(
    rf"\b(?:{_CONDITION_WORDS}|where|when|whenever|until|because|after|before|once|whether)"
    rf"(?::|,[^,]{{1,80}},| at any time| for any reason)? {_QUANTIFIER}$"
)
_AFTER_A_CONDITION_WORD = re.compile(
    rf"\b(?:{_CONDITION_WORDS}|where|when|until|because|whether)\b(?! of\b)(?:,[^,]{{1,80}},)?[^,]*$"
)
_RELATIVE = re.compile(
    rf"\b(?:which|that|who|as|than|there)(?: {_ADVERB})*,? $|\b(?:which|whose)(?: [\w'-]+){{1,4}} $"
)
_HAS_A_RELATIVE = re.compile(r"\b(?:that|which|who)\b")
_REPORTS = re.compile(
    r"acknowledge|agree|accept|recogni[sz]e|understand|represent|warrant|covenant|undertake"
)
_BEFORE_A_RELATIVE = re.compile(r"\b(?:which|whom|as|that|than) $")
_COMPLEMENT = re.compile(
    rf"(?:^|\b(?:agree[sd]?|acknowledge[sd]?|understood|understands?|covenants?|warrants?|represents?|hereby"
    rf"|ensures?|confirms?|undertakes?|condition|further|however)|{PARTY}|,) ?that\b"
)
_COORDINATED = re.compile(rf"(?:^|\b(?:and|or|but|nor|and/or)|[,:])(?:,[^,]{{1,80}},)?(?: {_ADVERB})* ?$")
_A_DUTY = re.compile(r"shall|will|must|agree|undertake|covenant")
_BREAK = re.compile(r",? (?:and|but|or|then) |[,:] ")
_INVERTED = re.compile(
    rf"(?:,[^,]{{1,60}},)? {_QUANTIFIER}({PARTY}(?:,? (?:or|nor|and) {PARTY})?|it\b)(?!'s)"
)
_INVERTS = re.compile(r"\b(?:no (?:event|case|time|circumstances?|way)|nor)\b")
_NOBODY = re.compile(
    r"(?:^|[,:\d] ?|\b(?:that|and|but|then|however) ) ?(?:neither|no(?! later| less| more|\.)|none|nothing)\b"
    r"|\b(?:in|under|at) no (?:event|case|circumstances?|time)\b(?! later| less| more)|\bnor $"
    rf"|\bneither (?:{PARTY}|(?:this|the) \w+,? nor\b)"
)
_ASIDES = (
    rf"(?:,[^,;]{{1,160}},|[ :,]|{_NOT_AN_ADVERB}{_ADVERB}\b|at (?:all|any) times?|either |or indirectly)*"
)
_AFTER_THE_MODAL = re.compile(
    rf"{_ASIDES}(?P<no>(?:to )?(?:not|never|neither|no longer|in no (?:event|case|way)|at no time"
    rf"|under no circumstances?)\b)?{_ASIDES}(?P<to>to )?"
)
_PERMITTED = re.compile(
    r"(?:be |remain )?(?:\w+ly )?(?:entitled|permitted|allowed|free(?! (?:of|from))|authori[sz]ed"
    r"|at liberty)\b"
    r"|(?:(?:have|retains?|reserves?) )?(?:the|an?|any) (?:[\w,-]+ ){0,5}?(?:right|option|ability"
    r"|freedom)s?\b"
    r"(?!,? title)"
)
_NO_RIGHT = re.compile(r"(?:have )?no (?:\w+ )?(?:right|authority|power)\b|waives? (?:\w+ ){1,3}rights? to")
_FORBIDDEN = re.compile(
    r"(?:be )?(?:\w+ly )?(?:prohibited|restricted|precluded|barred|prevented)\b|refrain|abstain"
)
_OBLIGED = re.compile(
    r"(?:be )?(?:held |deemed |considered )?(?:to be )?"
    r"(?:required|obliged|obligated|liable|responsible|bound|in (?:breach|default))\b"
    r"|(?:have|incur|bear|be under) (?:any |an |the )?(?:\w+ )?(?:obligation|liability|duty|responsibility)"
    r"|owe\b"
)
_EXCUSED = re.compile(
    r"(?:be )?(?:excused|relieved|released)\b"
    r"|(?:have |bear |be )?(?:under )?no (?:\w+ )?(?:obligation|liability|duty|responsibility)"
)
_PREVENTS = re.compile(
    r"(?:be (?:construed|deemed|interpreted) (?:to|as) )?(?:prevent|prohibit|restrict|preclude|limit"
    r"|apply)(?:s|ing)?\b"
)
_PASSIVE = re.compile(
    r"(?:be |been |become )(?:\w+ly )?(?:\w+(?:ed|able|ible)|paid|made|held|borne|sold|kept|given|done|due"
    r"|subject|open)\b"
)
_AGENT = re.compile(
    r"\bby (?:\w+ (?:written )?notice (?:of|from"
    rf"|by) )?{_QUANTIFIER}({PARTY}(?: (?:or|and) (?:by )?{PARTY})?)(?!'s)"
)
_ANOTHER_ACT = re.compile(
    r"\b(?:if|unless|without|event|receipt|invoicing|delivery|request|specified|designated)\b"
)
_RECEIVES = re.compile(
    r"(?:receive|own|retain|earn|enjoy|accept|holds?(?= (?:\w+ )?exclusive))s?\b"
    r"|(?:be|become|remain|act as|serve as)s? (?:the|an?|\S+'s) "
    r"|be (?:\w+ )?(?:granted|given|paid|offered|indemnified|reimbursed|credited|appointed|compensated"
    r"|(?:provided|furnished) with|notified|named|listed|included|added|covered)\b"
)
_BELONGS_TO = re.compile(
    r"(?:[\w,]+ ){0,7}?(?:property of|belongs? (?:\w+ )?to|vests? (?:\w+ )?in|owned (?:\w+ )?by"
    rf"|remains? with) ({PARTY})"
)
_OWNER = re.compile(
    rf"(?:^|[,:.\d] ?|\b(?:that|then|and|neither|of) ) ?({PARTY})'s"
    r"|\b(?:obligations?|rights?|duties|liability|performance|interests?|records|books|assignment"
    r"|transfer) (?:of"
    rf"|by) {_QUANTIFIER}({PARTY})"
)


class _Rank(Enum):
    MAIN = auto()
    CONDITION = auto()


@dataclass(frozen=True)
class _Verb:
    rank: _Rank
    match: re.Match[str]
    start: int
    """Where its own words begin."""
    end: int
    """Where the words after it begin, past an inverted subject."""
    subject: str
    """The marks of the parties that are its subject."""
    is_negated: bool = False
    is_proviso: bool = False
    is_coordinated: bool = False


def parse_english(marked: str) -> list[Provision]:
    # Brackets hold asides, whose verbs would cut a subject off from its own.
    places = list(range(len(marked) + 1))
    for aside in reversed(list(_BRACKETS.finditer(marked))):
        del places[aside.start() : aside.end()]
    bare = _BRACKETS.sub("", marked)
    verbs = _verbs(bare)
    mains = [verb for verb in verbs if verb.rank is _Rank.MAIN]
    provisions: list[Provision] = []
    edges = [0, *(verb.start for verb in mains[1:]), len(bare)]
    for verb, (start, end) in zip(mains, pairwise(edges), strict=False):
        conditions = [it for it in verbs if it.rank is _Rank.CONDITION and start <= it.match.start() < end]
        provision = _provision(verb, bare[start : verb.match.start()], bare[verb.end : end])
        owners, last = provision.owners, provisions[-1] if provisions else provision
        if verb.is_coordinated:
            owners = last.owners
        elif not (owners or provision.actors) and last.predicate.startswith(("ensure", "procure that")):
            owners = last.actors
        provisions.append(
            replace(
                provision,
                owners=owners,
                text=marked[places[start] if start else 0 : places[end]],
                triggers=next((it.subject for it in conditions if it.subject), ""),
            )
        )
    return provisions


def _verbs(bare: str) -> list[_Verb]:
    verbs: list[_Verb] = []
    breaks = list(_SEGMENT.finditer(bare))
    starts = [(0, False), *((it.end(), bool(it["proviso"])) for it in breaks)]
    for (start, is_proviso), end in zip(starts, [*(it.start() for it in breaks), len(bare)], strict=True):
        reached, has_main, in_relative = start, False, False
        for match in islice(_VERB.finditer(bare, start, end), _MOST_VERBS):
            if match.start() < reached:
                continue
            verb = _verb(bare, match, reached, verbs, is_first=reached == start, has_main=has_main)
            # In "anything that is false or may mislead", the second verb is the relative clause's too.
            is_carried = verb and verb.is_coordinated and in_relative and not _A_DUTY.match(match[0])
            in_relative = (not verb and not match["present"]) or bool(is_carried)
            if verb and not is_carried:
                if verb.rank is _Rank.MAIN and not has_main:
                    verb, has_main = replace(verb, start=start), True
                verbs.append(replace(verb, is_proviso=is_proviso))
                reached = verb.end
    return verbs


def _verb(
    bare: str, match: re.Match[str], start: int, earlier: list[_Verb], *, is_first: bool, has_main: bool
) -> _Verb | None:
    """Returns a verb with its subject, or None if it is in a relative clause or is no finite verb."""
    before, is_modal = bare[start : match.start()], bool(match["modal"] or match["promise"])
    mains = [it for it in earlier if it.rank is _Rank.MAIN]
    known = next((it.subject for it in reversed(earlier) if it.subject), "")

    def found(rank: _Rank, opening: int, subject: str, end: int = match.end()) -> _Verb:
        own = before[opening:] if has_main else before
        return _Verb(rank, match, start + opening, end, subject, bool(_NOBODY.search(own)))

    inverted = match["modal"] and _INVERTED.match(bare, match.end())
    if inverted and (match[0] == "should" or _INVERTS.search(before)):
        rank = _Rank.CONDITION if match[0] == "should" else _Rank.MAIN
        opening = max((it.start() for it in _INVERTS.finditer(before)), default=len(before))
        subject = "".join(re.findall(PARTY, inverted[1])) or known
        return replace(found(rank, opening, subject, inverted.end()), is_negated=rank is _Rank.MAIN)
    if earlier and earlier[-1].end == start and not before.strip(" not") and not is_first:
        return None
    if _RELATIVE.search(before) and not before.endswith("there "):
        return None
    if party := _party_subject(before, is_first):
        opening, subject = party
        lead = before[:opening]
        if _IN_A_CONDITION.search(lead) or (not is_modal and _AFTER_A_CONDITION_WORD.search(lead)):
            return found(_Rank.CONDITION, opening, subject or known)
        if _BEFORE_A_RELATIVE.search(lead) and not _COMPLEMENT.search(lead[-30:] if opening > 30 else lead):
            return None
        if (
            not is_modal
            and earlier
            and earlier[-1].rank is _Rank.CONDITION
            and _continues_a_list(lead, mains)
        ):
            return found(_Rank.CONDITION, opening, subject or known)
        if has_main and not _OPENS_A_CLAUSE.search(lead):
            return None
        return found(_Rank.MAIN, len(lead.removesuffix("neither ")), subject or known)
    if match["present"] and not before.endswith(("hereby ", "further ")):
        return None
    if match[0] in ("have", "do") and has_main:
        return None
    joint = _COORDINATED.search(before)
    conjunction = joint[0].strip(" ,:") if joint else ""
    if earlier and joint and (conjunction or is_first or (has_main and _A_DUTY.match(match[0]))):
        if has_main and match["auxiliary"] and mains[-1].match["modal"] and _HAS_A_RELATIVE.search(before):
            return None
        model = mains[-1] if mains and is_modal else earlier[-1]
        if match["promise"]:
            # In "Acme accepts that Birch owns the marks, and agrees", it is Acme that agrees.
            model = next((it for it in reversed(mains) if it.subject and _REPORTS.match(it.match[0])), model)
        verb = found(model.rank, joint.start(), model.subject)
        is_negated = verb.is_negated or (model.is_negated and conjunction == "or")
        return replace(verb, is_negated=is_negated, is_coordinated=True)
    if has_main and (joint or match["present"] or match["promise"]):
        return None
    if earlier and not (has_main or is_first or is_modal or "," in before):
        return found(_Rank.CONDITION, 0, "")
    if _AFTER_A_CONDITION_WORD.search(before) and not (is_modal and earlier and not is_first):
        return found(_Rank.CONDITION, 0, "")
    if not has_main:
        return found(_Rank.MAIN, 0, "")
    complement = _COMPLEMENT.search(before)
    breaks = [it for it in _BREAK.finditer(before) if is_modal or it[0].startswith(", and")]
    if complement and complement.start() < 40:
        return found(_Rank.MAIN, complement.end(), "")
    joins = [it for it in breaks if it[0].startswith((", and", ", but", ", then", ":"))] or breaks
    return found(_Rank.MAIN, joins[-1].start(), "") if joins else None


def _continues_a_list(lead: str, mains: list[_Verb]) -> bool:
    """Whether a clause is one more of the conditions that follow a main verb, or of those before it."""
    return lead.endswith((" or ", " and ")) or (bool(mains) and not lead.strip())


def _party_subject(before: str, is_first: bool) -> tuple[int, str] | None:
    """Returns where the parties that are a verb's subject begin, and their marks. A pronoun has none."""

    def opens(at: int) -> bool:
        is_start = is_first and re.fullmatch(rf"[^a-z\ue000-\ue004]*{_QUANTIFIER}", before[:at])
        return bool(is_start or _OPENS_A_CLAUSE.search(before, max(0, at - 40), at))

    for mention in reversed(list(_SUBJECT.finditer(before))):
        at, after = mention.start(), before[mention.end() :]
        if not _AFTER_A_SUBJECT.fullmatch(after):
            continue
        if either := _EITHER_OR.search(before, max(0, at - 40)):
            return either.start(), EACH
        joined = _JOINED.search(before, 0, at)
        if joined and opens(joined.start()):
            return joined.start(), joined[1] + mention[0] * (len(mention[0]) == 1)
        # In "the rights of Acme and Birch shall", neither is the subject.
        if joined and " of " in before[max(0, joined.start() - 4) : joined.start()] and "," not in joined[0]:
            continue
        if opens(at) or (not after.strip() and not _AN_OBJECT.search(before, 0, at)):
            return at, mention[0] * (len(mention[0]) == 1)
    return None


def _provision(verb: _Verb, head: str, rest: str) -> Provision:
    word = verb.match[0]
    after = _AFTER_THE_MODAL.match(rest)
    assert after
    is_negated = verb.is_negated or bool(after["no"]) or word == "cannot"
    predicate = rest[after.end() :]
    if word in ("is", "are"):
        predicate = f"be {predicate}"
    elif verb.match["present"] or verb.match["of_a_thing"] or word in ("has", "have"):
        predicate = f"{'have' if word == 'has' else word} {predicate}"
    is_promise = verb.match["promise"] and (after["to"] or after["no"])
    is_duty = is_promise or word in ("shall", "will", "must", "should")
    mood = _mood(word, predicate, is_duty=bool(is_duty), is_negated=is_negated)
    actors, receives = verb.subject, bool(verb.subject and _RECEIVES.match(predicate))
    is_passive = not actors and bool(_PASSIVE.match(predicate))
    if not actors and (belongs := _BELONGS_TO.match(predicate)):
        actors, receives, is_passive = belongs[1], True, False
    elif not actors and is_negated and _PREVENTS.match(predicate):
        mood, actors = Mood.MAY, "".join(re.findall(PARTY, predicate)[:1])
    elif is_passive and (agent := _AGENT.search(_ANOTHER_ACT.split(predicate)[0])):
        actors = "".join(re.findall(PARTY, agent[1]))
    owners = [it[1] or it[2] for it in _OWNER.finditer(head)] if not verb.subject else []
    return Provision(
        mood,
        "",
        head,
        predicate,
        actors,
        is_passive,
        receives,
        "".join(owners[-1:]),
        is_proviso=verb.is_proviso,
    )


def _mood(word: str, predicate: str, *, is_duty: bool, is_negated: bool) -> Mood:
    if _NO_RIGHT.match(predicate):
        return Mood.MUST_NOT
    if _EXCUSED.match(predicate):
        return Mood.MUST if is_negated else Mood.NEED_NOT
    if _FORBIDDEN.match(predicate):
        return Mood.MAY if is_negated else Mood.MUST_NOT
    if word == "need" or _OBLIGED.match(predicate):
        return Mood.NEED_NOT if is_negated else Mood.MUST
    if is_negated:
        return Mood.MUST_NOT
    if word in ("may", "can") or _PERMITTED.match(predicate):
        return Mood.MAY
    return Mood.MUST if is_duty else Mood.STATES
