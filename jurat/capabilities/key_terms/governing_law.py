"""Reads the place whose law governs a contract."""

import re
from collections.abc import Sequence

from jurat.capabilities.key_terms.passages import Passage, Sources, Topic, key_term
from jurat.capabilities.key_terms.places import FEDERATIONS, PLACE, place_name
from jurat.capabilities.key_terms.terms import KeyTerm

_LAW = Topic(
    "governing-law",
    labels=re.compile(
        r"(?:governing|applicable|choice of) laws?(?: (?:and|&) .*)?|governing state|适用法律|法律适用"
        r"|管辖法律"
    ),
    words=re.compile(r"govern\w* .{0,80}\blaws?\b|\blaws?\b.{0,60}govern|适用.{0,20}法|法律?管辖"),
)
_GOVERNS = re.compile(
    r"govern|constru|interpret|controlled by|\bappl(?:y|ies|ication of)\b"
    r"|(?:subject to|accordance with) .{0,30}law"
    r"|适用|管辖|解释"
)
_EXPLICIT = re.compile(
    r"(?:agreement|contract|terms|lease|\bit)\b.{0,200}\b(?:governed|construed|interpreted|is subject to)\b"
    r"|\blaws?\b.{0,60}\b(?:governs?\b|appl(?:y|ies) to this)|(?:合同|协议).{0,30}(?:适用|管辖)"
)
_OBEYS = re.compile(r"\b(?:compl(?:y|iance)|obey|abide|export)\b|遵守")
_OF_THIS = re.compile(r"\b(?:this|the) (?:agreement|contract)\b[^.;]{0,200}\b(?:governed|construed)")
_STATE = (
    r"(?:the )?(?:(?:federal |people's )?(?:state|commonwealth|province|republic|kingdom) of ?(?:the )?)?"
)
_NEXT_TO = re.compile(
    rf"\blaws? (?:of|in)? ?{_STATE}({PLACE})|({PLACE})(?: (?:state|substantive|internal|domestic))? laws?\b"
)
_FURTHER = re.compile(rf"\b(?:laws?|legislation)\b[^.;]{{0,70}}?\b(?:of|in) {_STATE}({PLACE})")
_THEREOF = re.compile(r"\blaws? (?:thereof|of (?:that|such|said) )")
_CAPITALISED = re.compile(
    r"\b(?:[Ll]aws?|legislation) of (?:the )?(?:(?:State|Commonwealth|Province|Republic|Kingdom|Emirate) of "
    r"(?:the )?)?"
    r"((?!State\b|Commonwealth\b|Province\b|Govern|Chosen|Territory)[A-Z][a-zà-ÿ]+"
    r"(?: (?:and |of )?[A-Z][a-zà-ÿ]+){0,4})(?!['’]s|\w)"
)
_INCORPORATED = re.compile(
    r"(?:organi[sz]ed|incorporated|existing|formed|registered|established) (?:\w+ ){0,4}laws? of [^,;]*"
)
_EXCEPTIONS = re.compile(
    r"\b(?:without|excluding|except|provided|exclusive of|regardless|notwithstanding)\b|不含|不包括"
)
_HAN = re.compile(
    r"(?:适用|受|依照|依据|按照|根据|法律[:：])(?:的是)?(?!《)(?P<place>中华人民共和国(?:香港|澳门)特别行政区"
    r"|中华人民共和国|中国(?:香港|澳门|台湾)?"
    r"|(?:香港|澳门)(?:特别行政区)?|台湾|新加坡|英格兰(?:[和及与]威尔士)?|[一-鿿]{1,8}?[国州]|日本|瑞士|瑞典)"
    r"(?:大陆|内地|境内|地区|现行|有效|的|之|相关|有关){0,5}(?:法|\Z)"
)


def governing_law(sources: Sources) -> KeyTerm:
    def read(passages: Sequence[Passage]) -> KeyTerm | None:
        # The agreement's own clause comes before those of the forms and addenda that are attached to it.
        own = [it for it in passages if it.is_found and not it.is_amended and _OF_THIS.search(it.marked)]
        first = [it for it in passages if it.is_field or it.is_amended]
        for passage in (*first, *sorted(own, key=lambda it: it.span.start), *passages):
            is_stated = (_GOVERNS if passage.is_found else _EXPLICIT).search(passage.marked)
            if not (passage.is_field or passage.is_amended or is_stated):
                continue
            if _OBEYS.search(passage.marked) and not _OF_THIS.search(passage.marked):
                continue
            places = _places(passage)
            if len(places) > 1:
                return key_term(None, [passage.span], [sources.say("several", sources.say.listed(places))])
            if places:
                return key_term(places[0], [passage.span])
            if re.search(r"laws?(?::| of) (?:the )?(?:\w+ of )?<\?>", passage.marked):
                return key_term(None, [passage.span], [sources.say("blank")])
        return None

    return sources.term(_LAW, read)


def _places(passage: Passage) -> list[str]:
    """Returns the places whose law a passage chooses, before any exception."""
    words = _INCORPORATED.sub("", passage.marked)
    if han := _HAN.search(words):
        return ["中华人民共和国" if han["place"] == "中国" else han["place"]]
    if passage.is_amended and (
        changed := re.search(rf"\b(?:changed|amended)\b.* to {_STATE}({PLACE})", words)
    ):
        return [place_name(changed[1])]
    found = [(it.end(), place_name(it[1] or it[2])) for it in _NEXT_TO.finditer(words)]
    if not found or found[0][1] in FEDERATIONS:
        found += [(it.end(), place_name(it[1])) for it in _FURTHER.finditer(words)]
        state = re.compile(rf"\b(?:state|commonwealth|province) of ({PLACE})")
        found += [
            (it.end(), place_name(it[1]))
            for it in state.finditer(words, found[0][0] if found else len(words))
        ]
    if not found and (passage.is_field or _THEREOF.search(words)):
        found = [(it.end(), place_name(it[0])) for it in re.finditer(PLACE, words)][:1]
    if not found:
        return [other[1]] if passage.is_found and (other := _CAPITALISED.search(passage.text)) else []
    states = [it for it in found if it[1] not in FEDERATIONS] or found
    exception = _EXCEPTIONS.search(words, states[0][0])
    return list(dict.fromkeys(name for end, name in states if not exception or end <= exception.start()))
