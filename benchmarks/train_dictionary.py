"""Trains a Zstandard dictionary for kept replies, and compares it with the one that is shipped.

    .venv/bin/python -m benchmarks.train_dictionary NEW_FILE

The shipped dictionary is part of the stored format, so this never writes over a file. A better one
must be added beside it, and `service/storage/replies.py` must go on reading with all.
"""

import argparse
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from statistics import mean

import zstandard
from msgspec.structs import replace

from service.conformance.guesses import ready
from service.conformance.tabletop import Tabletop, as_sent
from service.games import built_in_games
from service.locales.loading import Languages
from service.storage import replies
from service.tables.model.tokens import readable_code, table_id
from service.tables.viewing.voices import Style

SIZE = 32_768
LEVEL = 1  # As replies are packed.
MOVES_A_TABLE = 400  # Several rounds, since later ones have titles and scores.
NAMES = ["Ann", "Bob", "Carmen", "Dieter", "Eve", "Farid", "Grace", "Hana"]
INCLUDES = ["", "", "guide", "guide,board"]


def sample_replies(random, tables):
    """From each game, in each of its languages, with and without the guide and the board."""
    games = built_in_games()
    languages = Languages(games)
    kinds = cycle(product(INCLUDES, languages.tags, games))
    for include, tag, game in islice(kinds, tables):
        yield from _replies_at_a_table(game, Style.including(include, languages.find(tag)), random)


def _replies_at_a_table(game, style, random):
    names = random.sample(NAMES, game.fewest_players(game.options_type()) + random.randrange(3))
    tabletop = Tabletop(game, names, seed=random.getrandbits(32))
    # A tabletop's own id and code never vary, so the trainer would learn them.
    secret = random.randbytes(16).hex()
    tabletop.table = replace(tabletop.table, id=table_id(secret), code=readable_code(secret))
    tabletop.post("p1", "deal")
    for _ in range(MOVES_A_TABLE):
        if tabletop.table.status == "finished":
            return
        seat = tabletop.draft().waiting_on()[0]
        tabletop.now += random.randint(500, 9_000)
        tabletop.post(seat, **ready(as_sent(tabletop.update().hint_for(seat).action)))
        yield tabletop.update().styled(style).message_for(seat)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m benchmarks.train_dictionary")
    parser.add_argument("path", type=Path, help="where to write it; it must not exist")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=48, help="played to train it")
    asked = parser.parse_args(arguments)
    if asked.path.exists():
        parser.error(f"{asked.path} exists, and stored tables may depend on it")

    random = Random(asked.seed)
    samples = list(sample_replies(random, asked.tables))
    dictionary = zstandard.train_dictionary(SIZE, samples, level=LEVEL)
    with asked.path.open("xb") as file:
        file.write(dictionary.as_bytes())

    unseen = list(sample_replies(random, max(1, asked.tables // 4)))
    packers = {
        "unpacked": bytes,
        "with no dictionary": zstandard.ZstdCompressor(LEVEL, write_checksum=True).compress,
        "with the shipped one": replies.pack,
        "with this one": zstandard.ZstdCompressor(LEVEL, dictionary, write_checksum=True).compress,
    }
    print(f"Trained on {len(samples):,} replies. The mean size of {len(unseen):,} others:")
    for name, pack in packers.items():
        print(f"{mean(len(pack(reply)) for reply in unseen):7,.0f} bytes {name}")


if __name__ == "__main__":
    main()
