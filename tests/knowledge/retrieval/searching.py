"""Small collections in real segments, searched with the real models."""

import asyncio
import tempfile
from pathlib import Path
from types import SimpleNamespace
from uuid import NAMESPACE_URL, uuid5

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.prepared import analyse, embed
from jurat.knowledge.indexing.segments import Segment, write_segment
from jurat.knowledge.parsing.clauses import ClauseTracker
from jurat.knowledge.queries import Query
from jurat.knowledge.retrieval.answers import quote_answer
from jurat.knowledge.retrieval.search import routing_in, scores_in, search, term_counts_in
from jurat.knowledge.spec import DEFAULT_RERANKERS, Spec
from tests.support.encoders import ENCODERS

SUPPLY, CLOUD = "harrowgate-supply-agreement.pdf", "quillfern-cloud-services-agreement.docx"
LEASE, PURCHASE = "岚汀办公楼租赁合同.docx", "澜栖设备采购合同.pdf"


def version_of(name):
    return uuid5(NAMESPACE_URL, name)


def versions(*names):
    return frozenset(map(version_of, names))


def outlined(text):
    outline, offset = ClauseTracker(), 0
    for line in text.splitlines(keepends=True):
        if line.strip():
            outline.line(offset, line)
        offset += len(line)
    return Extraction(text=text, places=tuple(outline.close(len(text))))


class Library:
    """Each argument after the folder is one segment: names, with their texts or extractions."""

    def __init__(self, folder, *segments, chunk_size=800):
        self.spec = Spec(chunk_size=chunk_size)
        self.names, self.texts = {}, {}
        opened = []
        for documents in segments:
            path = Path(tempfile.mkdtemp(dir=folder))
            write_segment(path, [self._prepare(name, source) for name, source in documents.items()])
            opened.append(Segment(path))
        self.parts = [Index([it], Path(tempfile.mkdtemp(dir=folder))) for it in opened]
        self.index = Index(opened, Path(tempfile.mkdtemp(dir=folder)))

    def search(self, text, route=None, **options):
        if route:
            options |= {"routes": frozenset([route]), "rerank": False}
        return self._checked(search(self.index, self._query(text, options), ENCODERS))

    def answer(self, text, **options):
        return self._checked(quote_answer(self.index, self._query(text, {"limit": 5} | options), ENCODERS))

    def in_parts(self, work, text, **options):
        """As if each segment were on a shard of its own."""

        def step(run, *models):
            async def call(part, query):
                return run(part, query, *models)

            return call

        shard = SimpleNamespace(
            routing=step(routing_in),
            counts=step(term_counts_in),
            scores=step(scores_in, ENCODERS),
            search=step(search, ENCODERS),
            quote_answer=step(quote_answer, ENCODERS),
        )
        return self._checked(asyncio.run(work(lambda _: shard, self.parts, self._query(text, options))))

    def documents(self, hits):
        return list(dict.fromkeys(self.names[hit.version_id] for hit in hits))

    def stated(self, edge):
        return self.texts[edge.version_id][edge.start : edge.end]

    def _prepare(self, name, source):
        extraction = outlined(source) if isinstance(source, str) else source
        version = version_of(name)
        self.names[version], self.texts[version] = name, extraction.text
        return version, embed(analyse(name, extraction, self.spec), self.spec, ENCODERS)

    def _query(self, text, options):
        return Query(text, self.spec.embedders, DEFAULT_RERANKERS, **options)

    def _checked(self, hits):
        for hit in hits:
            assert hit.quote == self.texts[hit.version_id][hit.start : hit.end]
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
        return hits
