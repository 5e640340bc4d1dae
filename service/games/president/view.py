"""What one seat, or a spectator, sees of a game of President."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from service.engine.cards import Card, Cards
from service.engine.shapes import PlayerId, doc
from service.games.president.combinations import Kind
from service.games.president.demand import demand_of
from service.games.president.exchange import due_gifts
from service.games.president.state import LastPlay, MadeRule, Phase, Score, Seats, State, Title
from service.games.president.strength import Suits


class Seat(Struct, frozen=True):
    """A place in the round."""

    player_id: PlayerId
    rank: Annotated[Title | None, doc("Null in round one.")]
    card_count: Annotated[int, doc("Cards in hand.", ge=0)]


class Swap(Struct, frozen=True):
    """One side of an exchange in progress."""

    player_id: Annotated[PlayerId, doc("The giver.")]
    target_id: Annotated[PlayerId, doc("The receiver.")]
    count: Annotated[int, doc("How many cards go.", ge=1, le=2)]
    picked: Annotated[bool, doc("Whether the giver has chosen.")]


class OwnSwap(Struct, frozen=True):
    """Your part in this round's exchange, as far as cards have changed hands."""

    partner_id: PlayerId
    gave: Cards
    received: Cards


class PresidentState(Struct, frozen=True):
    """A game of President, as one viewer sees it."""

    phase: Annotated[Phase, doc("What the game waits for.")]
    round: Annotated[int, doc("The number of the latest deal.", ge=1)]
    to_play: Annotated[
        PlayerId | None, doc("Who plays, sweeps or deals next. Null in an exchange.")
    ]
    hand: Annotated[Cards, doc("Your own cards, from 3 up. Empty for a spectator.")]
    top: Annotated[Cards, doc("The play to beat. Empty for a lead.")]
    top_player: Annotated[PlayerId | None, doc("Who played `top`, or the social card on it.")]
    pile: Annotated[Cards, doc("Every card of this trick, oldest first.")]
    passed: Annotated[Seats, doc("Who has passed on `top`, or is locked out of the trick.")]
    reversed: Annotated[bool, doc("Whether low cards win now, by a revolution or a jack.")]
    seats: Annotated[tuple[Seat, ...], doc("In playing order.")]
    finished: Annotated[Seats, doc("Who has gone out in the latest deal, in order.")]
    exchange: Annotated[tuple[Swap, ...], doc("The swaps, during the `exchange` phase.")]
    caught: Annotated[Seats, doc("Who was caught cheating in this round's exchange.")]
    toasts: Annotated[Seats, doc("Who toasted the President this round.")]
    meeting: Annotated[Seats, doc("Who is still in the board meeting. The first may stop.")]
    refill_requests: Annotated[Seats, doc("Who waits for a refill, the President first.")]
    rules: Annotated[tuple[MadeRule, ...], doc("The rules made so far.")]
    scores: Annotated[tuple[Score, ...], doc("The highest first, with those who have left.")]
    suits_matter: Annotated[
        bool,
        doc(
            "If so, plays and gifts are listed with their exact cards, but for wild 2s. If not, "
            "each is listed once, and can be posted in any suits."
        ),
    ]
    top_kind: Annotated[Kind, doc("What `top` is. A run has each joker in its place.")]
    same_rank: Annotated[int, doc("How many cards of the rank of `top` lie in a row.", ge=0)]
    social_card: Annotated[Card | None, doc("The social card that lies on `top`, if one does.")]
    locked_suits: Annotated[Suits, doc("The suits that a play must have, one for each card.")]
    jack_back: Annotated[bool, doc("Whether the order turns around again when this trick ends.")]
    skipped: Annotated[Seats, doc("Those of `passed` who lost their turn to an equal rank.")]
    demoted: Annotated[Seats, doc("Those of `finished` whom `no_finish_on_two` ranks last.")]
    bankrupt: Annotated[PlayerId | None, doc("The President, if they dropped out of this round.")]
    discards: Annotated[Cards, doc("The cards of this round's finished tricks, oldest first.")]
    swap: Annotated[OwnSwap | None, doc("Null unless you took part in this round's exchange.")]
    last_play: Annotated[LastPlay | None, doc("Null from a deal until its first lead.")]
    own_places: Annotated[
        tuple[int, ...], doc("Where your own cards are among `discards` and then `pile`, from 0.")
    ]


def waiting_on(state: State) -> Seats:
    if state.phase == "exchange":
        return tuple(due_gifts(state))
    seat = _to_play(state)
    return (seat,) if seat else ()


def _to_play(state: State) -> PlayerId | None:
    if state.phase == "playing":
        return state.next_up
    can_deal = state.phase == "dealing" and len(state.seats) >= state.options.fewest_players
    return state.titled("last") if can_deal or state.phase == "sweeping" else None


def public_view(state: State) -> PresidentState:
    round_, trick = state.round, state.trick
    gifts = round_.gifts if state.phase == "exchange" else ()
    return PresidentState(
        phase=state.phase,
        round=round_.number,
        to_play=_to_play(state),
        hand=(),
        top=trick.top,
        top_player=trick.top_player,
        pile=trick.pile,
        passed=trick.passed,
        reversed=state.reversed,
        seats=tuple([Seat(s, state.titles.get(s), len(state.hands[s])) for s in state.seats]),
        finished=round_.finished,
        exchange=tuple(Swap(g.giver, g.receiver, g.count, bool(g.cards)) for g in gifts),
        caught=round_.caught,
        toasts=round_.toasts,
        meeting=round_.meeting,
        refill_requests=tuple(sorted(state.refills, key=lambda s: state.titles[s] != "president")),
        rules=state.rules,
        scores=state.all_scores(),
        suits_matter=demand_of(state).suits_matter,
        top_kind=trick.top_kind,
        same_rank=trick.same_rank,
        social_card=trick.social_card,
        locked_suits=trick.locked_suits,
        jack_back=trick.jack_back,
        skipped=trick.skipped,
        demoted=round_.out_on_two,
        bankrupt=round_.bankrupt,
        discards=round_.discards,
        swap=None,
        last_play=round_.last_play,
        own_places=(),
    )


def own_view(state: State, seat: PlayerId, public: PresidentState) -> PresidentState:
    swap = None
    for gift in state.round.gifts:
        if gift.delivered and seat == gift.giver:
            swap = OwnSwap(gift.receiver, gift.cards, swap.received if swap else ())
        elif gift.delivered and seat == gift.receiver:
            swap = OwnSwap(gift.giver, swap.gave if swap else (), gift.cards)
    hand, places = state.hands.get(seat, ()), state.round.places.get(seat, ())
    return replace(public, hand=hand, swap=swap, own_places=places)
