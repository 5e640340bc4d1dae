"""A managed table that opens in a scene lets a backend try its webhook receiver."""


def test_a_table_that_opens_finished_tells_of_its_round_and_its_end(backend, receiver):
    ann, _ = backend.create("president", practice={"scene": "game_over"})
    ended = receiver.awaited(ann, "game.ended")
    assert [each["place"] for each in ended["standings"]] == [1, 2, 3, 4, 5]
    assert receiver.awaited(ann, "round.ended")["round"] == 1
