"""Records, ratings and leaderboards."""

import pytest
from msgspec.structs import replace

from service.online.ratings import FIRST_RATING, Finisher, Ratings, after_game
from service.storage.connection import Database
from service.storage.errors import UnavailableError
from service.storage.store import Store
from service.storage.users import User, UserStore
from tests.support.api import Api, code_of, ok, play_until
from tests.support.online import guest, own_user
from tests.support.operator import KEY, Backend, everything_in
from tests.support.processes import eventually


def played(people, queue, **more):
    """Each person's standing, once the game has been counted."""
    before = (people[0].record(queue) or {"games": 0})["games"]
    seats = [person.joins(queue, **more) for person in people]
    standings = {row["player_id"]: row for row in play_until(seats)["result"]["standings"]}
    eventually(lambda: (people[0].record(queue) or {"games": 0})["games"] > before)
    return [standings[seat.id] for seat in seats]


def ratings_after(*finishers):
    """Each finisher is a place and a network."""
    users = {str(n): User(str(n), "Ann") for n in range(len(finishers))}
    game = [Finisher(str(n), place, place == 1, net) for n, (place, net) in enumerate(finishers)]
    return [user.ratings().get("q") for user in after_game("q", game, users).values()]


def test_a_game_is_rated_by_its_places(api, other_api, queue):
    people = [guest((api, other_api)[n % 2], name) for n, name in enumerate("ABCD")]
    standings = played(people, queue)
    entries = people[0].leaderboard(queue)["entries"]
    for person, name, standing in zip(people, "ABCD", standings, strict=True):
        record, entry = person.record(queue), entries[standing["place"] - 1]
        assert (record["games"], record["wins"]) == (1, standing["place"] == 1)
        assert entry | {"queue": queue} == record | {"name": name, "you": name == "A"}
    assert entries[0]["rating"] > FIRST_RATING > entries[-1]["rating"]
    assert not any(e["you"] for e in ok(api.get(f"/v1/queues/{queue}/leaderboard"))["entries"])


def test_a_leaver_is_rated_last(api, queue):
    leaver, *others = people = [guest(api) for _ in range(4)]
    gone, *seats = (person.joins(queue) for person in people)
    gone.does("leave")
    assert leaver.joins(queue).table_id != gone.table_id
    play_until(seats)
    record = eventually(lambda: leaver.record(queue))
    assert (record["games"], record["wins"], record["place"]) == (1, 0, 4)
    assert sum(person.record(queue)["wins"] for person in others) == 1


@pytest.mark.parametrize(("queue_name", "people"), [("impatient", 1), ("friendly", 4)])
def test_a_game_with_bots_alone_or_in_an_unrated_queue_is_only_counted(api, queue_name, people):
    ann, *others = (guest(api) for _ in range(people))
    seats = [person.joins(queue_name) for person in (ann, *others)]
    eventually(lambda: seats[0].table()["status"] != "lobby")
    play_until(seats)
    record = eventually(lambda: ann.record(queue_name))
    assert (record["games"], record["rating"], record["place"]) == (1, None, None)
    assert ann.leaderboard(queue_name) == {"entries": [], "cursor": None}


def test_a_game_that_the_operator_ends_does_not_count(api, backend, queue):
    people = [guest(api) for _ in range(4)]
    seat, *_ = (person.joins(queue) for person in people)
    backend.does(seat, "end")
    ok(backend.delete(seat))  # This settles whatever the table owes.
    assert people[0].record(queue) is None


def test_spare_accounts_on_one_address_win_no_rating(start_redis, start_server, queue_file, queue):
    flags = ("--redis-url", start_redis().url, "--trusted-proxies", 1, "--queues", queue_file)
    url = start_server(*flags, "--percent-per-address", 100).url
    home, cafe = (Api(url, headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2))
    spares = [guest(home) for _ in range(4)]
    played(spares, queue)
    assert spares[0].leaderboard(queue)["entries"] == []
    played([*spares[:3], guest(cafe)], queue)
    assert len(spares[0].leaderboard(queue)["entries"]) == 4


def test_beating_those_of_ones_own_network_adds_nothing():
    against_one_stranger = ratings_after((1, "home"), (2, "cafe"))[0]
    assert (
        ratings_after((1, "home"), (2, "home"), (3, "home"), (4, "cafe"))[:3]
        == [against_one_stranger] * 3
    )


def test_equal_ratings_share_a_place_across_pages(api, own_redis, queue):
    people = [guest(api, f"Guest {n}") for n in range(4)]
    game = [Finisher(p.id, n, n == 1, p.id) for p, n in zip(people, (1, 1, 3, 3), strict=True)]
    ratings = Ratings(UserStore(Database(own_redis.url, 10)))
    for _ in range(2):
        ratings.count_game(f"a game of {queue}", queue, game)
    first = people[0].leaderboard(queue, limit=3)
    last = people[0].leaderboard(queue, limit=3, cursor=first["cursor"])
    entries = first["entries"] + last["entries"]
    assert [(entry["place"], entry["games"]) for entry in entries] == [
        (1, 1),
        (1, 1),
        (3, 1),
        (3, 1),
    ]
    assert (len({entry["name"] for entry in entries}), last["cursor"]) == (4, None)
    assert [person.record(queue)["place"] for person in people] == [1, 1, 3, 3]
    assert code_of(api.get(f"/v1/queues/{queue}/leaderboard?cursor=-1")) == "invalid_field"


@pytest.mark.parametrize("dies_at", [(Ratings, "count_game"), (Store, "clear_outbox")])
def test_a_game_counts_once_although_its_worker_dies_and_its_table_is_deleted(
    start_redis, start_app, start_server, queue_file, queue, monkeypatch, dies_at
):
    def dying(*_):
        raise UnavailableError

    redis = start_redis()
    monkeypatch.setattr(*dies_at, dying)
    api = start_app(redis, queues=str(queue_file), rate_limits="off", operator_keys=KEY)
    people = [guest(api) for _ in range(4)]
    seats = [person.joins(queue) for person in people]
    play_until(seats)
    assert code_of(Backend(api).delete(seats[0])) == "unavailable"
    (outbox,) = redis.client.keys("*:outbox")

    start_server("--redis-url", redis.url)
    eventually(lambda: not redis.client.exists(outbox))
    assert [entry["games"] for entry in people[0].leaderboard(queue)["entries"]] == [1] * 4


def test_a_new_name_and_an_erasure_reach_the_leaderboard(api, backend, own_redis, queue):
    ann, *others = people = [guest(api), guest(api, "Yolanda"), guest(api), guest(api)]
    people[-1] = own_user(backend, "xavier-8", "Xavier")
    played(people, queue)
    ok(ann.request("PATCH", "/me", {"name": "Annie"}))
    assert ok(others[0].request("DELETE", "/me")) == ok(backend.erase("xavier-8")) == {"tables": 1}
    assert {entry["name"] for entry in ann.leaderboard(queue)["entries"]} == {"Annie", "Ann"}
    stored = everything_in(own_redis.client)
    assert not [word for word in (others[0].id, "Yolanda", "xavier-8", "Xavier") if word in stored]
    assert own_user(backend, "xavier-8").profile()["records"] == []


def test_an_expired_guest_leaves_the_leaderboard_and_an_account_keeps_its_place(
    start_redis, start_app, start_server
):
    redis = start_redis()
    api, store = start_app(redis, operator_keys=KEY), UserStore(Database(redis.url, 10))
    member, stranger = own_user(Backend(api), "meg-1", "Meg"), guest(api)
    game = [
        Finisher(person.id, n, n == 1, person.id) for n, person in enumerate((stranger, member), 1)
    ]
    Ratings(store).count_game("a game", "tycoon", game)
    for person in (member, stranger):
        store.change_one(person.id, lambda user: replace(user, expires_at=1))
    start_server("--redis-url", redis.url)
    eventually(lambda: not redis.client.exists("lastcall:{users}:tokens"))
    assert code_of(member.request("GET", "/me")) == "invalid_user_token"
    again = own_user(Backend(api), "meg-1", "Meg")
    (entry,) = again.leaderboard("tycoon")["entries"]
    assert (entry["place"], entry["games"], entry["you"]) == (1, 1, True)
