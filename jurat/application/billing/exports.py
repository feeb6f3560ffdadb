"""Billing exports: a tenant's ledger and usage as CSV, and a receipt as a PDF."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

from jurat.application.exports.findings import moment
from jurat.application.exports.outline import Block, Outline, Paragraph, Table
from jurat.billing.orders import Order
from jurat.infra.errors import Conflict
from jurat.infra.phrases import Language, Phrases

# Zero-decimal currencies, as Stripe counts them. Those in neither set have hundredths.
_WHOLE = {
    "BIF",
    "CLP",
    "DJF",
    "GNF",
    "JPY",
    "KMF",
    "KRW",
    "MGA",
    "PYG",
    "RWF",
    "VND",
    "VUV",
    "XAF",
    "XOF",
    "XPF",
}
_THOUSANDTHS = {"BHD", "JOD", "KWD", "OMR", "TND"}
_LABELS = Phrases(
    "receipt",
    {
        "customer": "Customer",
        "buyer": "Ordered by",
        "order": "Order",
        "paid_at": "Paid at",
        "payment": "Payment",
        "item": "Item",
        "credits": "Credits",
        "amount": "Amount",
        "refunded": "Refunded",
        "receipt": "Receipt",
        "paid": "PAID",
    },
)


def csv_header(shape: type[Any]) -> bytes:
    """Returns the header row, with the byte order mark by which Excel recognizes UTF-8."""
    return "\ufeff".encode() + _lines([[field.name for field in fields(shape)]])


def csv_rows(rows: Iterable[Any]) -> bytes:
    return _lines([_inert(value) for value in astuple(row)] for row in rows)


def _inert(value: object) -> object:
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if is_formula else value


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def money(amount: int, currency: str) -> str:
    places = 0 if currency in _WHOLE else 3 if currency in _THOUSANDTHS else 2
    return f"{amount / 10**places:,.{places}f} {currency}"


def receipt_outline(order: Order, seller: str) -> Outline:
    if order.state != "PAID" or order.paid_at is None:
        raise Conflict(f"This order is {order.state}. Only a paid one has a receipt.")
    language: Language = "zh" if order.channel == "wechat" else "en"
    terms, amount = order.terms, money(order.amount, order.currency)
    facts = {
        "customer": order.tenant,
        "buyer": order.buyer,
        "order": str(order.id),
        "paid_at": moment(order.paid_at),
        "payment": f"{order.channel} {order.payment}",
        "item": order.offer,
        "credits": f"{terms.credits:,}" + (f" × {terms.periods}" if terms.period_days else ""),
        "amount": amount,
        "refunded": money(order.refunded, order.currency) if order.refunded else "",
    }
    rows = [[[Paragraph(_LABELS(language, name))], [Paragraph(fact)]] for name, fact in facts.items() if fact]
    blocks: list[Block] = [Paragraph(seller)] if seller else []
    blocks.append(Table((), (25, 75), rows))
    kind, status = _LABELS(language, "receipt"), _LABELS(language, "paid")
    return Outline(language, kind, amount, status, "plain", None, order.paid_at, blocks)


def render_receipt(outline: Outline, cache: Path) -> bytes:
    from jurat.application.exports.pdf import write_pdf

    write_pdf(outline, cache, saved := io.BytesIO())
    return saved.getvalue()
