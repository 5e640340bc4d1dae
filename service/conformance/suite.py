"""The tests: a game played at random, under all the checks of this package."""

from functools import cache
from random import Random
from typing import Any, ClassVar

import pytest

from service.conformance import wording
from service.conformance.cases import (
    Changes,
    mixed_options,
    seat_counts,
    seat_range,
    single_options,
)
from service.conformance.endings import FadingParty
from service.conformance.guesses import ready
from service.conformance.playout import MOST_STEPS, Playout, party
from service.conformance.stalling import AwkwardParty
from service.conformance.tabletop import Tabletop, as_sent
from service.engine.errors import RefusedError
from service.engine.game import AnyGame, GameError
from service.game_checks import check_games
from service.games import built_in_games
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.table import Status

_every_mild_setting = pytest.mark.parametrize(
    ("settings", "banned"), wording.MILD_SETTINGS.values(), ids=wording.MILD_SETTINGS.keys()
)


@cache
def _start_up_fault(game: AnyGame) -> GameError | None:
    try:
        check_games([*(other for other in built_in_games() if other is not game), game])
    except GameError as error:
        return error
    return None


class ConformanceSuite:
    """Subclass it under a name that starts with `Test`, and set `game`."""

    game: ClassVar[AnyGame]
    # Adds what holds for the built-in games, but not for every sound game: suits decide what is
    # legal only where the view has `suits_matter`, each card that is put down is announced and
    # stays down, nobody loses their seat, any event can be told from its types alone, and random
    # play meets every event of the table's.
    strict: ClassVar[bool] = False

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "scene" in metafunc.fixturenames:
            metafunc.parametrize("scene", ["lobby", *self.game.scenes])
        if "options" not in metafunc.fixturenames:
            return
        game = self.game
        cases: list[tuple[int, Changes]]
        if _start_up_fault(game):
            cases = [(0, {})]  # Its types may be unreadable, and the test will be skipped.
        elif metafunc.function.__name__ == "test_every_seat_count":
            cases = list(seat_counts(game))
        else:
            cases = [(seat_range(game, options)[0], options) for options in single_options(game)]
        metafunc.parametrize(("seats", "options"), cases, ids=[f"{s}-{o}" for s, o in cases])

    @pytest.fixture(autouse=True)
    def _skip_a_refused_game(self, request: pytest.FixtureRequest) -> None:
        is_first = request.function.__name__ == "test_the_service_accepts_the_game"
        if not is_first and _start_up_fault(self.game):
            pytest.skip("the service refuses this game at start-up")

    def test_the_service_accepts_the_game(self) -> None:
        if fault := _start_up_fault(self.game):
            pytest.fail(str(fault), pytrace=False)

    def test_every_seat_count(self, seats: int, options: Changes) -> None:
        playout = Playout(self.game, seats, seed=seats, strict=self.strict, options=options)
        playout.post("p1", "deal")
        seated = self.game.seated(playout.table.state)
        assert len(seated) == seats, (
            f"`seated` gives {seated} for {seats} players. If the game can't seat so many, "
            "say so in `most_players`"
        )
        state = playout.play(deals=1).table.state
        assert not self.strict or len(self.game.seated(state)) == seats, "a player lost their seat"

    def test_every_value_of_every_option(self, seats: int, options: Changes) -> None:
        seed = single_options(self.game).index(options)
        table = Playout(self.game, seats, seed, strict=self.strict, options=options).play().table
        kept = {name: getattr(table.options, name) for name in options}
        assert kept == options, f"`change_options` turned {options} into {kept}"

    @pytest.mark.parametrize("seed", range(12))
    def test_mixed_options_with_bots_and_clocks(self, seed: int) -> None:
        table = party(self.game, seed, strict=self.strict).play().table
        assert table.status == "finished" or table.deals > 2, "play stopped early"

    @pytest.mark.parametrize("seed", range(3))
    def test_following_hints_alone_finishes_the_game(self, seed: int) -> None:
        """Or, in a game with no end of its own, two rounds."""
        options = mixed_options(self.game, Random(seed)) if seed else {}
        names = [f"Guest {n}" for n in range(seat_range(self.game, options)[0])]
        tabletop = Tabletop(self.game, names, options=options, seed=seed)
        tabletop.post("p1", "deal")
        for _ in range(MOST_STEPS):
            if tabletop.table.status == "finished" or tabletop.table.deals > 2:
                return
            seat = tabletop.draft().waiting_on()[0]
            tabletop.post(seat, **ready(as_sent(tabletop.update().hint_for(seat).action)))
        raise AssertionError(f"hints go round in circles. State: {tabletop.table.state}")

    def test_every_scene_opens_and_plays_on(self, scene: str) -> None:
        try:
            playout = Playout(self.game, 1, seed=0, strict=self.strict, scene=scene)
        except RefusedError as error:
            raise AssertionError(f"the scene {scene} can't be opened: {error}") from None
        if practised := self.game.scenes.get(scene):
            assert practised.reached(playout.table.state, "p1"), (
                f"the scene {scene} didn't last: does a move depend on more than the state?"
            )
        playout.play(deals=1)

    def test_departures_kicks_arrivals_and_rematches(self) -> None:
        unmet = {event.__struct_config__.tag for event in TABLE_EVENTS}
        # These are up to the game, the operator or a route that is no action.
        unmet -= {"drank", "punched", "silent_move", "player_erased", "screen_added"}
        for seed in range(100, 200):
            if seed >= 116 and not (self.strict and unmet):
                break
            chaos = 0.3 if seed % 2 else 0.07
            unmet -= party(self.game, seed, chaos, self.strict).play().event_types
        assert not (self.strict and unmet), f"random play never met {unmet}"

    def test_a_table_of_silent_people_plays_on_until_all_are_away_and_then_rests(self) -> None:
        seats, settings = seat_range(self.game, {})[0], {"turn_seconds": 5}
        playout = Playout(self.game, seats, seed=1, strict=self.strict, settings=settings)
        playout.post("p1", "deal")
        for _ in range(1_000):
            if playout.table.due:
                playout.wait(playout.table.due - playout.now)
        table = playout.table
        assert table.due is None, "bots and clocks never rest: does `waiting_on` skip a player?"
        all_away = all(player.away for player in table.players.values())
        assert table.status == "finished" or all_away, "the table stopped with people still at it"

    @pytest.mark.parametrize("seed", range(10))
    def test_every_game_ends_fairly_whoever_goes_silent(self, seed: int) -> None:
        FadingParty(self.game, seed).play_to_the_end()

    @pytest.mark.parametrize(
        ("silent", "silent_from"),
        [("p2", "lobby"), ("p1", "lobby"), ("p1", "playing"), ("p1", "finished")],
        ids=["a guest", "the host in the lobby", "the host in play", "the host after the game"],
    )
    @pytest.mark.parametrize("seed", range(3))
    def test_the_others_reach_a_rematch_while_one_spams_and_one_is_silent(
        self, seed: int, silent: str, silent_from: Status
    ) -> None:
        if seat_range(self.game, {})[-1] < 2:
            pytest.skip("a game for one has no others")
        AwkwardParty(self.game, seed, silent, silent_from).play_to_a_rematch()

    @_every_mild_setting
    def test_the_wording_of_whole_games(self, settings: dict[str, Any], banned: str) -> None:
        for seed, chaos in enumerate((0.2, 0)):
            playout = party(self.game, seed, chaos, self.strict, **settings).play()
            wording.check_wording(playout.sentences, banned)

    @_every_mild_setting
    def test_the_wording_of_the_catalogue(self, settings: dict[str, Any], banned: str) -> None:
        wording.check_wording(wording.catalogue_words(self.game, settings), banned)

    @_every_mild_setting
    def test_the_wording_of_the_rules(self, settings: dict[str, Any], banned: str) -> None:
        wording.check_wording(wording.rule_words(self.game, settings), banned)

    @_every_mild_setting
    def test_the_wording_of_events_and_refusals_too_rare_to_count_on_in_play(
        self, settings: dict[str, Any], banned: str
    ) -> None:
        told = wording.made_up_sentences(self.game, settings, self.strict)
        wording.check_wording(told | wording.refusal_sentences(self.game), banned)
