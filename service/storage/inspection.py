"""What the service checks of its Redis when it starts, and how full it is."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import redis

from service.storage.connection import REDIS_ERRORS, Database
from service.storage.errors import UnavailableError

OLDEST_VERSION = 7


def risky_settings(database: Database) -> list[str]:
    """Warnings about servers that can lose tables or news. Raises if one can't be used."""
    return list(dict.fromkeys(w for node in database.masters() for w in _warnings(database, node)))


def memory_of(database: Database) -> tuple[int, int | None] | None:
    """The bytes that the fullest server uses, and its limit. None if it forbids INFO."""
    try:
        infos = [_if_allowed(partial(node.info, "memory")) for node in database.masters()]
    except REDIS_ERRORS as error:
        raise UnavailableError(type(error).__name__) from error
    figures = [(info["used_memory"], info.get("maxmemory") or None) for info in infos if info]
    return max(figures, key=lambda each: each[0] / (each[1] or sys.maxsize), default=None)


def _warnings(database: Database, node: Any) -> Iterator[str]:
    node.ping()
    # Managed servers often forbid CONFIG, but seldom INFO.
    info = _if_allowed(node.info) or {}
    settings = _if_allowed(lambda: node.config_get("maxmemory-policy") | node.config_get("append*"))
    mode = info.get("redis_mode") or info.get("server_mode")
    if database.target.kind == "single" and mode in ("cluster", "sentinel"):
        raise redis.RedisError(f"it runs in {mode} mode, so its URL needs redis+{mode}://.")

    # Valkey gives the version of Redis that it is compatible with.
    version = str(info.get("redis_version", OLDEST_VERSION))
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        yield f"Redis {version} isn't supported: use Redis {OLDEST_VERSION} or later, or Valkey."
    if database.waits and _if_allowed(lambda: node.wait(0, 1)) is None:
        raise redis.RedisError("it forbids WAIT. Allow that, or set --redis-replicas 0.")
    if database.replicas:
        yield from _replica_warnings(database.replicas, info.get("connected_slaves"))
    elif database.waits and not info:
        yield "Redis forbids INFO, so moves can't wait for a replica: set --redis-replicas."

    policy = info.get("maxmemory_policy") or (settings or {}).get("maxmemory-policy")
    if policy not in (None, "noeviction"):
        yield f"Redis may evict tables: maxmemory-policy is {policy}, not noeviction."
    if not settings:
        yield (
            "Redis forbids CONFIG: check yourself that maxmemory-policy is noeviction, "
            "appendonly yes and appendfsync always."
        )
    elif (settings.get("appendonly"), settings.get("appendfsync")) != ("yes", "always"):
        yield "Redis can lose moves in a crash: set appendonly and appendfsync always."
    if _if_allowed(lambda: node.publish("lastcall:ready", "")) is None:
        yield "Redis forbids PUBLISH, so streams will lag: allow the channels &lastcall:*."


def _replica_warnings(wanted: int, connected: int | None) -> Iterator[str]:
    if connected is None or connected == wanted:
        return
    counts = f"Redis has {connected} replicas, and --redis-replicas is {wanted}"
    if connected < wanted:
        yield f"{counts}: moves get 503 until there are enough."
    else:
        yield f"{counts}: a failover may promote one that lacks a move."


def _if_allowed(ask: Any) -> Any:
    try:
        return ask()
    except redis.ResponseError:
        return None
