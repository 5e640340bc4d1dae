"""Real Redis set-ups on loopback: one server, Sentinel and Cluster, each with or without TLS."""

import contextlib
import subprocess
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.storage.local import find_server
from tests.support.processes import eventually, free_port
from tests.support.tools import program

HOST = "127.0.0.1"
PASSWORD = "hunter2@:/?#%,"
SENTINEL_PASSWORD = "watchword&=@"
MASTER = "tables"
SLOTS = 16384


def _server_speaks_tls(folder):
    """Given no certificate, a build with TLS asks for one. Either kind then exits."""
    command = [find_server(), "--port", "0", "--bind", HOST, "--tls-port", str(free_port())]
    result = subprocess.run(command, cwd=folder, capture_output=True, timeout=30)
    return b"tls-cert-file" in result.stdout + result.stderr


def make_certificate(folder, name=f"IP:{HOST}"):
    """One file with a self-signed certificate for loopback, and its key."""
    if not _server_speaks_tls(folder):
        pytest.skip("this Redis server was built without TLS")
    certificate, key = Path(folder, "certificate.pem"), Path(folder, "key.pem")
    request = ["req", "-x509", "-nodes", "-days", "2", "-newkey", "rsa:2048", "-subj", "/CN=test"]
    places = ["-addext", f"subjectAltName={name}", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request, *places], check=True, capture_output=True)
    certificate.write_text(certificate.read_text() + key.read_text())
    return certificate


def has_a_replica(master):
    """Whether one has caught up, and has told the master so."""
    replica = master.client.info("replication").get("slave0", {})
    return replica.get("state") == "online" and replica["offset"] > 0


class Node:
    """A server that wants a password and, given a certificate, speaks only TLS."""

    def __init__(self, folder, certificate, lines=(), flags=(), password=PASSWORD):
        folder.mkdir(parents=True)
        self.port, self._flags, self._file = free_port(), flags, folder / "redis.conf"
        self.folder, self.address = folder, f"{HOST}:{self.port}"
        own = [f"bind {HOST}", f'dir "{folder}"', "logfile redis.log", f'requirepass "{password}"']
        tls = {}
        if certificate:
            own += ["port 0", f"tls-port {self.port}", "tls-auth-clients no"]
            own += ["tls-replication yes", "tls-cluster yes"]
            own += [f'tls-{part}-file "{certificate}"' for part in ("cert", "key", "ca-cert")]
            tls = {"ssl": True, "ssl_ca_certs": str(certificate), "ssl_check_hostname": False}
        else:
            own.append(f"port {self.port}")
        self._file.write_text("\n".join([*own, *lines, ""]))
        once = Retry(NoBackoff(), 0)
        self.client = redis.Redis(HOST, self.port, password=password, protocol=2, retry=once, **tls)
        self.ask = self.client.execute_command

    def start(self):
        self.process = subprocess.Popen([find_server(), self._file, *self._flags])
        eventually(self.client.ping, ignoring=[redis.ConnectionError])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()


class SetUp(contextlib.ExitStack):
    def __init__(self, folder, certificate=None):
        super().__init__()
        self._folder, self._certificate, self._started = Path(folder), certificate, 0

    def __enter__(self):
        try:
            self.url = self._build()
        except BaseException:
            self.close()
            raise
        return self

    def _node(self, *lines, **more):
        self._started += 1
        node = Node(self._folder / f"node-{self._started}", self._certificate, lines, **more)
        self.callback(node.kill)
        return node.start()

    def _data_node(self, *lines):
        durable = ("appendonly yes", "appendfsync always", 'save ""')
        return self._node(*durable, f'masterauth "{PASSWORD}"', "repl-diskless-sync no", *lines)

    def _url(self, kind, nodes, path="", **query):
        if self._certificate:
            query["ssl_ca_certs"] = self._certificate
        scheme = ("rediss" if self._certificate else "redis") + kind
        hosts = ",".join(node.address for node in nodes)
        return f"{scheme}://:{quote(PASSWORD, safe='')}@{hosts}{path}?{urlencode(query)}"


class OneServer(SetUp):
    def _build(self):
        self.master = self._data_node()
        return self._url("", [self.master], "/3")


class Sentinels(SetUp):
    """A master, a replica and three sentinels."""

    database, down_after_ms = 3, 2000

    def _build(self):
        self.master = self._data_node()
        self.replica = self._data_node(f"replicaof {HOST} {self.master.port}")
        eventually(lambda: self.replica.client.info()["master_link_status"] == "up")
        watching = (
            f"sentinel monitor {MASTER} {HOST} {self.master.port} 2",
            f'sentinel auth-pass {MASTER} "{PASSWORD}"',
            f"sentinel down-after-milliseconds {MASTER} {self.down_after_ms}",
            f"sentinel failover-timeout {MASTER} 4000",
        )
        self.sentinels = [
            self._node(*watching, flags=["--sentinel"], password=SENTINEL_PASSWORD)
            for _ in range(3)
        ]
        query = {"sentinel_password": SENTINEL_PASSWORD}
        return self._url("+sentinel", self.sentinels, f"/{MASTER}/{self.database}", **query)

    def wait_until_able_to_fail_over(self):
        def knows_everyone(sentinel):
            master = sentinel.client.sentinel_master(MASTER)
            return (master["num-other-sentinels"], master["num-slaves"]) == (2, 1)

        eventually(lambda: all(map(knows_everyone, self.sentinels)), 60)

    def wait_for_replica(self):
        written = self.master.client.info()["master_repl_offset"]
        eventually(lambda: self.replica.client.info()["slave_repl_offset"] >= written)

    def ask_for_failover(self):
        def asked():
            return self.sentinels[0].client.sentinel_failover(MASTER)

        eventually(asked, ignoring=[redis.ResponseError])

    def has_failed_over(self):
        ports = {s.client.sentinel_master(MASTER)["port"] for s in self.sentinels}
        return ports == {self.replica.port}


class QuickSentinels(Sentinels):
    """For one failover after another. The sentinels look and confer more often than usual."""

    database, down_after_ms = 0, 1500

    def _build(self):
        url = super()._build()
        for sentinel in self.sentinels:
            periods = ("info-period", 500, "publish-period", 500, "tilt-period", 1000)
            sentinel.ask("SENTINEL", "DEBUG", *periods)
        self.wait_until_able_to_fail_over()
        self.wait_until_whole()
        return url

    def wait_for_failover(self):
        eventually(self.has_failed_over, 90)

    def wait_until_whole(self):
        """Until all agree on `master`, whichever node that is now, and `replica` follows it."""

        def is_whole():
            if self.has_failed_over():
                self.master, self.replica = self.replica, self.master
            views = [sentinel.client.sentinel_master(MASTER) for sentinel in self.sentinels]
            return {(view["port"], view["flags"]) for view in views} == {
                (self.master.port, "master")
            } and has_a_replica(self.master)

        eventually(is_whole, 90, ignoring=[redis.ConnectionError, redis.TimeoutError])


class Cluster(SetUp):
    """Three masters, which share the slots."""

    def _build(self):
        self.nodes = []
        for number in range(3):
            slots = (number * SLOTS // 3, (number + 1) * SLOTS // 3 - 1)
            self.add_node().ask("CLUSTER", "ADDSLOTSRANGE", *slots)
        self.wait_until_agreed()
        return self._url("+cluster", self.nodes)

    def add_node(self):
        bus_port = free_port()
        node = self._data_node("cluster-enabled yes", f"cluster-port {bus_port}")
        node.id = node.ask("CLUSTER", "MYID")
        node.ask("CLUSTER", "SET-CONFIG-EPOCH", len(self.nodes) + 1)
        for other in self.nodes:
            other.ask("CLUSTER", "MEET", HOST, node.port, bus_port)
        self.nodes.append(node)
        return node

    def wait_until_agreed(self):
        def view(node):
            """Each member's id, epoch and slots."""
            members = [line.split() for line in node.ask("CLUSTER", "NODES").splitlines()]
            return frozenset((member[0], member[6], *member[8:]) for member in members)

        def agreed():
            is_up = all(b"cluster_state:ok" in node.ask("CLUSTER", "INFO") for node in self.nodes)
            views = set(map(view, self.nodes))
            return is_up and len(views) == 1 and len(views.pop()) == len(self.nodes)

        eventually(agreed, 60)

    def slot_of(self, key):
        return self.nodes[0].ask("CLUSTER", "KEYSLOT", key)

    def owner_of(self, slot):
        return next(node for node in self.nodes if node.ask("CLUSTER", "COUNTKEYSINSLOT", slot))

    def move_slot(self, slot, target, after_each_key=lambda: None):
        """The steps of `redis-cli --cluster reshard`, one key at a time."""
        source = self.owner_of(slot)
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.ask("MIGRATE", HOST, target.port, keys[0], 0, 20_000, "AUTH", PASSWORD)
            after_each_key()
        for node in dict.fromkeys([target, source, *self.nodes]):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", target.id)
        # Or the next move could take an epoch that loses to this one's gossip.
        self.wait_until_agreed()
