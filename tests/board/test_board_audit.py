"""The conformance suite's checks of the board can fail."""

import pytest
from msgspec.structs import replace

from service.conformance.board import BoardAudit
from service.conformance.playout import Playout
from service.conformance.tabletop import Tabletop
from service.engine.board import face_up
from service.engine.cards import PACK
from service.games.president import President
from service.games.president.board import PresidentBoard


class AllAlike(PresidentBoard):
    def likeness(self, card, view, options):
        return "any"


class NoneAlike(PresidentBoard):
    def likeness(self, card, view, options):
        return card


class ShowsAnAce(PresidentBoard):
    def describe(self, view, options, voice):
        board = super().describe(view, options, voice)
        return replace(board, zones=(replace(board.zones[0], count=1, cards=face_up(["AS"])),))


class RepeatsAZone(PresidentBoard):
    def describe(self, view, options, voice):
        board = super().describe(view, options, voice)
        return replace(board, zones=board.zones * 2)


def with_ids(board, id_of):
    def renamed(zone):
        cards = (replace(c, id=id_of(zone, place, c)) for place, c in enumerate(zone.cards))
        return replace(zone, cards=tuple(cards))

    return replace(board, zones=tuple(map(renamed, board.zones)))


def naming(id_of):
    class Renames(PresidentBoard):
        def describe_own(self, *args):
            return with_ids(super().describe_own(*args), id_of)

    return Renames


class ForgetsTheLastPlay(PresidentBoard):
    def describe(self, view, options, voice):
        return super().describe(replace(view, last_play=None), options, voice)


class ForgetsTheRoundsLastPlay(PresidentBoard):
    def describe(self, view, options, voice):
        view = replace(view, last_play=None) if view.phase == "dealing" else view
        return super().describe(view, options, voice)


class LeavesTheTopInThePile(PresidentBoard):
    def describe(self, view, options, voice):
        pile, *others = (board := super().describe(view, options, voice)).zones
        whole = replace(pile, count=len(view.pile), cards=face_up(view.pile))
        return replace(board, zones=(whole, *others))


@pytest.mark.parametrize(
    ("maker", "finding"),
    [
        (AllAlike, "picks make an illegal move"),
        (NoneAlike, "a legal move can't be picked"),
        (ShowsAnAce, "the board shows hidden cards"),
        (RepeatsAZone, "two zones have one id"),
        (ForgetsTheLastPlay, "the latest play isn't on the board"),
        (ForgetsTheRoundsLastPlay, "the latest play isn't on the board"),
        (LeavesTheTopInThePile, "a card is drawn twice"),
        (naming(lambda zone, place, shown: shown.card[:-1]), "two cards have one id"),
        (naming(lambda zone, place, shown: f"{zone.id}{place}"), "an id has passed to another"),
        (naming(lambda zone, place, shown: zone.id + shown.card), "id changed while it was in"),
        (naming(lambda zone, place, shown: f"{shown.id}-AS"), "id tells of hidden cards"),
    ],
)
def test_a_faulty_board_is_found(maker, finding):
    class Faulty(President):
        board_maker = maker()

    with pytest.raises(AssertionError, match=finding):
        Playout(Faulty(), people=5, seed=1).play()


def test_an_id_that_is_worked_out_from_hidden_cards_is_found():
    class Leaky(President):
        def view(self, state, seat):
            return replace(super().view(state, seat), same_rank=PACK.index(state.hands["p2"][0]))

        class Maker(PresidentBoard):
            def describe_own(self, view, *args):
                board = super().describe_own(view, *args)
                return with_ids(board, lambda zone, place, shown: f"{shown.id}{view.same_rank}")

        board_maker = Maker()

    tabletop = Tabletop(Leaky(), ["Ann"], bots=4)
    tabletop.post("p1", "deal")
    table, hands = tabletop.table, tabletop.table.state.hands
    swapped = replace(table.state, hands=hands | {"p2": hands["p3"], "p3": hands["p2"]})
    with pytest.raises(AssertionError, match="id tells of hidden cards"):
        BoardAudit(tabletop, replace(table, state=swapped), "p1", set(hands["p1"])).run()
