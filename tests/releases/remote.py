"""The outside systems that a release's fixture names: a helpdesk, a callback's receiver and two models."""

import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from tests.support.counting_server import CountingServer, Reply

# A tool's address is part of what an action's hash covers, so it cannot be changed once it is stored.
PORT = 31814
URL = f"http://127.0.0.1:{PORT}"
CREDENTIALS = {"helpdesk": "open sesame", "chat": "for-the-chat-model", "judge": "for-the-judge"}
FACT = "Works in euros"


def said(text):
    message = {"role": "assistant", "content": text if isinstance(text, str) else json.dumps(text)}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return Reply(body={"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}})


def is_memory_chore(request):
    return request.path.startswith("/chat/") and '"said"' in request.json["messages"][-1]["content"]


def answer(request):
    """What they reply when all is well."""
    system = request.path.split("/")[1]
    if system in CREDENTIALS and request.headers.get("authorization") != f"Bearer {CREDENTIALS[system]}":
        return Reply(401)
    if system == "judge":
        return said({"reason": "It answers the question.", "score": 0.9})
    if is_memory_chore(request):
        return said({"changes": [{"action": "add", "text": FACT}]})
    return said("In euros.") if system == "chat" else Reply()


@contextmanager
def serving(script):
    """Two runs of the suite on one machine take turns at the port."""
    lock = FileLock(Path(tempfile.gettempdir(), f"jurat-port-{PORT}.lock"), mode=0o666)
    with lock, CountingServer(script, port=PORT) as server:
        yield server
