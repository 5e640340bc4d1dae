"""The operator's view of a user: renaming, banning, and what is stored about them."""

import json

from service.api.services import services
from service.online.accounts import Accounts
from service.storage.users import UserStore
from tests.online.test_ratings import played
from tests.support.api import code_of, ok
from tests.support.online import guest, own_user
from tests.support.operator import KEY, Backend, users


def inspected(backend, user_id):
    return backend.request("GET", f"/users/{user_id}")


def changed(backend, user_id, **fields):
    return backend.request("PATCH", f"/users/{user_id}", fields)


def leaders(backend, queue):
    entries = ok(backend.request("GET", f"/queues/{queue}/leaderboard"))["entries"]
    return {entry["user_id"]: entry["name"] for entry in entries}


def test_a_leaderboard_leads_the_operator_to_a_user_whom_it_can_rename(api, backend, queue):
    people = [guest(api, f"Guest {n}") for n in range(4)]
    played(people, queue)
    ann = people[0]
    assert leaders(backend, queue) == {p.id: f"Guest {n}" for n, p in enumerate(people)}
    assert all("user_id" not in entry for entry in ann.leaderboard(queue)["entries"])

    renamed = ok(changed(backend, ann.id, name=" Ann "))
    assert renamed == ann.profile() | {"has_account": True, "guest": True, "banned": False}
    assert renamed == ok(inspected(backend, ann.id))
    assert leaders(backend, queue)[ann.id] == "Ann"


def test_a_banned_user_leaves_every_table_and_leaderboard_until_unbanned(api, backend, queue):
    ann, others = own_user(backend, "team/ann"), [guest(api, f"Guest {n}") for n in range(3)]
    played([ann, *others], queue)
    record, in_queue = ann.record(queue), ann.joins(queue)
    hosting = ann.seated("/tables", {"game": "president", "players": ["Ann"]})
    bob = api.join(hosting.code, "Bob")

    for _ in range(2):
        assert ok(changed(backend, ann.id, banned=True))["banned"]
    assert set(leaders(backend, queue)) == {other.id for other in others}
    for seat in (in_queue, hosting):
        assert seat.is_refused("step_away") == "invalid_token"
    assert bob.table()["host"] == bob.id
    assert bob.table()["code"] != hosting.code

    (user,) = users(ann.id)
    managed, _ = backend.create(invite=True)
    refusals = [
        ann.request("GET", "/me"),
        ann.request("DELETE", "/me"),
        ann.request("POST", f"/queues/{queue}/join"),
        ann.request("POST", "/join", {"code": bob.table()["code"], "name": "Ann"}),
        backend.request("POST", f"/users/{ann.id}/tokens", {"name": "Ann"}),
        backend.request("POST", "/tables", {"game": "president", "players": [user]}),
        backend.request("POST", f"/tables/{managed.table_id}/seats", user),
        backend.request("POST", "/join", user | {"code": managed.code}),
    ]
    assert {(each.status_code, code_of(each)) for each in refusals} == {(403, "banned")}

    ok(changed(backend, ann.id, banned=False))
    assert ann.record(queue) == record
    assert ann.id in leaders(backend, queue)
    ann.joins(queue)


def test_a_ban_on_a_full_redis_still_takes_the_seat_and_replaces_the_code(start_redis, start_app):
    redis = start_redis()
    api = start_app(redis, operator_keys=KEY, rate_limits="off")
    ann, bob = guest(api), api.create(players=["Bob"])[0]
    seat = ann.seated("/join", {"code": bob.code, "name": "Ann"})
    redis.client.config_set("maxmemory", 1)
    assert ok(changed(Backend(api), ann.id, banned=True))["banned"]
    redis.client.config_set("maxmemory", 0)
    assert seat.is_refused("step_away") == "invalid_token"
    assert (code := bob.table()["code"]) != bob.code
    assert api.join(code, "Cat").table_id == bob.table_id


def test_a_ban_that_overtakes_a_join_still_takes_the_seat(start_redis, start_app, monkeypatch):
    backend = Backend(start_app(start_redis(), operator_keys=KEY))
    (host,), mal = backend.api.create(players=["Ann"]), guest(backend.api, "Mal")
    let_in = Accounts.user_of

    def let_in_and_ban(accounts, token):
        user = let_in(accounts, token)
        services().online.oversight.set_banned(user, True)
        return user

    monkeypatch.setattr(Accounts, "user_of", let_in_and_ban)
    assert code_of(mal.request("POST", "/join", {"code": host.code, "name": "Mal"})) == "banned"
    assert [player["name"] for player in host.table()["players"]] == ["Ann"]


def test_an_identity_token_does_not_get_round_a_ban(api, backend, provider):
    body = {"name": "Mal", "id_token": provider.token("mal-9")}
    assert api.post("/v1/users", body).status_code == 201
    ok(changed(backend, "mal-9", banned=True))
    assert code_of(api.post("/v1/users", body)) == "banned"


def test_a_user_who_is_only_seated_can_be_found_and_banned_and_leaves_nothing(backend, own_redis):
    zoe, _ = backend.create(players=("zoe-1", "bob-2"))
    found = ok(inspected(backend, "zoe-1"))
    assert (found["user"]["name"], found["has_account"]) == ("Zoe", False)
    assert code_of(changed(backend, "zoe-1", name="Z")) == "user_not_found"

    ok(changed(backend, "zoe-1", banned=True))
    assert zoe.is_refused("step_away") == "invalid_token"
    assert ok(inspected(backend, "zoe-1"))["banned"]
    ok(changed(backend, "zoe-1", banned=False))
    assert not own_redis.client.hexists("lastcall:{users}", "zoe-1")


def test_an_unknown_user_is_not_found(backend):
    assert code_of(inspected(backend, "nobody")) == "user_not_found"
    assert code_of(changed(backend, "nobody", banned=True)) == "user_not_found"
    assert code_of(backend.request("GET", "/exports/nobody")) == "user_not_found"


def test_a_ban_outlasts_the_tokens(start_redis, start_app, monkeypatch):
    handlers = {}
    monkeypatch.setattr(
        "service.operator.background.work_through",
        lambda work, handle, *_, **__: handlers.update({type(work): handle}),
    )
    redis = start_redis()
    backend = Backend(start_app(redis, operator_keys=KEY))
    ann = own_user(backend, "ann-1")
    ok(changed(backend, ann.id, banned=True))
    stored = json.loads(redis.client.hget("lastcall:{users}", ann.id))
    redis.client.hset("lastcall:{users}", ann.id, json.dumps(stored | {"expires_at": 1}))

    handlers[UserStore](ann.id)
    found = ok(inspected(backend, ann.id))
    assert (found["has_account"], found["banned"]) == (False, True)


def test_an_export_has_all_of_the_user_and_nothing_of_anyone_else(backend):
    zelda = own_user(backend, "zelda-7", "Zelda")
    seat, yorick = backend.create(players=(zelda.id, "yorick-8"), settings={"chat": True})
    seat.does("say", text="my words")
    yorick.does("say", text="other words")
    for by, about in ((seat, yorick), (yorick, seat)):
        by.api.post(f"{by.path}/reports", {"player_id": about.id}, token=by.token)
    seat.does("leave")

    response = backend.request("GET", f"/exports/{zelda.id}")
    export = ok(response)
    assert export["profile"] == ok(inspected(backend, zelda.id))
    (sat,) = export["seats"]
    assert (sat["table_id"], sat["left"], sat["words"]) == (seat.table_id, True, ["my words"])
    reports = {each["made_by_user"]: each["words"] for each in export["reports"]}
    assert reports == {True: [], False: ["my words"]}
    assert "yorick" not in response.text.lower()
    assert "other words" not in response.text

    ok(backend.delete(seat))
    assert len(ok(backend.request("GET", f"/exports/{zelda.id}"))["reports"]) == 2
    assert ok(inspected(backend, "yorick-8"))["user"]["name"] == "Yorick"
