"""Matters: the collections that each draws on, its terms, and who may open it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from jurat.capabilities.playbooks import versions
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.providers import Wanted
from jurat.documents import Scope, collections
from jurat.infra import jobs, revisions
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.errors import ChangedMeanwhile, Conflict, NotFound
from jurat.infra.ids import CollectionId, MatterId, SpaceId, TenantId
from jurat.infra.names import check_name, check_path, check_text, composed
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, Lock

MATTER_JOB = "matter"

SourceRole = Literal["documents", "statutes", "cases"]


class TermsChanged(ChangedMeanwhile):
    status = 412


class MatterSource(Scope, frozen=True, use_attribute_docstrings=True):
    collection: str
    role: SourceRole = "documents"
    """How the source is used.

    `documents` are reviewed, and the others are searched for the law on a claim.
    """

    @property
    def scope(self) -> Scope:
        return Scope(documents=self.documents, filter=self.filter)


class MatterTerms(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    sources: list[MatterSource] = Field(min_length=1, max_length=20)
    playbook: str | None = None
    playbook_by_type: bool = False
    """With no `playbook`, reviews each contract by the starter playbook for its type and language."""
    playbooks: dict[str, str] = Field(default={}, max_length=5000)
    """The playbooks that people chose for single contracts, by each one's name in the matter."""
    party: str | Annotated[list[str], Field(max_length=50)] | None = None
    """Our side's name, or its several names. Clauses are judged, and questions answered, from that side."""
    analyses: list[Literal["events", "timeline", "disputes"]] = Field(default=[], max_length=3)
    """The analyses to run on all the documents together."""
    provider: Wanted = "auto"
    qualified_only: bool = False
    whole_text: bool = False
    """Has a chat model read each contract whole, and not only the passages that the local model chooses."""
    task: str = "general"
    """The task for which providers must be qualified. For clause review it is the playbook."""
    language: Literal["en", "zh"] | None = None
    """The language of reports. By default, the playbook's."""

    @property
    def digest(self) -> str:
        return digest_of(self)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if len({source.collection for source in self.sources}) < len(self.sources):
            raise ValueError("each collection may be a source only once")
        if not any(source.role == "documents" for source in self.sources):
            raise ValueError("one source must have the role `documents`")
        return self

    @property
    def our_names(self) -> tuple[str, ...]:
        names = self.party if isinstance(self.party, list) else [self.party]
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def chosen_playbooks(self) -> set[str]:
        return set(filter(None, [self.playbook, *self.playbooks.values()]))

    @property
    def possible_playbooks(self) -> set[str]:
        """The playbooks that it uses for some row or, if it goes by type, may use."""
        is_by_type = self.playbook_by_type and not self.playbook
        return self.chosen_playbooks | set(starters() if is_by_type else ())

    def names(self, collection: str, name: str, label: str) -> bool:
        """Whether a person asked for this very document, by choosing its playbook or listing it."""
        listed = (it.documents or () for it in self.sources if it.collection == collection)
        return label in self.playbooks or any(composed(name) in map(composed, it) for it in listed)


@dataclass(frozen=True)
class Matter:
    tenant_id: TenantId
    id: MatterId
    name: str
    space_id: SpaceId
    stored_terms: str
    collections: list[CollectionId]
    """The collections of its sources, in order, and then any that it has drawn on before."""
    version: int
    """How many products have been admitted."""

    @cached_property
    def terms(self) -> MatterTerms:
        return MatterTerms.model_validate_json(self.stored_terms)


@dataclass(frozen=True)
class ListedMatter:
    name: str
    version: int


_VERSION = "(SELECT coalesce(max(version), 0) FROM products WHERE matter_id = m.id) AS version"
_MATTERS = (
    f"SELECT tenant_id, id, name, space_id, terms AS stored_terms, collections, {_VERSION} FROM matters m"
)


async def _find(tx: Transaction, name: str, lock: Lock) -> Matter | None:
    # The lock is taken by a statement of its own, so that the read sees what its last holder committed.
    if lock:
        await tx.run(f"SELECT FROM matters WHERE name = %(n)s {lock}", n=check_name("matter", name))
    return await tx.first(Matter, f"{_MATTERS} WHERE name = %(n)s", n=check_name("matter", name))


async def spaces_of(tx: Transaction, matter: Matter) -> set[SpaceId]:
    return {matter.space_id, *await collections.spaces_of(tx, matter.collections)}


async def open_matter(
    auth: AuthorizedTransaction, name: str, action: Action = Action.READ, lock: Lock = Lock.NONE
) -> Matter:
    """Returns a matter if the caller has the right in the space of every collection it has drawn on.

    The matter may quote any of them.
    """
    absent = f"There is no matter named {name!r}."
    if (found := await _find(auth.tx, name, lock)) is None:
        raise NotFound(absent)
    spaces = await spaces_of(auth.tx, found)
    for needed in dict.fromkeys([Action.READ, action]):
        for space in spaces:
            auth.authorize(needed, space, absent=absent)
    return found


async def edit(auth: AuthorizedTransaction, name: str) -> Matter:
    """Opens a matter for writing. The row's lock serializes findings, decisions and admissions."""
    return await open_matter(auth, name, Action.WRITE, Lock.EXCLUSIVE)


async def get(tx: Transaction, matter: MatterId, lock: Lock = Lock.NONE) -> Matter | None:
    return await tx.first(Matter, f"{_MATTERS} WHERE id = %(id)s {lock}", id=matter)


async def save(
    auth: AuthorizedTransaction, name: str, terms: MatterTerms, if_match: str | None = None
) -> Matter:
    """Makes a matter or replaces its terms. Any `if_match` must hold the present terms' digest."""
    auth.authorize(Action.WRITE)
    check_name("task", terms.task)
    for party in terms.our_names:
        check_text("A party", party, 200)
    for document in terms.playbooks:
        check_path(document)
    for playbook in {terms.playbook, *terms.playbooks.values()} - {None}:
        await versions.current(auth.tx, playbook or "")
    drawn = [await collections.open_collection(auth, it.collection, Action.WRITE) for it in terms.sources]
    for source, collection in zip(terms.sources, drawn, strict=True):
        await source.condition(auth.tx, collection)
    await auth.tx.run(
        "INSERT INTO matters (name, space_id, terms, collections)"
        " VALUES (%(name)s, %(space)s, %(terms)s, %(ids)s) ON CONFLICT DO NOTHING",
        name=check_name("matter", name),
        space=drawn[0].space_id,
        terms=terms.model_dump_json(),
        ids=[it.id for it in drawn],
    )
    matter = await edit(auth, name)
    if if_match and matter.terms.digest not in if_match:
        raise TermsChanged("Someone has changed this matter's terms since you looked. Look again.")
    await auth.tx.run(
        "UPDATE matters SET terms = %(terms)s, collections = %(ids)s WHERE id = %(id)s",
        id=matter.id,
        terms=terms.model_dump_json(),
        ids=list(dict.fromkeys([*(it.id for it in drawn), *matter.collections])),
    )
    recheck(auth.tx, matter.id)
    await auth.audit("matter.saved", matter.id)
    return await open_matter(auth, name)


async def change_terms(auth: AuthorizedTransaction, matter: Matter, **changes: object) -> None:
    """Changes terms other than the sources, of a matter that is open for writing."""
    terms = matter.terms.model_copy(update=changes).model_dump_json()
    await auth.tx.run("UPDATE matters SET terms = %(terms)s WHERE id = %(id)s", id=matter.id, terms=terms)
    await auth.audit("matter.saved", matter.id)


async def delete(auth: AuthorizedTransaction, name: str) -> None:
    matter = await edit(auth, name)
    if matter.version:
        raise Conflict("This matter has an admitted product, and history is never rewritten.")
    await auth.tx.run("DELETE FROM matters WHERE id = %(id)s", id=matter.id)
    await auth.audit("matter.deleted", matter.id)


async def listed(
    auth: AuthorizedTransaction, paging: PageRequest, collection: str | None = None
) -> Page[ListedMatter]:
    drawn_on = None if collection is None else (await collections.open_collection(auth, collection)).id
    rows = await auth.tx.rows(
        ListedMatter,
        f"SELECT name, {_VERSION} FROM matters m WHERE space_id = ANY(%(visible)s) AND NOT EXISTS ("
        " SELECT FROM collections c WHERE c.id = ANY(m.collections) AND c.space_id <> ALL(%(visible)s))"
        " AND (%(drawn_on)s::uuid IS NULL OR %(drawn_on)s = ANY(m.collections))"
        " AND name > %(after)s ORDER BY name LIMIT %(limit)s",
        drawn_on=drawn_on,
        visible=auth.visible_spaces,
        **paging.params,
    )
    return paging.page(rows, lambda it: it.name)


async def using(tx: Transaction, playbook: str) -> list[str]:
    """Names the matters that use a playbook for some row or, if they go by type, may do so."""
    found = await tx.rows(Matter, f"{_MATTERS} ORDER BY name")
    return [it.name for it in found if playbook in it.terms.possible_playbooks]


async def naming(tx: Transaction, playbook: str) -> list[Matter]:
    """Returns the matters whose terms name a playbook, for their contracts or as their task."""
    found = await tx.rows(Matter, f"{_MATTERS} ORDER BY name")
    return [it for it in found if playbook in {it.terms.task, *it.terms.chosen_playbooks}]


def recheck(tx: Transaction, matter: MatterId) -> None:
    """Enqueues the job that finds what has gone stale in the matter, and sends the notices that are due."""
    jobs.enqueue(tx, MATTER_JOB, matter)


def examined_topic(matter: MatterId) -> str:
    """Names the revision that rises when more is known of the types and relations of its documents."""
    return f"examined/{matter}"


async def related(tx: Transaction, matter: MatterId) -> str | None:
    digest: str | None = await tx.value("SELECT related FROM matters WHERE id = %(id)s", id=matter)
    return digest


async def note_related(tx: Transaction, matter: MatterId, digest: str) -> None:
    await tx.run("UPDATE matters SET related = %(digest)s WHERE id = %(id)s", id=matter, digest=digest)
    revisions.advance(tx, examined_topic(matter))


async def drawing_on(tx: Transaction, collection: CollectionId, lock: Lock = Lock.NONE) -> list[MatterId]:
    sql = f"SELECT id FROM matters WHERE %(id)s = ANY(collections) ORDER BY id {lock}"
    return await tx.values(sql, id=collection)
