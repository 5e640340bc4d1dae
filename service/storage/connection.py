"""Reaching Redis: one server, Sentinel or Cluster, as the URL's scheme says."""

import hashlib
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import redis
from gevent.lock import BoundedSemaphore
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.connection import parse_url
from redis.exceptions import NoScriptError, RedisClusterException
from redis.retry import Retry
from redis.sentinel import Sentinel

from service.storage.errors import UnavailableError

POOL_SIZE = 64
REDIS_ERRORS = (redis.RedisError, RedisClusterException, OSError)
Argument = bytes | str | int


class Script:
    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Database:
    """Connects on first use, and again after any failure."""

    def __init__(self, url: str, timeout: float) -> None:
        self._timeout = timeout
        self._kind, self._nodes, self._service, options = _read_url(url)
        self._options: dict[str, Any] = options | {
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
        }
        self._client: Any = None
        # Sentinel and Cluster have no blocking pool, so callers queue here for all three kinds.
        self._slots = BoundedSemaphore(POOL_SIZE)

    @property
    def client(self) -> Any:
        if self._client is None:
            self._client = self._connect()
        return self._client

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        """Run a script, a second time if its reply is lost. Scripts must be safe to repeat."""
        if not self._slots.acquire(timeout=self._timeout):
            raise UnavailableError("every connection to Redis is busy")
        try:
            try:
                return self._evaluate(script, keys, arguments)
            except (redis.ConnectionError, redis.TimeoutError, redis.ReadOnlyError):
                return self._evaluate(script, keys, arguments)
        except REDIS_ERRORS as error:
            raise UnavailableError(f"{type(error).__name__}: {error}") from error
        finally:
            self._slots.release()

    def open_connection(self) -> Any:
        """A connection outside the pool, for a subscriber. Any cluster node hears every message."""
        client = self.client
        if self._kind == "cluster":
            client.nodes_manager.initialize()
            client = client.get_redis_connection(client.get_random_node())
        pool = client.connection_pool
        connection = pool.connection_class(**pool.connection_kwargs)
        connection.connect()
        return connection

    def risky_settings(self) -> list[str]:
        """Warnings about a server that can lose tables. Raises if it can't be reached."""
        self.client.ping()
        try:
            settings = self.client.config_get("maxmemory-policy") | self.client.config_get(
                "append*"
            )
        except redis.ResponseError:
            return ["Redis forbids CONFIG: check yourself that maxmemory-policy is noeviction."]
        warnings = []
        if (policy := settings.get("maxmemory-policy", "noeviction")) != "noeviction":
            warnings.append(
                f"Redis may evict tables: maxmemory-policy is {policy}, not noeviction."
            )
        if (settings.get("appendonly"), settings.get("appendfsync")) != ("yes", "always"):
            warnings.append(
                "Redis can lose moves in a crash: set appendonly and appendfsync always."
            )
        return warnings

    def _evaluate(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return self.client.evalsha(script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return self.client.eval(script.source, len(keys), *keys, *arguments)

    def _connect(self) -> Any:
        options = dict(self._options)
        if self._kind == "single":
            return redis.Redis(connection_pool=redis.ConnectionPool(**options))
        if options.pop("connection_class", None):
            options["ssl"] = True
        if self._kind == "cluster":
            nodes = [ClusterNode(*node) for node in self._nodes]  # type: ignore[no-untyped-call]
            return RedisCluster(startup_nodes=nodes, dynamic_startup_nodes=False, **options)
        sentinel_password = options.pop("sentinel_password", None)
        for_sentinels = {k: v for k, v in options.items() if k not in ("db", "username")}
        sentinel: Any = Sentinel
        watchers = sentinel(
            self._nodes, sentinel_kwargs=for_sentinels | {"password": sentinel_password}, **options
        )
        return watchers.master_for(self._service)


def _read_url(url: str) -> tuple[str, list[tuple[str, int]], str, dict[str, Any]]:
    """The kind of set-up, its nodes, Sentinel's name for the master, and connection options."""
    scheme, _, rest = url.partition("://")
    plain_scheme, _, kind = scheme.lower().partition("+")
    if plain_scheme not in ("redis", "rediss", "unix") or kind not in ("", "sentinel", "cluster"):
        raise ValueError("it must start with redis://, rediss://, unix://, redis+sentinel:// "
                         "or redis+cluster://")  # fmt: skip
    read: Any = parse_url
    if not kind:
        return "single", [], "", read(f"{plain_scheme}://{rest}")
    parts = urlsplit(f"//{rest}")
    login, _, hosts = parts.netloc.rpartition("@")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    usual_port = 26379 if kind == "sentinel" else 6379
    nodes = [(address.hostname or "localhost", address.port or usual_port) for address in addresses]
    service, _, database = parts.path.strip("/").partition("/")
    if kind == "sentinel" and not service:
        raise ValueError("it must name the master, as in redis+sentinel://host:26379/mymaster")
    options = read(f"{plain_scheme}://{login}@host/{database}?{parts.query}")
    del options["host"]
    return kind, nodes, service, options
