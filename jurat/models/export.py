"""The cache of exported models: each is converted once, by a process of its own."""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from jurat.models.encoding import ModelKind, ModelUnavailable

# Raise one when the converter's output changes: models of that kind are then exported again.
EXPORT_VERSIONS: dict[ModelKind, int] = {"embedder": 2, "reranker": 3, "entailment model": 2}
EXPORT_TIMEOUT_S = 3600
GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
MANIFEST_FILE = "manifest.json"


class EmbeddingPrefix(BaseModel, frozen=True):
    text: str = ""
    unpooled_tokens: int = 0
    """Leading tokens that the model reads and leaves out of its pooling."""


class ModelManifest(BaseModel, frozen=True):
    name: str
    max_tokens: int
    width: int
    """The length of the output vector for one text."""
    query: EmbeddingPrefix = EmbeddingPrefix()
    passage: EmbeddingPrefix = EmbeddingPrefix()
    labels: tuple[str, ...] = ()
    """For a classifier, the name of each logit."""


def is_exported(name: str, kind: ModelKind, cache: Path) -> bool:
    return (cache / _folder_name(name, kind)).is_dir()


def ensure_exported(name: str, kind: ModelKind, cache: Path) -> Path:
    """Returns the folder of a model's int8 ONNX export, making it if needed. `name` is a Hub name or path."""
    folder = cache / _folder_name(name, kind)
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / f"{folder.name}.lock"):
        if not folder.is_dir():
            draft = cache / f"{folder.name}.draft"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                _convert(name, kind, draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def _folder_name(name: str, kind: ModelKind) -> str:
    key = f"{EXPORT_VERSIONS[kind]} {kind} {name}"
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:12]
    readable = re.sub(r"[^A-Za-z0-9_-]+", "-", name)[-60:].strip("-")
    return f"{readable}-{digest}"


def _convert(name: str, kind: ModelKind, draft: Path) -> None:
    # -P keeps the working folder, which may hold anyone's modules, off the child's import path.
    command = [sys.executable, "-P", "-m", "jurat.models.conversion", name, kind, str(draft)]
    try:
        if Path(name).is_dir() and not any(Path(name).glob("*.json")):
            raise ValueError("the folder has no config.json")
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=EXPORT_TIMEOUT_S, check=False
        )
    except (subprocess.TimeoutExpired, OSError, ValueError) as error:
        cause = str(error)
    else:
        if done.returncode == 0:
            return
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"the exporter ended with status {done.returncode}"
    raise ModelUnavailable(
        f"The {kind} {name!r} could not be prepared ({cause[:400]}). "
        "Check its name and the connection to Hugging Face, or name a folder that holds the model."
    )
