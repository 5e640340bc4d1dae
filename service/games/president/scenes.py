"""President's practice scenes. Each is about the first player, here called `you`."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from service.engine.actions import Move
from service.engine.cards import Cards, rank_of, without
from service.engine.practice import PracticeScene
from service.engine.shapes import PlayerId
from service.games.president.dealing import one_pack, packs_for
from service.games.president.demand import demand_of
from service.games.president.exchange import due_gifts
from service.games.president.manners import TouchPile
from service.games.president.options import PresidentOptions
from service.games.president.orders import CallMeeting
from service.games.president.state import State
from service.games.president.tricks import Pass, Play

Moves = Sequence[Move[State]]

_THREES = ("3C", "3D", "3H", "3S")
# A rival who is to finish behind you passes once their hand is this short.
_SHORT_HAND = 5


def _is_your_turn(state: State, you: PlayerId) -> bool:
    return state.phase == "playing" and state.next_up == you


def _can_play(state: State, you: PlayerId) -> bool:
    return _is_your_turn(state, you) and any(demand_of(state).plays_in(state.hands[you]))


def _leads(state: State, you: PlayerId) -> bool:
    return _is_your_turn(state, you) and not state.trick.top


def _follows(state: State, you: PlayerId) -> bool:
    return bool(state.trick.top) and _can_play(state, you)


def _has_just_cut(state: State, you: PlayerId) -> bool:
    last = state.round.last_play
    is_eight = last is not None and last.player_id == you and rank_of(last.cards[0]) == "8"
    return is_eight and _leads(state, you)


def _presides(state: State, you: PlayerId) -> bool:
    return state.titles.get(you) == "president" and _is_your_turn(state, you)


def _pass_among(legal: Moves) -> Move[State] | None:
    return next((move for move in legal if isinstance(move, Pass)), None)


def _win(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    if state.phase != "playing" or state.titles or not state.hands[you]:
        return None
    if state.next_up == you:
        return legal[0] if state.trick.top else None
    is_short = len(state.hands[state.next_up or you]) <= _SHORT_HAND
    return _pass_among(legal) if is_short or state.trick.top_player == you else None


def _lose(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    return _pass_among(legal) if state.next_up == you else None


def _win_and_then_lose(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    return (_lose if state.titles else _win)(state, you, legal)


def _win_and_call_a_meeting(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    return CallMeeting() if CallMeeting() in legal else _win(state, you, legal)


def _sink_to_the_bottom(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    touches = state.next_up == you and TouchPile() in legal
    return TouchPile() if touches else _lose(state, you, legal)


def _cut(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    eights = (move for move in legal if isinstance(move, Play) and rank_of(move.cards[0]) == "8")
    return (state.next_up == you and next(eights, None)) or _win(state, you, legal)


def _lead_four_threes(state: State, you: PlayerId, legal: Moves) -> Move[State] | None:
    return Play(_THREES) if Play(_THREES) in legal else None


def _four_threes_to_the_leader(options: PresidentOptions, players: int) -> Cards:
    cards = without(one_pack(options) * packs_for(players, options), _THREES)
    # A game draws no random numbers, but a checksum mixes cards well enough.
    mixed = sorted(enumerate(cards), key=lambda each: crc32(repr(each).encode()))
    deck = [card for _, card in mixed]
    for place, three in enumerate(_THREES):
        deck.insert(place * players, three)
    return tuple(deck)


SCENES: Mapping[str, PracticeScene[State]] = {
    "lead": PracticeScene("You lead a trick.", _leads, steer=_win),
    "follow": PracticeScene("You can beat the pile, or pass.", _follows),
    "must_pass": PracticeScene(
        "None of your cards beats the pile.",
        lambda state, you: _is_your_turn(state, you) and not _can_play(state, you),
    ),
    "waiting": PracticeScene(
        "Somebody else is to beat the pile.",
        lambda state, you: bool(state.trick.top) and state.next_up != you,
    ),
    "out": PracticeScene(
        "You are out of cards, and the others play on.",
        lambda state, you: state.in_play and you in state.round.finished,
        steer=_win,
    ),
    "revolution": PracticeScene(
        "Low cards win, and you can beat the pile.",
        lambda state, you: state.round.reversed and _follows(state, you),
        {"revolution": True, "hand_size": None},
        steer=_lead_four_threes,
        deck=_four_threes_to_the_leader,
    ),
    "eight_cut": PracticeScene(
        "Your 8 has won the trick, and you lead.", _has_just_cut, {"eight_cuts": True}, steer=_cut
    ),
    "suit_lock": PracticeScene(
        "The trick is locked to its suits, and it is your turn.",
        lambda state, you: bool(state.trick.locked_suits) and _is_your_turn(state, you),
        {"suit_lock": True},
    ),
    "round_over": PracticeScene(
        "The first round is over, and the next waits for its deal.",
        lambda state, you: state.phase == "dealing",
    ),
    "exchange": PracticeScene(
        "You finished at the bottom, and pick the cards to give.",
        lambda state, you: you in due_gifts(state),
        {"exchange": "manual"},
        steer=_lose,
    ),
    "president": PracticeScene(
        "You have the highest rank in round two, and it is your turn.", _presides, steer=_win
    ),
    "meeting": PracticeScene(
        "You have called a board meeting.",
        lambda state, you: state.round.meeting[:1] == (you,),
        {"party_rules": True},
        steer=_win_and_call_a_meeting,
    ),
    "sweep": PracticeScene(
        "You have the lowest rank, and a trick waits for your sweep.",
        lambda state, you: state.phase == "sweeping" and state.titles[you] == "last",
        {"party_rules": True, "sweep": "manual"},
        steer=_sink_to_the_bottom,
    ),
    "bankrupt": PracticeScene(
        "You had the highest rank, and somebody else has gone out first.",
        lambda state, you: state.round.bankrupt == you,
        {"bankruptcy": True},
        fewest_players=4,
        steer=_win_and_then_lose,
    ),
    "game_over": PracticeScene(
        "A game of one round is over.",
        lambda state, you: state.phase == "finished",
        {"max_rounds": 1},
    ),
}
