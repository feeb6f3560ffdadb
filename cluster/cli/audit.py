"""`jurat audit` exports and checks the tenant's audit log."""

from contextlib import ExitStack
from functools import cache
from typing import Annotated

import typer

from cluster.cli.display.terminal import count, out, print_json, say
from cluster.cli.options import AsJson, ExistingFile
from cluster.local import instances
from jurat.infra.errors import InvalidInput
from jurat.knowledge.parsing.decoding import decode

app = typer.Typer(help="Export and check the tenant's audit log.", no_args_is_help=True)


@app.command()
def export() -> None:
    """Print the log as lines of JSON, after its signed head."""
    with instances.connect() as client:
        for line in client.security.export_audit():
            print(line)
        say(f"Check it with `jurat audit verify FILE --key {client.security.audit_key()}`.")


@app.command()
def verify(
    file: ExistingFile = None,
    key: Annotated[
        str | None, typer.Option(help="The tenant's public key. Default: the platform's word.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check the platform's log, or an export of it. Exits with 1 if anything was changed."""
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    from jurat.security import audit_chain

    def public_key(digits: str) -> Ed25519PublicKey:
        return Ed25519PublicKey.from_public_bytes(bytes.fromhex(digits))

    with ExitStack() as stack:
        connect = cache(lambda: stack.enter_context(instances.connect()))
        given = key or connect().security.audit_key()
        try:
            public = public_key(given)
        except ValueError:
            raise InvalidInput("--key must be the 64 hex digits that `jurat audit export` printed.") from None
        if file is None:
            report = audit_chain.verify(connect().security.export_audit(), public)
        elif key:
            report = audit_chain.verify(decode(file.read_bytes()).splitlines(), public)
        else:
            former = [public_key(it["audit"]) for it in connect().connection.pages("/v1/former-keys")]
            lines = decode(file.read_bytes()).splitlines()
            report = audit_chain.verify_with_history(lines, public, former, connect().security.export_audit)
    if as_json:
        print_json({"ok": not report.faults, **vars(report)})
    else:
        out.print("\n".join(report.faults) or f"The log is whole: {count(report.entries, 'record')}, signed.")
    raise typer.Exit(bool(report.faults))
