"""Replays, held against the cards that the ledger saw dealt and played."""

from collections import Counter
from itertools import takewhile
from random import Random
from typing import Any

from msgspec.structs import replace

from service.conformance.cards import Deal, Ledger, cards_in, reshuffled, reshuffler
from service.conformance.contract import contract_for
from service.conformance.tabletop import Tabletop, as_sent
from service.engine.errors import RefusedError
from service.engine.events import DealRecorded
from service.engine.game import AnyGame
from service.tables.model.table import SCREEN, AnyTable, LogEntry
from service.tables.viewing import replays
from service.tables.viewing.render import Cursor, TableUpdate


def check_replays(tabletop: Tabletop, ledger: Ledger, log: list[LogEntry]) -> None:
    """Of the two latest rounds. `log` is the table's, from its first event."""
    game, table = tabletop.game, tabletop.table
    for number, deal in list(ledger.deals.items())[-2:]:
        try:
            replay = _whole_replay(game, table, log, number)
        except RefusedError as error:
            if table.status == "playing" and number == max(ledger.deals):
                continue
            raise AssertionError(
                f"round {number} is over, but has no replay. With `records_deals`, announce "
                "`DealRecorded` at each deal, and give a `round_result` before the next"
            ) from error
        contract_for(game).check("Replay", replay)
        end = replay["events"][-1]["seq"]
        _check_the_round_is_over(log[end:])
        _check_every_card(replay, deal)
        reshuffle = reshuffler(set(), Random(end))
        twin = replace(table, state=reshuffled(table.state, reshuffle))
        later = [replace(entry, event=reshuffled(entry.event, reshuffle)) for entry in log[end:]]
        assert _whole_replay(game, twin, log[:end] + later, number) == replay, (
            "reshuffling the cards of later play changed a replay"
        )


def _whole_replay(game: AnyGame, table: AnyTable, log: list[LogEntry], number: int) -> Any:
    def read(cursor: Cursor, limit: int) -> TableUpdate:
        return TableUpdate(game, table, log[cursor.after : cursor.after + limit])

    page = whole = as_sent(replays.replay(table, SCREEN, number, 0, read))
    while page["more"]:
        page = as_sent(replays.replay(table, SCREEN, number, page["events"][-1]["seq"], read))
        whole["events"] += page["events"]
    return whole


def _check_the_round_is_over(later: list[LogEntry]) -> None:
    events = (entry.event for entry in later)
    played = cards_in(list(takewhile(lambda event: not isinstance(event, DealRecorded), events)))
    assert not played, (
        f"a replay shows a round that is in play: {list(played)} came after its end. "
        "Give a `round_result` only once the cards of the deal are finished with"
    )


def _check_every_card(replay: Any, deal: Deal) -> None:
    dealt = cards_in([replay["hands"], replay["piles"], replay["centre"]])
    assert not (lost := deal.face_down - dealt), f"a replay lacks dealt cards: {list(lost)}"
    assert not (extra := dealt - deal.deck), f"a replay has cards that weren't dealt: {list(extra)}"
    for hand in replay["hands"]:
        strays = Counter(hand["cards"]) - deal.hands.get(hand["player_id"], Counter()) - deal.moved
        assert not strays, f"a replay puts {list(strays)} in the wrong hand"
    untold = deal.shown - cards_in(replay["events"])
    assert not untold, f"a replay's events lack cards that were played: {list(untold)}"
