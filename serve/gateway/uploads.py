"""Reads a request whose body is a file."""

from typing import Annotated, Any

from fastapi import Depends, Header, Request
from pydantic import TypeAdapter, ValidationError

from jurat.application.documents.uploads import IncomingFile
from jurat.documents.metadata import Value
from jurat.infra.errors import InvalidInput
from jurat.knowledge.extraction import UnsupportedFile
from serve.gateway.problems import described
from serve.gateway.requests import parsed_json, unescaped

FILE_BODY: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"format": "binary"}}},
    }
}
_METADATA = TypeAdapter(dict[str, Value | None])

Escaped = Annotated[str | None, Header(description="In UTF-8, percent-encoded.")]


def _text(name: str, header: str | None) -> str | None:
    return unescaped(name, header.encode("latin-1")) if header else None


async def _incoming(
    request: Request,
    collection: str,
    name: str,
    keep_unreadable: bool = False,
    jurat_metadata: Escaped = None,
    jurat_password: Escaped = None,
    jurat_source: Escaped = None,
    jurat_fingerprint: Escaped = None,
    jurat_not_sent: Escaped = None,
) -> IncomingFile:
    # Either would be stored as it came, and read as something that it is not.
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        raise UnsupportedFile("Send the file's bytes as the body, not a form: curl -T FILE.")
    if request.headers.get("content-encoding", "identity") != "identity":
        raise UnsupportedFile("Send the file's bytes with no Content-Encoding.")
    try:
        given = parsed_json("Jurat-Metadata", _text("Jurat-Metadata", jurat_metadata) or "{}")
        metadata = _METADATA.validate_python(given)
    except ValidationError as error:
        raise InvalidInput(
            "Jurat-Metadata must be an object of texts, numbers, booleans or lists of texts: "
            + described(error.errors()[:1])
        ) from None
    length = request.headers.get("content-length")
    return IncomingFile(
        collection,
        name,
        request.stream(),
        declared_size=int(length) if length else None,
        metadata=metadata,
        password=_text("Jurat-Password", jurat_password),
        source=_text("Jurat-Source", jurat_source),
        fingerprint=_text("Jurat-Fingerprint", jurat_fingerprint),
        keep_unreadable=keep_unreadable,
        unsent_reason=_text("Jurat-Not-Sent", jurat_not_sent),
    )


File = Annotated[IncomingFile, Depends(_incoming)]
