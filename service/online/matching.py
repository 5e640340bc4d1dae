"""Seating users in queues' lobbies, with no lock that a crash could leave held.

Two facts keep it right across instances. A lobby that has stopped taking people never takes one
again, and only then does its queue get another, so every lobby fills before the next begins. And a
user's record names a lobby before they are seated in it, and names another only once that one is
closed to them, so no two requests can seat them twice.
"""

import contextlib
import hashlib
from collections.abc import Callable, Mapping
from functools import partial

from gevent.lock import Semaphore
from msgspec.structs import replace

from service.engine.errors import RefusedError
from service.engine.shapes import PlayerId
from service.online.accounts import INVALID_USER_TOKEN
from service.online.queues import Queue
from service.storage.errors import DamagedTableError, MissingTableError, UnavailableError
from service.storage.lobbies import Lobbies
from service.storage.users import User, UserStore
from service.tables.actions import arrivals
from service.tables.actions.draft import Draft
from service.tables.model import tokens
from service.tables.model.table import AnyTable, AutoDeal, Managed
from service.tables.pipeline import admissions
from service.tables.pipeline.commands import Sender
from service.tables.pipeline.pipeline import Pipeline, Reply
from service.tables.refusals import ALREADY_APPLIED, TABLE_FULL
from service.tables.viewing.feeds import TABLE_GONE
from service.tables.viewing.render import Cursor

MOST_LOBBIES_TRIED = 100
LINE_SECONDS = 5
# A queue remembers its lobby for this much longer than the lobby can wait.
SPARE_MS = 60_000


class Matching:
    def __init__(
        self,
        queues: Mapping[str, Queue],
        pipeline: Pipeline,
        lobbies: Lobbies,
        users: UserStore,
        heeds_addresses: bool,
    ) -> None:
        self._pipeline, self._lobbies, self._users = pipeline, lobbies, users
        self._heeds_addresses = heeds_addresses
        # A worker lets in a table's worth at a time, or a crowd would all race for every seat.
        self._lines = {name: Semaphore(queue.seats) for name, queue in queues.items()}

    def join(self, queue: Queue, user: User, sender: Sender) -> tuple[str, Reply]:
        """The table's id, and the admission."""
        line = self._lines[queue.name]
        if not line.acquire(timeout=LINE_SECONDS):
            raise UnavailableError("a queue's joiners waited for too long")
        try:
            table_id = user.lobbies.get(queue.name, "")
            for _ in range(MOST_LOBBIES_TRIED):
                if table_id and (reply := self._try_table(queue, table_id, user, sender)):
                    return table_id, reply
                table_id = self._move_on(queue, user, closed_id=table_id)
            raise UnavailableError("a joiner lost too many races")
        finally:
            line.release()

    def waiting_in(self, queue: Queue, address: str) -> int:
        table_id, is_made = self._lobbies.find(queue.name)
        with contextlib.suppress(*TABLE_GONE):
            if is_made:
                table = self._pipeline.read(table_id, Cursor(), 0, address).table
                return len(table.people()) if _takes_people(table) else 0
        return 0

    def _move_on(self, queue: Queue, user: User, closed_id: str) -> str:
        """Returns the lobby that the user's record now names, perhaps by another's request."""
        new_id, lifetime_ms = tokens.table_id(tokens.new_secret()), queue.wait_seconds * 1000
        open_id = self._lobbies.open(queue.name, closed_id, new_id, lifetime_ms + SPARE_MS)

        def with_open_lobby(stored: User) -> User:
            if stored.lobbies.get(queue.name, "") != closed_id:
                return stored
            return replace(stored, lobbies=stored.lobbies | {queue.name: open_id})

        if (changed := self._users.change_one(user.id, with_open_lobby)) is None:
            raise RefusedError(INVALID_USER_TOKEN)
        return changed.lobbies.get(queue.name, "")

    def _try_table(self, queue: Queue, table_id: str, user: User, sender: Sender) -> Reply | None:
        """None if the table is closed to this user for good."""
        seat = partial(self._seat, queue, user, sender.address)
        admit = partial(admissions.admit, self._pipeline, find_seat=seat, sender=sender, body={})
        try:
            # Asked before the table is, or one that was made in between would pass for deleted.
            if self._lobbies.find(queue.name) == (table_id, False):
                reply = self._make_or_join(queue, table_id, user, admit)
                self._lobbies.mark_made(queue.name, table_id)
                return reply
            return admit(self._pipeline.cached(table_id))
        except (MissingTableError, DamagedTableError):
            return None
        except RefusedError as error:
            if error.refusal.code != TABLE_FULL.code:
                raise
            return None

    def _make_or_join(
        self, queue: Queue, table_id: str, user: User, admit: Callable[[AnyTable], Reply]
    ) -> Reply:
        with contextlib.suppress(MissingTableError):
            return admit(self._pipeline.cached(table_id))
        try:
            return admit(arrivals.blank_table(_setup(queue, user), table_id, code=""))
        except RefusedError as error:
            if error.refusal != ALREADY_APPLIED:
                raise
        return admit(self._pipeline.stored(table_id))  # Someone else has just made it.

    def _seat(self, queue: Queue, user: User, address: str, draft: Draft) -> PlayerId:
        table = draft.table
        if table.seat_of_user(user.id) and table.status != "finished":
            return arrivals.add_device(draft, user.id)
        if not table.history:
            (seat,) = arrivals.seat_founders(draft, _setup(queue, user))
        elif _takes_people(table):
            seat = arrivals.seat_user(
                draft, user.name, user.id, only_in_lobby=True, keep_tokens=False
            )
        else:
            raise RefusedError(TABLE_FULL)
        if queue.rated:
            network = _network(table, address) if self._heeds_addresses else seat
            draft.change_player(seat, network=network)
        return seat


def _takes_people(table: AnyTable) -> bool:
    """A full lobby has dealt. One that everybody has left stays empty."""
    is_first_lobby = table.status == "lobby" and table.game_number == 1
    return is_first_lobby and bool(table.people()) and not table.locked


def _setup(queue: Queue, founder: User) -> arrivals.Setup:
    auto_deal = AutoDeal(queue.wait_seconds, queue.seats)
    return arrivals.Setup(
        queue.game,
        (founder.name,),
        options=queue.option_changes,
        settings=queue.settings,
        managed=Managed(auto_deal=auto_deal, webhooks=queue.webhooks, queue=queue.name),
        user_ids=(founder.id,),
    )


def _network(table: AnyTable, address: str) -> str:
    """It can be compared only within this table, and is too short to name an address."""
    return hashlib.blake2b(f"{table.id} {address}".encode(), digest_size=3).hexdigest()
