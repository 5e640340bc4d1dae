"""What can be asked of the pipeline: each command makes its change, and words its reply."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from service.engine.actions import Action
from service.engine.shapes import PlayerId
from service.tables.actions import dispatch
from service.tables.actions.draft import Draft
from service.tables.model import tokens
from service.tables.model.table import OPERATOR
from service.tables.viewing.render import TableUpdate
from service.tables.viewing.voices import PLAIN, Style


class Sender(Struct, frozen=True):
    """Who sends a request, and how they want its reply."""

    address: str = ""  # Whose limits count it. Empty for the operator, who has none.
    token: str = ""
    operator_key: str = ""
    idempotency_key: str | None = None
    style: Style = PLAIN
    log: dict[str, str] = {}  # The request's line, which gets the seat once that is known.
    user_token: str = ""


class Command(Struct, frozen=True, kw_only=True):
    """By itself it changes nothing, and so only lets what is due happen."""

    sender: Sender = Sender()
    body: Any = None
    even_when_full: bool = False  # Whether it is committed although Redis is full.

    def apply(self, draft: Draft, seat: PlayerId) -> Sequence[PlayerId]:
        """Returns the seats that the reply is for, or raises RefusedError."""
        return ()

    def reply(self, update: TableUpdate, seats: Sequence[PlayerId]) -> bytes:
        return b""

    def request_key(self) -> bytes:
        """The name under which the reply is kept for a retry. Empty if it isn't kept."""
        return b""

    def only_what_is_due(self) -> "Command":
        return Command(sender=Sender(self.sender.address), even_when_full=self.even_when_full)

    def fingerprint(self) -> bytes:
        """Tells a retry from another request that has the same key."""
        body = msgspec.json.encode(self.body, order="sorted")
        return hashlib.blake2b(body, digest_size=8).digest()


class Act(Command, frozen=True):
    """An action by the token's seat, or by the operator."""

    body: Action[Any]

    def apply(self, draft: Draft, seat: PlayerId) -> Sequence[PlayerId]:
        seat = OPERATOR if self.sender.operator_key else seat
        dispatch.act(draft, seat, self.body)
        return (seat,)

    def reply(self, update: TableUpdate, seats: Sequence[PlayerId]) -> bytes:
        return update.styled(self.sender.style).message_for(seats[0])

    def request_key(self) -> bytes:
        sender, key = self.sender, self.sender.idempotency_key
        return tokens.request_key(sender.token or sender.operator_key, key) if key else b""


class Change(Command, frozen=True):
    """A change that the service itself makes, such as an erasure."""

    change: Callable[[Draft], None]

    def apply(self, draft: Draft, seat: PlayerId) -> Sequence[PlayerId]:
        self.change(draft)
        return ()
