"""examples/backend, against a service that takes no guests."""

import runpy

import pytest

from tests.support.api import Api
from tests.support.operator import KEY
from tests.support.processes import ROOT, Server, free_port

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    flags = ("--operator-keys", KEY, "--open-tables", "off", "--redis-timeout", 10, "--workers", 1)
    with Server(tmp_path_factory.mktemp("example"), *flags) as server:
        yield Api(server.url)


@pytest.fixture
def log_in(service, monkeypatch):
    """Gives a browser whose user is logged in to the backend, or with no name one who isn't."""

    def log_in(name, **variables):
        usual = {"OPERATOR_KEY": KEY, "SESSION_SECRET": "for a test", "LASTCALL_URL": service.url}
        for variable, value in (usual | variables).items():
            monkeypatch.setenv(variable, value)
        browser = runpy.run_path(str(ROOT / "examples/backend/app.py"))["app"].test_client()
        if name:
            assert browser.post("/login", data={"name": name}).status_code == 204
        return browser

    return log_in


def bearer(browser):
    return {"Authorization": f"Bearer {browser.post('/user-token').json['user_token']}"}


def test_two_users_with_one_name_are_matched_and_keep_their_seats(service, log_in):
    def seat_of(browser):
        [seat] = service.admitted(service.post("/v1/queues/tycoon/join", headers=bearer(browser)))
        return seat.table_id, seat.id

    one, two = log_in("Sam"), log_in("Sam")
    table_id, _ = seat_of(one)
    assert [seat_of(two), seat_of(one)] == [(table_id, "p2"), (table_id, "p1")]


def test_nobody_gets_a_token_without_logging_in(log_in):
    assert log_in(None).post("/user-token").status_code == 401


def test_a_name_that_is_refused_is_explained(log_in):
    reply = log_in("x" * 200).post("/user-token")
    assert reply.status_code == 422
    assert "name" in reply.json["detail"]


def test_the_backends_own_trouble_is_logged_and_not_blamed_on_the_user(log_in, caplog):
    assert log_in("Sam", OPERATOR_KEY="wrong" * 8).post("/user-token").status_code == 502
    assert "401" in caplog.text
    nowhere = f"http://127.0.0.1:{free_port()}"
    assert log_in("Sam", LASTCALL_URL=nowhere).post("/user-token").status_code == 502
    assert "can't be reached" in caplog.text
