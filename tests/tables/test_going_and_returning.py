"""What a player keeps and loses by leaving, or by being away."""

from service.conformance.tabletop import Tabletop
from service.games import president


def test_the_reply_to_leaving_shows_no_hand_and_no_code(api):
    bob = api.dealt(options={"party_rules": False})[1]
    table = bob.does("leave")["table"]
    assert (table["you"], table["code"], table["state"]["hand"]) == (None, None, [])


def test_only_a_move_earns_fresh_time_outs():
    settings = {"turn_seconds": 5, "bot_delay_ms": 0}
    tabletop = Tabletop(president.GAME, ["Ann"], bots=4, settings=settings)
    tabletop.post("p1", "deal")
    tabletop.wait(5_000)
    tabletop.wait(5_000)
    assert tabletop.table.players["p1"].away
    tabletop.post("p1", "come_back")
    tabletop.wait(5_000)
    assert tabletop.table.players["p1"].away
    tabletop.post("p1", "come_back")
    tabletop.post("p1", **tabletop.legal_actions("p1")[0])
    tabletop.wait(5_000)
    assert not tabletop.table.players["p1"].away
