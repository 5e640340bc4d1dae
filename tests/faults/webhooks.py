"""The checks that a managed table's webhooks agree with its final log and its result."""

from collections import defaultdict

from tests.faults.history import OPERATOR, Violation, found_by

ACCEPTED = 204
EVENT_TYPES = {"round.ended": "round_ended", "game.ended": "game_ended"}
RANKING = ("player_id", "user_id", "place")


def violations(history):
    checks = {"unreported": unreported, "uncommitted": _uncommitted, "webhook id": _unstable_ids}
    return found_by(checks, history)


def strays(receiver, histories):
    """The webhooks that belong in no table's history."""
    known = {history.table_id for history in histories}
    unknown = {each["data"]["table_id"] for each in receiver.tries} - known
    return [
        *(Violation("uncommitted", table, "is a table that nobody was given") for table in unknown),
        *(Violation("signature", "", f"{each} didn't verify") for each in receiver.unverified),
    ]


def has_reported_its_end(history):
    return any(kind == "game.ended" for kind, _ in _accepted(history))


def unreported(history):
    accepted = _accepted(history)
    for seq, event in _log(history).items():
        for kind, event_type in EVENT_TYPES.items():
            if event["type"] == event_type and (kind, seq) not in accepted:
                yield f"no {kind} was accepted for event {seq}"
        if event.get("note") and ("message.posted", seq) not in accepted:
            yield f"no message.posted was accepted for event {seq}"


def _accepted(history):
    tries = history.managed.tries
    return {(each["type"], each["data"]["seq"]) for each in tries if each["status"] == ACCEPTED}


def _log(history):
    return {event["seq"]: event for event in history.final_logs.get(OPERATOR, ())}


def _uncommitted(history):
    """Refused tries count too, since the receiver has read them."""
    log = _log(history)
    for each in history.managed.tries:
        seq = each["data"]["seq"]
        if seq not in log or not _fits(each, log[seq], history):
            yield f"{each['type']} at {seq} doesn't fit the log"


def _fits(webhook, event, history):
    data, table = webhook["data"], history.managed.table
    # A move that was undone and then made again differs only in its time.
    if webhook["timestamp"] != event["at"]:
        return False
    if webhook["type"] == "turn.started":
        return True
    if webhook["type"] == "message.posted":
        return event["seq"] in history.removed or data["text"] == event.get("note")
    if webhook["type"] == "player.away":
        return (event["type"], event.get("player_id")) == ("stepped_away", data["player_id"])
    if event["type"] != EVENT_TYPES[webhook["type"]]:
        return False
    if webhook["type"] == "round.ended":
        # The log doesn't say who was absent from a round, which places them last.
        absent = {row["player_id"] for row in data["standings"] if row.get("absent")}
        ranks = enumerate(sorted(event["ranks"], key=lambda rank: rank["player_id"] in absent), 1)
        standings = [{"player_id": rank["player_id"], "place": place} for place, rank in ranks]
        told = [{name: row[name] for name in RANKING} for row in data["standings"]]
        fields = {"round": event["round"]}
    else:
        standings, told = table["result"]["standings"], data["standings"]
        fields = {name: table["result"][name] for name in ("reason", "rounds")}
    users = {player["id"]: player.get("user_id") for player in table["players"]}
    standings = [row | {"user_id": users[row["player_id"]]} for row in standings]
    return told == standings and fields.items() <= data.items()


def _unstable_ids(history):
    ids, bodies = defaultdict(set), defaultdict(set)
    for each in history.managed.tries:
        ids[each["type"], each["data"]["seq"]].add(each["id"])
        bodies[each["id"]].add(each["raw"])
    for (kind, seq), found in ids.items():
        if len(found) > 1:
            yield f"{kind} at {seq} came with {len(found)} ids"
    for webhook_id, found in bodies.items():
        if len(found) > 1:
            yield f"{webhook_id} came with {len(found)} bodies"
