"""Finding one's tables, and taking one's seat on another device."""

from tests.support.api import code_of, move, ok
from tests.support.online import guest, own_user
from tests.support.operator import everything_in

TABLE = {"game": "douchebag", "players": ["Ann", "Bob"]}


def test_a_table_made_or_joined_with_a_user_token_is_among_their_tables(api, other_api):
    ann, cat = guest(api), guest(other_api, "Cat")
    host, bob = api.admitted(ann.request("POST", "/tables", TABLE))
    joined = cat.seated("/join", {"code": host.code, "name": "Cat"})
    again = cat.seated("/join", {"code": host.code, "name": "Catherine"})
    assert again.id == joined.table()["you"] == "p3"
    table = host.does("deal")["table"]
    for person, seat in ((ann, host), (cat, joined)):
        (summary,) = person.tables()
        assert (summary["id"], summary["seat"], summary["queue"]) == (host.table_id, seat.id, None)
        assert summary["waits_on_user"] == (seat.id in table["waiting_on"])
    assert ann.id not in str([bob.page(), cat.tables()])
    joined.does("leave")
    assert cat.tables() == []


def test_a_seats_token_on_a_create_is_ignored_and_a_wrong_user_token_is_not(api):
    assert api.post("/v1/tables", TABLE, token=api.create()[0].token).status_code == 201
    assert code_of(api.post("/v1/tables", TABLE, token="lcu_wrong")) == "invalid_user_token"


def test_a_user_moves_to_a_second_device_in_mid_game(api, other_api, backend):
    phone, bob = backend.create(players=("ann-of-two-devices", "bob-2"), metadata={"league": "n"})
    backend.does(phone, "deal")
    ann = own_user(backend, "ann-of-two-devices").via(other_api)
    listed = ann.request("GET", "/me/tables")
    taken = ann.request("POST", f"/me/tables/{ok(listed)['tables'][0]['id']}/seat")
    assert not any(word in listed.text + taken.text for word in ("bob-2", "league", "user_id"))
    (laptop,) = other_api.admitted(taken)
    assert laptop.table()["you"] == phone.table()["you"] == phone.id
    move([laptop, bob])


def test_nobody_takes_a_seat_that_is_not_theirs(api):
    ann, cat = guest(api), guest(api, "Cat")
    host = ann.seated("/tables", TABLE)
    path = f"/me/tables/{host.table_id}/seat"
    assert code_of(cat.request("POST", path)) == "table_not_found"
    joined = cat.seated("/join", {"code": host.code, "name": "Cat"})
    host.does("kick", player_id=joined.id)
    assert code_of(cat.request("POST", path)) == "table_not_found"


def test_the_list_has_pages_and_a_status(api):
    ann = guest(api)
    seats = [ann.seated("/tables", TABLE) for _ in range(3)]
    seats[0].does("deal")
    first = ok(ann.request("GET", "/me/tables?limit=2"))
    rest = ann.tables(cursor=first["cursor"])
    assert {table["id"] for table in first["tables"] + rest} == {seat.table_id for seat in seats}
    assert [table["id"] for table in ann.tables(status="playing")] == [seats[0].table_id]


def test_erasure_reaches_open_tables(api, own_redis):
    wanda = guest(api, "Wanda")
    host = api.create("douchebag", ["Ann"], settings={"chat": True})[0]
    wanda.seated("/join", {"code": host.code, "name": "Wanda"}).does("say", text="My own words")
    assert ok(wanda.request("DELETE", "/me")) == {"tables": 1}
    stored = everything_in(own_redis.client)
    assert not [word for word in (wanda.id, "Wanda", "My own words") if word in stored]
    assert host.table()["former_players"][0]["name"] == "Former player"
