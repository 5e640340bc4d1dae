"""A table that an earlier release stored knows nothing of ids, and has a board that animates."""

import json

import pytest

from tests.compatibility.stored import FOLDER, load_keys
from tests.support.api import Seat


def cards_of(table):
    return {c["card"]: c["id"] for zone in table["board"]["zones"] for c in zone["cards"]}


@pytest.mark.parametrize("file", sorted(FOLDER.glob("president-*.json")), ids=lambda f: f.stem)
def test_a_stored_president_table_keeps_its_cards_ids_as_play_goes_on(file, api, redis_server):
    stored = json.loads(file.read_text())
    load_keys(redis_server.client, stored["redis"])
    then, plays = stored["table"], 0
    seats = {
        seat: Seat(api, then["id"], then["code"], seat, token, None)
        for seat, token in stored["tokens"].items()
    }
    viewer = seats[then["you"]]
    while plays < 3:
        mover = seats[viewer.table()["waiting_on"][0]]
        before = mover.page(include="board")["table"]
        action = next(each for each in before["legal_actions"] if "turn" in each)
        events = mover.does(**action)["events"]
        played = [event["cards"] for event in events if event["type"] == "played"]
        if played and all(event["type"] != "dealt" for event in events):
            plays += 1
            after = cards_of(mover.page(include="board")["table"])
            assert set(played[-1]) <= after.keys()
            kept = cards_of(before).keys() & after.keys()
            assert {c: after[c] for c in kept} == {c: cards_of(before)[c] for c in kept}
