"""The words in which the register is shown to people."""

from jurat.capabilities.key_terms.date_arithmetic import PERIOD
from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.key_terms.type_names import TYPE_NAMES
from jurat.capabilities.key_terms.working import period_parts
from jurat.infra.phrases import Language, Phrases
from jurat.infra.translations import Translator, in_language
from jurat.matters.content import Quotation
from jurat.register.items import CitedTerm, RegisterItem, RegisterTerm

_WORDS = Phrases(
    "register",
    {
        "contract": "Contract",
        "counterparty": "Counterparty",
        "contract_type": "Type",
        "parties": "Parties",
        "agreement_date": "Agreement date",
        "effective_date": "Effective date",
        "initial_term": "Initial term",
        "expiry_date": "Expiry date",
        "renewal": "Renewal",
        "renewal_term": "Renewal term",
        "renewal_notice": "Notice not to renew",
        "termination_notice": "Termination notice",
        "liability_cap": "Liability cap",
        "payment_terms": "Payment terms",
        "governing_law": "Governing law",
        "forum": "Forum",
        # Statuses.
        "not_known": "not known",
        "not_seen": "not seen",
        "pending": "pending",
        "not_read": "not read",
        "corrected": "corrected",
        "read": "read",
        "partly_read": "partly read",
        "failed": "unreadable",
        "no_value": "none",
        "amends": "Amended by {}",
        "duplicate": "Copy: {}",
        "superseded": "Replaces {}",
        "corrected_by": "Corrected by {} on {}: {}",
        "extracted": "Jurat reads: {}",
        "contract_changed": "Changed since it was corrected. Jurat now reads: {}",
        "omitted.struck": "has struck-through words",
        "omitted.hidden": "has hidden words",
        "page": "page {}",
        "semicolon": "; ",
        # The workbook.
        "sheet.register": "Register",
        "sheet.evidence": "Citations and working",
        "column.status": "Status",
        "column.family": "Amendments and copies",
        "column.remarks": "Corrections and gaps",
        "column.term": "Term",
        "column.value": "Value",
        "column.working": "Working",
        "column.quotation": "Quotation",
        "column.source": "Source",
        "column.start": "Start",
        "column.end": "End",
        "legend": (
            "“not seen” means that no passage was found, which does not prove that there is none."
            " Documents left out as no contracts: {}."
        ),
        "in_progress": "Some documents were still being read.",
    },
)
_CHOICES = Phrases(
    "register",
    {
        "evergreen": "until terminated",
        "perpetual": "perpetual",
        "automatic": "automatic",
        "option": "at a party's option",
        "by_agreement": "by agreement",
        "none": "does not renew",
    },
)
_FREE_TEXT = (TermName.LIABILITY_CAP, TermName.GOVERNING_LAW, TermName.FORUM)


class RegisterLabels:
    def __init__(self, language: Language = "en") -> None:
        self._language = language

    def __call__(self, name: str, *values: object) -> str:
        return _WORDS(self._language, name, *values)

    def message(self, message: str) -> str:
        return in_language(self._language, message)

    def working(self, working: str | None) -> str | None:
        """Returns how a term was worked out, which is stored in its contract's language."""
        return Translator().sentences(working, "key term") if working and self._language == "zh" else working

    def value(self, name: str, term: CitedTerm) -> str:
        """Returns a term's value in words or, if it has none, why not."""
        if term.value is None:
            status = term.status if isinstance(term, RegisterTerm) else term.certainty
            return self("no_value" if status == "corrected" else status)
        if not isinstance(term.value, str):
            return self("semicolon").join(term.value)
        if name in _FREE_TEXT:
            return term.value
        if PERIOD.fullmatch(term.value):
            return self.period(term.value)
        words = TYPE_NAMES if term.value in TYPE_NAMES else _CHOICES
        return words(self._language, term.value) if term.value in words else term.value

    def period(self, period: str) -> str:
        return " ".join(period_parts(period, self._language))

    def correction(self, name: str, term: RegisterTerm) -> list[str]:
        """Returns the lines that say who corrected a term and why, and what the contract gives."""
        if not (correction := term.correction):
            return []
        lines = [self("corrected_by", correction.by, correction.at.date(), correction.reason)]
        if correction.extracted:
            lead = "contract_changed" if correction.contract_changed else "extracted"
            lines.append(self(lead, self.value(name, correction.extracted)))
        return lines

    def source(self, cited: Quotation) -> str:
        page = self("page", cited.page) if cited.page else None
        omitted = dict.fromkeys(self(f"omitted.{it.kind}") for it in cited.omitted)
        return " · ".join(filter(None, [cited.document, page, cited.clause, *omitted]))

    def family(self, item: RegisterItem) -> list[str]:
        return [self(it.relation, it.document) for it in item.members if it.relation != "base"]
