"""Wiki links between a collection's documents, each with the span that states it."""

from dataclasses import dataclass

from jurat.infra.database import Transaction
from jurat.infra.ids import VersionId
from jurat.infra.pagination import Page, PageRequest
from jurat.knowledge.lifecycle.generations import Generation


@dataclass(frozen=True)
class WikiLink:
    source: str
    version_id: VersionId
    start: int
    end: int
    text: str
    """The target as it is written."""
    target: str | None
    """The document that it names, if there is one."""


async def listed(
    tx: Transaction,
    serving: Generation | None,
    paging: PageRequest,
    *,
    source: str | None,
    target: str | None,
) -> Page[WikiLink]:
    """Lists wiki links.

    One matches a document's path or file name, with or without extension, in any case.
    """
    if serving is None:
        return Page([], None)
    rows = await tx.rows(
        WikiLink,
        r"""
        WITH live AS (
            SELECT id, name, composed_name FROM documents
            WHERE collection_id = %(collection)s AND deleted_at IS NULL
        ), spellings AS (
            SELECT DISTINCT ON (spelling)
                   lower(normalize(form.text, NFC) COLLATE "default") AS spelling, d.name
            FROM live d,
                 LATERAL (SELECT regexp_replace(d.name, '\.[^./]*$', '') AS stem) s,
                 unnest(ARRAY[d.name, s.stem,
                              regexp_replace(d.name, '^.*/', ''), regexp_replace(s.stem, '^.*/', '')])
                     WITH ORDINALITY AS form(text, rank)
            ORDER BY spelling, form.rank, d.name NOT LIKE '%%.md', d.name
        )
        SELECT d.name AS source, e.version_id, l.start, l."end", l.target AS text, s.name AS target
        FROM live d
        JOIN entries e ON e.document_id = d.id AND e.generation_id = %(generation)s AND e.live
        JOIN preparations p ON p.version_id = e.version_id AND p.digest = %(digest)s
        CROSS JOIN jsonb_to_recordset(p.links) AS l(target text, start int, "end" int)
        LEFT JOIN spellings s ON s.spelling = lower(normalize(l.target, NFC))
        WHERE (%(source)s::text IS NULL OR d.composed_name = normalize(%(source)s, NFC))
          AND (%(target)s::text IS NULL OR normalize(s.name, NFC) = normalize(%(target)s, NFC))
          AND d.name || E'\t' || lpad(l.start::text, 10, '0') > %(after)s
        ORDER BY d.name, l.start LIMIT %(limit)s
        """,
        collection=serving.collection_id,
        generation=serving.id,
        digest=serving.digest,
        source=source,
        target=target,
        **paging.params,
    )
    return paging.page(rows, lambda link: f"{link.source}\t{link.start:010}")
