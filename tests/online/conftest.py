import pytest

from tests.support.api import Api
from tests.support.online import Provider
from tests.support.operator import Backend, Receiver
from tests.support.processes import RedisServer, Server

SPARE_QUEUES = [f"queue-{number}" for number in range(40)]
_unused_queues = iter(SPARE_QUEUES)


def section(name, wait_seconds=600, rated="true", webhooks="false"):
    return f"""
        [{name}]
        game = "president"
        seats = 4
        wait_seconds = {wait_seconds}
        rated = {rated}
        webhooks = {webhooks}
        options = {{ small_table = true, party_rules = false, max_rounds = 1, hand_size = 3 }}
        settings = {{ bot_delay_ms = 0 }}
    """


@pytest.fixture(scope="package")
def queue_file(tmp_path_factory):
    special = (
        *(section("impatient", wait_seconds=1), section("unhurried", wait_seconds=3)),
        *(section("friendly", rated="false"), section("reported", webhooks="true")),
    )
    file = tmp_path_factory.mktemp("queues") / "queues.toml"
    file.write_text("".join((*special, *map(section, SPARE_QUEUES))))
    return file


@pytest.fixture
def queue():
    """A rated queue of short games that no other test uses."""
    return next(_unused_queues)


@pytest.fixture(scope="package")
def own_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="package")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="package")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="package")
def instances(tmp_path_factory, own_redis, provider, receiver, queue_file):
    """The first has an operator and an identity provider. The second has neither."""
    flags = ("--redis-url", own_redis.url, "--rate-limits", "off", "--redis-timeout", 10)
    flags += ("--queues", queue_file)
    with (
        Server(tmp_path_factory.mktemp("one"), *flags, *provider.flags, *receiver.flags) as one,
        Server(tmp_path_factory.mktemp("two"), *flags) as two,
    ):
        yield one, two


@pytest.fixture(scope="package")
def api(instances):
    return Api(instances[0].url)


@pytest.fixture(scope="package")
def other_api(instances):
    return Api(instances[1].url)


@pytest.fixture(scope="package")
def backend(api):
    return Backend(api)
