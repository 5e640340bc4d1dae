"""Secrets. A table stores only a digest, from which neither of a seat's tokens can be found.

token → stream token → digest, each by a one-way hash.
"""

import hashlib
import secrets
from base64 import urlsafe_b64encode

from service.engine.errors import RefusedError
from service.engine.shapes import PlayerId
from service.storage.store import KEY_LENGTH
from service.tables.model.table import SCREEN, AnyTable
from service.tables.refusals import INVALID_TOKEN, NO_SPECTATORS

# No vowels, so that a code spells no word, and nothing that looks like another character.
CODE_ALPHABET = "BCDFGHJKMNPQRTVWXZ346789"
CODE_LENGTH = 6
_STREAM_PREFIX = "lcs_"
_USER_PREFIX = "lcu_"


def _text(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=32).digest()


def _derive(secret: str, purpose: str) -> bytes:
    return hashlib.blake2b(purpose.encode(), key=_hash(secret), digest_size=32).digest()


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def table_id(secret: str) -> str:
    return _derive(secret, "table").hex()[:24]


def readable_code(secret: str, attempt: int = 0, length: int = CODE_LENGTH) -> str:
    number, letters = int.from_bytes(_derive(secret, f"code {attempt}")), []
    for _ in range(length):
        number, index = divmod(number, len(CODE_ALPHABET))
        letters.append(CODE_ALPHABET[index])
    return "".join(letters)


def seat_token(secret: str, table: str, seat: PlayerId) -> str:
    return "lct_" + _text(_derive(secret, f"token {table} {seat}")[:24])


def guest_id(secret: str) -> str:
    return "guest-" + _derive(secret, "guest").hex()[:24]


def user_token(secret: str, user_id: str) -> str:
    return _USER_PREFIX + _text(_derive(secret, f"user {user_id}")[:24])


def is_user_token(token: str) -> bool:
    return token.startswith(_USER_PREFIX)


def stream_token(token: str) -> str:
    return _STREAM_PREFIX + _text(_hash("stream " + token)[:24])


def is_stream_token(token: str) -> bool:
    return token.startswith(_STREAM_PREFIX)


def digest(token: str) -> str:
    """The same for a token and for its stream token."""
    reading = token if is_stream_token(token) else stream_token(token)
    return _text(_hash(reading)[:15])


def request_key(scope: str, key: str) -> bytes:
    return _derive(scope, "request " + key)[:KEY_LENGTH]


def seat_of(table: AnyTable, token_digest: str) -> PlayerId:
    for player in table.players.values():
        if token_digest == player.token_digest or token_digest in player.earlier_digests:
            return player.id
    raise RefusedError(INVALID_TOKEN)


def viewer_of(table: AnyTable, token_digest: str | None) -> PlayerId | None:
    """A seat or SCREEN. With no token, the viewer is a spectator."""
    if token_digest is None:
        if not table.settings.spectators:
            raise RefusedError(NO_SPECTATORS)
        return None
    if (screen := table.screen) and screen.token_digest == token_digest:
        if table.has_left(screen.player_id) or table.is_muted(screen.player_id):
            raise RefusedError(INVALID_TOKEN)
        return SCREEN
    return seat_of(table, token_digest)
