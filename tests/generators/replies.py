"""Every reply of a whole game of each kind, and whether a client's copy of one is faithful."""

import json
import re
from datetime import datetime

from tests.generators.additions import NEW_FIELD
from tests.support.api import Api, move, ok, play_until
from tests.support.contract import document, resolved
from tests.support.operator import Backend

GAMES = {
    "president": {"options": {"max_rounds": 2, "exchange": "manual"}},
    "douchebag": {"settings": {"turn_seconds": 600}},
}


def record(url, receiver):
    """Each reply, after the name of its schema."""
    replies = []

    def keep(response):
        if name := _schema_of(response):
            replies.append((name, json.loads(response.read())))

    api = Api(url, params={"include": "guide,board"}, event_hooks={"response": [keep]})
    ok(api.get("/v1/games"))
    for game, fields in GAMES.items():
        seats = api.create(game, practice={"seed": 1}, **fields)
        host = seats[0]
        ok(api.get(f"/v1/invites/{host.code}"))
        api.join(host.code, "Fay").does("leave")
        host.does("set_options", settings={"bot_delay_ms": 0})
        _read_everything(host)
        with host.stream() as updates:
            table = host.does("deal")["table"]
            replies += [("Update", _without_id(next(updates))) for _ in range(2)]
        for seat in seats:
            _read_everything(seat)
        while table["status"] != "finished":
            table = move(seats)["table"]
        _read_everything(host)
        _read_everything(host.spectator())
        host.log()
        host.is_refused("deal")
        host.does("rematch")
    api.http.params = {}  # The operator's routes refuse a parameter that they don't take.
    _run_a_managed_table(Backend(api))
    return replies + [("Webhook", body) for body in _one_webhook_of_each_type(api, receiver)]


def _one_webhook_of_each_type(api, receiver):
    settings = {"bot_delay_ms": 0, "turn_seconds": 600, "chat": True, "moderation": True}
    options = {"max_rounds": 1, "hand_size": 2}
    seats = Backend(api).create("president", auto_deal={}, settings=settings, options=options)
    receiver.awaited(seats[0], "turn.started")
    seats[0].does("say", text="Good luck")
    api.post(f"{seats[0].path}/reports", {"player_id": seats[1].id}, token=seats[0].token)
    play_until(seats)
    silent, _ = Backend(api).create(auto_deal={}, settings={"turn_seconds": 1})
    for kind in document()["webhooks"]:
        at = silent if kind == "player.away" else seats[0]
        receiver.awaited(at, kind)
        yield json.loads(receiver.delivered(at, kind)[0]["raw"])


def _run_a_managed_table(backend):
    metadata = {"league": "north"}
    ann, _ = backend.create(metadata=metadata, auto_deal={"wait_seconds": 600})
    backend.seat(ann, "cat-3")
    backend.inspect(ann)
    backend.does(ann, "end")
    backend.page(user_id="ann-1")
    ok(backend.erase("cat-3"))
    ok(backend.delete(ann))


def _read_everything(seat):
    """Each GET of a table that needs no argument. A refusal is a reply to read too."""
    for path, item in document()["paths"].items():
        if "get" in item and re.fullmatch(r"/v1/tables/\{table_id\}(/(?!stream)\w+)?", path):
            seat.api.get(path.format(table_id=seat.table_id), token=seat.token)


def _without_id(update):
    return {name: value for name, value in update.items() if name != "id"}


def _schema_of(response):
    if response.is_error:
        return "Problem"
    method = response.request.method.lower()
    for path, item in document()["paths"].items():
        if method in item and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), response.url.path):
            content = resolved(item[method]["responses"][str(response.status_code)])["content"]
            pointer = content.get("application/json", {}).get("schema", {}).get("$ref", "")
            return pointer.rpartition("/")[2]
    raise AssertionError(f"{response.url.path} isn't in the contract")


def as_lines(replies):
    return "".join(f"{name} {json.dumps(reply)}\n" for name, reply in replies)


def check_copy(name, reply, copy):
    """A client reads a reply into its models, and writes it out again as `copy`."""
    sent, copied = dict(_leaves(reply, name)), dict(_leaves(json.loads(copy), name))
    assert sent == copied, sent.items() ^ copied.items()


def _leaves(value, place):
    """Less new fields, and the null or false that a model may write for a missing one."""
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if key != NEW_FIELD:
                yield from _leaves(child, f"{place}.{key}")
    elif isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\dT", value):
        yield place, datetime.fromisoformat(value)
    elif value is not None and value is not False:
        yield place, value
