"""What lets a frontend animate a board: each card is drawn once, keeps its id, and is seen land."""

from collections import Counter
from typing import Any

from msgspec.structs import asdict

from service.conformance.cards import CardCount, Ledger, Viewer, cards_in
from service.conformance.tabletop import Tabletop
from service.engine.board import BoardCard
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate
from service.tables.viewing.voices import Style


class Drawn:
    """The cards on one viewer's board, and those of them that are in the hand."""

    def __init__(self, tabletop: Tabletop, table: AnyTable, viewer: Viewer) -> None:
        view: Any = TableUpdate(tabletop.game, table, [], style=Style(with_board=True))
        zones = view.table_for(viewer).board.zones
        self.cards: list[BoardCard] = [shown for zone in zones for shown in zone.cards]
        self.hand = [shown for zone in zones if zone.layout == "hand" for shown in zone.cards]


def check_motion(tabletop: Tabletop, before: AnyTable, ledger: Ledger, viewer: Viewer) -> None:
    """Of the latest commit, which was made on the table `before`."""
    now = Drawn(tabletop, tabletop.table, viewer)
    ids = [shown.id for shown in now.cards]
    assert len(set(ids)) == len(ids), f"two cards have one id: {ids}"
    if not ledger.deals:
        return
    twice = _counted(now.cards) - ledger.deck
    assert not twice, f"a card is drawn twice: {list(twice)}"
    missing = ledger.just_laid - _counted(now.cards)
    assert not missing, (
        f"the latest play isn't on the board: {list(missing)}. Keep it in the view and on the "
        "board, also when it ends a trick, a round or the game"
    )
    # A deal takes every card out of sight, and whoever leaves becomes another viewer.
    player = tabletop.table.players.get(viewer or "")
    if tabletop.table.deals == before.deals and (not viewer or (player and not player.left)):
        _check_ids_stay(Drawn(tabletop, before, viewer), now, _shown_to(viewer, tabletop))


def _check_ids_stay(then: Drawn, now: Drawn, shown: CardCount) -> None:
    """A new id needs a card that has come into sight, and not from the viewer's own hand."""
    known = {each.id: each.card for each in then.cards}
    reused = [each for each in now.cards if known.get(each.id, each.card) != each.card]
    assert not reused, f"an id has passed to another card: {reused}"
    from_elsewhere = shown - (_counted(then.hand) - _counted(now.hand))
    arrived = from_elsewhere | (_counted(now.cards) - _counted(then.cards))
    picked_up = _counted(now.hand) - _counted(then.hand)
    changed = _renamed(then.cards, now.cards) - arrived
    changed |= _renamed(then.hand, now.hand) - picked_up
    assert not changed, f"a card's id changed while it was in sight: {list(changed)}"


def _renamed(then: list[BoardCard], now: list[BoardCard]) -> CardCount:
    known = {shown.id for shown in then}
    return _counted([shown for shown in now if shown.id not in known])


def _counted(cards: list[BoardCard]) -> CardCount:
    return Counter(shown.card for shown in cards)


def _shown_to(viewer: Viewer, tabletop: Tabletop) -> CardCount:
    shown: CardCount = Counter()
    for entry in tabletop.log:
        hidden = () if viewer in entry.event.insiders() else entry.event.private
        shown += cards_in({n: v for n, v in asdict(entry.event).items() if n not in hidden})
    return shown
