"""Owns the local models: exporting them to int8 ONNX, and embedding and reranking with them.

ONNX Runtime loads only with `jurat.models.encoders`, and torch only in the exporter's own process.
"""

from jurat.models.encoding import Encoding, ModelKind, ModelUnavailable, TextKind

__all__ = ["Encoding", "ModelKind", "ModelUnavailable", "TextKind"]
