"""Collections, documents, their immutable versions, metadata and links, and the pins that stop a purge.

It knows nothing of text or indexes: it publishes `CHANGED`, and `knowledge` follows.
"""

from jurat.documents.catalogue import CHANGED, Document, Upload
from jurat.documents.collections import Collection
from jurat.documents.scope import Filter, Scope
from jurat.documents.versions import Version

__all__ = ["CHANGED", "Collection", "Document", "Filter", "Scope", "Upload", "Version"]
