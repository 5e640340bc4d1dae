"""What the operator can learn of a user, and do about them."""

import contextlib
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from service.engine.errors import refuse_if
from service.online import exports, views
from service.online.accounts import BANNED
from service.online.ratings import Ratings
from service.operator.search import Filter
from service.operator.wiring import Operator
from service.storage.errors import DamagedTableError, MissingTableError, NewerFormatError
from service.storage.reports import Party
from service.storage.users import User, Users, UserStore
from service.tables.actions.draft import Draft
from service.tables.actions.moderation import Kick
from service.tables.model.table import OPERATOR, Player
from service.tables.pipeline.commands import Change
from service.tables.pipeline.pipeline import Pipeline


class Oversight:
    def __init__(
        self, store: UserStore, ratings: Ratings, pipeline: Pipeline, operator: Operator
    ) -> None:
        self._store, self._ratings, self._pipeline = store, ratings, pipeline
        self._search, self._reports = operator.search, operator.reports

    def find(self, user_id: str) -> User | None:
        """Also someone who never signed in, and whom only a table or a report knows."""
        if user := self._store.get([user_id]).get(user_id):
            return user
        tables, _ = self._search.page(Filter(user_id, former=True), "", 1)
        known: list[Player | Party] = [player for table in tables for player in table.everyone()]
        known += [party for report in self._reports.naming(user_id) for party in report.parties]
        return next((User(user_id, each.name) for each in known if each.user_id == user_id), None)

    def details(self, user: User) -> views.UserDetails:
        profile = self._ratings.profile_of(user)
        return views.UserDetails(
            profile.user, profile.records, user.has_account, user.guest, user.banned
        )

    def set_banned(self, user: User, banned: bool) -> User:
        """Safe to repeat. The ban is stored first, so that they can't sit down again meanwhile."""

        def change(users: Users) -> Users:
            changed = replace(users.get(user.id, user), banned=banned)
            return {user.id: changed} if changed.has_account or banned else {}

        self._store.change([user.id], change)
        if banned:
            self._unseat(user.id)
        return replace(user, banned=banned)

    def banned_among(self, user_ids: Sequence[str]) -> list[str]:
        return [user.id for user in self._store.get(user_ids).values() if user.banned]

    def uphold_bans(self, user_ids: Sequence[str]) -> None:
        """For users who have just sat down, since a ban may have come after they were let in."""
        for user_id in (banned := self.banned_among(user_ids)):
            self._unseat(user_id)
        refuse_if(BANNED if banned else None)

    def export(self, user: User) -> exports.UserExport:
        table_ids = dict(self._search.every_table_of(user.id))
        return exports.UserExport(
            self.details(user),
            tuple(exports.seats_of(self._pipeline, table_ids, user.id)),
            tuple(exports.part_of(each, user.id) for each in self._reports.naming(user.id)),
        )

    def _unseat(self, user_id: str) -> None:
        """A table that this instance can't read fails the call, but only after the others."""
        kick, failure = Change(partial(_kick, user_id=user_id), even_when_full=True), None
        for table_id, _ in self._search.every_table_of(user_id):
            try:
                with contextlib.suppress(MissingTableError, DamagedTableError):
                    self._pipeline.run(self._pipeline.stored(table_id), kick)
            except NewerFormatError as error:
                failure = error
        if failure:
            raise failure


def _kick(draft: Draft, user_id: str) -> None:
    if seat := draft.table.seat_of_user(user_id):
        Kick(seat).apply(draft, OPERATOR)
