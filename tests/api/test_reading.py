"""What each viewer is sent."""

import re

import pytest

from tests.support.api import NAMES, code_of, ok, play_until
from tests.support.decks import SMALL_DEAL


def cards_in(value):
    return set(re.findall(r"'((?:10|[2-9JQKA])[CDHS])'", str(value)))


def test_each_viewer_sees_only_their_own_hand(api):
    ann, bob, *_ = api.dealt(practice=SMALL_DEAL)
    assert cards_in(ann.page()) == {"3C", "4C", "5C"}
    assert cards_in(bob.page()) == {"7C", "7H", "10D"}
    assert cards_in(ann.spectator().page()) == set()


def test_a_spectator_cannot_act_or_learn_the_code(api):
    table = api.dealt()[0].spectator().table()
    assert (table["you"], table["code"], table["legal_actions"]) == (None, None, [])


def test_only_the_two_players_see_the_cards_of_an_exchange(api):
    seats = api.dealt(options={"hand_size": 3})
    play_until(seats, lambda table: table["state"]["round"] == 2)
    for seat in (*seats, seats[0].spectator()):
        gifts = [event for event in seat.log() if event["type"] == "gave"]
        assert len(gifts) == 4
        for gift in gifts:
            involved = seat.id in (gift["player_id"], gift["target_id"])
            assert ("cards" in gift) == involved
            assert bool(re.search("[♣♦♥♠]", gift["text"])) == involved


def test_an_etag_is_per_viewer_and_per_commit(api):
    ann, bob, *_ = api.create()
    first = api.get(ann.path, token=ann.token)
    assert "private" in first.headers["Cache-Control"]
    assert first.headers["Vary"] == "Authorization, Accept-Encoding"

    def status(seat, tag=first.headers["ETag"]):
        return api.get(seat.path, token=seat.token, headers={"If-None-Match": tag}).status_code

    assert (status(ann), status(ann, "W/" + first.headers["ETag"]), status(bob)) == (304, 304, 200)
    ann.does("deal")
    assert status(ann) == 200


def test_the_log_is_paged_by_seq_or_by_cursor(api):
    ann = api.dealt()[0]
    first = ann.page(limit=4)
    assert ([event["seq"] for event in first["events"]], first["more"]) == ([1, 2, 3, 4], True)
    rest = ann.page(after=first["cursor"])
    assert ([event["seq"] for event in rest["events"]], rest["more"]) == ([5, 6], False)
    assert rest == ann.page(after=4)


@pytest.mark.parametrize("query", [{"after": 7}, {"after": "3-AAAAAAAA"}])
def test_a_cursor_from_another_past_says_to_start_afresh(api, query):
    page = api.dealt()[0].page(**query)
    assert (page["reset"], page["events"], page["cursor"]) == (True, [], page["table"]["history"])


def test_a_seed_repeats_a_deal_and_real_tables_do_not(api):
    def deal(**fields):
        table = api.dealt(**fields)[0].table()
        return table["practice"], table["state"]["hand"]

    assert deal(practice={"seed": 5}) == deal(practice={"seed": 5}) != deal(practice={"seed": 6})
    assert deal(practice={"seed": 5})[0] is True
    assert deal()[0] is False
    assert deal() != deal()


def test_the_catalogue_describes_options_well_enough_to_post_them(api):
    for game in ok(api.get("/v1/games"))["games"]:
        defaults = {option["name"]: option["default"] for option in game["options"]}
        assert api.create(game["name"])[0].table()["options"] == defaults
        for option in game["options"]:
            values = {
                "boolean": [True],
                "integer": [option["minimum"], option["maximum"]],
                "choice": [choice["value"] for choice in option["choices"]],
                "choices": [[choice["value"]] for choice in option["choices"]],
            }
            for value in values[option["kind"]]:
                body = {"game": game["name"], "players": NAMES, "options": {option["name"]: value}}
                if (response := api.post("/v1/tables", body)).is_success:
                    assert response.json()["table"]["options"][option["name"]] == value
                else:  # Some values work only beside another option.
                    assert code_of(response) == "conflicting_options"


def test_an_invitation_says_whether_a_phone_can_open_it(api):
    local = ok(api.get("/v1/invites/k7m xq4"))
    assert (local["url"], local["reachable"]) == (f"{api.url}/?code=K7MXQ4", False)
    named = ok(api.get("/v1/invites/K7MXQ4", headers={"Host": "cards.example"}))
    assert (named["url"], named["reachable"]) == ("http://cards.example/?code=K7MXQ4", True)
    assert named["qr"].startswith("data:image/svg+xml")
