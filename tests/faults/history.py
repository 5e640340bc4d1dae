"""What the clients of one table were told, and the checks that it adds up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

OPERATOR = "operator"  # In the place of a seat. It sees the log with no private fields.


@dataclass
class Acknowledged:
    seat: str
    action: str
    seqs: list[int]  # The places in the log that the reply claimed.
    events: list[dict]  # Empty for create and join, whose replies have none.
    note: str | None = None  # A text that no other request sends.


@dataclass
class Watched:
    seat: str
    events: list[dict] = field(default_factory=list)
    resets: int = 0
    connections: int = 0


@dataclass
class Managed:
    unwatched: bool = False
    tries: list[dict] = field(default_factory=list)  # Of its webhooks, as the receiver has them.
    table: dict | None = None  # As the operator sees it, once the faults are over.


@dataclass
class History:
    name: str
    game: str
    table_id: str = ""
    managed: Managed | None = None
    may_reset: bool = False
    tokens: dict[str, str] = field(default_factory=dict)
    acknowledged: list[Acknowledged] = field(default_factory=list)
    streams: list[Watched] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)
    removed: set[int] = field(default_factory=set)  # The events whose words were taken out.
    # Each seat's whole log, read once the faults are over. Empty if the table has gone.
    final_logs: dict[str, list[dict]] = field(default_factory=dict)

    @property
    def path(self):
        return self.table_id and f"/v1/tables/{self.table_id}"

    def comparable(self, events):
        """Less any words that were removed, which only what was told earlier still holds."""
        return [
            event | {"note": None, "text": ""} if event["seq"] in self.removed else event
            for event in events
        ]


class Violation(NamedTuple):
    kind: str
    table: str
    detail: str


def found_by(checks, subject):
    return [
        Violation(kind, subject.name, detail)
        for kind, check in checks.items()
        for detail in check(subject)
    ]


def violations(history):
    checks = {
        "lost": _lost,
        "twice": _twice,
        "unacknowledged": _unacknowledged,
        "not removed": _not_removed,
        "stream": _broken_streams,
        "surprise": lambda history: history.surprises,
    }
    return found_by(checks, history)


def _lost(history):
    claims = Counter(seq for reply in history.acknowledged for seq in reply.seqs)
    for reply in history.acknowledged:
        log = {event["seq"]: event for event in history.final_logs.get(reply.seat, ())}
        is_there = all(seq in log and claims[seq] == 1 for seq in reply.seqs)
        if not is_there or history.comparable(reply.events) != history.comparable(
            log[event["seq"]] for event in reply.events
        ):
            yield f"{reply.action} by {reply.seat} at {reply.seqs} isn't in the log as it was told"


def _longest_log(history):
    return max(history.final_logs.values(), key=len, default=[])


def _twice(history):
    notes = Counter(event.get("note") for event in _longest_log(history))
    for reply in history.acknowledged:
        if reply.note and notes[reply.note] > 1:
            yield f"{reply.action} {reply.note!r} was applied {notes[reply.note]} times"


def _not_removed(history):
    for event in _longest_log(history):
        if event["seq"] in history.removed and event.get("note"):
            yield f"the words at {event['seq']} are still there"


def _unacknowledged(history):
    """Clients retry until they are answered, so an event that no reply claims comes from a request
    that was applied twice, or applied and then refused."""
    if history.managed and history.managed.unwatched:
        return  # Its clocks and bots move with no request.
    claimed = {seq for reply in history.acknowledged for seq in reply.seqs}
    # A table with no host has a clock. What follows from a time-out shares its commit's time.
    time_outs = {event["at"] for event in _longest_log(history) if event["type"] == "timed_out"}
    for event in _longest_log(history):
        if event["seq"] not in claimed and event["at"] not in time_outs:
            yield f"no reply told of {event['type']} at {event['seq']}"


def _broken_streams(history):
    for stream in history.streams:
        log = history.final_logs.get(stream.seat, [])
        if stream.resets and not history.may_reset:
            yield f"{stream.seat} was reset"
        elif [event["seq"] for event in stream.events] != list(range(1, len(log) + 1)):
            yield f"{stream.seat} didn't get events 1 to {len(log)}, once each and in order"
        elif history.comparable(stream.events) != history.comparable(log):
            yield f"{stream.seat} got events that differ from the log"
