"""The fixed labels of a report."""

from collections.abc import Iterable
from typing import Literal

from jurat.capabilities.key_terms.type_names import TYPE_NAMES
from jurat.infra.phrases import Language, Phrases
from jurat.infra.translations import Translator
from jurat.matters.content import Conclusion, Entry, Quotation
from jurat.matters.summary_translation import chinese_summary
from jurat.matters.verdicts import is_corrected

Separator = Literal["comma", "colon", "semicolon", "and", "method.and", "space"]

_WORDS = Phrases(
    "report",
    {
        "kind": "Contract review report",
        "party": "Reviewed for",
        "no_party": "No party was named, so verdicts that depend on the side are left open.",
        "playbook": "Playbook",
        "contract_type": "Type",
        "left_out": "Left out",
        "left_out.note": "a note",
        "left_out.not_a_contract": "not a contract",
        "scope.counts": "Contracts: {} · Documents: {}",
        "pair": "{}: {}",
        "aside": "{} ({})",
        "colon": ": ",
        "comma": ", ",
        "semicolon": "; ",
        # Validity.
        "DRAFT": "DRAFT",
        "VALID": "VALID",
        "UNCHECKED": "UNCHECKED",
        "STALE": "STALE",
        "PURGED": "PURGED",
        "version": "Version {}",
        "not_admitted": "Not admitted",
        "DRAFT.means": "Nobody has signed this review off. Its findings may change. Do not rely on it.",
        "VALID.means": "None of the documents that it rests on had changed as of {}.",
        "UNCHECKED.means": (
            "As of {}, a new document was unread or lacked its base. It may amend a contract reviewed here."
        ),
        "STALE.means": (
            "As of {}, what this report rests on had changed. Do not rely on a flagged"
            " finding until it has been"
            " reviewed again."
        ),
        "PURGED.means": (
            "As of {}, a document that this report rests on had been purged. Its quotations can no longer be"
            " checked."
        ),
        "incomplete": "Not every document was read in full: see “{}”.",
        "has_hidden_text": "Some files have hidden text: see “{}”.",
        "admitted": "Version {} was signed off by {} on {}.",
        "receipt": "Receipt",
        "content_hash": "Content hash",
        "input_hash": "Input hash",
        # What changed.
        "flagged": "What needs another look",
        "flag": "Needs another look",
        "new_version": "The document has a new version",
        "withdrawn": "The document was withdrawn",
        "amendment": "The contract has a new amendment",
        "superseded": "The contract was superseded",
        "new_document": "A document was added",
        "family": "The documents that make up the contract have changed",
        "question": "The question or the playbook's item has changed",
        "correction": "A key term was corrected in the register",
        "flag.party": "Our side has changed",
        "findings": "The findings that it rests on have changed",
        "whole_matter": "The matter as a whole",
        "before": "Cited text",
        "after": "Now",
        "edits": "Changed",
        "removed": "The passage is no longer there.",
        "unchanged": "Flagged, though the cited text is the same",
        "affected": "Flagged",
        # What was not read or not seen.
        "gaps": "What was not read or not seen",
        "gaps.all_read": "Every document was read in full.",
        "gaps.not_a_party": (
            "We were not found among the parties of these contracts, so what depends on our"
            " side was not judged"
        ),
        "gaps.unjudged": (
            "These points were not judged. Any of them may be a red flag, so a person should"
            " read the contract."
        ),
        "gaps.open": "Unclear, redacted or left open",
        "gaps.required": "Required and not seen, but may be there in other words",
        "gaps.unseen": "Not seen",
        "gaps.rejected": "Finding rejected",
        "gaps.changed": "Changed since the review",
        "gaps.not_reviewed": "Not reviewed",
        "gaps.every_item": "every item",
        "gaps.items": "{} of the items",
        "gaps.optional": (
            "These clauses, which the playbook forbids or limits, were not seen in the number of contracts"
            " shown: {}."
        ),
        "gaps.optional.one": "These clauses, which the playbook forbids or limits, were not seen: {}.",
        "gaps.no_proof": "A clause that was not seen may still be there.",
        "gaps.missed": "In tests, Jurat missed from {:.0%} to {:.0%} of such clauses, depending on the kind.",
        "gaps.unmeasured": "For some kinds that has not been measured.",
        "unread.means": (
            "This report says nothing about the following, and a clause may be there that it does not show."
        ),
        "document": "Document",
        "reason": "Reason",
        "excluded": "Left out of the review",
        "pending": "Documents still being read: {}",
        "acknowledged": "Acknowledged by {}",
        "unacknowledged": "Nobody has acknowledged this.",
        "not_read.part": "Not read",
        # Sections.
        "section.failed": "This section could not be written.",
        "section.rejected": "This section was rejected, and its text is left out.",
        "answers": "Answers to the questions",
        # Red flags.
        "flags": "Red flags",
        "flags.checked": "Of {} points checked against the playbook, our position is not met on {}.",
        "flags.none": (
            "Of {} points checked against the playbook, none was judged to depart from our position."
        ),
        "flags.missing": "On {} of those, a required clause was not seen.",
        "flags.met": "Our position is met on {}.",
        "flags.unjudged": "There is no verdict on {}, which may hide other red flags: see “{}”.",
        "flags.unseen": "No such clause was seen in:",
        "severity.high": "High severity",
        "severity.medium": "Medium severity",
        "severity.low": "Low severity",
        "severity.None": "No severity given",
        "glance.high": "High",
        "glance.medium": "Medium",
        "glance.low": "Low",
        "glance.None": "Other",
        "glance.unjudged": "Not judged",
        "glance.unseen": "not seen",
        "glance.met": "Met",
        "fallback": "Meets fallback {}",
        "fallback.unseen": "If it is absent, fallback {} applies",
        "more_quotations": "+{} more",
        "place": "({})",
        # Key terms.
        "terms": "Key terms",
        "terms.source": "Jurat read these terms automatically from the contracts, as amended.",
        "terms.admitted": "They come from the versions that were reviewed, but were not signed off.",
        "terms.legend": (
            "“Not known”: the words do not settle it. “Not seen”: no passage was found,"
            " though there may be one."
        ),
        "terms.lacking": (
            "No terms are shown for these, as the register does not hold the documents as"
            " they were reviewed: {}"
        ),
        "terms.start": "Effective",
        "terms.end": "Ends",
        "terms.period": "Period",
        "terms.notice": "Notice",
        # How the findings were made.
        "method": "How the findings were made and checked",
        "method.made": "Jurat made the findings automatically, with {}.",
        "method.count": "{} (for {} of them)",
        "method.and": " and ",
        "method.rules": "fixed rules",
        "method.learned": "models trained on example clauses",
        "method.chat": "a chat model",
        "method.candidates": (
            "a chat model that read the passages which a local model chose, and not the whole text"
        ),
        "method.untested": (
            "It has not passed a test on the reviewers' own contracts, and it can miss or misread a clause."
        ),
        "method.mixed": (
            "For {} of them, the method has not passed a test on the reviewers' own contracts. Any method can"
            " miss or misread a clause."
        ),
        "method.tested": (
            "It passed a test on the reviewers' own contracts, but can still miss or misread a clause."
        ),
        "method.quotations": "Quotations are the documents' own words, and […] marks a cut.",
        "method.short": (
            "This is the short report. It quotes the main passage of each red flag, and only"
            " counts the further"
            " passages (“+2 more”) and the positions that are met."
        ),
        "method.unshown": "It leaves out the items on which the playbook takes no position ({}).",
        "checked": "Of the {} findings, the reviewers {}.",
        "checked.accept": "accepted {} one by one",
        "checked.modify": "corrected {}",
        "checked.reject": "rejected {}",
        "checked.bulk": "accepted {} in bulk",
        "checked.nobody": "have not decided {}",
        "checked.all.bulk": "A person accepted all the findings in bulk, not one by one.",
        "checked.all.nobody": "No person has confirmed any finding.",
        # The findings in full.
        "by_contract": "Appendix: all findings, by contract",
        "items": "What was asked",
        "contract": "Contract",
        "item": "Item",
        "asked": "Question",
        "finding": "Finding",
        "evidence": "Evidence",
        "position": "Our position",
        "member.base": "Base agreement",
        "member.amends": "Amended by",
        "member.duplicate": "Duplicate",
        "member.superseded": "Supersedes",
        "unconfirmed": "link not confirmed",
        "list.date": "Date",
        "list.claim": "Claim",
        "list.empty": "Nothing was found.",
        "list.sides": "For: {} · Against: {}",
        # Findings.
        "status.found": "Found",
        "status.not_found": "Not found",
        "status.unclear": "Unclear",
        "status.redacted": "Redacted",
        "status.not_read": "Not read",
        "status.supported": "Supported",
        "status.contradicted": "Contradicted",
        "status.not_mentioned": "Not mentioned",
        "status.for": "For",
        "status.against": "Against",
        "status.no_provider": "No method available",
        "rejected": "Rejected",
        "not_reviewed": "Not reviewed",
        "proposed": "Proposed and rejected",
        "value.yes": "Yes",
        "value.no": "No",
        "dispute.date": "Conflicting dates",
        "dispute.amount": "Conflicting amounts",
        "dispute.term": "Conflicting terms",
        "met": "Position met",
        "not_met": "Position not met",
        "not_judged": "Position not judged",
        "not_seen": "Not seen, so not judged",
        "absent": "Position met: a person confirmed that it is absent",
        "binds.us": "Binds us",
        "binds.them": "Binds the other side",
        "binds.both": "Binds both sides",
        "benefits.us": "In our favour",
        "benefits.them": "In the other side's favour",
        "benefits.both": "Benefits both sides",
        "mutual": "Mutual",
        "previous": "Earlier decision, which no longer stands",
        "decision.accept": "Accepted by {}",
        "decision.accept_correction": "Modified, and then accepted by {}",
        "decision.modify": "Modified by {}",
        "decision.reject": "Rejected by {}",
        "decision.ask_more": "{} asked for more",
        "bulk": "in bulk",
        "carried": "carried over",
        "undecided": "No decision by a person",
        "partial": "Based on documents that were not all read",
        "nearest": "Nearest passage",
        "missed": "In tests, Jurat missed {:.0%} of such clauses.",
        "missed.unknown": "How often Jurat misses such a clause has not been measured.",
        "page": "page {}",
        "clause": "clause {}",
        "omitted.struck": "words in ~~ ~~ are struck through and are no terms",
        "omitted.hidden": "words in ⟦ ⟧ are hidden in the file and are no terms",
        "hidden_text": "Has text that a reader cannot see",
        "hidden_text.means": (
            "These files have text that a reader cannot see, such as hidden, white or tiny text."
            " It was not taken as a term: {}"
        ),
        "purged": "[purged]",
        # The workbook.
        "sheet.report": "Report",
        "sheet.grid": "Grid",
        "sheet.findings": "Findings",
        "sheet.quotations": "Quotations",
        "column.number": "No.",
        "column.status": "Status",
        "column.value": "Value",
        "column.summary": "Summary",
        "column.decision": "Decision",
        "column.by": "Decided by",
        "column.at": "Decided at",
        "column.provider": "Method",
        "column.position": "Position",
        "column.tested": "Method passed a test",
        "column.unit": "{}: unit",
        "column.sum": "Cap, if one sum",
        "column.currency": "Currency",
        "months": "months",
        "days": "days",
        "column.severity": "Severity",
        "column.fallback": "Fallback met",
        "column.missed": "Missed in tests",
        "column.unmeasured": "Not measured",
        "column.sides": "Sides",
        "column.finding": "Finding no.",
        "column.kind": "Kind",
        "column.page": "Page",
        "column.clause": "Clause",
        "column.start": "Start",
        "column.end": "End",
        "quotation": "Quotation",
        "decided.accept": "Accepted",
        "decided.accept_correction": "Modified, and then accepted",
        "decided.modify": "Modified",
        "decided.reject": "Rejected",
        "decided.ask_more": "More asked for",
        "cut": " [… cut: too long for a cell]",
    },
)


class Labels:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._translate = Translator()

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS(self.language, name, *values)

    def contract_type(self, name: str) -> str:
        return TYPE_NAMES(self.language, name)

    def message(self, message: str) -> str:
        """Returns a message that was stored in English, such as why a file was not read."""
        return self._translate(message) if self.language == "zh" else message

    def summary(self, entry: Entry) -> str:
        """Returns a finding's summary, which is stored in the language of its item or question."""
        conclusion = entry.conclusion
        if self.language != "zh" or is_corrected(entry):
            return conclusion.summary
        quotes = (it.quote for it in conclusion.citations)
        provider, in_grid = entry.provenance.provider, bool(entry.row)
        return chinese_summary(
            self._translate, conclusion.summary, provider=provider, in_grid=in_grid, quotes=quotes
        )

    def missed(self, recall: float | None) -> str:
        """Says how often an item's clause is there and is not found."""
        return self("missed.unknown") if recall is None else self("missed", 1 - recall)

    def omitted(self, quotation: Quotation) -> str:
        """Says what the marks in a quotation mean, if it has struck or hidden words."""
        return self.joined(
            self(f"omitted.{kind}") for kind in dict.fromkeys(it.kind for it in quotation.omitted)
        )

    def sides(self, conclusion: Conclusion) -> str:
        if conclusion.binds == conclusion.benefits == "both":
            return self("mutual")
        sides = {"binds": conclusion.binds, "benefits": conclusion.benefits}
        return " · ".join(self(f"{name}.{side}") for name, side in sides.items() if side)

    def named(self, name: str, value: str | None) -> str:
        return self("pair", self(name), value) if value else self(name)

    def joined(self, parts: Iterable[str | None], by: Separator = "comma") -> str:
        # Chinese has no space between sentences, and no "and" between clauses.
        separators = {"space": "", "and": "，"} if self.language == "zh" else {"space": " ", "and": " and "}
        return (separators[by] if by in separators else self(by)).join(filter(None, parts))
