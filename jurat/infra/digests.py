"""The SHA-256 of a text, and of a value."""

import hashlib

import pydantic_core


def sha256_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest_of(*values: object) -> str:
    return hashlib.sha256(pydantic_core.to_json(values)).hexdigest()
