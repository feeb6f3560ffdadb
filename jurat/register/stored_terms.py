"""The form in which a contract's terms are stored."""

from pydantic import BaseModel

from jurat.capabilities.key_terms.terms import TermName
from jurat.infra.digests import digest_of
from jurat.register.items import CitedTerm

NOTHING = CitedTerm(value=None, citations=())


class StoredTerms(BaseModel, frozen=True):
    extracted: dict[TermName, CitedTerm] = {}
    """What the texts say, with no correction. Empty if they could not be read."""
    recomputed: dict[TermName, CitedTerm] = {}
    """The terms that come out otherwise once people's corrections of other terms are taken as given."""
    roles: dict[str, tuple[str, ...]] = {}
    """What the contract calls each party, by its name."""
    failure: str | None = None

    def fingerprint(self, name: TermName) -> str:
        """Returns a digest that changes with a term's value or, where it has none, with its passages."""
        term = self.extracted.get(name, NOTHING)
        return digest_of(term.value or sorted(" ".join(it.quote.split()) for it in term.citations))
