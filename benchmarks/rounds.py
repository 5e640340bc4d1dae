"""Rounds of President with no table around them, and the players that bots are measured against."""

from collections.abc import Callable, Sequence
from random import Random

from service.engine.actions import Move, Scene
from service.engine.game import BotLevel, Roster
from service.games.president import GAME
from service.games.president.options import PresidentOptions
from service.games.president.state import State
from service.games.president.strength import LEVEL
from service.games.president.tricks import Pass, Play

# Given the state, its seat and its moves: the plays, the weakest first, and then any pass.
Player = Callable[[State, str, list[Move[State]]], Move[State]]


def preset(name: str) -> PresidentOptions:
    return GAME.change_options(PresidentOptions(), {"preset": name})


def bot(level: BotLevel) -> Player:
    def play(state, seat, moves):
        return GAME.bot_for(state.options, level).bot_action(GAME.view(state, seat), moves)

    return play


def lowest_play(state, seat, moves):
    return moves[0]


def lowest_whole_set(state, seat, moves):
    """The same, but leading every card of the lowest rank."""
    if state.trick.top:
        return moves[0]
    return [play for play in moves if LEVEL[play.cards[0]] == LEVEL[moves[0].cards[0]]][-1]


def first_president(
    players: Sequence[Player], options: PresidentOptions, chance: Random, whole: bool = False
) -> int:
    """The index of the player who wins a first round. Unless `whole`, play stops there."""
    seats = tuple(f"p{number}" for number in range(len(players)))
    scene = Scene(lambda event: None, lambda cards, _: tuple(chance.sample(cards, len(cards))))
    state = GAME.start(options, Roster(seats), seats[0], scene)
    while state.phase == "playing":
        winners = [seat for seat in state.round.finished if seat not in state.round.out_on_two]
        if winners and not whole:
            return seats.index(winners[0])
        seat = state.next_up
        moves = [*Play.candidates(state, seat), *([Pass()] if state.trick.top else [])]
        move = players[seats.index(seat)](state, seat, moves) if len(moves) > 1 else moves[0]
        state = move.apply(state, seat, scene)
    return seats.index(state.seats[0])
