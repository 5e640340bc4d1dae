"""Being matched: across instances, retries and crashes."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.storage.errors import UnavailableError
from service.storage.store import Store
from tests.support.api import Api, code_of, ok, play_until
from tests.support.online import guest, lose_connection, own_user
from tests.support.processes import eventually
from tests.support.redis_setups import Cluster


def assert_forty_make_ten_tables(apis, queue):
    people = [guest(apis[number % 2], f"Guest {number}") for number in range(40)]
    with ThreadPoolExecutor(40) as pool:
        seats = list(pool.map(lambda person: person.joins(queue), people))
    assert list(Counter(seat.table_id for seat in seats).values()) == [4] * 10
    for person, seat in zip(people, seats, strict=True):
        (table,) = person.tables()
        assert (table["id"], table["seat"], table["status"]) == (seat.table_id, seat.id, "playing")
        assert not any(player["bot"] for player in table["players"])
    return people, seats


def waiting(api, queue):
    queues = ok(api.get("/v1/queues"))["queues"]
    return next(each["waiting"] for each in queues if each["name"] == queue)


def test_forty_who_join_at_once_through_two_instances_make_ten_tables(api, other_api, queue):
    assert_forty_make_ten_tables((api, other_api), queue)


@pytest.mark.slow
def test_queues_and_ratings_on_a_cluster(tmp_path, cleanup, start_server, queue_file, queue):
    cluster = cleanup.enter_context(Cluster(tmp_path / "redis"))
    flags = ("--redis-url", cluster.url, "--redis-timeout", 10, "--rate-limits", "off")
    apis = [Api(start_server(*flags, "--queues", queue_file).url) for _ in range(2)]
    people, seats = assert_forty_make_ten_tables(apis, queue)
    play_until([seat for seat in seats if seat.table_id == seats[0].table_id])
    assert eventually(lambda: people[0].record(queue))["place"]
    assert ok(people[0].request("DELETE", "/me")) == {"tables": 1}
    assert len(people[1].leaderboard(queue)["entries"]) == 3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["president", "tycoon", "daifugo", "douchebag"])
def test_each_built_in_queue_is_played_to_its_end(start_redis, start_server, name):
    flags = ("--redis-url", start_redis().url, "--rate-limits", "off", "--bot-delay-ms", 0)
    api = Api(start_server(*flags).url)
    people = [guest(api) for _ in range(4)]
    assert play_until([person.joins(name) for person in people])["result"]["reason"] == "played_out"
    record = eventually(lambda: people[0].record(name))
    assert (record["games"], record["rating"] is None) == (1, name == "douchebag")


def test_users_who_join_from_many_tabs_at_once_have_one_seat_each(api, other_api, queue):
    people = [guest(api) for _ in range(12)]
    tabs = [person.via(each) for person in people for each in (api, other_api, api)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        seats = list(pool.map(lambda tab: tab.joins(queue), tabs))
    assert len({(tab.id, s.table_id, s.id) for tab, s in zip(tabs, seats, strict=True)}) == 12
    assert len({seat.table_id for seat in seats}) == 3
    assert all(seat.table()["you"] == seat.id for seat in seats)


def test_the_stream_shows_the_lobby_filling_and_the_deal(api, other_api, queue):
    ann = guest(api).joins(queue)
    with ann.stream() as updates:
        table = next(updates)["table"]
        assert (table["status"], table["queue"], table["host"]) == ("lobby", queue, None)
        guest(other_api).joins(queue)
        assert len(next(updates)["table"]["players"]) == waiting(api, queue) == 2
        for _ in range(2):
            guest(other_api).joins(queue)
        table = next(each["table"] for each in updates if each["table"]["status"] == "playing")
    assert table["deadline"]
    assert waiting(api, queue) == 0
    assert code_of(api.get(f"{ann.path}/hint", token=ann.token)) == "hints_off"


def test_bots_fill_a_lobby_that_has_waited(api):
    ann = guest(api)
    ann.joins("impatient")
    (table,) = eventually(lambda: ann.tables(status="playing"))
    assert [player["bot"] for player in table["players"]] == [False, True, True, True]


def test_a_retry_gets_the_first_reply_and_another_user_cannot_use_its_key(api, other_api, queue):
    ann, key = guest(api), "the-same-key-for-everyone"
    first = ann.request("POST", f"/queues/{queue}/join", key=key)
    bob = guest(api).joins(queue, key=key)
    again = ann.via(other_api).request("POST", f"/queues/{queue}/join", key=key)
    assert (again.json(), again.headers["Idempotent-Replayed"]) == (first.json(), "true")
    assert bob.id != first.json()["credentials"][0]["player_id"]


def test_joining_gives_the_same_seat_until_its_game_is_over(api, queue):
    people = [guest(api) for _ in range(4)]
    seats = [person.joins(queue) for person in people]
    again = people[0].joins(queue)
    assert (again.table_id, again.id) == (seats[0].table_id, seats[0].id)
    play_until(seats)
    assert people[0].joins(queue).table_id != again.table_id


def test_leaving_cancels(api, queue):
    ann, bob = guest(api), guest(api)
    first = ann.joins(queue)
    bob.joins(queue).does("leave")
    assert (waiting(api, queue), bob.tables()) == (1, [])
    back = bob.joins(queue)
    assert back.table_id == first.table_id
    for seat in (first, back):
        seat.does("leave")
    assert waiting(api, queue) == 0
    assert ann.joins(queue).table()["former_players"] == []


def test_whoever_is_not_connected_is_taken_out_before_the_deal(api, other_api, own_redis, queue):
    gone, *others = (guest(api).joins(queue) for _ in range(3))
    lose_connection(own_redis, gone)
    table = guest(api).joins(queue).table()
    assert (table["id"], table["status"], len(table["players"])) == (gone.table_id, "lobby", 3)
    assert code_of(other_api.get(gone.path, token=gone.token)) == "invalid_token"
    others[0].does("step_away")
    assert waiting(other_api, queue) == 2


def test_a_lobby_of_closed_tabs_never_deals(api, backend, own_redis):
    ann = own_user(backend, "ann-of-the-closed-tab")
    seat = ann.joins("unhurried")
    lose_connection(own_redis, seat)
    eventually(lambda: ann.tables() == [])
    assert backend.inspect(seat)["status"] == "lobby"


@pytest.mark.parametrize("close", ["lock", "delete"])
def test_a_lobby_that_the_operator_closes_is_replaced(api, backend, queue, close):
    first = guest(api).joins(queue)
    ok(backend.delete(first) if close == "delete" else backend.post(first, "lock"))
    assert guest(api).joins(queue).table_id != first.table_id


@pytest.mark.parametrize("is_applied", [False, True])
def test_a_joiner_who_dies_at_the_commit_leaves_the_queue_whole(
    start_redis, start_app, queue_file, queue, monkeypatch, is_applied
):
    api, commit = start_app(start_redis(), queues=str(queue_file)), Store.commit

    def dying(*arguments):
        if is_applied:
            commit(*arguments)
        raise UnavailableError

    seats = []
    for person in [guest(api) for _ in range(4)]:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "commit", dying)
            assert code_of(person.request("POST", f"/queues/{queue}/join")) == "unavailable"
        seats.append(person.joins(queue))
    assert [(s.table_id, s.id) for s in seats] == [
        (seats[0].table_id, f"p{n}") for n in range(1, 5)
    ]
    assert seats[0].table()["status"] == "playing"


def test_no_reply_holds_another_users_id_or_token(api, queue):
    people = [guest(api) for _ in range(4)]
    *earlier, me = people
    seats = [person.joins(queue) for person in earlier]
    replies = [me.request("POST", f"/queues/{queue}/join")]
    (mine,) = api.admitted(replies[0])
    play_until([*seats, mine])
    eventually(lambda: me.record(queue))
    replies.append(me.request("POST", f"/me/tables/{mine.table_id}/seat"))
    replies += [me.request("GET", path) for path in ("/me/tables", f"/queues/{queue}/leaderboard")]
    assert all(reply.is_success for reply in replies)
    told = "".join(reply.text for reply in replies) + json.dumps([mine.page(), me.profile()])
    for other in (*earlier, *seats):
        assert other.token not in told
    assert not any(other.id in told for other in earlier)
    assert "user_id" not in told


def test_only_a_queue_that_asks_for_webhooks_sends_them(api, backend, receiver, queue):
    quiet, *_ = (guest(api).joins(queue) for _ in range(4))
    told, *_ = (guest(api).joins("reported") for _ in range(4))
    for seat in (quiet, told):
        backend.does(seat, "end")
    assert receiver.awaited(told, "game.ended")["queue"] == "reported"
    assert quiet.table_id not in {each["data"]["table_id"] for each in receiver.tries}


def test_joining_needs_a_queue_and_a_user(api, queue):
    assert code_of(guest(api).request("POST", "/queues/poker/join")) == "queue_not_found"
    assert code_of(api.get("/v1/queues/poker/leaderboard")) == "queue_not_found"
    assert code_of(api.post(f"/v1/queues/{queue}/join")) == "missing_token"
