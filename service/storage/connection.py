"""Reaching Redis: one server, Sentinel or Cluster, as the URL's scheme says."""

import contextlib
import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import gevent
import redis
from gevent.lock import BoundedSemaphore
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode, RedisCluster
from redis.exceptions import (
    AskError,
    ClusterDownError,
    NoScriptError,
    OutOfMemoryError,
    RedisClusterException,
)
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError, Sentinel

from service.storage.batches import Argument, Batches
from service.storage.errors import StorageFullError, UnavailableError
from service.storage.replicas import ReplicaWait, marker_beside
from service.storage.urls import read_url

CLUSTER_POOL_SIZE = 64
SENTINEL_POLL_SECONDS = 0.25
REDIS_ERRORS = (redis.RedisError, RedisClusterException, OSError)
# MOVED is a kind of ASK to redis-py.
_WRONG_NODE = (AskError, ClusterDownError, redis.ConnectionError, redis.TimeoutError)
_node: Any = ClusterNode


class Script:
    def __init__(self, source: str, only_reads: bool = False) -> None:
        self.source = source
        self.only_reads = only_reads
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

    def as_read(self) -> "Script":
        """The same script, marked as one that needn't wait for replicas."""
        return Script(self.source, only_reads=True)


class Database:
    """Connects on first use, and again after any failure."""

    def __init__(self, url: str, timeout: float, replicas: int | None = None) -> None:
        self.target = read_url(url)
        self.replicas = replicas
        self.waits = self.target.kind != "single" if replicas is None else replicas > 0
        self._timeout = timeout
        self._client: Any = None
        # Half the time-out, so that Redis answers before the socket gives up. 0 means for ever.
        self._wait = ReplicaWait(
            replicas, max(1, int(timeout * 500)), self.target.kind == "sentinel"
        )
        self._batches = Batches(self.open_connection, self.is_deposed)
        # WAIT holds up its connection, so reads don't share that one.
        self._waiting_batches = Batches(self.open_connection, self.is_deposed, self._wait)
        # The cluster's client has a pool for each node, none of which can block, so callers queue.
        self._cluster_slots = BoundedSemaphore(CLUSTER_POOL_SIZE)
        in_cluster = self.target.kind == "cluster"
        self._read = self._write = self._in_cluster if in_cluster else self._batches.execute
        if self.waits:
            self._write = self._wait_in_cluster if in_cluster else self._waiting_batches.execute

    @property
    def client(self) -> Any:
        if self._client is None:
            self._client = self._connect()
        return self._client

    def run(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        """Run a script, a second time if its reply is lost. Scripts must be safe to repeat."""
        return self._send(partial(self._evaluate, script, keys, arguments))

    def read(self, *command: Argument) -> Any:
        """One plain command. Hosts that bill by the command count a script as several."""
        return self._send(partial(self._read, *command))

    def masters(self) -> list[Any]:
        """A plain client for each server that holds tables."""
        if self.target.kind != "cluster":
            return [self.client]
        return [self.client.get_redis_connection(node) for node in self.client.get_primaries()]

    def open_connection(self) -> Any:
        """A connection outside any pool. In a cluster any node will do: all hear every message."""
        client = self.client
        if self.target.kind == "cluster":
            client.nodes_manager.initialize()
            client = client.get_redis_connection(client.get_random_node())
        pool = client.connection_pool
        connection = pool.connection_class(**pool.connection_kwargs)
        connection.connect()
        return connection

    def is_deposed(self, connection: Any) -> bool:
        """Whether Sentinel has named another master since this connection was opened."""
        if self.target.kind != "sentinel":
            return False
        return bool(
            self.client.connection_pool.master_address != (connection.host, connection.port)
        )

    def _send(self, attempt: Callable[[], Any]) -> Any:
        try:
            if self.target.kind == "single":
                return _try_twice(attempt)
            # Looking for a master can cost a timeout for every node that hangs.
            with gevent.Timeout(3 * self._timeout, False):  # type: ignore[arg-type]
                return _try_twice(attempt)
            raise UnavailableError("no master answered in time")
        except OutOfMemoryError as error:
            raise StorageFullError(in_brief(error)) from error
        except REDIS_ERRORS as error:
            raise UnavailableError(f"{type(error).__name__}: {in_brief(error)}") from error

    def _evaluate(self, script: Script, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        execute = self._read if script.only_reads else self._write
        try:
            return execute("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return execute("EVAL", script.source, len(keys), *keys, *arguments)

    def _in_cluster(self, *command: Argument) -> Any:
        with self._cluster_slots:
            return self.client.execute_command(*command)

    def _wait_in_cluster(self, *command: Argument) -> Any:
        """The cluster's client can't send WAIT on the connection that a script took."""
        key = str(command[3])
        with self._cluster_slots:
            try:
                node = self.client.get_redis_connection(self.client.get_node_from_key(key))
                with _borrowed(node.connection_pool) as connection:
                    commands = (command, self._wait.mark(marker_beside(key)))
                    connection.send_packed_command(connection.pack_commands(commands))
                    result = connection.read_response()
                    self._wait.confirm(connection)
                    return result
            except _WRONG_NODE as error:
                self.client.nodes_manager.initialize()
                raise redis.ConnectionError(in_brief(error)) from error

    def _connect(self) -> Any:
        options: dict[str, Any] = self.target.options | {
            "socket_timeout": self._timeout,
            "socket_connect_timeout": self._timeout,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
        }
        if self.target.kind == "single":
            return redis.Redis(connection_pool=redis.ConnectionPool(**options))
        if self.target.kind == "cluster":
            return _Cluster(
                startup_nodes=[_node(*address) for address in self.target.nodes],
                dynamic_startup_nodes=False,
                require_full_coverage=False,
                **options,
            )
        login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        sentinel: Any = Sentinel
        sentinels = sentinel(
            self.target.nodes, sentinel_kwargs=options | login | {"db": 0}, **options
        )
        client = sentinels.master_for(self.target.master_name)
        gevent.spawn(_follow_master, client.connection_pool, self._batches, self._waiting_batches)
        return client


@contextlib.contextmanager
def _borrowed(pool: Any) -> Iterator[Any]:
    connection = pool.get_connection()
    try:
        yield connection
    except BaseException:
        connection.disconnect()  # A reply may still be unread.
        raise
    finally:
        pool.release(connection)


def _try_twice(attempt: Callable[[], Any]) -> Any:
    try:
        return attempt()
    except (redis.ConnectionError, redis.TimeoutError, redis.ReadOnlyError):
        return attempt()


def in_brief(error: BaseException) -> str:
    if "certificate is not valid for" in str(error):
        return (
            "the certificate is for another name than the server's. If a Cluster or Sentinel "
            "announces IP addresses, add ssl_check_hostname=false to the URL's query."
        )
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            "certificate verify failed. To the URL add ?ssl_ca_certs=/path/to/authority.pem, or "
            "?ssl_cert_reqs=none to accept any certificate, as Heroku's self-signed one needs."
        )
    if isinstance(error, MasterNotFoundError):
        # Its own message lists every option of every client, passwords among them.
        return "no sentinel named the master. Check their addresses and password, and its name."
    return " ".join(str(error).split())


def _follow_master(pool: Any, *connections: Batches) -> None:
    """A deposed master takes writes for seconds more, and they are lost. So don't wait for it to
    refuse one: asking the sentinels keeps `is_deposed` up to date."""
    while True:
        gevent.sleep(SENTINEL_POLL_SECONDS)
        with contextlib.suppress(*REDIS_ERRORS):
            pool.get_master_address()
            for batches in connections:
                batches.drop_if_stale()


class _Cluster(RedisCluster):
    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """redis-py knows only nodes that own slots, and crashes when sent on to a new one."""
        known = self.nodes_manager.get_node(host, port, node_name)
        return known or (_node(host, port) if host else None)
