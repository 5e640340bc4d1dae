"""Putting users, queues and ratings together, and starting their background work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from service.engine.game import AnyGame
from service.online.accounts import Accounts
from service.online.finished_games import FinishedGames
from service.online.identities import Identities
from service.online.matching import Matching
from service.online.oversight import Oversight
from service.online.queues import Queue, load_queues
from service.online.ratings import Ratings
from service.operator.wiring import Operator
from service.settings import Settings
from service.storage.clock import RedisClock
from service.storage.connection import Database
from service.storage.lobbies import Lobbies
from service.storage.users import UserStore
from service.tables.pipeline.pipeline import Pipeline


@dataclass(frozen=True)
class Online:
    accounts: Accounts
    identities: Identities | None  # None unless there is an identity provider.
    queues: Mapping[str, Queue]
    matching: Matching
    ratings: Ratings
    oversight: Oversight


class OnlineWiring:
    """In two steps, since the pipeline needs `finished_games`, and the rest needs the pipeline."""

    def __init__(self, settings: Settings, games: Sequence[AnyGame], database: Database) -> None:
        self._settings, self._queues = settings, load_queues(settings, games)
        self._users, self._lobbies = UserStore(database), Lobbies(database)
        self._ratings = Ratings(self._users)
        self.finished_games = FinishedGames(self._ratings)

    def start(self, clock: RedisClock, pipeline: Pipeline, operator: Operator) -> Online:
        settings, queues, identities = self._settings, self._queues, None
        accounts = Accounts(self._users, operator.erasure, clock, settings.user_ttl * 1000)
        accounts.start()
        if settings.jwks_url:
            identities = Identities(settings.jwks_url, settings.jwt_issuer, settings.jwt_audience)
        heeds_addresses = settings.rate_limits == "on"
        matching = Matching(queues, pipeline, self._lobbies, self._users, heeds_addresses)
        oversight = Oversight(self._users, self._ratings, pipeline, operator)
        return Online(accounts, identities, queues, matching, self._ratings, oversight)
