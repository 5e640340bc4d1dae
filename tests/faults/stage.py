"""What the faults happen to: the Compose deployment, with a relay on each way to Redis."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from tests.faults.queues import QUEUE_FILE
from tests.support.deployment import Deployment, compose_redis
from tests.support.operator import KEY, SECRET, Receiver
from tests.support.processes import LASTCALL, Server
from tests.support.redis_setups import QuickSentinels
from tests.support.relay import Network

SETTINGS = {
    # Most clients have one address here. The limits stay on, so that their keys are written too.
    "LASTCALL_TABLES_PER_MINUTE": 100_000,
    "LASTCALL_SIGN_INS_PER_MINUTE": 100_000,
    "LASTCALL_PERCENT_PER_ADDRESS": 100,
    "LASTCALL_WRONG_CODES_PER_MINUTE": 100_000,
    "LASTCALL_MEGABYTES_PER_ADDRESS": 100_000,
    "LASTCALL_MESSAGES_PER_SEAT": 100_000,
    # So that a short fault outlasts both tries.
    "LASTCALL_REDIS_TIMEOUT": 0.5,
    "LASTCALL_OPERATOR_KEYS": KEY,
    "LASTCALL_WEBHOOK_SECRET": SECRET,
}


class Instance(NamedTuple):
    server: Server
    network: Network


class OneRedis:
    """Compose's Redis, with the same names as a set-up under Sentinel."""

    def __init__(self, server):
        self.master, self.url = server, server.url

    def wait_until_whole(self):
        """It is, as soon as it has started."""


class Stage(contextlib.ExitStack):
    def __init__(self, folder, with_sentinel, redis_flags=(), lastcall=LASTCALL):
        super().__init__()
        self._folder, self.with_sentinel = Path(folder), with_sentinel
        self._redis_flags, self._lastcall, self._networks = redis_flags, lastcall, []

    def __enter__(self):
        try:
            self._start_redis(self._folder / "data")
            self.receiver = self.enter_context(Receiver())
            env = SETTINGS | {"LASTCALL_WEBHOOK_URL": self.receiver.url}
            env["LASTCALL_QUEUES"] = self._folder / "queues.toml"
            env["LASTCALL_QUEUES"].write_text(QUEUE_FILE)
            env["TMPDIR"] = self._folder  # A killed instance leaves its metrics behind.
            deployment = Deployment(self._folder, self._relayed_url, self._lastcall, env)
            self.deployment = self.enter_context(deployment)
        except BaseException:
            self.close()
            raise
        self.instances = list(map(Instance, deployment.instances, self._networks))
        for server in deployment.instances:
            self.callback(server.kill)  # Quicker than asking it to stop.
        return self

    def _start_redis(self, folder):
        if self.with_sentinel:
            self.redis = self.enter_context(QuickSentinels(folder))
            self.data_nodes = [self.redis.master, self.redis.replica]
            self._nodes = self.data_nodes + self.redis.sentinels
        else:
            self.redis = OneRedis(self.enter_context(compose_redis(folder, *self._redis_flags)))
            self._nodes = self.data_nodes = [self.redis.master]

    def _relayed_url(self):
        """The sentinels' replies are rewritten, so that they too name the relay's ports."""
        ports = {}

        def relayed(found):
            return ports.get(found[0], found[0])

        def rewrite(reply):
            return re.sub(rb"(?<=\r\nport\r\n\$5\r\n)\d{5}", relayed, reply)

        network = self.enter_context(Network(rewrite))
        self._networks.append(network)
        ports.update({b"%d" % node.port: b"%d" % network.relay(node.port) for node in self._nodes})
        return re.sub(rb"(?<=:)\d{5}", relayed, self.redis.url.encode()).decode()
