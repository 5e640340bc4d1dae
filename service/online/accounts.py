"""Signing users in, knowing them by their tokens, and forgetting them."""

from msgspec.structs import replace

from service.engine.errors import Refusal, RefusedError, refuse_if
from service.operator import background
from service.operator.erasure import Erasure
from service.storage.clock import RedisClock
from service.storage.users import User, Users, UserStore
from service.tables.model import tokens

KEPT_TOKENS = 10
# A user's lifetime is renewed in steps of this share of it, so that most requests write nothing.
RENEWALS_IN_A_LIFETIME = 100

INVALID_USER_TOKEN = Refusal(
    "invalid_user_token", "That user token is wrong or has expired. Sign in again.", 401
)
BANNED = Refusal("banned", "This account has been banned.", 403)


class Accounts:
    def __init__(
        self, store: UserStore, erasure: Erasure, clock: RedisClock, lifetime_ms: int
    ) -> None:
        self._store, self._erasure, self._now_ms = store, erasure, clock.now_ms
        self._lifetime_ms = lifetime_ms

    def start(self) -> None:
        poll_seconds = min(60, self._lifetime_ms / 1000)
        background.work_through(self._store, self._expire, at_once=8, poll_seconds=poll_seconds)

    def sign_in(self, user_id: str | None, name: str, secret: str) -> tuple[User, str]:
        """With no id, as a new guest. The same secret gives the same guest and the same token."""
        is_guest, user_id = user_id is None, user_id or tokens.guest_id(secret)
        token = tokens.user_token(secret, user_id)
        digest = tokens.digest(token)

        def add_token(users: Users) -> Users:
            user = users.get(user_id) or User(user_id, name, is_guest)
            refuse_if(BANNED if user.banned else None)
            digests = tuple(dict.fromkeys((digest, *user.token_digests)))[:KEPT_TOKENS]
            return {user_id: self._renewed(replace(user, name=name, token_digests=digests))}

        return self._store.change([user_id], add_token)[user_id], token

    def user_of(self, token: str) -> User:
        user, now = self._store.by_token(tokens.digest(token)), self._now_ms()
        if user and now < user.expires_at < now + self._lifetime_ms:
            user = self._store.change_one(user.id, self._renewed)
        if not user or user.expires_at <= now:
            raise RefusedError(INVALID_USER_TOKEN)
        refuse_if(BANNED if user.banned else None)
        return user

    def rename(self, user_id: str, name: str) -> User | None:
        return self._store.change_one(user_id, lambda user: replace(user, name=name))

    def erase(self, user_id: str) -> int | None:
        """As `Erasure.erase_user`. The tokens go last, so that a user can repeat a failed call."""
        existed = bool(self._store.get([user_id]))
        tables = self._erasure.erase_user(user_id)
        self._store.remove(user_id)
        return 0 if existed and tables is None else tables

    def _renewed(self, user: User) -> User:
        step_ms = self._lifetime_ms // RENEWALS_IN_A_LIFETIME
        return replace(user, expires_at=self._now_ms() + self._lifetime_ms + step_ms)

    def _expire(self, user_id: str) -> None:
        def lapsed(user: User) -> User | None:
            if user.expires_at > self._now_ms():
                return user
            if user.guest or not (user.records or user.banned):
                return None
            # They can sign in again, and then find their records, or their ban.
            return replace(user, token_digests=(), expires_at=0, lobbies={})

        self._store.change_one(user_id, lapsed)
