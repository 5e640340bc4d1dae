"""Douchebag's board: the star of five piles around the centre cards."""

from typing import Any

from service.engine.actions import Move
from service.engine.board import Board, BoardMaker, BoardSeat, BoardZone, face_up
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.games.douchebag.moves import Pull
from service.games.douchebag.options import DouchebagOptions
from service.games.douchebag.state import DouchebagState, Pile

# The star's points, clockwise from the top, and its middle.
_POINTS = ((0.5, 0.17), (0.84, 0.42), (0.71, 0.82), (0.29, 0.82), (0.16, 0.42))
_MIDDLE = (0.5, 0.53)


class DouchebagBoard(BoardMaker[DouchebagOptions, DouchebagState]):
    def describe(self, view: DouchebagState, options: DouchebagOptions, voice: Voice) -> Board:
        seats = tuple(BoardSeat(seat, _role(view, seat, voice)) for seat in view.seats)
        piles = [_pile(view, pile, voice) for pile in range(len(view.pile_sizes))]
        label, turned = voice.say("Centre cards"), face_up(view.centre or ())
        centre = BoardZone("centre", label, "row", 2, turned, None, *_MIDDLE)
        facts = (voice.say("The finale"),) if view.finale else ()
        return Board(seats, (*piles, centre), facts, secrets=False)

    def zones_of(self, move: Move[Any]) -> list[str]:
        return [_zone_id(pile) for pile in move.piles] if isinstance(move, Pull) else []


def _zone_id(pile: Pile) -> str:
    return f"pile-{pile}"


def _role(view: DouchebagState, seat: PlayerId, voice: Voice) -> str | None:
    if seat == view.target:
        return voice.label("finale.target" if view.finale else "target")
    if seat == view.dealer:
        return voice.label("finale.dealer" if view.finale else "dealer")
    return voice.label("previous_dealer") if seat == view.previous_dealer else None


def _pile(view: DouchebagState, pile: Pile, voice: Voice) -> BoardZone:
    """A pulled card lies face up on its pile until the next turn begins."""
    shown = view.phase != "initial_pull" and pile in view.pulled_from
    turned = face_up([view.pulled[view.pulled_from.index(pile)]] if shown else [])
    label, count = voice.say("Pile {number}", number=pile + 1), view.pile_sizes[pile] + len(turned)
    return BoardZone(_zone_id(pile), label, "stack", count, turned, None, *_POINTS[pile])
