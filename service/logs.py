"""Logs: one JSON object a line, on standard error. No token, key or card is ever passed in."""

import contextlib
import logging
import os
from datetime import UTC, datetime

import msgspec

_STDERR = 2


def write(level: str, message: str, **fields: object) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    # One write a line, so that the lines of several workers don't mix.
    with contextlib.suppress(OSError):
        os.write(_STDERR, msgspec.json.encode(line) + b"\n")


class JsonHandler(logging.Handler):
    """Brings the lines of libraries into the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        fields = {"logger": record.name}
        if record.exc_info:
            fields["traceback"] = logging.Formatter().formatException(record.exc_info)
        write(record.levelname.lower(), record.getMessage(), **fields)
