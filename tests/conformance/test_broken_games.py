"""The suite can fail: each of these games has one fault, and the right check finds it."""

import pytest
from msgspec.structs import replace

from service.conformance import suite
from service.conformance.playout import Playout
from service.engine.errors import Refusal
from service.engine.events import DealRecorded, RoundResult
from service.games.douchebag import Douchebag
from service.games.douchebag.events import CentreTurned
from service.games.douchebag.moves import Pull
from service.games.president import President
from service.games.president.events import Played
from service.games.president.refusals import MUST_LEAD
from service.games.president.tricks import Pass, Play
from service.tables.viewing import guide
from tests.plug_ins.games import Quiet


class ShowsTheCentre(Douchebag):
    def view(self, state, seat):
        return replace(super().view(state, seat), centre=state.centre)


class AnnouncesTheCentre(Douchebag):
    def start(self, options, roster, host, scene):
        state = super().start(options, roster, host, scene)
        scene.announce(CentreTurned(state.centre, 0))
        return state


class HintsAtATopCard(Douchebag):
    def view(self, state, seat):
        hint = sum(ord(pile[-1][0]) for pile in state.piles if pile)
        return replace(super().view(state, seat), owed=hint)


class BreaksTheContract(Douchebag):
    def view(self, state, seat):
        return replace(super().view(state, seat), phase="napping")


class CannotBeSaved(Douchebag):
    def start(self, options, roster, host, scene):
        state = super().start(options, roster, host, scene)
        return replace(state, seats=list(state.seats))


class CannotBeLoaded(Douchebag):
    def start(self, options, roster, host, scene):
        return replace(super().start(options, roster, host, scene), owed="lots")


class ForgetsAnEvent(Douchebag):
    events = Douchebag.events[1:]


class WaitsForNobody(Douchebag):
    def waiting_on(self, state):
        return () if state.phase == "punching" else super().waiting_on(state)


class HasAnIdleBot(Douchebag):
    def bot_action(self, view, legal):
        return None


class ListsTooMuch(President):
    def legal_actions(self, state, seat):
        return [*super().legal_actions(state, seat), Pass()]


class ListsTooLittle(President):
    def legal_actions(self, state, seat):
        legal = super().legal_actions(state, seat)
        return legal[:1] if any(isinstance(move, Pass) for move in legal) else legal


class RefusesInItsOwnWords(President):
    def refuses_leaving(self, state, seat):
        return Refusal("door_stuck", "The door is stuck.")


class ShowsAHand(President):
    def start(self, options, roster, host, scene):
        state = super().start(options, roster, host, scene)
        scene.announce(Played(host, state.hands[host]))
        return state


class PromptsWithATopCard(Douchebag):
    def explain_turn(self, state, seat, voice):
        return f"The tops add up to {sum(ord(pile[-1][0]) for pile in state.piles if pile)}."


class HintsAtAnyPull(Douchebag):
    def bot_action(self, view, legal):
        return Pull((0, 0)) if view.phase == "initial_pull" else super().bot_action(view, legal)


class GivesTheWrongReason(President):
    def explain_unplayable(self, state, seat, card):
        return MUST_LEAD


def recorded(change):
    """President, with the hands changed in the record of its first deal."""

    class Faulty(President):
        def start(self, options, roster, host, scene):
            def announce(event):
                is_record = isinstance(event, DealRecorded)
                scene.announce(replace(event, hands=change(event.hands)) if is_record else event)

            return super().start(options, roster, host, replace(scene, announce=announce))

    return Faulty()


def swapped(hands):
    first, second, *others = hands
    return (replace(first, cards=second.cards), replace(second, cards=first.cards), *others)


def with_play(change):
    """President, with the player's hand changed after each play."""

    class Faulty(Play, frozen=True, tag="play"):
        def apply(self, state, seat, scene):
            after = super().apply(state, seat, scene)
            return replace(after, hands=after.hands | {seat: change(after.hands[seat])})

    moves = tuple(Faulty if move is Play else move for move in President.moves)
    return type("FaultyPlay", (President,), {"moves": moves})


@pytest.mark.parametrize(
    ("broken", "finding"),
    [
        (ShowsTheCentre, "hidden cards reached"),
        (AnnouncesTheCentre, "shows a face-down card"),
        (HintsAtATopCard, "reshuffling unseen cards changed"),
        (BreaksTheContract, "state.phase doesn't fit its type: .napping"),
        (CannotBeSaved, "saving and loading changed"),
        (CannotBeLoaded, "can't be loaded.*state.owed"),
        (ForgetsAnEvent, "isn't in the game's `events`"),
        (WaitsForNobody, "nobody can act"),
        (HasAnIdleBot, "won't act"),
        (ListsTooMuch, "listed but refused"),
        (ListsTooLittle, "unlisted but accepted"),
        (RefusesInItsOwnWords, "undocumented"),
        (ShowsAHand, "still held"),
        (with_play(lambda hand: hand[1:]), "cards vanished"),
        (with_play(lambda hand: (*hand, "JK")), "cards appeared"),
        (PromptsWithATopCard, "reshuffling unseen cards changed the guide"),
        (HintsAtAnyPull, "the hint isn't a listed action"),
        (GivesTheWrongReason, "isn't refused as `unplayable` says"),
    ],
)
def test_a_fault_is_found(broken, finding):
    game = broken()
    for strict in (True, False):
        with pytest.raises(AssertionError, match=finding):
            Playout(game, people=4, bots=1, seed=1, strict=strict).play()


def play_with_replays(game):
    Playout(game, people=5, seed=1, options={"hand_size": 2}, settings={"reveal": True}).play(1)


@pytest.mark.parametrize(
    ("change", "finding"),
    [(lambda hands: hands[1:], "lacks dealt cards"), (swapped, "in the wrong hand")],
)
def test_a_false_record_of_the_deal_is_found(change, finding):
    with pytest.raises(AssertionError, match=finding):
        play_with_replays(recorded(change))


def test_a_replay_that_opens_too_soon_is_found(monkeypatch):
    monkeypatch.setattr(Played, "round_result", lambda _: RoundResult(1, ()))
    with pytest.raises(AssertionError, match="a round that is in play"):
        play_with_replays(President())


@pytest.mark.parametrize(
    ("function", "fault", "finding"),
    [
        ("_in_this_suit", lambda *_: (), "but no legal play has"),
        ("_unplayable", lambda *_: (), "but no legal play has"),
        ("_why_none", lambda *_: MUST_LEAD, "isn't refused as `unavailable` says"),
    ],
)
def test_a_fault_in_the_services_guide_is_found(monkeypatch, function, fault, finding):
    monkeypatch.setattr(guide, function, fault)
    with pytest.raises(AssertionError, match=finding):
        Playout(President(), people=5, seed=1).play()


def test_hints_that_never_end_the_game_are_found(monkeypatch):
    class Endless(Quiet):
        rounds = 1_000

    monkeypatch.setattr(suite, "MOST_STEPS", 50)
    monkeypatch.setattr(suite.ConformanceSuite, "game", Endless(), raising=False)
    with pytest.raises(AssertionError, match="hints go round in circles"):
        suite.ConformanceSuite().test_following_hints_alone_finishes_the_game(0)
