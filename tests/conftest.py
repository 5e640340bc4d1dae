import contextlib
import itertools
import os
from collections import Counter

import httpx
import pytest

from service.app import create_app
from service.games import installed_games
from service.settings import Settings

pytest.register_assert_rewrite("tests.support")

from service.conformance import ConformanceSuite  # noqa: E402
from tests.support.api import Api  # noqa: E402
from tests.support.processes import RedisServer, Server  # noqa: E402

# `make test` leaves out these folders, most cases of the conformance suite, and what is marked.
SLOW_FOLDERS = {"compatibility", "faults", "hosting", "plug_ins", "web"}
QUICK_CONFORMANCE_CASES = 2
MANY_SEEDS_IN_ONE_CASE = ConformanceSuite.test_departures_kicks_arrivals_and_rematches


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make test`, and run by `make test-all`")


def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        is_slow = item.path.parent.name in SLOW_FOLDERS
        if item.cls and issubclass(item.cls, ConformanceSuite):
            cases[item.cls, item.function] += 1
            is_slow |= cases[item.cls, item.function] > QUICK_CONFORMANCE_CASES
            is_slow |= item.function is MANY_SEEDS_IN_ONE_CASE
        if is_slow:
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    """Shared, so leave it running and its settings alone."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


def _shared_server(tmp_path_factory, redis_server):
    flags = ("--redis-url", redis_server.url, "--rate-limits", "off", "--redis-timeout", 10)
    with Server(tmp_path_factory.mktemp("server"), *flags) as server:
        yield server


server = pytest.fixture(_shared_server, scope="session", name="server")
other_server = pytest.fixture(_shared_server, scope="session", name="other_server")


@pytest.fixture(scope="session")
def api(server):
    return Api(server.url)


@pytest.fixture(scope="session")
def other_api(other_server):
    """A second process on the same Redis."""
    return Api(other_server.url)


@pytest.fixture(autouse=True)
def no_background_work(monkeypatch):
    """An app in this process would otherwise take work from the tests' real servers."""
    monkeypatch.setattr("service.operator.background.repeat", lambda *_, **__: None)


@pytest.fixture
def cleanup():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def start_redis(tmp_path, cleanup):
    folders = (tmp_path / f"redis-{number}" for number in itertools.count())
    return lambda *flags: cleanup.enter_context(RedisServer(next(folders), *flags))


@pytest.fixture
def start_server(tmp_path, cleanup):
    """Starts a service of the test's own. With no `--redis-url` it runs its private Redis."""
    folders = (tmp_path / f"server-{number}" for number in itertools.count())
    return lambda *flags, **more: cleanup.enter_context(Server(next(folders), *flags, **more))


@pytest.fixture
def start_app():
    """The Flask app in this process, where a test can change its constants. It can't stream."""

    def start(redis, **settings):
        app = create_app(Settings(redis_url=redis.url, **settings), installed_games())
        return Api("http://localhost", transport=httpx.WSGITransport(app))

    return start
