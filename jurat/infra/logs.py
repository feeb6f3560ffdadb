"""Jurat's own log, as lines of JSON on standard error."""

import json
import logging
import sys
from datetime import UTC, datetime

from jurat.infra import traces

_PACKAGES = ("actors", "jurat", "pipelines", "serve")


class _AsJson(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        carried = traces.carrier()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "service": self._service,
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": carried.get("request"),
            "trace_id": carried.get("traceparent", "")[3:35],
            "exception": record.exc_info and self.formatException(record.exc_info),
        }
        return json.dumps({name: it for name, it in line.items() if it})


def as_json(service: str) -> None:
    # Ray Serve replaces sys.stderr with a buffer of its own.
    handler = logging.StreamHandler(sys.__stderr__)
    handler.setFormatter(_AsJson(service))
    for logger in map(logging.getLogger, _PACKAGES):
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(logging.INFO)
