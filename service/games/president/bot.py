"""The President bot. It knows its own view and the legal actions, and nothing else."""

from collections.abc import Sequence

from service.engine.actions import Move
from service.engine.cards import Cards
from service.games.president.dealing import Deal
from service.games.president.exchange import Give
from service.games.president.manners import Refill, Toast
from service.games.president.orders import StopDrinking
from service.games.president.sets import LEVEL, TWO, by_rank, strength
from service.games.president.state import State
from service.games.president.tricks import Pass, Play, Sweep
from service.games.president.view import PresidentState

# From a queen up, a card wins tricks often enough to be worth splitting a set for.
_STRONG = LEVEL["QC"]


def choose(view: PresidentState, legal: Sequence[Move[State]]) -> Move[State] | None:
    for move in legal:
        if _is_courtesy(move, view):
            return move
    plays = [move for move in legal if isinstance(move, Play)]
    if play := _best_play(view, plays):
        return play
    # The first gift listed is the fair one.
    return next((move for move in legal if isinstance(move, Pass | Give | Sweep | Deal)), None)


def _is_courtesy(move: Move[State], view: PresidentState) -> bool:
    if isinstance(move, Refill):
        return (move.player_id,) == view.refill_requests[:1]
    return isinstance(move, StopDrinking) or (isinstance(move, Toast) and not view.toasts)


def _best_play(view: PresidentState, plays: list[Play]) -> Play | None:
    groups = [group for group in by_rank(view.hand) if LEVEL[group[0]] < TWO]
    trumps = [play for play in plays if LEVEL[play.cards[0]] >= TWO]
    whole = [play for play in plays if play.cards in groups]
    if not view.top:
        # With one set left, trumps go first: they keep the lead, and are no card to finish on.
        return next(iter(trumps if len(groups) <= 1 and trumps else whole), None)
    if trumps and _can_run_out(view.hand, groups):
        return trumps[0]
    if whole:
        return whole[0]
    splits = [
        play
        for play in plays
        if LEVEL[play.cards[-1]] < TWO and strength(play.cards[0], view.reversed) >= _STRONG
    ]
    return next(iter(splits or (trumps if _someone_is_nearly_out(view) else [])), None)


def _can_run_out(hand: Cards, groups: list[Cards]) -> bool:
    """Whether the trumps can buy a lead for about every set that is left."""
    trumps = len(hand) - sum(map(len, groups))
    return len(groups) <= trumps + 1


def _someone_is_nearly_out(view: PresidentState) -> bool:
    return any(0 < seat.card_count <= 2 for seat in view.seats)
