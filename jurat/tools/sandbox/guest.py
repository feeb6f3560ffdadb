"""The first code to run inside the sandbox. It is passed as text, and can import nothing of Jurat's.

It reads one request from standard input. On the report's descriptor it writes `+` once its limits are in
place, and later the value of the code's last expression.
"""

import ast
import json
import linecache
import os
import resource
import sys
import traceback
from typing import Any

_FILE = "<code>"


def _evaluate(source: str, data: Any) -> Any:
    linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
    names = sys.modules["__main__"] = type(sys)("__main__")
    vars(names).update(data=data, exit=sys.exit, quit=sys.exit)
    tree = ast.parse(source, _FILE)
    last = None
    if tree.body and isinstance(final := tree.body[-1], ast.Expr):
        last = ast.Expression(final.value)
        tree.body.pop()
    exec(compile(tree, _FILE, "exec"), vars(names))
    return eval(compile(last, _FILE, "eval"), vars(names)) if last else None


def _encoded(value: Any) -> bytes:
    try:
        return json.dumps(value, allow_nan=False, default=str, ensure_ascii=False).encode()
    except (TypeError, ValueError):
        return json.dumps(repr(value)).encode()


def main(report: int, memory: int, seconds: int) -> None:
    limits = {
        resource.RLIMIT_AS: memory,
        resource.RLIMIT_CPU: seconds + 1,
        resource.RLIMIT_NOFILE: 64,
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        resource.setrlimit(kind, (limit, limit))
    os.write(report, b"+")
    try:
        request = json.load(sys.stdin)
        value = _encoded(_evaluate(request["code"], request["data"]))
    except Exception as error:  # noqa: BLE001
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != _FILE:
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
    with os.fdopen(report, "wb") as out:
        out.write(value)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
