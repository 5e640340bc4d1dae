"""Rendering a table and its events for a viewer. Nothing reaches a client any other way."""

from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from service.engine.events import Drank
from service.engine.game import AnyGame, BotLevel
from service.engine.shapes import PlayerId
from service.storage.store import FROM_OLDEST
from service.tables.actions import forfeits
from service.tables.actions.draft import Draft
from service.tables.actions.legal import legal_actions
from service.tables.model.events import Joined
from service.tables.model.results import FinalStanding
from service.tables.model.table import OPERATOR, SCREEN, AnyTable, LogEntry, Player
from service.tables.viewing import guide, rules, views
from service.tables.viewing.board import Boards
from service.tables.viewing.buttons import ButtonWords
from service.tables.viewing.steady import Steady, steady_for
from service.tables.viewing.telling import told_in_full, told_in_public, told_to
from service.tables.viewing.views import moment, moment_if
from service.tables.viewing.voices import PLAIN, Style, Voices, name_of

# A page or a stream's message ends with the event that takes its events past this size.
PAGE_BYTES = 100_000
_ALWAYS_FITS = 20


class Cursor(Struct, frozen=True):
    """A place in a table's log. `history` is a commit that the viewer has seen, if it is known."""

    after: int = FROM_OLDEST
    history: str = ""

    @classmethod
    def at(cls, commit: str) -> "Cursor":
        return cls(int(commit.partition("-")[0]), commit)


class TableUpdate:
    """A table and the events after a cursor. What all viewers share is worked out once."""

    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        log: list[LogEntry],
        reset: bool = False,
        style: Style = PLAIN,
        round_standings: Mapping[int, Sequence[FinalStanding]] | None = None,
    ) -> None:
        """`round_standings`, by the `seq` of each round's end, are known only to a commit."""
        self.round_standings = round_standings or {}
        self.game = game
        self.table = table
        self.log = log
        self.reset = reset
        self.more = bool(log) and log[-1].seq < table.seq
        self.cursor = f"{log[-1].seq}-{log[-1].nonce}" if log else table.history
        self._draft = Draft(game, table, now=0)
        self._style = style
        self._styled: dict[Style, TableUpdate] = {}
        self._encoded_tables: dict[PlayerId | None, Raw] = {}

    @cached_property
    def connected(self) -> frozenset[PlayerId]:
        """The people who are. This can change with no commit."""
        return frozenset(p.id for p in self.table.people() if p.id in self.table.presence)

    @cached_property
    def has_new_words(self) -> bool:
        """Compressed beside a hand, a guess at its cards would be smaller if it were right."""
        return any(e.event.typed_words() or isinstance(e.event, Joined) for e in self.log)

    def with_presence(self, presence: dict[PlayerId, int]) -> "TableUpdate":
        table = replace(self.table, presence=presence)
        return TableUpdate(self.game, table, self.log, self.reset, self._style)

    def styled(self, style: Style) -> "TableUpdate":
        """The same update for viewers who asked for this language, the guide or the board."""
        if style == self._style:
            return self
        if style not in self._styled:
            self._styled[style] = TableUpdate(self.game, self.table, self.log, self.reset, style)
        return self._styled[style]

    def within_page_size(self) -> "TableUpdate":
        """This update or, if its events take too many bytes, its beginning, with `more`."""
        if len(self.log) <= _ALWAYS_FITS or self._fitting == len(self.log):
            return self
        beginning = self.log[: self._fitting]
        return TableUpdate(self.game, self.table, beginning, self.reset, self._style)

    def message_for(self, seat: PlayerId | None) -> bytes:
        """An `Update` as JSON: the reply to an action, and a stream's message."""
        table, events = self._encoded_table(seat), self.events_for(seat)
        return msgspec.json.encode(views.Update(table, events, self.more, self.reset))

    def page_for(self, seat: PlayerId | None) -> views.EventPage:
        table, events = self._encoded_table(seat), self.events_for(seat)
        return views.EventPage(table, events, self.more, self.reset, self.cursor)

    def table_for(self, seat: PlayerId | None) -> views.TableView:
        if seat == OPERATOR:
            return self.table_for_operator(None)
        if seat != SCREEN and (not seat or self.table.has_left(seat)):
            seat = None
            if self._without_words:
                return self._without_words.table_for(None)
        return self._with_included(self._own_table(seat) if seat else self._public_table)

    def hint_for(self, seat: PlayerId, level: BotLevel = "normal") -> views.Hint:
        return guide.hint_for(self._draft, seat, self._words, level)

    def rules(self) -> views.Rules:
        return rules.rules_for(self.game, self.table, self._voices)

    def revealed(self, seat: PlayerId | None) -> Any:
        """The events with their private fields. Only for a round that is over."""
        if seat is None and self._without_words:
            return self._without_words.revealed(None)
        return [told_in_full(entry, self.table, self._voices) for entry in self.log]

    def table_for_operator(self, seat: PlayerId | None) -> views.TableView:
        """As a seat sees it or else as a host with no cards would, with user ids and metadata."""
        table = self.table
        if seat:
            view = self.table_for(seat)
        else:
            hosts = replace(
                self._public_table,
                code=table.code or None,
                legal_actions=legal_actions(self._draft, OPERATOR),
                recoveries=self._offers(with_codes=True),
            )
            view = self._with_included(hosts)
        return replace(
            view,
            players=tuple(replace(p, user_id=table.user_of(p.id)) for p in view.players),
            former_players=tuple(
                replace(p, user_id=table.user_of(p.id)) for p in view.former_players
            ),
            metadata=table.managed.metadata if table.managed else None,
        )

    def events_for(self, seat: PlayerId | None) -> Any:
        if seat is None and self._without_words:
            return self._without_words.events_for(None)
        return [
            told_to(seat, entry, self.table, self._voices)
            if seat and (seat in entry.event.personal_to() or seat in entry.event.insiders())
            else public
            for entry, public in zip(self.log, self._public_events, strict=True)
        ]

    def _encoded_table(self, seat: PlayerId | None) -> Any:
        """Spectators share one, and a move's reply shares one with its player's stream."""
        if seat not in self._encoded_tables:
            self._encoded_tables[seat] = Raw(msgspec.json.encode(self.table_for(seat)))
        return self._encoded_tables[seat]

    def _own_table(self, seat: PlayerId) -> views.TableView:
        table, public = self.table, self._public_table
        if seat == SCREEN:
            return replace(public, code=table.code or None)
        return replace(
            public,
            you=seat,
            code=None if table.is_muted(seat) else table.code or None,
            state=table.state and self.game.own_view(table.state, seat, public.state),
            legal_actions=legal_actions(self._draft, seat, self._steady.actions_of(seat)),
            recoveries=self._offers(with_codes=True) if seat == table.host else public.recoveries,
        )

    @cached_property
    def _without_words(self) -> "TableUpdate | None":
        """For a spectator, who may be a kicked guest. None if it holds no typed words anyway."""
        table, log = self.table, [entry.without_words() for entry in self.log]
        seats = [player.id for player in table.everyone()]
        state = table.state and reduce(self.game.erase_words, seats, table.state)
        if (state, log) == (table.state, self.log):
            return None
        return TableUpdate(self.game, replace(table, state=state), log, self.reset, self._style)

    @cached_property
    def _public_table(self) -> views.TableView:
        table, claim = self.table, self.table.claims.open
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
            host_claim=views.HostClaim(claim.player_id, moment(claim.takes_effect_at))
            if claim
            else None,
            you=None,
            locked=table.locked,
            managed=table.managed is not None,
            game_number=table.game_number,
            players=tuple(map(self._player, table.players.values())),
            former_players=tuple(
                views.FormerPlayer(p.id, *self._called(p)) for p in table.former.values()
            ),
            options=self._steady.options,
            settings=self._steady.settings,
            practice=table.practice is not None,
            has_forfeits=self.game.has_forfeits(table.options),
            waiting_on=self._draft.waiting_on(),
            deadline=moment(table.clock.deadline) if table.clock else None,
            auto_deal_at=moment_if(table.auto_deal_at),
            result=table.result,
            expires_at=moment(table.expires_at),
            forfeit=self._pending_forfeit(),
            recoveries=self._offers(with_codes=False),
            state=table.state and self.game.view(table.state, None),
            legal_actions=(),
            queue=table.queue,
            fixed=tuple(sorted(table.fixed)),
            stands_in_for=table.lender,
        )

    @cached_property
    def _public_events(self) -> list[Raw]:
        return [self._public_event(entry) for entry in self.log]

    @cached_property
    def _fitting(self) -> int:
        """How many of the events go in one page."""
        size = 0
        for count, entry in enumerate(self.log, 1):
            if (size := size + len(self._public_event(entry))) > PAGE_BYTES:
                return count
        return len(self.log)

    def _public_event(self, entry: LogEntry) -> Any:
        """Encoded once, and then copied into each viewer's reply."""
        return Raw(msgspec.json.encode(told_in_public(entry, self.table, self._voices)))

    @cached_property
    def _steady(self) -> Steady:
        return steady_for(self.game, self.table)

    @cached_property
    def _words(self) -> ButtonWords:
        return self._steady.words_in(self._style.language)

    @cached_property
    def _voices(self) -> Voices:
        return self._words.voices

    def _with_included(self, view: views.TableView) -> views.TableView:
        seat, state, legal = view.you, view.state, view.legal_actions
        if self._style.with_guide:
            view = replace(
                view, guide=guide.guide_for(self._draft, seat, state, legal, self._words)
            )
        if self._style.with_board:
            board = self._boards.own(seat, state, legal) if seat else self._boards.public
            view = replace(view, board=board)
        return view

    @cached_property
    def _boards(self) -> Boards:
        return Boards(self.game, self.table, self._public_table.state, self._voices.game)

    def _player(self, p: Player) -> views.Player:
        name, label = self._called(p)
        level = self.table.level_of(p) if p.bot else None
        muted, connected = p.muted_by is not None, p.bot or p.id in self.connected
        return views.Player(
            p.id, name, p.bot, p.away, p.left, p.opted_out, p.tally, muted, connected, level, label
        )

    def _called(self, player: Player) -> tuple[str, str | None]:
        """A name and, if sentences use another, that label."""
        voice = self._voices.table
        name, label = name_of(player, voice.language), voice.names[player.id]
        return name, None if label == name else label

    def _offers(self, with_codes: bool) -> tuple[views.SeatOffer, ...]:
        return tuple(
            views.SeatOffer(
                seat, moment(r.opens_at), moment(r.closes_at), r.code if with_codes else None
            )
            for seat, r in self.table.recoveries.items()
        )

    def _pending_forfeit(self) -> views.PendingForfeit | None:
        playing = self.table.status == "playing"
        if not playing or (owed := self.game.pending_forfeit(self.table.state)) is None:
            return None
        owed = forfeits.softened(owed, self.table)
        text = owed.tell(self._voices.game)
        if isinstance(owed, Drank):
            return views.PendingForfeit(
                "drink", owed.player_id, owed.shots, owed.sips, 0, owed.points, text
            )
        return views.PendingForfeit("punch", owed.target_id, 0, 0, owed.punches, owed.points, text)
