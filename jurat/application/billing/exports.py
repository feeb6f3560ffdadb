"""Billing exports: a tenant's ledger and usage as CSV, and a receipt as a PDF."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from datetime import UTC
from typing import Any, Literal

from jurat.application.exports.outline import Block, Outline, Paragraph, Table
from jurat.billing.orders import Order
from jurat.capabilities.compute_tasks import ComputeContext
from jurat.infra.errors import Conflict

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
_LABELS = {
    "en": (
        "Receipt",
        "PAID",
        "Customer",
        "Ordered by",
        "Order",
        "Paid at",
        "Payment",
        "Item",
        "Credits",
        "Amount",
        "Refunded",
    ),
    "zh": (
        "收据",
        "已付款",
        "客户",
        "下单人",
        "订单号",
        "付款时间",
        "支付单号",
        "商品",
        "额度",
        "金额",
        "已退款",
    ),
}


def csv_header(shape: type[Any]) -> bytes:
    """Returns the header row, with the byte order mark by which Excel recognizes UTF-8."""
    return "\ufeff".encode() + _lines([[field.name for field in fields(shape)]])


def csv_rows(rows: Iterable[Any]) -> bytes:
    return _lines([_inert(value) for value in astuple(row)] for row in rows)


def _inert(value: object) -> object:
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
    )


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def money(amount: int, currency: str) -> str:
    places = 0 if currency in _WHOLE else 3 if currency in _THOUSANDTHS else 2
    return f"{amount / 10**places:,.{places}f} {currency}"


def receipt_outline(order: Order, seller: str) -> Outline:
    if order.state != "PAID" or order.paid_at is None:
        raise Conflict(f"This order is {order.state}. Only a paid one has a receipt.")
    language: Literal["en", "zh"] = "zh" if order.channel == "wechat" else "en"
    kind, standing, *labels = _LABELS[language]
    terms = order.terms
    values = (
        order.tenant,
        order.buyer,
        str(order.id),
        f"{order.paid_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC",
        f"{order.channel} {order.payment}",
        order.offer,
        f"{terms.credits:,}" + f" × {terms.periods}" * bool(terms.period_days),
        money(order.amount, order.currency),
        money(order.refunded, order.currency) if order.refunded else "",
    )
    rows = [[[Paragraph(label)], [Paragraph(it)]] for label, it in zip(labels, values, strict=True) if it]
    blocks: list[Block] = [*[Paragraph(seller)][: len(seller)], Table((), (25, 75), rows)]
    return Outline(
        language,
        kind,
        money(order.amount, order.currency),
        standing,
        "plain",
        None,
        "",
        order.paid_at,
        blocks,
    )


def render_receipt(outline: Outline, context: ComputeContext) -> bytes:
    from jurat.application.exports.pdf import as_pdf

    return as_pdf(outline, context.cache)
