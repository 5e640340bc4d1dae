"""Users, with their tokens' digests, their records and the leaderboards.

All of it shares one hash tag, so that one script can change every player of a game. A change is
worked out in Python, and written only if its users are still as they were read. The tokens, the
leaderboards and the schedule of expiries follow from the users, and are written with them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec
from msgspec import Struct

from service.storage.connection import Database, Script
from service.storage.errors import UnavailableError
from service.storage.schedule import Schedule
from service.storage.store import OUTBOX_LIFETIME_MS

LEASE_MS = 30_000
MOST_ATTEMPTS = 100

_PREFIX = "lastcall:{users}"
_EXPIRIES, _USERS, _TOKENS = f"{_PREFIX}:expiries", _PREFIX, f"{_PREFIX}:tokens"

# A full Redis takes no new user. It goes on serving, rating and erasing those whom it has, since
# it refuses only a script's first write, and their commands begin with a removal.
_SWAP = Script(f"""
local expected, commands, done = cjson.decode(ARGV[1]), cjson.decode(ARGV[2]), ARGV[3]
if done ~= '' and redis.call('EXISTS', done) == 1 then return 1 end
for id, data in pairs(expected) do
  if (redis.call('HGET', KEYS[1], id) or '') ~= data then return 0 end
end
for _, command in ipairs(commands) do redis.call(unpack(command)) end
if done ~= '' then redis.call('SET', done, '', 'PX', {OUTBOX_LIFETIME_MS}) end
return 1
""")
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


class UserStore(Schedule):
    """As a schedule, it names each user when their tokens lapse."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, [_EXPIRIES], LEASE_MS)

    def by_token(self, digest: str) -> User | None:
        data = self._database.run(_BY_TOKEN, [_USERS, _TOKENS], [digest])
        return _decoded(data) if data else None

    def change(self, ids: Sequence[str], change: Callable[[Users], Users], once: str = "") -> Users:
        """Returns the users as they became.

        `change` may be given its own result, if a reply is lost. One that mustn't be applied
        twice needs a name, `once`, which is remembered for as long as an outbox lasts.
        """
        done = once and f"{_PREFIX}:done:{once}"
        for _ in range(MOST_ATTEMPTS):
            stored = dict(zip(ids, self._database.read("HMGET", _USERS, *ids), strict=True))
            before = {id_: _decoded(data) for id_, data in stored.items() if data}
            if (after := change(before)) == before:
                return after
            commands = [each for id_ in ids for each in _writes(before.get(id_), after.get(id_))]
            keys = dict.fromkeys([_USERS, *(command[1] for command in commands), done or _USERS])
            expected = {id_: (data or b"").decode() for id_, data in stored.items()}
            plan = map(msgspec.json.encode, (expected, commands))
            if self._database.run(_SWAP, list(keys), [*plan, done]):
                return after
        raise UnavailableError("a change to a user lost too many races")

    def change_one(self, user_id: str, change: Callable[[User], User | None]) -> User | None:
        """Does nothing if there is no such user. A change that returns None deletes them."""

        def change_all(users: Users) -> Users:
            changed = change(users[user_id]) if users else None
            return {user_id: changed} if changed else {}

        return self.change([user_id], change_all).get(user_id)

    def get(self, ids: Sequence[str]) -> Users:
        found = map(_decoded, filter(None, self._database.read("HMGET", _USERS, *ids)))
        return {user.id: user for user in found}

    def leaders(self, queue: str, skipped: int, most: int) -> list[tuple[int, User]]:
        """Each with their place, which those with equal ratings share."""
        found = self._database.run(_PAGE, [_USERS, _board(queue)], [skipped, skipped + most - 1])
        return [(place, _decoded(data)) for place, data in found]

    def place_of(self, queue: str, rating: int) -> int:
        return int(self._database.read("ZCOUNT", _board(queue), f"({rating}", "+inf")) + 1


def _board(queue: str) -> str:
    return f"{_PREFIX}:leaderboard:{queue}"


def _decoded(data: bytes) -> User:
    try:
        return msgspec.json.decode(data, type=User)
    except msgspec.ValidationError:
        # Writing it back would erase what this release doesn't know.
        raise UnavailableError("a user was stored by a newer release") from None


def _writes(before: User | None, after: User | None) -> Iterator[tuple[str, ...]]:
    """The commands that turn one into the other."""
    if before:
        yield "HDEL", _USERS, before.id
        yield "ZREM", _EXPIRIES, before.id
        yield from (("HDEL", _TOKENS, digest) for digest in before.token_digests)
        yield from (("ZREM", _board(queue), before.id) for queue in before.ratings())
    if after:
        yield "HSET", _USERS, after.id, msgspec.json.encode(after).decode()
        if after.expires_at:
            yield "ZADD", _EXPIRIES, str(after.expires_at), after.id
        yield from (("HSET", _TOKENS, digest, after.id) for digest in after.token_digests)
        for queue, rating in after.ratings().items():
            yield "ZADD", _board(queue), str(rating), after.id
