"""The operator's `set_options` once a game has been dealt."""

from tests.support.api import code_of, moment, play_until
from tests.support.processes import eventually


def changed(backend, seat, **settings):
    return backend.does(seat, "set_options", settings=settings)


def test_only_the_operator_may_and_only_settings(backend):
    ann, *_ = backend.api.dealt()
    assert ann.is_refused("set_options", settings={"chat": True}) == "wrong_phase"
    assert "set_options" not in [action["type"] for action in ann.table()["legal_actions"]]
    assert code_of(backend.post(ann, "set_options", options={"max_rounds": 1})) == "wrong_phase"

    table = changed(backend, ann, chat=True)["table"]
    assert (table["status"], table["settings"]["chat"]) == ("playing", True)
    assert "set_options" in [action["type"] for action in table["legal_actions"]]


def test_a_new_clock_gives_the_running_turn_its_whole_time_from_now(backend):
    ann, *_ = backend.api.dealt(settings={"turn_seconds": 3600})
    deadline = ann.table()["deadline"]
    assert changed(backend, ann, chat=True, turn_seconds=3600)["table"]["deadline"] == deadline

    for seconds in (600, 7200):
        update = changed(backend, ann, turn_seconds=seconds)
        (event,) = update["events"]
        assert round(moment(update["table"]["deadline"]) - moment(event["at"]), 3) == seconds
    assert changed(backend, ann, turn_seconds=None)["table"]["deadline"] is None


def test_a_clock_frees_a_table_that_had_none(backend):
    ann, *_ = backend.api.dealt()
    changed(backend, ann, turn_seconds=1)
    eventually(lambda: "timed_out" in [event["type"] for event in ann.log()])


def test_a_table_with_no_host_keeps_a_clock(backend):
    ann, _ = backend.create(auto_deal={}, settings={"turn_seconds": 3600})
    assert changed(backend, ann, turn_seconds=None)["table"]["settings"]["turn_seconds"] == 60


def test_a_round_that_was_not_all_played_with_replays_is_never_shown(backend):
    options = {"party_rules": False, "max_rounds": 1, "hand_size": 3}
    seats = backend.api.dealt(options=options, settings={"reveal": True})
    changed(backend, seats[0], reveal=False)
    changed(backend, seats[0], reveal=True)
    play_until(seats)
    assert code_of(backend.api.get(f"{seats[0].path}/replay")) == "no_replay"
