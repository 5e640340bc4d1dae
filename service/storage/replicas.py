"""Waiting until replicas have what a connection has done, with Redis's WAIT."""

import re
from importlib.resources import files
from typing import Any

import redis
from msgspec import Struct

# How long a master under Sentinel acknowledges nothing after it has lost a replica.
GRACE_MS = 5_000
# It is sent whole with each batch, so its comments stay behind.
_MARK = re.sub(r"(?m)^\s*--.*\n", "", (files(__package__) / "lua/replicas.lua").read_text())


class NotReplicatedError(redis.RedisError):
    """The master has the write, but a failover could still lose it."""


class ReplicaWait(Struct, frozen=True):
    replicas: int | None  # None waits for one, if any is connected.
    milliseconds: int
    under_sentinel: bool

    def mark(self, marker: str = "lastcall:replicated") -> tuple[str | int, ...]:
        """A command to be sent after the scripts, on their connection."""
        needs_grace = self.under_sentinel and self.replicas is None
        keys = (marker, "lastcall:replicas") if needs_grace else (marker,)
        return ("EVAL", _MARK, len(keys), *keys, GRACE_MS)

    def confirm(self, connection: Any) -> None:
        """Reads the reply to `mark`, and then waits."""
        found = connection.read_response()
        wanted = self.replicas or found
        if wanted < 0:
            raise NotReplicatedError("a replica has just left, and may be the new master")
        if wanted:
            connection.send_command("WAIT", wanted, self.milliseconds)
            if (reached := connection.read_response()) < wanted:
                raise NotReplicatedError(f"{reached} of {wanted} replicas confirmed the write")


def marker_beside(key: str) -> str:
    """A key in the same slot of a cluster."""
    return f"{key}:replicated" if "{" in key else f"lastcall:{{{key}}}:replicated"
