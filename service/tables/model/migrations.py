"""Bringing a table of formats 1 to 3 up to date as it is read. Its next commit stores that."""

from math import ceil
from typing import Any

from msgspec.structs import replace

from service.engine.game import AnyGame
from service.storage.store import FORMAT
from service.tables.model import standings
from service.tables.model.table import OPERATOR, AnyTable

Json = dict[str, Any]

# The rules made by then have no known `seq`. These numbers stand for them, and no event has one.
HIGHEST_SEQ = 10**15


def before_decoding(table: Json) -> Json:
    """Renames and removes fields, and writes out the defaults that have changed."""
    table["format"] = FORMAT
    table["settings"] = {"host_claim_seconds": None, "moderation": False} | table["settings"]
    table["fixed"] = dict.fromkeys(table.get("managed", {}).pop("fixed", ()))
    table.pop("round_marks", None)
    if abandon_at := table.get("abandon_at"):
        table["idle_since"] = abandon_at - table["settings"]["abandon_seconds"] * 1000
    _split_due_times(table)
    _gather_players(table)
    _update_attendance(table)
    if table["game"] == "president" and table.get("state"):
        _update_president(table)
    return table


def after_decoding(game: AnyGame, table: AnyTable) -> AnyTable:
    """Format 1 stored no result, and no earlier format said who won."""
    if table.status != "finished":
        return table
    if table.result is None:
        return replace(table, result=standings.result_of(game, table, "played_out"))
    placed = [
        replace(s, departure=standings.how_they_went(table, s.player_id) if s.left else None)
        for s in table.result.standings
    ]
    return replace(table, result=standings.judged(table, placed, table.result.reason))


def _split_due_times(table: Json) -> None:
    """Format 1 kept one deadline for all whom it waited on, and one time for any bot's move."""
    if (clock := table.get("clock")) and not table.get("deadlines"):
        table["deadlines"] = dict.fromkeys(clock["seats"], clock["deadline"])
    if table.get("bots_due") and not (table.get("manners_due") or table.get("created_at")):
        table["manners_due"] = table["bots_due"]


def _gather_players(table: Json) -> None:
    """What is known of a player was spread over several of the table's fields."""
    managed, mentions = table.get("managed", {}), table.pop("last_mentions", {})
    gone = {"left": True, "away": True}
    table["former"] = {
        seat: gone | {"id": seat, "name": name, "last_mention": mentions.get(seat, 0)}
        for seat, name in table.pop("former_names", {}).items()
    }
    users, muted = managed.pop("users", {}), table.pop("muted", {})
    erased, removed = managed.pop("erased", ()), managed.pop("removed", ())
    for seat, player in (table["former"] | table.get("players", {})).items():
        player |= {"user_id": users.get(seat), "muted_by": muted.get(seat)}
        player |= {"erased": seat in erased, "removed_by": OPERATOR if seat in removed else None}


def _update_attendance(table: Json) -> None:
    players = table.get("players", {})
    if "attendance" not in table and table.get("status") == "playing":
        # Formats 1 and 2 counted no turns. Each person is credited with a share of those so far.
        turns = ceil((table["turn"] - 1) / len(players))
        people = [seat for seat, player in players.items() if not player.get("bot")]
        table["attendance"] = {seat: {"in_game": turns, "in_round": turns} for seat in people}
    for seat, player in (table["former"] | players).items():
        if player.get("left") and seat in players and table.get("state"):
            table.setdefault("attendance", {}).setdefault(seat, {}).setdefault("left_at", 1)
        if (attendance := table.get("attendance", {}).get(seat)) is None:
            continue
        # Any leaving used to count, and what has counted goes on counting.
        attendance["missed"] = attendance.pop("sat_out", False) or player.get("left", False)
        if (tally := attendance.pop("tally", None)) and seat in table["former"]:
            player["tally"] = tally


def _update_president(table: Json) -> None:
    state = table["state"]
    state.pop("fled", None)
    holders = sum(map(bool, state.get("hands", {}).values()))
    table["rounds_ended"] = state["round"]["number"] - (holders > 1)
    table["kept_notes"] = {
        HIGHEST_SEQ - number: {"player_id": rule["player_id"], "words": rule["text"]}
        for number, rule in enumerate(state.get("rules", ()))
    }
    if table["status"] == "finished":
        # Format 1 kept no scores, so nobody can be placed.
        result = table.setdefault("result", {"standings": []})
        # Formats 1 and 2 kept no reason, but no game is played out in less than a round.
        result.setdefault("reason", "played_out" if table["rounds_ended"] else "ended")
