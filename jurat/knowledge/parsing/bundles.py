"""A zip archive that is uploaded whole: one text, with a part for each member."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO

from jurat.knowledge.extraction import EncryptedFile, Extraction
from jurat.knowledge.parsing.archives import members_of, open_archive
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.task import ParseTask


def read(data: bytes, task: ParseTask) -> Extraction:
    out = TextComposer(task)
    members = list(members_of(open_archive(io.BytesIO(data)), task.password))
    errors = [out.attach(name, partial(_content, opener)) for name, opener in members]
    if errors and all(isinstance(error, EncryptedFile) for error in errors):
        raise EncryptedFile(str(errors[0]))
    return out.finish()


def _content(opener: Callable[[], IO[bytes]]) -> bytes:
    with opener() as member:
        return member.read()
