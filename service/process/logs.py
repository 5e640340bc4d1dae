"""Logs: one JSON object a line, on standard error. No token, key or card is ever passed in."""

import logging
from datetime import UTC, datetime

import msgspec


def log_as_json() -> None:
    # No line has these, so they needn't be looked up for every request.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("service").setLevel(logging.INFO)


class _JsonFormatter(logging.Formatter):
    """A line gets the fields passed as `extra={"fields": ...}`, or else its logger's name."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {"logger": record.name}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return msgspec.json.encode(line).decode()
