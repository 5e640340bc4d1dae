"""How often each level of bot wins a first round of President, and what its decisions cost.

python -m benchmarks.bot_strength [--rounds 5000] [--seed 1] [--rows 1 2 ...]
"""

import argparse
from itertools import pairwise
from math import sqrt
from random import Random
from time import process_time

from benchmarks.rounds import (
    Player,
    bot,
    first_president,
    lowest_play,
    lowest_whole_set,
    preset,
)
from service.conformance.tabletop import Tabletop
from service.games.president import GAME
from service.games.president.presets import PRESETS
from service.tables.actions import dispatch

SEATS = 5
ROUNDS = 5_000
OPPONENTS = {
    "normal bots": bot("normal"),
    "who play lowest": lowest_play,
    "who lead their lowest set whole": lowest_whole_set,
}
# A level, its four opponents, the preset and the target.
MATCHES = [
    *[("hard", "normal bots", name, "28% or more") for name in PRESETS],
    ("hard", "who play lowest", "classic", "41% or more"),
    ("easy", "normal bots", "classic", "12% or less"),
    ("hard", "who lead their lowest set whole", "classic", "none; it never trained against them"),
]
ROWS = range(1, len(MATCHES) + 2)


def win_rate(player: Player, opponent: Player, name: str, rounds: int, seed: int = 1) -> float:
    chance, options, wins = Random(seed), preset(name), 0
    for number in range(rounds):
        players = [player if seat == number % SEATS else opponent for seat in range(SEATS)]
        wins += first_president(players, options, chance) == number % SEATS
    return wins / rounds


def decision_times(seats: int, name: str, rounds: int, seed: int) -> list[float]:
    """In milliseconds of CPU, over whole rounds among `hard` bots. Forced moves aren't counted."""
    times, hard, chance = [], bot("hard"), Random(seed)

    def timed(*position):
        start = process_time()
        move = hard(*position)
        times.append((process_time() - start) * 1000)
        return move

    for _ in range(rounds):
        first_president([timed] * seats, preset(name), chance, whole=True)
    return times


def instant_bots(name: str, seed: int) -> tuple[float, float]:
    """Someone steps away from 15 instant `hard` bots. In milliseconds of CPU, what that request
    costs, and the longest that it keeps other tables' requests waiting."""
    settings = {"bot_delay_ms": 0, "bot_level": "hard"}
    table = Tabletop(GAME, ["Ann"], 15, {"preset": name}, settings, seed)
    table.post("p1", "deal")
    draft, breaks = table.draft(), [process_time()]
    dispatch.act(draft, "p1", table.action("step_away"))
    dispatch.follow_up(draft, lambda: breaks.append(process_time()))
    breaks.append(process_time())
    return (breaks[-1] - breaks[0]) * 1000, max(b - a for a, b in pairwise(breaks)) * 1000


def report_match(level: str, against: str, name: str, target: str, rounds: int, seed: int) -> None:
    rate = win_rate(bot(level), OPPONENTS[against], name, rounds, seed)
    margin = 1.96 * sqrt(rate * (1 - rate) / rounds)
    print(f"{level} against four {against}, {name}: {rate:.1%} ± {margin:.1%} (target: {target})")


def report_costs(rounds: int, seed: int) -> None:
    print("CPU for a decision of hard (target: 2 ms on average, and 20 ms at most):")
    for seats in (SEATS, 16):
        for name in PRESETS:
            times = decision_times(seats, name, max(1, rounds // (20 * seats)), seed)
            mean, most = sum(times) / len(times), max(times)
            print(f"  {seats} seats, {name}: {mean:.2f} ms, at most {most:.1f}, of {len(times)}")
    for name in PRESETS:
        total, longest = instant_bots(name, seed)
        print(f"15 instant bots, {name}: {total:.0f} ms a request, {longest:.1f} between breaks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rows", type=int, nargs="+", choices=ROWS, default=ROWS)
    flags = parser.parse_args()
    if flags.rounds < 1:
        parser.error("--rounds must be at least 1")
    print(f"{flags.rounds} first rounds, seats rotated. Luck gives 20%. Margins are at 95%.")
    for row in flags.rows:
        if row <= len(MATCHES):
            report_match(*MATCHES[row - 1], flags.rounds, flags.seed)
        else:
            report_costs(flags.rounds, flags.seed)


if __name__ == "__main__":
    main()
