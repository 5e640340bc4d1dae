"""A table's board: what the game describes, with picks on whatever the viewer can tap."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import astuple, replace

from service.engine.actions import Action, Move
from service.engine.board import Board, BoardCard, BoardMove, BoardSeat, BoardZone
from service.engine.cards import Card, cards_among
from service.engine.game import AnyGame
from service.engine.reflection import card_field
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.tables.model.table import AnyTable
from service.tables.viewing.guessed_board import GuessedBoardMaker


class Boards:
    """The boards of one table in one language. `view` is a spectator's, or None in the lobby."""

    def __init__(self, game: AnyGame, table: AnyTable, view: Any, voice: Voice) -> None:
        self._maker = game.board_maker or GuessedBoardMaker()
        self._options, self._voice = table.options, voice
        self._table_facts = (voice.say("Practice table"),) if table.practice else ()
        board = Board() if view is None else self._maker.describe(view, table.options, voice)
        seated = table.players if view is None else game.seated(table.state)
        seats = board.seats or map(BoardSeat, seated)
        named = tuple(replace(seat, name=voice.names[seat.player_id]) for seat in seats)
        self._described = replace(board, seats=named)

    @cached_property
    def public(self) -> Board:
        return self._completed(self._described)

    def own(self, seat: PlayerId, view: Any, legal: Sequence[Action[Any]]) -> Board:
        if view is None:
            return self.public
        board = self._completed(self._maker.describe_own(view, seat, self._described, self._voice))
        # Only turns are picked. A tap on a seat mustn't order a drink, or remove the player.
        turns = {
            index: action
            for index, action in enumerate(legal)
            if action.takes_turn and isinstance(action, Move) and not action.needs
        }
        if not turns:
            return board

        def card_pick(card: Card) -> str:
            return "card:" + self._maker.likeness(card, view, self._options)

        offered = _offered_cards(board, turns.values())
        seats = [seat.player_id for seat in board.seats]
        on_board = Counter(card_pick(card) for cards in offered.values() for card in cards)
        on_board.update([*map(_seat_pick, seats), *(_zone_pick(zone.id) for zone in board.zones)])
        moves: dict[tuple[str, ...], BoardMove] = {}
        for index, move in turns.items():
            picks = (
                *map(card_pick, _cards_of(move)),
                *map(_zone_pick, self._maker.zones_of(move)),
                *(_seat_pick(value) for value in astuple(move) if value in seats),
            )
            if picks and all(picks.count(pick) <= on_board[pick] for pick in picks):
                # Another move with the same picks is left to its button.
                made = BoardMove(index, picks, card_field(type(move)))
                moves.setdefault(tuple(sorted(picks)), made)
        return _with_picks(replace(board, moves=tuple(moves.values())), offered, card_pick)

    def _completed(self, board: Board) -> Board:
        return _with_ids(replace(board, facts=(*board.facts, *self._table_facts)))


def _with_ids(board: Board) -> Board:
    """A card that the game gave no id is known by its face. Copies are numbered, the hand first."""
    if all(shown.id for zone in board.zones for shown in zone.cards):
        return board
    copies = Counter[str]()

    def known(shown: BoardCard) -> BoardCard:
        copies[shown.card] += 1
        return shown if shown.id else BoardCard(shown.card, id=f"{shown.card}.{copies[shown.card]}")

    zones = list(board.zones)
    for place, zone in sorted(enumerate(zones), key=lambda each: each[1].layout != "hand"):
        zones[place] = replace(zone, cards=tuple(map(known, zone.cards)))
    return replace(board, zones=tuple(zones))


def _seat_pick(seat: PlayerId) -> str:
    return f"seat:{seat}"


def _zone_pick(zone_id: str) -> str:
    return f"zone:{zone_id}"


def _cards_of(move: Move[Any]) -> Sequence[Card]:
    field = card_field(type(move))
    return cards_among(getattr(move, field)) if field else ()


def _offered_cards(board: Board, turns: Iterable[Move[Any]]) -> dict[str, list[Card]]:
    """By zone, the cards that a move might take: the hand, and others only if a move names them."""
    held = {shown.card for zone in board.zones if zone.layout == "hand" for shown in zone.cards}
    named = {card for move in turns for card in _cards_of(move)} - held
    return {
        zone.id: [c.card for c in zone.cards if zone.layout == "hand" or c.card in named]
        for zone in board.zones
    }


def _with_picks(
    board: Board, offered: Mapping[str, list[Card]], card_pick: Callable[[Card], str]
) -> Board:
    """Each thing gets its pick if one of the board's moves has it."""
    used = {pick: pick for move in board.moves for pick in move.picks}

    def marked(zone: BoardZone) -> BoardZone:
        cards = zone.cards
        if picks := {card: used.get(card_pick(card)) for card in offered[zone.id]}:
            cards = tuple(BoardCard(c.card, picks.get(c.card), c.id) for c in cards)
        return replace(zone, cards=cards, pick=used.get(_zone_pick(zone.id)))

    seats = tuple(replace(seat, pick=used.get(_seat_pick(seat.player_id))) for seat in board.seats)
    return replace(board, seats=seats, zones=tuple(map(marked, board.zones)))
