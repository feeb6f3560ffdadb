"""Reads a DOCX file's paragraphs."""

import io

import docx

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.parsing.composer import Composer
from jurat.knowledge.parsing.job import Job


def read(data: bytes, job: Job) -> Extraction:
    out = Composer(job)
    for paragraph in docx.Document(io.BytesIO(data)).paragraphs:
        out.paragraph(paragraph.text)
    return out.finish()
