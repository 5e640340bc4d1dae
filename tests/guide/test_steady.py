"""What is kept from one move to the next is what would be worked out afresh."""

import pytest

from service.conformance.playout import Playout, party
from service.engine.language import ENGLISH
from service.games import built_in_games
from service.tables.viewing import steady
from service.tables.viewing.voices import Style
from tests.support.api import move


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_every_seat_is_sent_the_same_with_nothing_kept(game, seed, monkeypatch):
    compared = []

    def messages(playout):
        update = playout.update().styled(Style(ENGLISH, with_guide=True))
        return [update.message_for(player.id) for player in playout.table.people()]

    def compare(playout, before):
        kept = messages(playout)
        with monkeypatch.context() as patch:
            patch.setattr(steady, "_kept", {})
            compared.append(kept == messages(playout))

    monkeypatch.setattr(Playout, "_check", compare)
    party(game, seed, chaos=0.15, chat=True).play()
    assert (len(compared) > 20, all(compared)) == (True, True)


def test_a_move_at_a_real_table_leaves_it_standing(start_app, redis_server):
    """A new field that every move changes belongs among those that `steady.py` leaves out."""
    seats = start_app(redis_server, rate_limits="off").dealt(settings={"turn_seconds": 60})
    move(seats)
    before = steady._kept[seats[0].table_id]
    for _ in range(3):
        move(seats)
    assert steady._kept[seats[0].table_id] is before
