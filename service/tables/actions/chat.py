"""Chat, which changes nothing at the table but its log."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta

from service.engine.errors import Refusal
from service.engine.shapes import PlayerId, Text
from service.engine.wording import Label
from service.tables.actions.draft import Draft, TableAction
from service.tables.model.events import ChatMessage
from service.tables.refusals import CHAT_OFF


class Say(TableAction, frozen=True, tag="say"):
    """Send a message to everyone at the table. A spectator with no token isn't shown its words."""

    label = Label("Say something")
    typed_fields = ("text",)
    refusals = (CHAT_OFF,)
    example = {"text": "Good luck"}

    text: Annotated[Text, Meta(min_length=1)] = ""

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if state.table.settings.chat else CHAT_OFF

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        return (cls(needs=("text",)),)

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.announce(ChatMessage(seat, self.text))
