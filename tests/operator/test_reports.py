"""Players' reports, from the table to the operator's list."""

from unittest.mock import Mock

import pytest

from service.api.resources import reports as report_routes
from service.operator.reporting import Reporting
from service.storage import reports
from service.storage.errors import UnavailableError
from service.storage.webhook_queue import WebhookQueue
from tests.support.api import code_of, ok
from tests.support.online import guest
from tests.support.operator import KEY, Backend, everything_in
from tests.support.processes import eventually

CHAT = {"chat": True}


def report(by, about, token=None):
    return by.api.post(f"{by.path}/reports", {"player_id": about.id}, token=token or by.token)


def reported(by, about):
    response = report(by, about)
    assert response.status_code == 201, response.text
    return response.json()["id"]


def listed(backend, **query):
    return ok(backend.request("GET", "/reports", params=query))


def reports_at(backend, seat):
    return [each for each in listed(backend)["reports"] if each["table_id"] == seat.table_id]


def test_a_report_keeps_the_name_and_latest_words_after_they_and_the_table_have_gone(backend):
    ann, bob = backend.create(settings=CHAT)
    seqs = [bob.does("say", text=f"insult {n}")["table"]["seq"] for n in range(12)]
    for number in range(12):
        ann.does("say", text=f"protest {number}")
    bob.does("leave")
    before = ann.table()["version"]

    report_id = reported(ann, bob)
    assert ann.table()["version"] == before
    backend.does(ann, "remove_name", player_id=bob.id)
    ok(backend.delete(ann))

    (kept,) = reports_at(backend, ann)
    assert kept == {
        "id": report_id,
        "created_at": kept["created_at"],
        "table_id": ann.table_id,
        "player_id": bob.id,
        "user_id": "bob-2",
        "name": "Bob",
        "words": [{"seq": seqs[n], "text": f"insult {n}"} for n in range(2, 12)],
        "reporter": {"player_id": ann.id, "user_id": "ann-1", "name": "Ann"},
    }


def test_each_reporter_has_one_report_until_it_is_dismissed(backend):
    ann, bob, cat = backend.api.create(players=["Ann", "Bob", "Cat"])
    first = reported(ann, bob)
    assert reported(ann, bob) == first != reported(cat, bob)
    assert [each["user_id"] for each in reports_at(backend, ann)] == [None, None]

    assert ok(backend.request("DELETE", f"/reports/{first}")) == {"id": first}
    assert code_of(backend.request("DELETE", f"/reports/{first}")) == "report_not_found"
    assert [each["reporter"]["name"] for each in reports_at(backend, ann)] == ["Cat"]
    reported(ann, bob)
    assert len(reports_at(backend, ann)) == 2


def test_only_a_seat_that_can_act_reports_and_only_another_person(backend):
    ann, bob = backend.api.create(players=["Ann", "Bob"], bots=1)
    tv = ann.api.post(f"{ann.path}/screen", token=ann.token).json()["stream_token"]
    (stranger,) = backend.api.create(players=["Eve"])

    assert code_of(report(ann, bob, ann.stream_token)) == "read_only_token"
    assert code_of(report(ann, bob, tv)) == "read_only_token"
    assert code_of(report(ann, bob, stranger.token)) == "invalid_token"
    assert code_of(report(ann.spectator(), bob)) == "missing_token"
    assert code_of(report(ann, ann)) == code_of(report(ann, Mock(id="p3"))) == "invalid_player"
    assert code_of(report(ann, Mock(id="p9"))) == "unknown_player"
    assert reports_at(backend, ann) == []


def test_a_managed_table_sends_one_webhook_with_no_name_or_words(backend, receiver):
    ann, bob = backend.create(settings=CHAT, metadata={"league": "north"})
    seq = bob.does("say", text="insult")["table"]["seq"]
    report_id = reported(ann, bob)

    assert receiver.awaited(ann, "player.reported") == {
        "table_id": ann.table_id,
        "game": "douchebag",
        "seq": seq,
        "game_number": 1,
        "metadata": {"league": "north"},
        "user_ids": ["bob-2", "ann-1"],
        "report_id": report_id,
        "player_id": bob.id,
        "user_id": "bob-2",
        "reporter": {"player_id": ann.id, "user_id": "ann-1"},
    }


def test_a_retry_queues_the_webhook_that_a_failure_left_out_and_a_repeat_none(service, monkeypatch):
    ann, bob = service.backend.create()
    with monkeypatch.context() as patch:
        patch.setattr(WebhookQueue, "add", Mock(side_effect=UnavailableError("down")))
        assert code_of(report(ann, bob)) == "unavailable"

    reported(ann, bob)
    (name,) = service.redis.zrange("lastcall:{webhooks}", 0, -1)
    service.deliver(name.decode())
    reported(ann, bob)
    assert service.redis.zcard("lastcall:{webhooks}") == 0


def test_an_open_table_sends_no_webhook(service):
    reported(*service.backend.api.create(players=["Ann", "Bob"]))
    assert service.redis.zcard("lastcall:{webhooks}") == 0


def test_erasing_either_user_takes_their_part_even_after_the_table_has_gone(service):
    backend = service.backend
    zelda, yorick = backend.create(players=("zelda-7", "yorick-8"), settings=CHAT)
    yorick.does("say", text="an insult")
    reported(zelda, yorick)
    ok(backend.delete(zelda))

    ok(backend.erase("zelda-7"))
    (kept,) = listed(backend)["reports"]
    assert kept["reporter"] == {"player_id": zelda.id, "user_id": None, "name": "Former player"}
    assert (kept["user_id"], kept["words"][0]["text"]) == ("yorick-8", "an insult")
    assert "zelda" not in everything_in(service.redis).lower()

    ok(backend.erase("yorick-8"))
    stored = everything_in(service.redis).lower()
    assert "yorick" not in stored
    assert "an insult" not in stored


def test_a_muted_user_who_erases_themselves_cannot_come_back_and_the_report_stays(backend):
    (ann,), mal = backend.api.create(players=["Ann"], settings=CHAT), guest(backend.api, "Mal")
    seat = mal.seated("/join", {"code": ann.code, "name": "Mal"})
    seat.does("say", text="an insult")
    reported(ann, seat)
    ann.does("mute", player_id=seat.id)
    assert seat.table()["code"] is None

    ok(mal.request("DELETE", "/me"))
    again = backend.api.post("/v1/join", {"code": seat.code, "name": "Mal"})
    assert code_of(again) == "unknown_code"
    (kept,) = reports_at(backend, ann)
    assert (kept["user_id"], kept["name"], kept["words"]) == (None, "Former player", [])
    assert kept["reporter"]["name"] == "Ann"


def test_a_report_that_races_an_erasure_keeps_nothing_of_the_user(service, monkeypatch):
    backend = service.backend
    ann, zelda = backend.create(players=("ann-1", "zelda-7"), settings=CHAT)
    zelda.does("say", text="an insult")
    copy = Reporting._new

    def copy_and_be_overtaken(self, *arguments):
        made = copy(self, *arguments)
        self._erasure.erase_user("zelda-7")
        return made

    monkeypatch.setattr(Reporting, "_new", copy_and_be_overtaken)
    reported(ann, zelda)
    stored = everything_in(service.redis).lower()
    assert "zelda" not in stored
    assert "an insult" not in stored


def test_the_oldest_reports_make_room_and_pages_list_the_rest_once(service, monkeypatch):
    monkeypatch.setattr(reports, "MOST_REPORTS", 5)
    ids = [reported(*service.backend.create()) for _ in range(7)]

    pages = [listed(service.backend, limit=2)]
    while pages[-1]["cursor"]:
        pages.append(listed(service.backend, limit=2, cursor=pages[-1]["cursor"]))
    assert [each["id"] for page in pages for each in page["reports"]] == ids[:1:-1]


def test_an_old_report_is_deleted_with_nobody_asking(
    start_redis, start_app, start_server, monkeypatch
):
    monkeypatch.setattr(reports, "LIFETIME_MS", 1)
    redis = start_redis()
    reported(*Backend(start_app(redis, operator_keys=KEY)).create())
    assert redis.client.keys("lastcall:{reports}*")

    start_server("--redis-url", redis.url)
    eventually(lambda: not redis.client.keys("lastcall:{reports}*"))


@pytest.mark.parametrize("limit", ["DAILY_REPORTS_PER_REPORTER", "DAILY_REPORTS_PER_ADDRESS"])
def test_new_reports_are_limited_across_tables(service, monkeypatch, limit):
    monkeypatch.setattr(report_routes, limit, 2)
    api = service.backend.api
    ann = guest(api)
    seats = [ann.seated("/tables", {"game": "president", "players": ["Ann"]}) for _ in range(3)]
    first, second, third = [(seat, api.join(seat.code, "Bob")) for seat in seats]

    for pair in (first, first, second):
        reported(*pair)
    assert code_of(report(*third)) == "rate_limited"
    reported(*first)
    assert report(*reversed(third)).is_success == (limit == "DAILY_REPORTS_PER_REPORTER")
