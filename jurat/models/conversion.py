"""Converts one sentence-transformers model to int8 ONNX. It imports torch, so it runs as a child process.

The graph takes one text at a time, which is how `Encoders` runs it, and so needs no padding mask.
"""

import re
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_model
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AttentionInterface

from jurat.models.export import GRAPH_FILE, MANIFEST_FILE, TOKENIZER_FILE, EmbeddingPrefix, ModelManifest
from jurat.models.sessions import INPUTS, OnnxModel

MAX_TOKENS = 512
# Plain two-way attention with absolute positions. Any other architecture keeps its own attention.
FUSABLE = frozenset({"bert", "camembert", "distilbert", "electra", "roberta", "xlm-roberta"})
PROBE = "The supplier shall pay a penalty of five percent for each week by which delivery is late."


class _FusedAttention(torch.autograd.Function):
    """Attention that exports as one operator, since ONNX Runtime's optimizer misses transformers 5's."""

    @staticmethod
    def forward(ctx: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        split = [part.unflatten(-1, (heads, -1)).transpose(1, 2) for part in (query, key, value)]
        return torch.nn.functional.scaled_dot_product_attention(*split).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        fused = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return fused.setType(query.type())


def _attend(module: Any, query: Any, key: Any, value: Any, *_: Any, **__: Any) -> tuple[Any, None]:
    heads, width = int(query.shape[1]), int(query.shape[3])
    flat = [part.transpose(1, 2).reshape(1, -1, heads * width) for part in (query, key, value)]
    return _FusedAttention.apply(*flat, heads), None


class _FirstTokenLayer(torch.nn.Module):
    """A classifier's last layer, computed only for the first token, since the classifier reads no other."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, tokens: Any, *_: Any, **__: Any) -> Any:
        first, attention = tokens[:, :1], self.layer.attention
        own = attention.self
        attended = _FusedAttention.apply(
            own.query(first), own.key(tokens), own.value(tokens), own.num_attention_heads
        )
        return self.layer.feed_forward_chunk(attention.output(attended, first))


class _Int8Embedding(torch.nn.Module):
    """A vocabulary's vectors in a quarter of the space. ONNX Runtime's quantizer needs 10 GB for this."""

    def __init__(self, vectors: Any) -> None:
        super().__init__()
        scales = torch.cat(
            [it.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127 for it in vectors.split(4096)]
        )
        self.scales = torch.nn.Buffer(scales)
        self.steps = torch.nn.Buffer(vectors.div_(scales).round_().to(torch.int8))

    def forward(self, ids: Any) -> Any:
        return self.steps[ids].float() * self.scales[ids]


class _Pipeline(torch.nn.Module):
    """The model's own modules in their own order: transformer, then pooling, dense and normalize."""

    def __init__(self, model: Any, output: str) -> None:
        super().__init__()
        self.stages = torch.nn.ModuleList(model)
        self.output = output
        self.typed = "token_type_ids" in model.tokenizer.model_input_names

    def forward(self, ids: Any, types: Any, pooled: Any) -> Any:
        features = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
        if self.typed:
            features["token_type_ids"] = types
        features = self.stages[0](features) | {"attention_mask": pooled}
        for stage in self.stages[1:]:
            features = stage(features)
        return features[self.output].reshape(1, -1)


def convert(name: str, kind: str, folder: Path) -> None:
    options: dict[str, Any] = {
        "device": "cpu",
        "model_kwargs": {"attn_implementation": "eager", "dtype": torch.float32},
    }
    model: Any
    if kind == "embedder":
        model = SentenceTransformer(name, **options)
        query, passage = _prompts(name, model)
        expected = model.encode([PROBE], prompt=passage.text)[0]
    else:
        model = CrossEncoder(name, **options)
        query = passage = EmbeddingPrefix()
        expected = model.predict([(PROBE, PROBE)], activation_fn=torch.nn.Identity()).reshape(-1)
    limit = min(model.max_seq_length or MAX_TOKENS, MAX_TOKENS)
    manifest = ModelManifest(name=name, max_tokens=limit, width=len(expected), query=query, passage=passage)
    if kind == "entailment model":
        named = model[0].auto_model.config.id2label
        manifest = manifest.model_copy(update={"labels": tuple(named[it] for it in sorted(named))})
    (folder / MANIFEST_FILE).write_text(manifest.model_dump_json(), encoding="utf-8")
    model.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    if kind == "entailment model":
        # Its products stay in floats: in int8, DeBERTa's probabilities move by as much as 0.6.
        transformer = model[0].auto_model
        transformer.set_input_embeddings(_Int8Embedding(transformer.get_input_embeddings().weight.detach()))
        _trace(model, "scores", folder / GRAPH_FILE)
    else:
        _write_graph(model, "sentence_embedding" if kind == "embedder" else "scores", folder)
    _check(OnnxModel(folder), kind, expected)


def _prompts(name: str, model: Any) -> tuple[EmbeddingPrefix, EmbeddingPrefix]:
    known = model.prompts
    default = known.get(model.default_prompt_name) or ""
    query = known.get("query") or default
    passage = known.get("document") or known.get("passage") or known.get("corpus") or default
    if not query and re.search(r"\be5-(small|base|large)(?!-instruct)", name.lower()):
        # E5 was trained with these prefixes, and its repositories state them only in prose.
        query, passage = "query: ", "passage: "
    pools_prompt = all(getattr(stage, "include_prompt", True) for stage in model)

    def prompt(text: str) -> EmbeddingPrefix:
        if pools_prompt or not text:
            return EmbeddingPrefix(text=text)
        return EmbeddingPrefix(
            text=text, unpooled_tokens=int(model.preprocess([PROBE], prompt=text)["prompt_length"])
        )

    return prompt(query), prompt(passage)


def _trace(model: Any, output: str, path: Path) -> None:
    transformer = model[0].auto_model
    if transformer.config.model_type in FUSABLE and not getattr(transformer.config, "is_decoder", False):
        AttentionInterface.register("fused", _attend)
        transformer.set_attn_implementation("fused")
        is_classifier = type(transformer).__name__.endswith("ForSequenceClassification")
        if is_classifier and (encoder := getattr(transformer.base_model, "encoder", None)):
            encoder.layer[-1] = _FirstTokenLayer(encoder.layer[-1])
    ids = torch.tensor([model.tokenizer("An example to trace.")["input_ids"]])
    torch.onnx.export(
        _Pipeline(model, output).eval(),
        (ids, torch.zeros_like(ids), torch.ones_like(ids)),
        str(path),
        dynamo=False,
        input_names=list(INPUTS),
        output_names=["output"],
        dynamic_axes={name: {1: "tokens"} for name in INPUTS},
        opset_version=17,
        custom_opsets={"com.microsoft": 1},
    )


def _write_graph(model: Any, output: str, folder: Path) -> None:
    full = folder / "full" / GRAPH_FILE
    full.parent.mkdir()
    _trace(model, output, full)
    fusions = FusionOptions("bert")
    # On a CPU these fused operators are slower than their parts: SkipLayerNormalization by several times.
    fusions.enable_skip_layer_norm = fusions.enable_embed_layer_norm = fusions.enable_bias_gelu = False
    fused = optimize_model(str(full), model_type="bert", opt_level=0, optimization_options=fusions)
    fused.save_model_to_file(str(full), use_external_data_format=True)
    # Without VNNI, x86 sums pairs of byte products in 16 bits, which only 7-bit weights cannot overflow.
    quantize_dynamic(
        full,
        folder / GRAPH_FILE,
        op_types_to_quantize=["MatMul", "Gather"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    shutil.rmtree(full.parent)


def _check(session: OnnxModel, kind: str, expected: Any) -> None:
    """Compares the export with the original on a new length, since tracing can silently freeze one."""
    if kind == "embedder":
        faithful = float(session.embed(PROBE, "passage") @ expected) >= 0.95 * float(np.linalg.norm(expected))
    else:
        faithful = np.allclose(session.logits(PROBE, PROBE), expected, rtol=0.25, atol=1.0)
    if not faithful:
        raise ValueError("its int8 form does not agree with the original")


if __name__ == "__main__":
    try:
        convert(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # noqa: BLE001 - the process's edge: the parent reports this one line
        sys.exit(f"{type(error).__name__}: {' '.join(str(error).split())}")
