"""Work products made without a platform, for the tests of exports and bundles."""

import hashlib
from datetime import UTC, datetime
from uuid import uuid4

from jurat.matters.content import (
    Column,
    Conclusion,
    Content,
    Coverage,
    DecisionSummary,
    Entry,
    FamilyMember,
    Provenance,
    Quotation,
    Receipt,
    ReportData,
    Row,
    Validity,
)

NOW = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
CAP = Column(id="cap", title="Liability cap", capability="clause_review", position="At least a year's fees")


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def quotation(text, start=0, end=None, **fields):
    quote = text[start:end]
    usual = {"document": "supply.pdf", "version_id": uuid4(), "text_hash": sha256(text), "quote": quote}
    return Quotation(
        **usual | {"start": start, "end": start + len(quote), "quote_hash": sha256(quote)} | fields
    )


def decided(kind="accept", **fields):
    return DecisionSummary(**{"id": uuid4(), "kind": kind, "by": "counsel", "at": NOW} | fields)


def row(document="supply.pdf", **fields):
    base = FamilyMember(document=document, version_id=uuid4(), relation="base")
    return Row(**{"id": uuid4(), "document": document, "members": [base]} | fields)


def entry(row, column, status="found", *, decision=None, flags=(), qualified=True, recall=None, **conclusion):
    return Entry(
        id=uuid4(),
        row=row and row.id,
        column=column.id,
        conclusion=Conclusion(status=status, **conclusion),
        provenance=Provenance(provider="rules", version="1", qualified=qualified, recall=recall),
        basis=(),
        decision=decision,
        flags=flags,
    )


def content(columns, rows, entries, **fields):
    ready = Coverage(outcome="READY", total=len(rows), pending=0, missing=())
    usual = {"matter": "suppliers", "party": None, "playbook": None, "language": "en", "readiness": ready}
    return Content(columns=columns, rows=rows, entries=entries, **usual | fields)


def receipt_of(content, **fields):
    usual = {"id": uuid4(), "tenant": "default", "matter": content.matter, "version": 3, "epoch": 1}
    usual |= {"input_hash": sha256("input"), "content_hash": sha256(content.model_dump_json())}
    usual |= {"readiness": content.readiness.outcome, "admitted_by": "partner", "admitted_at": NOW}
    return Receipt(**usual | fields)


def report_data(content, validity=Validity.VALID):
    receipt = None if validity is Validity.DRAFT else receipt_of(content)
    return ReportData(content=content, receipt=receipt, validity=validity, as_of=NOW)
