"""Signing in, and a user's tokens, name and lifetime."""

import time

import pytest

from service.online.accounts import KEPT_TOKENS
from service.storage.errors import UnavailableError
from service.storage.store import Store
from tests.support.api import Api, assert_limited, code_of, ok
from tests.support.online import guest, own_user
from tests.support.operator import KEY, Backend, everything_in
from tests.support.processes import eventually


def is_signed_out(person):
    response = person.request("GET", "/me")
    return response.is_error and code_of(response) == "invalid_user_token"


def test_a_guest_is_known_on_every_instance_by_a_token_that_redis_lacks(api, other_api, own_redis):
    ann = guest(api, "  Ann\n")
    assert ann.via(other_api).profile() == {"user": {"id": ann.id, "name": "Ann"}, "records": []}
    stored = everything_in(own_redis.client)
    assert ann.id in stored
    assert ann.token[4:] not in stored
    assert guest(api).id != ann.id


def test_a_retried_sign_in_gives_the_same_guest(api, other_api):
    key = "a-random-key-of-the-guest"
    first, again = guest(api, key=key), guest(other_api, key=key)
    assert (first.id, first.token) == (again.id, again.token)


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 41, 7])
def test_names_get_a_players_checks(api, backend, name):
    for response in (
        api.post("/v1/users", {"name": name}),
        guest(api).request("PATCH", "/me", {"name": name}),
        backend.request("POST", "/users/ann-1/tokens", {"name": name}),
    ):
        assert (code_of(response), response.json()["field"]) == ("invalid_field", "name")


def test_a_user_changes_their_name(api, other_api):
    ann = guest(api)
    assert ok(ann.request("PATCH", "/me", {"name": "Annie"}))["user"]["name"] == "Annie"
    assert ann.via(other_api).profile()["user"]["name"] == "Annie"


def test_only_a_user_token_opens_me(api):
    seat = api.create()[0]
    assert code_of(api.get("/v1/me")) == "missing_token"
    for token in ("lcu_wrong", seat.token, KEY):
        assert code_of(api.get("/v1/me", token=token)) == "invalid_user_token"
    assert code_of(api.get(seat.path, token=guest(api).token)) == "invalid_token"


def test_the_operators_user_keeps_only_their_latest_tokens(backend, own_redis):
    def digests():
        return own_redis.client.hvals("lastcall:{users}:tokens").count(b"team/kim")

    oldest, *kept = (own_user(backend, "team/kim", f"Ann {n}") for n in range(KEPT_TOKENS + 1))
    assert is_signed_out(oldest)
    for person in kept:
        assert person.profile()["user"] == {"id": "team/kim", "name": f"Ann {KEPT_TOKENS}"}
    assert digests() == KEPT_TOKENS
    assert ok(backend.erase("team/kim")) == {"tables": 0}
    assert digests() == 0
    assert code_of(backend.erase("team/kim")) == "user_not_found"


def test_an_operators_guessable_key_recovers_no_token_for_anyone_else(api, backend):
    key = "sign-in-of-user-number-9"
    first, again = own_user(backend, "ivy-9", key=key), own_user(backend, "ivy-9", key=key)
    assert first.token == again.token
    assert first.token not in (guest(api, key=key).token, own_user(backend, "joe", key=key).token)


def test_a_user_erases_themselves_with_no_operator(backend, other_api, own_redis):
    zelda = own_user(backend, "zelda-7", "Zelda").via(other_api)
    seat, _ = backend.create(players=("zelda-7", "bob-2"))
    assert ok(zelda.request("DELETE", "/me")) == {"tables": 1}
    assert is_signed_out(zelda)
    assert code_of(seat.api.get(seat.path, token=seat.token)) == "invalid_token"
    assert "zelda" not in everything_in(own_redis.client).lower()


def test_guests_are_limited_by_address(start_redis, start_app):
    api = start_app(start_redis(), sign_ins_per_minute=2, trusted_proxies=1)
    here, there = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in (1, 2))
    for headers in (here, here, there):
        guest(api, headers=headers)
    assert_limited(api.post("/v1/users", {"name": "Ann"}, headers=here))


def test_with_open_tables_off_there_are_no_guests(start_redis, start_app):
    api = start_app(start_redis(), open_tables="off", operator_keys=KEY)
    assert code_of(api.post("/v1/users", {"name": "Ann"})) == "tables_closed"
    assert own_user(Backend(api), "ann-1").profile()["user"]["id"] == "ann-1"


def test_a_guest_who_never_comes_back_expires_and_one_who_does_stays(start_redis, start_server):
    redis = start_redis()
    api = Api(start_server("--redis-url", redis.url, "--user-ttl", 6).url)
    regular, stranger = guest(api, "Regular"), guest(api, "Stranger")

    def stranger_is_gone():
        regular.profile()
        time.sleep(0.2)
        return stranger.id not in everything_in(redis.client)

    eventually(stranger_is_gone)
    assert is_signed_out(stranger)
    assert not is_signed_out(regular)


def test_erasure_does_not_count_a_table_whose_seat_the_user_never_got(
    start_redis, start_app, monkeypatch
):
    api = start_app(start_redis(), rate_limits="off")
    ann, body = guest(api), {"name": "Zoe"}
    ann.seated("/join", body | {"code": api.create()[0].code})
    missed = api.create()[0].code

    def fail(*_):
        raise UnavailableError("after the index was written")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", fail)
        assert code_of(ann.request("POST", "/join", body | {"code": missed})) == "unavailable"
    assert ok(ann.request("DELETE", "/me")) == {"tables": 1}


def test_a_full_redis_takes_no_guest_but_still_erases_one(start_redis, start_app):
    redis = start_redis()
    api = start_app(redis, rate_limits="off")
    ann = guest(api)
    redis.client.config_set("maxmemory", 1)
    assert code_of(api.post("/v1/users", {"name": "Bob"})) == "unavailable"
    ok(ann.request("DELETE", "/me"))
    assert is_signed_out(ann)
