"""Counting and rating each finished game of a queue, and showing the outcome."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from openskill.models import PlackettLuce

from service.online import views
from service.storage.users import Record, Skill, User, Users, UserStore

FIRST_RATING = 1000
POINTS_PER_SKILL = 40

_MODEL = PlackettLuce()


class Finisher(Struct, frozen=True):
    user_id: str
    place: int
    won: bool
    # Those from one network aren't rated against each other. It is empty in an unrated game.
    network: str


class Ratings:
    def __init__(self, store: UserStore) -> None:
        self._store = store

    def count_game(self, game_id: str, queue: str, finishers: Sequence[Finisher]) -> None:
        """Safe to repeat: a game is counted once."""
        ids = [finisher.user_id for finisher in finishers]
        self._store.change(ids, partial(after_game, queue, finishers), once=game_id)

    def profile_of(self, user: User) -> views.Profile:
        records, ratings = [], user.ratings()
        for queue, record in user.records.items():
            rating = ratings.get(queue)
            place = None if rating is None else self._store.place_of(queue, rating)
            records.append(views.QueueRecord(queue, record.games, record.wins, rating, place))
        return views.Profile(views.Account(user.id, user.name), tuple(records))

    def leaderboard(
        self, queue: str, skipped: int, most: int, me: str | None, with_ids: bool
    ) -> views.Leaderboard:
        entries, leaders = [], self._store.leaders(queue, skipped, most + 1)
        for place, user in leaders[:most]:
            record, rating = user.records[queue], user.ratings()[queue]
            you, user_id = user.id == me, user.id if with_ids else None
            entries.append(
                views.LeaderboardEntry(
                    place, user.name, rating, record.games, record.wins, you, user_id
                )
            )
        return views.Leaderboard(
            tuple(entries), str(skipped + most) if len(leaders) > most else None
        )


def after_game(queue: str, finishers: Sequence[Finisher], users: Users) -> Users:
    """Whoever has been erased since the game ended is left out of it."""
    records = {
        each: users[each.user_id].records.get(queue, Record())
        for each in finishers
        if each.user_id in users
    }
    changed = {}
    for finisher, record in records.items():
        skill, user = record.skill, users[finisher.user_id]
        if rivals := [other for other in records if other.network != finisher.network]:
            skill = _first_skill(
                [(records[each].skill, each.place) for each in (finisher, *rivals)]
            )
        counted = Record(record.games + 1, record.wins + finisher.won, skill)
        changed[user.id] = replace(user, records=user.records | {queue: counted})
    return changed


def _first_skill(players: Sequence[tuple[Skill | None, int]]) -> Skill:
    """What the first player's skill becomes, in a game that these finished in these places."""
    teams = [
        [_MODEL.rating(skill.mu, skill.sigma) if skill else _MODEL.rating()] for skill, _ in players
    ]
    rated = _MODEL.rate(teams, ranks=[place for _, place in players])[0][0]
    # The ordinal is the least that the skill is likely to be, so a few lucky games aren't enough.
    return Skill(rated.mu, rated.sigma, round(FIRST_RATING + POINTS_PER_SKILL * rated.ordinal()))
