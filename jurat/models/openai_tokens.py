"""Turns the token numbers of OpenAI's embedding models back into text, which any provider can embed."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from jurat.models.encoding import ModelUnavailable

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# Of this model only the tokenizer is fetched. Its tokens below VOCABULARY_SIZE are those of cl100k_base.
_MODEL = "ibm-granite/granite-4.0-350m"
VOCABULARY_SIZE = 100_256


@cache
def _tokenizer() -> "Tokenizer":
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    try:
        return Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json"))
    except OSError as error:
        raise ModelUnavailable(
            f"Token numbers need the tokenizer of {_MODEL}, which could not be fetched. Send text instead:"
            " in LangChain, set check_embedding_ctx_length=False."
        ) from error


def decoded(texts: Sequence[Sequence[int]]) -> list[str]:
    return list(_tokenizer().decode_batch(texts))
