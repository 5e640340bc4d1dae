"""A finished round with nothing hidden, at a table that has switched that on."""

from collections.abc import Callable

from service.engine.errors import RefusedError
from service.engine.events import DealRecorded
from service.engine.shapes import PlayerId
from service.tables.model.table import AnyTable
from service.tables.refusals import NO_REPLAY, ROUND_NOT_FOUND
from service.tables.viewing import views
from service.tables.viewing.feeds import PAGE
from service.tables.viewing.render import Cursor, TableUpdate


def replay(
    table: AnyTable,
    seat: PlayerId | None,
    number: int | None,
    after: int,
    read: Callable[[Cursor, int], TableUpdate],
) -> views.Replay:
    """With no number, the latest round that is over."""
    if not table.settings.reveal:
        raise RefusedError(NO_REPLAY.saying("Replays are switched off at this table."))
    number = number or max((n for n, (_, last) in table.rounds.items() if last), default=0)
    if number and number not in table.rounds:
        raise RefusedError(ROUND_NOT_FOUND)
    first, last = table.rounds.get(number, (0, 0))
    if not last:
        raise RefusedError(NO_REPLAY)

    def page(after: int, limit: int) -> TableUpdate:
        # With the table's history, so that after a restore these numbers can't name a live round.
        update = read(Cursor(after, table.history), limit)
        if update.reset:
            raise RefusedError(ROUND_NOT_FOUND)
        return update

    deal = page(first - 1, 1).log[0].event
    assert isinstance(deal, DealRecorded)
    after = min(max(after, first), last)
    events = page(after, min(PAGE, last - after))
    more = after + len(events.log) < last
    return views.Replay(
        number, deal.hands or (), deal.piles or (), deal.centre or (), events.revealed(seat), more
    )
