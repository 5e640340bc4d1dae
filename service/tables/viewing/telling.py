"""An event as a viewer is sent it: its fields, and its sentence."""

from typing import Any

from msgspec.structs import asdict, replace

from service.engine.events import Drank
from service.engine.shapes import PlayerId
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.table import AnyTable, LogEntry
from service.tables.viewing.views import moment
from service.tables.viewing.voices import Voices

# A drink's reason is in the game's words.
_TOLD_BY_THE_TABLE = frozenset(TABLE_EVENTS) - {Drank}


def told_in_full(entry: LogEntry, table: AnyTable, voices: Voices) -> dict[str, Any]:
    """With its private fields."""
    event = entry.event
    # The log is rewritten after an erasure is announced, and clients read it again at once.
    author = event.typed_words() and table.anyone(event.note_author() or "")
    if author and author.erased:
        event = replace(event, note=None)
    return {
        "seq": entry.seq,
        "type": event.__struct_config__.tag,
        "at": moment(entry.at),
        "text": event.tell(voices.table if type(event) in _TOLD_BY_THE_TABLE else voices.game),
        "prominence": "announce" if event.is_announcement() else "feed",
        **asdict(event),
    }


def told_in_public(entry: LogEntry, table: AnyTable, voices: Voices) -> dict[str, Any]:
    if not (private := entry.event.private):
        return told_in_full(entry, table, voices)
    blanked = replace(entry, event=replace(entry.event, **dict.fromkeys(private)))
    fields = told_in_full(blanked, table, voices)
    return {name: value for name, value in fields.items() if name not in private}


def told_to(seat: PlayerId, entry: LogEntry, table: AnyTable, voices: Voices) -> dict[str, Any]:
    event = entry.event
    inside = seat in event.insiders()
    told = (told_in_full if inside else told_in_public)(entry, table, voices)
    return told | {"prominence": "personal"} if inside or seat in event.personal_to() else told
