"""Haystack's indexing pipeline with its defaults. It prints the seconds that each folder took."""

import json
import os
import sys
import time
from pathlib import Path

from jurat.knowledge.spec import DEFAULT_EMBEDDERS

TYPES = {
    "text": "text/plain",
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


def main(folders: list[Path]) -> None:
    os.environ.update(HAYSTACK_TELEMETRY_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1")
    from haystack import Pipeline
    from haystack.components.converters import DOCXToDocument, PyPDFToDocument, TextFileToDocument
    from haystack.components.joiners import DocumentJoiner
    from haystack.components.preprocessors import DocumentCleaner, DocumentSplitter
    from haystack.components.routers import FileTypeRouter
    from haystack.components.writers import DocumentWriter
    from haystack.document_stores.in_memory import InMemoryDocumentStore
    from haystack_integrations.components.embedders.sentence_transformers import (
        SentenceTransformersDocumentEmbedder,
    )

    store, pipeline = InMemoryDocumentStore(), Pipeline()
    pipeline.add_component("route", FileTypeRouter(list(TYPES.values())))
    pipeline.add_component("join", DocumentJoiner())
    pipeline.add_component("text", TextFileToDocument())
    pipeline.add_component("pdf", PyPDFToDocument())
    pipeline.add_component("docx", DOCXToDocument())
    for name, kind in TYPES.items():
        pipeline.connect(f"route.{kind}", f"{name}.sources")
        pipeline.connect(name, "join")
    pipeline.add_component("clean", DocumentCleaner())
    pipeline.add_component("split", DocumentSplitter())
    pipeline.add_component(
        "embed", SentenceTransformersDocumentEmbedder(model=DEFAULT_EMBEDDERS.en, progress_bar=False)
    )
    pipeline.add_component("write", DocumentWriter(store))
    for earlier, later in (("join", "clean"), ("clean", "split"), ("split", "embed"), ("embed", "write")):
        pipeline.connect(earlier, later)

    seconds = []
    for folder in folders:
        store.delete_all_documents()
        began = time.perf_counter()
        pipeline.run({"route": {"sources": sorted(folder.iterdir())}})
        seconds.append(time.perf_counter() - began)
    print(json.dumps({"seconds": seconds, "chunks": store.count_documents()}))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]])
