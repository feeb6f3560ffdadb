"""Runs a small Hugging Face chat model on the CPU. torch loads only when a model is opened."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jurat.infra.errors import InvalidInput
from jurat.models.encoding import ModelUnavailable

_FILES = ["*.json", "*.safetensors", "*.txt", "*.jinja", "*.model", "*.tiktoken"]
_USUAL_CONTEXT = 2048
_TOKENS_A_STEP = 256


def fetch(name: str) -> None:
    """Puts the model in Hugging Face's cache, unless `name` is a folder."""
    if Path(name).is_dir():
        return
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(name, allow_patterns=_FILES)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelUnavailable(
            f"The chat model {name!r} could not be fetched ({cause[:400]}). "
            "Check its name and the connection to Hugging Face, or name a folder that holds the model."
        ) from error


@dataclass
class LocalCompletion:
    prompt: list[int]
    max_tokens: int
    temperature: float
    written: list[int] = field(default_factory=list)
    finish_reason: str = "length"
    attention: Any = None
    """The keys and values of the tokens read so far."""


class LocalModel:
    """A loaded chat model. Requests take turns by token, so none waits for another, and each can stop."""

    def __init__(self, name: str, threads: int) -> None:
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        self._thread = ThreadPoolExecutor(1, initializer=torch.set_num_threads, initargs=(threads,))
        self._tokenizer: Any = AutoTokenizer.from_pretrained(name, local_files_only=True)
        if not self._tokenizer.chat_template:
            raise ModelUnavailable(f"{name!r} has no chat template. Choose an instruction-tuned model.")
        # Most processors have no fast half precision.
        self._model: Any = AutoModelForCausalLM.from_pretrained(
            name, dtype=torch.float32, local_files_only=True, use_safetensors=True
        )
        self._context = getattr(self._model.config, "max_position_embeddings", _USUAL_CONTEXT)
        ends = self._model.generation_config.eos_token_id
        self._ends = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}

    async def begin(
        self, messages: Sequence[dict[str, str]], max_tokens: int, temperature: float
    ) -> LocalCompletion:
        prompt = await asyncio.wrap_future(self._thread.submit(self._encode, messages))
        if len(prompt) >= self._context:
            raise InvalidInput(f"The prompt has {len(prompt)} tokens, and the model reads {self._context}.")
        return LocalCompletion(prompt, min(max_tokens, self._context - len(prompt)), temperature)

    async def write(self, completion: LocalCompletion) -> AsyncIterator[str]:
        """Yields the completion's text, with an empty string for each step that has nothing to show yet."""
        unread, shown = completion.prompt, 0
        while len(completion.written) < completion.max_tokens:
            step, unread = unread[:_TOKENS_A_STEP], unread[_TOKENS_A_STEP:]
            token = await asyncio.wrap_future(self._thread.submit(self._next_token, completion, step))
            if unread:
                yield ""
                continue
            if token in self._ends:
                completion.finish_reason = "stop"
                return
            completion.written.append(token)
            # A Chinese character can take several tokens, and is a replacement mark until it is whole.
            text = self._tokenizer.decode(completion.written, skip_special_tokens=True).rstrip("\ufffd")
            yield text[shown:]
            unread, shown = [token], max(shown, len(text))

    def _encode(self, messages: Sequence[dict[str, str]]) -> list[int]:
        from jinja2 import TemplateError

        try:
            text = self._tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
        except TemplateError as error:
            raise InvalidInput(f"The model's chat template refuses these messages: {error}") from error
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _next_token(self, completion: LocalCompletion, tokens: list[int]) -> int:
        import torch

        with torch.inference_mode():
            output = self._model(
                torch.tensor([tokens]), cache=completion.attention, use_cache=True, logits_to_keep=1
            )
            completion.attention, logits = output.cache, output.logits[0, -1]
            if completion.temperature < 0.01:
                return int(logits.argmax())
            return int(torch.multinomial(torch.softmax(logits / completion.temperature, -1), 1))
