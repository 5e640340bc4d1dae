"""Rendering a table and its events for a viewer. Nothing reaches a client any other way."""

from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from service.engine.events import Drank, Event
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.tables import commands, forfeits, views
from service.tables.draft import Draft
from service.tables.model import AnyTable


class Logged(Struct, frozen=True):
    seq: int
    nonce: str
    at: int
    event: Event


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def _encoded(value: object) -> Any:
    """Encoded once, and then copied into each viewer's reply."""
    return Raw(msgspec.json.encode(value))


class News:
    """A table and the events after a cursor. What all viewers share is worked out once."""

    def __init__(
        self, game: AnyGame, table: AnyTable, log: list[Logged], reset: bool = False
    ) -> None:
        self.game = game
        self.table = table
        self.log = log
        self.reset = reset
        self.more = bool(log) and log[-1].seq < table.seq
        self.cursor = f"{log[-1].seq}-{log[-1].nonce}" if log else table.history
        self._draft = Draft(game, table, now=0)
        self._updates: dict[PlayerId | None, bytes] = {}

    def update_for(self, seat: PlayerId | None) -> bytes:
        if update := self._updates.get(seat):
            return update
        table, events = self.table_for(seat), self.events_for(seat)
        update = msgspec.json.encode(views.Update(table, events, self.more, self.reset))
        # Only two are asked for again: the actor's, which comes first, and the spectators'.
        if seat is None or not self._updates:
            self._updates[seat] = update
        return update

    def page_for(self, seat: PlayerId | None) -> views.EventPage:
        table, events = self.table_for(seat), self.events_for(seat)
        return views.EventPage(table, events, self.more, self.reset, self.cursor)

    def table_for(self, seat: PlayerId | None) -> views.TableView:
        table, public = self.table, self._public_table
        if seat is None or seat not in table.players or table.players[seat].left:
            return public
        return replace(
            public,
            you=seat,
            code=table.code,
            state=table.state and self.game.own_view(table.state, seat, public.state),
            legal_actions=commands.legal_actions(self._draft, seat),
            recoveries=self._offers(with_codes=True) if seat == table.host else public.recoveries,
        )

    def events_for(self, seat: PlayerId | None) -> list[Raw]:
        return [
            _encoded(self._told(logged, logged.event))
            if seat in logged.event.insiders()
            else public
            for logged, public in zip(self.log, self._public_events, strict=True)
        ]

    @cached_property
    def _public_table(self) -> views.TableView:
        table = self.table
        return views.TableView(
            id=table.id,
            code=None,
            game=table.game,
            status=table.status,
            version=table.version,
            seq=table.seq,
            history=table.history,
            turn=table.turn,
            host=table.host,
            you=None,
            locked=table.locked,
            players=_encoded(
                [
                    views.Player(p.id, p.name, p.bot, p.away, p.left, p.opted_out, p.tally)
                    for p in table.players.values()
                ]
            ),
            options=_encoded(table.options),
            settings=_encoded(table.settings),
            practice=table.practice is not None,
            waiting_on=self._draft.waiting_on(),
            deadline=_moment(table.clock.deadline) if table.clock else None,
            expires_at=_moment(table.expires_at),
            forfeit=self._pending_forfeit(),
            recoveries=self._offers(with_codes=False),
            state=table.state and self.game.view(table.state, None),
            legal_actions=(),
        )

    @cached_property
    def _public_events(self) -> list[Raw]:
        told = []
        for logged in self.log:
            private = logged.event.private
            fields = self._told(logged, replace(logged.event, **dict.fromkeys(private)))
            for name in private:
                del fields[name]
            told.append(_encoded(fields))
        return told

    @cached_property
    def _voice(self) -> Voice:
        table, settings = self.table, self.table.settings
        names = table.former_names | {seat: player.name for seat, player in table.players.items()}
        clean, points = settings.wording == "clean", settings.forfeits == "points"
        return Voice(names, self.game.labels, clean, points)

    def _told(self, logged: Logged, event: Event) -> dict[str, Any]:
        return {
            "seq": logged.seq,
            "type": event.__struct_config__.tag,
            "at": _moment(logged.at),
            "text": event.tell(self._voice),
            **asdict(event),
        }

    def _offers(self, with_codes: bool) -> tuple[views.SeatOffer, ...]:
        return tuple(
            views.SeatOffer(
                seat, _moment(r.opens_at), _moment(r.closes_at), r.code if with_codes else None
            )
            for seat, r in self.table.recoveries.items()
        )

    def _pending_forfeit(self) -> views.PendingForfeit | None:
        playing = self.table.status == "playing"
        if not playing or (owed := self.game.pending_forfeit(self.table.state)) is None:
            return None
        owed = forfeits.softened(owed, self.table)
        text = owed.tell(self._voice)
        if isinstance(owed, Drank):
            return views.PendingForfeit(
                "drink", owed.player_id, owed.shots, owed.sips, 0, owed.points, text
            )
        return views.PendingForfeit("punch", owed.target_id, 0, 0, owed.punches, owed.points, text)


def sealed(draft: Draft, nonce: str, expires_at: int) -> News:
    """The draft as one commit: its events numbered, and its table given the commit's id."""
    table = draft.table
    log = [Logged(seq, nonce, draft.now, e) for seq, e in enumerate(draft.events, table.seq + 1)]
    seq = table.seq + len(log)
    table = replace(
        table, version=table.version + 1, seq=seq, history=f"{seq}-{nonce}", expires_at=expires_at
    )
    return News(draft.game, table, log)
