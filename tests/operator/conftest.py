from types import SimpleNamespace

import pytest

from service.operator import background
from service.storage.reminders import Reminders
from service.storage.webhook_queue import WebhookQueue
from tests.support.api import Api
from tests.support.operator import KEY, SECRET, Backend, Receiver
from tests.support.processes import RedisServer, Server, eventually


@pytest.fixture(scope="package")
def own_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="package")
def shared_receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def receiver(shared_receiver):
    yield shared_receiver
    shared_receiver.answer, shared_receiver.answer_headers = lambda body: 204, {}


@pytest.fixture(scope="package")
def instances(tmp_path_factory, own_redis, shared_receiver):
    flags = ("--redis-url", own_redis.url, "--rate-limits", "off", "--redis-timeout", 10)
    with (
        Server(tmp_path_factory.mktemp("one"), *flags, *shared_receiver.flags) as one,
        Server(tmp_path_factory.mktemp("two"), *flags, *shared_receiver.flags) as two,
    ):
        yield one, two


@pytest.fixture(scope="package")
def backend(instances):
    return Backend(Api(instances[0].url))


@pytest.fixture(scope="package")
def other_backend(instances):
    return Backend(Api(instances[1].url))


@pytest.fixture
def service(request, start_redis, start_app, monkeypatch, receiver):
    """With no background work: the test takes each step. Its parameter counts Redis replicas."""
    handlers, replicas = {}, getattr(request, "param", 0)
    monkeypatch.setattr(
        background,
        "work_through",
        lambda work, handle, *_, **__: handlers.update({type(work): handle}),
    )
    redis = start_redis("--repl-diskless-sync", "no")
    replica = replicas and start_redis("--replicaof", "127.0.0.1", str(redis.port))
    eventually(lambda: redis.client.wait(replicas, 50) == replicas)
    webhooks = {"webhook_url": receiver.url, "webhook_secret": SECRET}
    api = start_app(redis, operator_keys=KEY, redis_replicas=replicas, **webhooks)
    return SimpleNamespace(
        backend=Backend(api),
        redis=redis.client,
        redis_server=redis,
        replica=replica,
        look_at=handlers[Reminders],
        deliver=handlers[WebhookQueue],
    )
