"""Tables as an earlier release left them in Redis, with what one player was shown of them.

In the files each character of a Redis value stands for one byte.
"""

import json
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec

from service.games import built_in_games
from service.storage.store import FORMAT, table_key
from service.tables.model.codec import stored_types
from tests.compatibility.schemas import Comparison
from tests.support.api import next_move
from tests.support.operator import Backend

FOLDER = Path(__file__).with_name("tables")
SHAPES = Path(__file__).with_name("shapes")


def _is_in_round_two(table):
    return table["state"]["round"] == 2 and table["state"]["top"]


_SET_UPS = {
    "douchebag": ("douchebag", {"variations": ["assplay"]}, lambda table: table["turn"] >= 9),
    "president": (
        "president",
        {"max_rounds": 3, "hand_size": 4, "exchange": "manual"},
        _is_in_round_two,
    ),
    "managed": (
        "president",
        {"preset": "daifugo", "max_rounds": 3, "hand_size": 6},
        _is_in_round_two,
    ),
}


def stored_shapes():
    """The JSON Schema of all that is stored, less its prose and its classes' names."""
    kinds = [kind for game in built_in_games() for kind in stored_types(game)]
    schemas, components = msgspec.json.schema_components(kinds, ref_template="{name}")

    def bare(node):
        if isinstance(node, list | tuple):
            return [bare(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return bare(components[node["$ref"]])
        prose = ("title", "description", "examples", "discriminator")
        return {key: bare(value) for key, value in node.items() if key not in prose}

    return json.loads(msgspec.json.encode(bare(schemas)))


def unreadable(old_shapes, new_shapes):
    """What the old shapes could store, and the new ones would refuse or read differently."""

    def by_position(node):
        """An event is an array, whose places are compared as an object's fields would be."""
        if isinstance(node, list):
            return [by_position(item) for item in node]
        if not isinstance(node, dict):
            return node
        node = {key: by_position(value) for key, value in node.items()}
        if places := node.pop("prefixItems", None):
            node["properties"] = {str(place): each for place, each in enumerate(places)}
            node.pop("items", None)
        return node

    comparison = Comparison({}, {}, is_request=True)
    pairs = zip(by_position(old_shapes), by_position(new_shapes), strict=False)
    return [fault for old, new in pairs for fault in comparison.breaks(old, new, "stored")]


def record_shapes():
    file = SHAPES / f"{version('lastcall')}.json"
    file.write_text(json.dumps(stored_shapes()) + "\n")
    return file


def record_tables(api, redis):
    # No clock, since the table must be as it was whenever it is opened.
    settings = {"bot_delay_ms": 0, "reveal": True, "chat": True, "host_claim_seconds": 60}
    settings |= {"moderation": True, "abandon_seconds": 600, "bot_level": "hard"}
    for name, (game, options, is_mid_play) in _SET_UPS.items():
        setup = {"bots": 1, "options": options, "settings": settings, "practice": {"seed": 1}}
        if name == "managed":
            ids = ("ann-1", "bob-2", "bob-3", "dan-4")
            hosted = {"metadata": {"match": 7}, "host_user_id": "ann-1"}
            seats = Backend(api).create(game, ids, **hosted, **setup)
            deal = partial(Backend(api).does, seats[0], "deal")
        else:
            seats = api.create(game, ["Ann", "Bob", "Zoë"], **setup)
            seats.append(api.join(seats[0].code, "Dan"))
            api.join(seats[0].code, "Eve").does("leave")
            deal = partial(seats[0].does, "deal")
        seats[2].does("say", text="Good luck", key="said")
        seats[0].does("mute", player_id=seats[2].id)
        if name != "managed":
            seats[1].does("opt_out", of="alcohol")
        deal()
        while not is_mid_play(seats[0].table()):
            seat, action = next_move(seats)
            seat.does(**action)
        seat, action = next_move(seats)
        reply = seat.does(**action, key="kept")
        table = seat.table()
        code = seats[0].table()["code"]  # Muting has replaced the first one.
        keys = redis.keys(table_key(seat.table_id) + "*") + redis.keys(f"lastcall:code:{code}")
        record = {
            "redis": dict(sorted(_dumped(redis, key) for key in keys)),
            "tokens": {each.id: each.token for each in seats},
            "kept": {"key": "kept", "action": action, "reply": reply},
            "table": table,
            "log": seat.log(),
        }
        file = FOLDER / f"{name}-{version('lastcall')}-format-{FORMAT}.json"
        file.write_text(json.dumps(record, indent=1) + "\n")
        yield file


def _dumped(redis, key):
    def text(raw):
        return raw.decode("latin-1")

    name, kind = key if isinstance(key, str) else text(key), redis.type(key)
    if kind == b"hash":
        return name, {text(field): text(value) for field, value in redis.hgetall(key).items()}
    if kind == b"list":
        return name, [text(value) for value in redis.lrange(key, 0, -1)]
    return name, text(redis.get(key))


def load_keys(redis, keys):
    redis.delete(*keys)
    for key, value in keys.items():
        if isinstance(value, dict):
            raw = {name.encode("latin-1"): each.encode("latin-1") for name, each in value.items()}
            redis.hset(key, mapping=raw)
        elif isinstance(value, list):
            redis.rpush(key, *(each.encode("latin-1") for each in value))
        else:
            redis.set(key, value.encode("latin-1"))


def as_far_as_known(now, then):
    """`now` less the fields added since, and with the old wording, which is free to change."""
    if isinstance(now, dict) and isinstance(then, dict):
        wording = {"text": then["text"]} if "text" in now and "text" in then else {}
        return {k: as_far_as_known(now[k], then[k]) for k in then if k in now} | wording
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as_known, now, then))
    return now
