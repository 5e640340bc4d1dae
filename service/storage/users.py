"""Users, with their tokens' digests, their records and the leaderboards.

All of it shares one hash tag, so that one script can change every player of a game.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from service.storage.connection import Database, Script
from service.storage.documents import Command, Documents

_USERS = "lastcall:{users}"
_EXPIRIES, _TOKENS = f"{_USERS}:expiries", f"{_USERS}:tokens"

_BY_TOKEN = Script("""
local id = redis.call('HGET', KEYS[2], ARGV[1])
return id and redis.call('HGET', KEYS[1], id)
""").as_read()
_PAGE = Script("""
local found = {}
local entries = redis.call('ZREVRANGE', KEYS[2], ARGV[1], ARGV[2], 'WITHSCORES')
for at = 1, #entries, 2 do
  local ahead = redis.call('ZCOUNT', KEYS[2], '(' .. entries[at + 1], '+inf')
  found[#found + 1] = {ahead + 1, redis.call('HGET', KEYS[1], entries[at])}
end
return found
""").as_read()


class Skill(Struct, frozen=True, array_like=True):
    """openskill's estimate, and the rating that is shown for it."""

    mu: float
    sigma: float
    rating: int


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    games: int = 0
    wins: int = 0
    skill: Skill | None = None


class User(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    guest: bool = False
    token_digests: tuple[str, ...] = ()  # Newest first.
    expires_at: int = 0  # When the tokens lapse. 0 once they have.
    records: dict[str, Record] = {}  # By queue.
    lobbies: dict[str, str] = {}  # By queue, the only table of it at which they may be seated.
    banned: bool = False

    @property
    def has_account(self) -> bool:
        """Whether anything but a ban is kept of them."""
        return bool(self.token_digests or self.records)

    def ratings(self) -> dict[str, int]:
        """By queue, what the user is on its leaderboard with."""
        records = {} if self.banned else self.records
        return {queue: each.skill.rating for queue, each in records.items() if each.skill}


# By id. Whoever is missing doesn't exist.
Users = Mapping[str, User]


class UserStore(Documents[User]):
    """As a schedule, it names each user when their tokens lapse."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, User, _USERS, _EXPIRIES)

    def by_token(self, digest: str) -> User | None:
        data = self._database.run(_BY_TOKEN, [_USERS, _TOKENS], [digest])
        return self._decoded(data) if data else None

    def leaders(self, queue: str, skipped: int, most: int) -> list[tuple[int, User]]:
        """Each with their place, which those with equal ratings share."""
        found = self._database.run(_PAGE, [_USERS, _board(queue)], [skipped, skipped + most - 1])
        return [(place, self._decoded(data)) for place, data in found]

    def place_of(self, queue: str, rating: int) -> int:
        return int(self._database.read("ZCOUNT", _board(queue), f"({rating}", "+inf")) + 1

    def _index(self, user: User) -> Iterator[Command]:
        if user.expires_at:
            yield "ZADD", _EXPIRIES, str(user.expires_at), user.id
        yield from (("HSET", _TOKENS, digest, user.id) for digest in user.token_digests)
        for queue, rating in user.ratings().items():
            yield "ZADD", _board(queue), str(rating), user.id

    def _unindex(self, user: User) -> Iterator[Command]:
        yield "ZREM", _EXPIRIES, user.id
        yield from (("HDEL", _TOKENS, digest) for digest in user.token_digests)
        yield from (("ZREM", _board(queue), user.id) for queue in user.ratings())


def _board(queue: str) -> str:
    return f"{_USERS}:leaderboard:{queue}"
