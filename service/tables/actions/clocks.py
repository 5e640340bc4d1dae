"""Bots and turn clocks. Their due times are in the table, so any worker can act on them.

A bot's turn and its manners, which are its out-of-turn moves, have separate times. So no number of
requests for manners can delay the cards.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from msgspec import Struct

from service.engine.actions import Move
from service.engine.events import Event
from service.engine.shapes import PlayerId
from service.tables.actions import seats
from service.tables.actions.draft import Draft
from service.tables.model.events import TimedOut
from service.tables.model.table import Clock

TIMEOUTS_BEFORE_AWAY = 2
# In bots' delays: the time to read an announcement.
PAUSE_FOR_NEWS = 3
MOST_MOVES_AT_ONCE = 2_000
# After this much work, other tables' requests get a turn.
SECONDS_BETWEEN_BREAKS = 0.001
# However long a table went unwatched, bots make up only this much of the time.
CATCH_UP_MS = 10_000
# With every person away, bots play on for about a round and then wait.
MOST_UNATTENDED_MOVES = 200


class _BotMove(Struct, frozen=True):
    move: Move[Any]
    seat: PlayerId


def play_due_moves(draft: Draft, let_others_run: Callable[[], object]) -> None:
    """Make the moves that are due, and set the times of the next ones."""
    since, last_break, read = draft.now, perf_counter(), 0
    for _ in range(MOST_MOVES_AT_ONCE):
        manner, turn = _schedule(draft, since, draft.events[read:])
        read = len(draft.events)
        table, due = draft.table, draft.table.move_due
        if due is None or due > draft.now:
            return
        since = max(due, draft.now - CATCH_UP_MS)
        if manner and due == table.manners_due:
            _play_bot(draft, manner, manners_due=None)
        elif turn and due == table.bots_due:
            _play_bot(draft, turn, bots_due=None)
        else:
            _time_out(draft)
        if perf_counter() - last_break > SECONDS_BETWEEN_BREAKS:
            let_others_run()
            last_break = perf_counter()
    _schedule(draft, draft.now, draft.events[read:])


def play_a_bots_turn(draft: Draft) -> bool:
    """At once. False if the game waits on no bot."""
    _, turn = _next_bot_moves(draft)
    if turn:
        _play_bot(draft, turn)
    return turn is not None


def _is_attended(draft: Draft) -> bool:
    return any(player.present for player in draft.table.players.values())


def _is_resting(draft: Draft) -> bool:
    return draft.table.status != "playing" or draft.table.unattended_moves >= MOST_UNATTENDED_MOVES


def _play_bot(draft: Draft, chosen: _BotMove, **spent_time: None) -> None:
    unattended_moves = 0 if _is_attended(draft) else draft.table.unattended_moves + 1
    draft.change(unattended_moves=unattended_moves, **spent_time)
    is_auto_pass = draft.table.players[chosen.seat].present
    draft.play(chosen.move, chosen.seat, by_person=None if is_auto_pass else False)


def _schedule(
    draft: Draft, since: int, news: list[Event]
) -> tuple[_BotMove | None, _BotMove | None]:
    """Returns the bots' next manner and next turn. A time that is set never moves later."""
    _start_clock(draft)
    table, (manner, turn) = draft.table, _next_bot_moves(draft)
    delay = table.settings.bot_delay_ms
    manners_due = (table.manners_due or since + delay) if manner else None
    bots_due = None
    if turn:
        bots_due = table.bots_due or since + delay * _pause(draft, turn.move, news)
        # Or stepping away would buy the bot's delay.
        bots_due = min(bots_due, table.deadlines.get(turn.seat, bots_due))
    if (manners_due, bots_due) != (table.manners_due, table.bots_due):
        draft.change(manners_due=manners_due, bots_due=bots_due)
    return manner, turn


def _pause(draft: Draft, move: Move[Any], news: list[Event]) -> int:
    if not _is_attended(draft):
        return 1
    pause = draft.game.bot_pause(draft.table.state, move)
    return max(pause, PAUSE_FOR_NEWS) if any(e.is_announcement() for e in news) else pause


def _start_clock(draft: Draft) -> None:
    """A person gets one deadline a turn, and keeps it whatever anyone does short of their move."""
    table, clock, seconds = draft.table, draft.table.clock, draft.table.settings.turn_seconds
    if seconds is None or _is_resting(draft):
        if clock or table.deadlines:
            draft.change(clock=None, deadlines={})
        return
    awaited = [table.players[seat] for seat in draft.waiting_on()]
    deadlines = {player.id: draft.now + seconds * 1000 for player in awaited if not player.bot}
    deadlines |= table.deadlines
    present = tuple(player.id for player in awaited if player.present)
    deadline = min((deadlines[seat] for seat in present), default=None)
    timed = tuple(seat for seat in present if deadlines[seat] == deadline)
    draft.change(
        deadlines=deadlines, clock=Clock(deadline, table.turn, timed) if deadline else None
    )


def _next_bot_moves(draft: Draft) -> tuple[_BotMove | None, _BotMove | None]:
    table, game, manner = draft.table, draft.game, None
    if _is_resting(draft):
        return None, None
    for seat in game.expecting(table.state):
        is_present = table.players[seat].present
        if is_present and table.settings.auto_pass and (forced := _forced_pass(draft, seat)):
            return manner, _BotMove(forced, seat)
        if is_present or (manner and seat not in draft.waiting_on()):
            continue
        view, legal = game.view(table.state, seat), game.legal_actions(table.state, seat)
        bot = game.bot_for(table.options, table.level_of(table.players[seat]))
        move = bot.bot_action(view, legal)
        if move and not move.takes_turn:
            manner = manner or _BotMove(move, seat)
            turns = [each for each in legal if each.takes_turn]
            move = bot.bot_action(view, turns) if turns else None
        if move:
            return manner, _BotMove(move, seat)
    return manner, None


def _forced_pass(draft: Draft, seat: PlayerId) -> Move[Any] | None:
    turns = [move for move in draft.game.legal_actions(draft.table.state, seat) if move.takes_turn]
    return turns[0] if len(turns) == 1 and turns[0].type_name() == "pass" else None


def _time_out(draft: Draft) -> None:
    assert draft.table.clock
    turn = draft.table.turn
    for seat in draft.table.clock.seats:
        # One player's move can end the turn for the others.
        if draft.table.turn != turn or seat not in draft.waiting_on():
            continue
        draft.announce(TimedOut(seat))
        plainest = draft.game.plainest(draft.game.legal_actions(draft.table.state, seat))
        draft.play(plainest, seat, by_person=False)
        timeouts = draft.table.players[seat].timeouts + 1
        draft.change_player(seat, timeouts=timeouts)
        draft.clear_deadline(seat)
        if timeouts >= TIMEOUTS_BEFORE_AWAY:
            seats.set_away(draft, seat, True, "clock")
