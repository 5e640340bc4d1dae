import pytest

from tests.hosting.helpers import RetryingApi
from tests.support.deployment import Deployment
from tests.support.redis_setups import make_certificate


@pytest.fixture
def deployment(tmp_path):
    with Deployment(tmp_path) as deployment:
        yield deployment


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("certificate"))


@pytest.fixture
def two_instances(start_server):
    """Retrying clients of two services on one Redis URL."""

    def start(url):
        servers = [start_server("--redis-url", url) for _ in range(2)]
        return [RetryingApi(server.url) for server in servers]

    return start
