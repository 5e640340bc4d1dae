"""The board of a game that describes none."""

from msgspec import Struct

from examples.high_card import lastcall_high_card as high_card
from service.conformance.board import action_for
from service.conformance.tabletop import Tabletop, as_sent
from service.engine.cards import PACK
from service.engine.wording import Label, Voice
from service.tables.viewing.guessed_board import GuessedBoardMaker
from tests.board.seeing import table_of
from tests.plug_ins.games import RichView

VOICE = Voice({"p1": "Ann", "p2": "Bob"}, {"stock": Label("Draw pile")}, False, False)


class Meld(Struct):
    player_id: str
    cards: tuple[str, ...]


class Rummy(Struct):
    stock: int = 0
    dealer: str = "p2"
    knocked: bool = True
    doubled: bool = False
    trump: str | None = None
    up_card: str = "9H"
    melds: tuple[Meld, ...] = (Meld("p1", ("3C", "4C", "5C")),)
    rows: tuple[tuple[str, ...], ...] = ((), ("KD",))
    points: dict[str, int] = {}


def guessed(view):
    return as_sent(GuessedBoardMaker().describe(view, None, VOICE))


def test_a_game_with_no_board_has_cards_that_can_be_tapped():
    tabletop = Tabletop(high_card.GAME, ["Ann", "Bob"], options={"hand_size": 2}, decks=(PACK,))
    tabletop.post("p1", "deal")
    tabletop.post("p1", "play", card="2H")
    table = table_of(tabletop, "p2")
    played, hand = table["board"]["zones"]
    assert (played["label"], [c["card"] for c in played["cards"]]) == ("Played · Ann", ["2H"])
    assert (hand["layout"], [card["card"] for card in hand["cards"]]) == ("hand", ["2D", "2S"])
    assert action_for(table, hand["cards"][1:]) == {"type": "play", "card": "2S", "turn": 2}
    assert [zone["id"] for zone in table_of(tabletop, None)["board"]["zones"]] == ["played.p1"]


def test_cards_become_zones_that_lie_apart_and_the_rest_become_facts():
    board = guessed(Rummy(points={"p1": 12}))
    assert [(z["label"], z["count"], z["player_id"]) for z in board["zones"]] == [
        ("Up card", 1, None),
        ("Melds · Ann · Cards", 3, "p1"),
        ("Rows · 2", 1, None),
    ]
    assert len({(zone["x"], zone["y"]) for zone in board["zones"]}) == 3
    assert board["facts"] == ["Draw pile: 0", "Dealer: Bob", "Knocked", "Points · Ann: 12"]


def test_two_melds_of_one_player_are_two_zones():
    melds = (Meld("p1", ("3C",)), Meld("p1", ("4C",)))
    assert len({zone["id"] for zone in guessed(Rummy(melds=melds))["zones"]}) == 4


def test_a_view_of_any_types_has_a_board():
    assert guessed(RichView())["facts"]


def test_a_card_keeps_its_id_from_the_hand_to_the_table_even_as_it_ends_the_game():
    tabletop = Tabletop(high_card.GAME, ["Ann", "Bob"], options={"hand_size": 1}, decks=(PACK,))
    tabletop.post("p1", "deal")
    tabletop.post("p1", "play", card="2C")
    held = table_of(tabletop, "p2")["board"]["zones"][-1]
    tabletop.post("p2", "play", card="2D")
    lying = table_of(tabletop, "p2")["board"]["zones"][-1]
    assert (held["id"], lying["id"], tabletop.table.status) == ("hand", "played.p2", "finished")
    assert lying["cards"][0]["id"] == held["cards"][0]["id"]


def test_a_field_that_names_a_card_of_another_is_a_fact():
    board = guessed(Rummy(up_card="KD", rows=(("QD", "KD"),)))
    assert [zone["id"] for zone in board["zones"]] == ["melds.1.p1.cards", "rows.1"]
    assert "Up card: K♦" in board["facts"]
