"""Refusals that any table can give, whatever its game."""

from service.engine.errors import Refusal

INVALID_TOKEN = Refusal("invalid_token", "That token has no seat at this table.", 401)
READ_ONLY_TOKEN = Refusal("read_only_token", "A stream token can watch, but can't act.", 403)
NOT_HOST = Refusal("not_host", "Only the host may do that.", 403)
WRONG_RECOVERY_CODE = Refusal(
    "wrong_recovery_code", "That recovery code is wrong, used or out of date.", 403, "recovery_code"
)
TABLE_NOT_FOUND = Refusal("table_not_found", "There is no such table, or it has expired.", 404)
UNKNOWN_CODE = Refusal("unknown_code", "No table has that code.", 404, "code")
STALE_TURN = Refusal("stale_turn", "That turn is over.", field="turn")
AWAY = Refusal("away", "You have stepped away. Come back first.")
NO_CHANGE = Refusal("no_change", "That is so already.")
INVALID_PLAYER = Refusal("invalid_player", "That can't be done to that player.", field="player_id")
NAME_TAKEN = Refusal("name_taken", "Someone at this table has that name.", field="name")
TABLE_FULL = Refusal("table_full", "The table is full.")
TABLE_LOCKED = Refusal("table_locked", "The host has locked this table.")
RECOVERY_PENDING = Refusal(
    "recovery_pending", "The seat's holder can still say no. Try again soon."
)
CANNOT_CLAIM = Refusal("cannot_claim", "You can't ask to take over as host now.")
MANAGED_TABLE = Refusal("managed_table", "No player hosts this table, and no code joins it.")
OPEN_TABLE = Refusal("open_table", "Only a managed table seats users. This one is joined by code.")
CHAT_OFF = Refusal("chat_off", "Chat is switched off at this table.")
HINTS_OFF = Refusal("hints_off", "Hints are switched off at this table.")
NO_REPLAY = Refusal("no_replay", "A round is shown only once it is over.")
ROUND_NOT_FOUND = Refusal(
    "round_not_found", "That round hasn't been dealt, or is no longer kept.", 404, "round"
)
DECK_MISMATCH = Refusal("deck_mismatch", "The practice deck doesn't fit these players and options.")
ALREADY_APPLIED = Refusal(
    "already_applied", "This request was applied long ago, and its reply is no longer kept."
)
KEY_REUSED = Refusal(
    "idempotency_key_reused", "That Idempotency-Key was used for a different request.", 422
)
TOO_MANY_STREAMS = Refusal("too_many_streams", "Too many are watching.", 429, retry_after=15)
NO_SPECTATORS = Refusal("missing_token", "Only its players can see this table.", 401)
MUTED = Refusal("muted", "You are muted, so you can't send words of your own.", field="text")
NOTES_OFF = Refusal("notes_off", "Moves can't have words added at this table.", field="text")
MODERATION_OFF = Refusal("moderation_off", "Moderation is switched off at this table.")
UNKNOWN_MESSAGE = Refusal("unknown_message", "That event holds no typed words.", field="seq")
FIXED_BY_OPERATOR = Refusal(
    "fixed_by_operator", "The organiser has fixed that for this table.", 403
)
USER_REMOVED = Refusal("user_removed", "That player was removed from this table.", 403, "user_id")
