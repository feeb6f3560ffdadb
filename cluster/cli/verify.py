"""`jurat verify` checks an exported bundle, with no server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic_core import to_jsonable_python

from cluster.cli.display.terminal import count, out, plain, print_json
from cluster.cli.options import AsJson
from jurat.infra.errors import InvalidInput

if TYPE_CHECKING:
    from jurat.matters.bundles import BundleReport

_MEANINGS = {
    "DRAFT": "nobody had admitted it",
    "VALID": "none of its sources had changed",
    "UNCHECKED": "a new document was still being read, and may be an amendment",
    "STALE": "its sources had changed, and some findings needed another look",
    "PURGED": "a source had been purged",
}


def verify(
    bundle: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    key: Annotated[str | None, typer.Option(help="The sender's public key, as 64 hex digits.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a bundle's signature, receipt and quotations, offline. Exits with 1 on any fault."""
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    from jurat.matters import bundles

    try:
        public = None if key is None else Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
    except ValueError:
        raise InvalidInput("--key must be the 64 hex digits from the sender's GET /v1/signing-key.") from None
    report = bundles.verify(bundle, public)
    if as_json:
        print_json({"ok": report.ok, **to_jsonable_python(report)})
    else:
        for line in _verdict(report):
            out.print(plain(line), soft_wrap=True)
    raise typer.Exit(not report.ok)


def _verdict(report: "BundleReport") -> list[str]:
    if not report.ok:
        return ["The bundle does NOT verify.", *(f"- {fault}" for fault in report.faults)]
    receipt, validity = report.receipt, report.validity
    assert receipt and validity and report.as_of
    lines = [
        f"The bundle is whole: its signature, its receipt, {count(report.members, 'file')}"
        f" and {count(report.quotations, 'quotation')} verify.",
        f"Matter {receipt.matter!r} of {receipt.tenant!r}, version {receipt.version} ({receipt.readiness}),"
        f" admitted by {receipt.admitted_by!r} on {receipt.admitted_at:%Y-%m-%d %H:%M %Z}.",
        f"It was {validity} when it was signed, on {report.as_of:%Y-%m-%d %H:%M %Z}: {_MEANINGS[validity]}."
        " Only the sender can say how it stands now.",
    ]
    if report.authentic:
        return [*lines, "It was signed with the key that you gave."]
    return [
        *lines,
        f"It was checked with its own key, {report.key}.",
        "That shows it to be whole, but not who made it. Ask the sender for their key, which they get from"
        " `GET /v1/signing-key`, or for an old bundle from `GET /v1/former-keys`, and give it as --key.",
    ]
