"""`jurat approvals` lists the requests that wait for the user."""

from cluster.cli.display.run_display import show_request
from cluster.cli.display.terminal import out, print_json
from cluster.cli.options import AsJson
from cluster.local import instances


def approvals(as_json: AsJson = False) -> None:
    """List what runs are asking of you."""
    with instances.connect() as client:
        pending = client.runs.pending()
    if as_json:
        print_json({"items": [request.model_dump() for request in pending]})
        return
    for request in pending:
        show_request(request, with_id=True)
    if not pending:
        out.print("Nothing waits for you.")
