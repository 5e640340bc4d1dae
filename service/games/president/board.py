"""President's board: the ranks, the pile, the exchange and the table manners."""

from collections.abc import Iterator

from msgspec.structs import replace

from service.engine.board import Board, BoardCard, BoardMaker, BoardSeat, BoardZone, hand_zone
from service.engine.cards import Card, Cards
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.games.president.card_ids import on_the_table, own_cards
from service.games.president.combinations import likeness
from service.games.president.options import PresidentOptions
from service.games.president.strength import suit_symbols
from service.games.president.view import PresidentState


class PresidentBoard(BoardMaker[PresidentOptions, PresidentState]):
    def describe(self, view: PresidentState, options: PresidentOptions, voice: Voice) -> Board:
        scores = {score.player_id: score.score for score in view.scores}
        idle = {*view.passed, *view.finished, view.bankrupt}
        seats = tuple(
            BoardSeat(
                seat.player_id,
                role=voice.label(seat.rank) if seat.rank else None,
                note=_note(view, seat.player_id, options, voice),
                idle=seat.player_id in idle,
                card_count=seat.card_count,
                score=scores[seat.player_id],
            )
            for seat in view.seats
        )
        zones = _gifts(view, voice) if view.exchange else _trick(view, voice)
        return Board(seats, tuple(zones), tuple(_facts(view, options, voice)))

    def describe_own(
        self, view: PresidentState, seat: PlayerId, public: Board, voice: Voice
    ) -> Board:
        laid, hand = own_cards(view)
        zones = [
            replace(zone, cards=tuple([laid.get(shown.id, shown) for shown in zone.cards]))
            for zone in public.zones
        ]
        if hand:
            zones.append(hand_zone(hand, seat, voice))
        return replace(public, zones=tuple(zones))

    def likeness(self, card: Card, view: PresidentState, options: PresidentOptions) -> str:
        return likeness(card, options, view.suits_matter)


def _note(
    view: PresidentState, seat: PlayerId, options: PresidentOptions, voice: Voice
) -> str | None:
    if seat in view.caught:
        return voice.say("Caught")
    if seat == view.bankrupt:
        return voice.say("Bankrupt")
    if seat in view.demoted:
        return voice.say("Demoted")
    if seat in view.finished:
        # Whoever is demoted gives up their place.
        place = [other for other in view.finished if other not in view.demoted].index(seat) + 1
        return voice.say("Out first") if place == 1 else voice.say("Out #{place}", place=place)
    if seat in view.skipped:
        return voice.say("Skipped")
    if seat in view.passed:
        return voice.say("Sits out") if options.pass_locks_out else voice.say("Passed")
    return None


def _trick(view: PresidentState, voice: Voice) -> Iterator[BoardZone]:
    last, player = view.last_play, view.top_player
    latest = last.cards if last else ()
    # Once the pile is swept, the play that ended it stays in view.
    lying = view.pile or latest
    beaten = on_the_table(lying, len(view.discards) + len(view.pile) - len(lying))
    social = _take(beaten, (view.social_card,) if view.social_card else ())
    top = _take(beaten, view.top or latest)
    yield BoardZone("pile", voice.say("The pile"), "scatter", len(beaten), tuple(beaten))
    if player:
        played = voice.say("{name} played", name=voice.name(player))
        if social:
            yield BoardZone("top", voice.say("Still to beat"), "row", len(top), top)
            yield BoardZone("social", played, "row", 1, social, player, x=0.85)
        else:
            yield BoardZone("top", played, "row", len(top), top, player)
    elif last:
        label = _after_a_trick(view, last.player_id, voice)
        yield BoardZone("last_play", label, "row", len(top), top, last.player_id)
    else:
        yield BoardZone("top", voice.say("Nothing to beat"), "row", 0)


def _take(pile: list[BoardCard], cards: Cards) -> tuple[BoardCard, ...]:
    """With two packs a card can lie there twice, and the later one is on top."""
    taken = []
    for card in reversed(cards):
        place = next(place for place in reversed(range(len(pile))) if pile[place].card == card)
        taken.append(pile.pop(place))
    return tuple(reversed(taken))


def _after_a_trick(view: PresidentState, player: PlayerId | None, voice: Voice) -> str:
    if player and view.phase in ("playing", "sweeping"):
        return voice.say("{name} took the trick", name=voice.name(player))
    return voice.say("The last play")


def _gifts(view: PresidentState, voice: Voice) -> Iterator[BoardZone]:
    """A gift lies face down once it is chosen. The two sides of a swap share a row."""
    rows = len(view.exchange) // 2
    for place, swap in enumerate(view.exchange):
        giver, receiver = voice.name(swap.player_id), voice.name(swap.target_id)
        yield BoardZone(
            f"gift-{swap.player_id}",
            voice.say("{name} to {target}", name=giver, target=receiver),
            "row",
            swap.count if swap.picked else 0,
            player_id=swap.player_id,
            x=0.75 if place % 2 else 0.25,
            y=(place // 2 + 0.5) / rows,
        )


def _facts(view: PresidentState, options: PresidentOptions, voice: Voice) -> Iterator[str]:
    if options.max_rounds:
        yield voice.say("Round {round} of {rounds}", round=view.round, rounds=options.max_rounds)
    else:
        yield voice.say("Round {round}", round=view.round)
    if options.target_score:
        yield voice.say("Target score: {score}", score=options.target_score)
    if view.phase == "finished":
        return
    if view.reversed:
        yield voice.say("Low cards win")
    if view.locked_suits:
        yield voice.say("{suits} only", suits=suit_symbols(view.locked_suits))
    if view.meeting:
        yield voice.say("Board meeting: {name} is next", name=voice.name(view.meeting[0]))
    if view.refill_requests:
        first, *others = view.refill_requests
        names = voice.name(first)
        if others:
            names = voice.say("{name} and {count} more", name=names, count=len(others))
        yield voice.say("Waiting for {thing}: {names}", thing=voice.label("a_refill"), names=names)
    for rule in view.rules:
        yield voice.quoting(voice.say("{name}'s rule", name=voice.name(rule.player_id)), rule.text)
