"""Finding what players have typed in a table's log."""

from collections.abc import Container

from service.engine.shapes import PlayerId
from service.tables.model.table import LogEntry
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.feeds import PAGE
from service.tables.viewing.render import Cursor


def typed_by(
    pipeline: Pipeline, table_id: str, seats: Container[PlayerId], after: int = 0
) -> list[LogEntry]:
    """The entries that hold these seats' words, oldest first."""
    found: list[LogEntry] = []
    cursor = Cursor(after) if after > 0 else Cursor()
    while True:
        page = pipeline.read_stored(table_id, cursor, PAGE)
        found += [e for e in page.log if e.event.typed_words() and e.event.note_author() in seats]
        if not (page.more or page.reset):
            return found
        found, cursor = ([], Cursor()) if page.reset else (found, Cursor.at(page.cursor))


def words_of(pipeline: Pipeline, table_id: str, seat: PlayerId, after: int = 0) -> dict[int, str]:
    """By `seq`, oldest first. Made rules are among them, although they outlast their events."""
    notes = pipeline.cached(table_id).kept_notes
    words = {seq: note.words for seq, note in notes.items() if note.player_id == seat}
    for entry in typed_by(pipeline, table_id, {seat}, after):
        words[entry.seq] = entry.event.typed_words() or ""
    return dict(sorted(words.items()))
