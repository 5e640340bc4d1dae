"""Refusals: why a request is turned down, as a stable code and a sentence for the player.

Sentences name no drink, blow or crude title, so that one serves every wording. They are translated
when they are sent, so one with values in it must be made by `phrase`.
"""

from msgspec import Struct
from msgspec.structs import replace


class Refusal(Struct, frozen=True):
    code: str
    detail: str
    status: int = 409
    field: str | None = None
    retry_after: int | None = None
    # For a clean table, where `detail` has to name an option by a crude name.
    clean_detail: str | None = None

    def saying(self, detail: str, field: str | None = None) -> "Refusal":
        """The same refusal, with a sentence about the case in hand."""
        return replace(self, detail=detail, field=field or self.field)

    def worded(self, clean: bool) -> "Refusal":
        return self.saying(self.clean_detail) if clean and self.clean_detail else self


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.detail)
        self.refusal = refusal


def refuse_if(refusal: Refusal | None) -> None:
    if refusal:
        raise RefusedError(refusal)


WRONG_PHASE = Refusal("wrong_phase", "That can't be done at this point in the game.")
NOT_YOUR_TURN = Refusal("not_your_turn", "It isn't your turn.")
NOT_PLAYING = Refusal("not_playing", "You are watching until the next deal that you can join.")
UNKNOWN_PLAYER = Refusal("unknown_player", "That player has no seat here.", field="player_id")
NOT_ENOUGH_PLAYERS = Refusal("not_enough_players", "The game needs more players or bots.")
CONFLICTING_OPTIONS = Refusal(
    "conflicting_options", "Two options contradict each other.", 422, "options"
)
INVALID_DECK = Refusal(
    "invalid_deck", "A practice deck doesn't fit this game.", 422, "practice.decks"
)
INVALID_SCENE = Refusal(
    "invalid_scene",
    "That scene can't be reached with these players, options and decks.",
    422,
    "practice.scene",
)
TEXT_TOO_LONG = Refusal("text_too_long", "The text is too long.", 413, "text")
