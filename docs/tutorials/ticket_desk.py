"""A ticket desk for the tutorial. It files each ticket, and then hangs up without a reply."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

tickets: list[dict[str, object]] = []


class Desk(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        tickets.append(
            {"number": len(tickets) + 1, "title": sent["title"], "key": self.headers["Idempotency-Key"]}
        )

    def do_GET(self) -> None:
        """`/tickets` lists them all, and `/tickets/KEY` finds one by its idempotency key."""
        by_path = {f"/tickets/{ticket['key']}": ticket for ticket in tickets}
        found = tickets if self.path == "/tickets" else by_path.get(self.path)
        self.send_response(404 if found is None else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(found).encode() + b"\n")


if __name__ == "__main__":
    with HTTPServer(("127.0.0.1", int(sys.argv[1])), Desk) as server:
        print(f"The ticket desk is on port {server.server_port}", flush=True)
        server.serve_forever()
