"""What a plug-in may not do. Each fault stops the service at start-up, in one clear line."""

import subprocess

import pytest
from msgspec import Struct, defstruct

from service.engine.actions import Move
from service.engine.events import Event
from service.engine.game import GameError
from service.game_checks import check_games
from service.games import built_in_games
from tests.plug_ins.games import QUIET, Nod, variant
from tests.plug_ins.serving import registered
from tests.support.processes import LASTCALL, clean_environment


class Motto(Struct, frozen=True):
    motto: str = "Cheers"


class End(Nod, frozen=True, tag="end"):
    pass


class Mute(Nod, frozen=True, tag="mute"):
    pass


class Idle(Move, frozen=True, tag="idle"):
    label = Nod.label


class Bet(Nod, frozen=True, tag="bet"):
    stake: float


class Call(Nod, frozen=True, tag="call", rename="camel"):
    high_card: bool


class Told(Event, frozen=True):
    def tell(self, voice):
        return "Something happens."


class Arrived(Told, frozen=True, tag="joined"):
    pass


class Said(Told, frozen=True, tag="said"):
    text: str


class Peeked(Told, frozen=True, tag="peeked"):
    private = ("card",)


class Unknown(Told, frozen=True, tag="unknown"):
    pass


class Untold(Event, frozen=True, tag="untold"):
    pass


class Tree(Struct, frozen=True):
    branches: "tuple[Tree, ...]"


WITH_A_STRING_OPTION = variant(options_type=Motto)


def refusal_of(*games):
    with pytest.raises(GameError) as refused:
        check_games([*built_in_games(), *games])
    (line,) = str(refused.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("attributes", "why"),
    [
        ({"options_type": Motto}, "its option motto must be a bool, int, Literal or tuple of"),
        ({"options_type": defstruct("O", [("laps", int)])}, "its option laps needs a default"),
        ({"moves": (End,)}, "its move end has the name of an action that every table has"),
        ({"moves": (Mute,)}, "its move mute has the name of an action that every table has"),
        ({"moves": (Nod, Nod)}, "two of its moves are called nod"),
        ({"moves": (Bet,)}, "its move bet has a field that can't be read"),
        ({"moves": (Call,)}, 'describing it raised TypeError("Call renames high_card,'),
        ({"moves": (Idle,)}, "its move idle needs an `apply`"),
        ({"moves": Nod}, "its `moves` is missing or has the wrong type"),
        ({"events": (Arrived,)}, "the tag of its event joined is used by"),
        ({"events": (Said,)}, "its event Said has a field called text, which is reserved"),
        ({"events": (Peeked,)}, "its event Peeked has no field card, which its `private` names"),
        ({"events": (Untold,)}, "its event Untold needs a `tell`"),
        ({"events": (Unknown,)}, "describing it raised ValueError(\"the type 'unknown' is kept"),
        ({"labels": {"phase.a": "A"}}, "its label phase.a must be a Label"),
        ({"view_type": Tree}, "one of the types that it sends or reads holds itself"),
        (
            {"view_type": defstruct("V", [], array_like=True)},
            "describing it raised TypeError('V is",
        ),
        ({"fewest_players": lambda *_: 4}, "it needs more players than the 3 that it can seat"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(attributes, why):
    line = refusal_of(variant(**attributes))
    assert line.startswith(f"The game variant can't be served: {why}")


@pytest.mark.parametrize("name", ["quiet", "president"])
def test_two_games_with_one_name(name):
    line = refusal_of(variant(name), QUIET)
    assert line == f"The game {name} can't be served: two installed games have that name."


@pytest.mark.parametrize(
    ("target", "why"),
    [
        ("tests.plug_ins.test_refused:WITH_A_STRING_OPTION", "its option motto must be"),
        ("nowhere:GAME", "loading nowhere:GAME raised ModuleNotFoundError"),
        ("tests.plug_ins.games:Quiet", "tests.plug_ins.games:Quiet must be an instance of"),
    ],
)
def test_the_command_stops_with_one_line(tmp_path, redis_server, target, why):
    result = subprocess.run(
        [*LASTCALL, "serve", "--port", "0", "--redis-url", redis_server.url],
        env=clean_environment(**registered(tmp_path, variant=target)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"lastcall: The game variant can't be served: {why}")
