"""One exported model, loaded into ONNX Runtime."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jurat.models.encoding import TextKind
from jurat.models.export import GRAPH_FILE, MANIFEST_FILE, TOKENIZER_FILE, ModelManifest

INPUTS = ("ids", "types", "pooled")
# No tokenizer packs more characters than this into a token, on average, so the rest need not be read.
CHARACTERS_PER_TOKEN = 16
_UNREADABLE = re.compile("[\x00\ud800-\udfff]")


class OnnxModel:
    """Runs one text a call, on the calling thread. Calls may overlap.

    Dynamic quantization scales activations by the range of a whole batch, so batch mates would change each
    other's results. A text alone also needs no padding, and on a CPU runs as fast as in a batch.
    """

    def __init__(self, folder: Path) -> None:
        self.manifest = ModelManifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self.manifest.max_tokens)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.inter_op_num_threads = 1
        # A memory pattern is planned and kept for each input length, and lengths seldom repeat.
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        self._graph = onnxruntime.InferenceSession(
            str(folder / GRAPH_FILE),
            options,
            providers=["CPUExecutionProvider"],
            # The fused form is several times slower than the Add and LayerNormalization that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._inputs = [node.name for node in self._graph.get_inputs()]

    def embed(self, text: str, kind: TextKind) -> NDArray[np.float32]:
        prompt = self.manifest.query if kind == "query" else self.manifest.passage
        vector = self._run(self._tokenizer.encode(prompt.text + self._clean(text)), prompt.unpooled_tokens)
        return vector / np.float32(max(float(np.linalg.norm(vector)), 1e-12))

    def logits(self, question: str, passage: str) -> NDArray[np.float32]:
        return self._run(self._tokenizer.encode(self._clean(question), self._clean(passage)), 0)

    def _clean(self, text: str) -> str:
        return _UNREADABLE.sub(" ", text.strip()[: self.manifest.max_tokens * CHARACTERS_PER_TOKEN])

    def _run(self, tokens: Any, unpooled: int) -> NDArray[np.float32]:
        ids = np.array([tokens.ids], dtype=np.int64)
        pooled = np.ones_like(ids)
        pooled[0, :unpooled] = 0
        feed = dict(zip(INPUTS, (ids, np.array([tokens.type_ids], dtype=np.int64), pooled), strict=True))
        output: NDArray[np.float32] = self._graph.run(None, {name: feed[name] for name in self._inputs})[0][0]
        return output
