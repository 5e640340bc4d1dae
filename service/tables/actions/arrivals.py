"""How people come to a table: by founding it, by its code, or seated by the operator."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from service.engine.errors import INVALID_DECK, Refusal, RefusedError, refuse_if
from service.engine.game import AnyGame
from service.engine.language import phrase
from service.engine.shapes import PlayerId
from service.storage.store import FORMAT
from service.tables.actions import hosting, recovery, scenes, seats
from service.tables.actions.draft import Draft
from service.tables.model.fixed import LOCK, Fixed
from service.tables.model.settings import Practice, TableSettings, never_stuck
from service.tables.model.table import AnyTable, Managed, Table
from service.tables.refusals import (
    OPEN_TABLE,
    TABLE_LOCKED,
    TABLE_NOT_FOUND,
    UNKNOWN_CODE,
    USER_REMOVED,
)


class Setup(Struct, frozen=True):
    """What a new table is made from."""

    game: AnyGame
    players: tuple[str, ...]
    bots: int = 0
    options: Mapping[str, Any] = {}
    settings: TableSettings = TableSettings()
    practice: Practice | None = None
    managed: Managed | None = None
    user_ids: tuple[str, ...] = ()  # Of the first of `players`. A managed table has all.
    host_user_id: str | None = None
    has_code: bool = True
    fixed: Fixed = {}


def blank_table(setup: Setup, table_id: str, code: str) -> AnyTable:
    game, scene = setup.game, scenes.asked_for(setup.game, setup.practice)
    changes = {**setup.options, **(scene.options if scene else {})}
    options = hosting.changed_options(game, game.options_type(), changes, setup.settings)
    players = len(setup.players) + setup.bots
    if scene:
        players = max(players, scenes.fewest_players(game, options, scene))
    for number, deck in enumerate(setup.practice.decks if setup.practice else ()):
        if flaw := game.deck_flaw(deck, options, players):
            detail = phrase(
                "Practice deck {number} doesn't fit. {why}", number=number + 1, why=flaw
            )
            field = f"practice.decks.{number}"
            raise RefusedError(INVALID_DECK.saying(detail, field))
    table: AnyTable = Table(
        table_id, game.name, code, options, setup.settings, setup.practice, FORMAT
    )
    table = replace(table, managed=setup.managed)
    fixed = setup.fixed if table.has_a_host else {}
    return replace(table, settings=never_stuck(setup.settings, table.has_a_host), fixed=fixed)


def founding(
    blank: AnyTable, setup: Setup, let_others_run: Callable[[], object] = lambda: None
) -> Callable[[Draft], list[PlayerId]]:
    """What fills a new table and returns its people. What it would refuse is raised now."""
    rehearsal, scene = Draft(setup.game, blank, now=0), scenes.asked_for(setup.game, setup.practice)
    seat_founders(rehearsal, setup)
    if scene is None or scene is scenes.LOBBY:
        return partial(seat_founders, setup=setup)
    script = scenes.rehearse(rehearsal, scene, let_others_run)

    def open_the_scene(draft: Draft) -> list[PlayerId]:
        people = seat_founders(draft, setup)
        scenes.perform(draft, script)
        return people

    return open_the_scene


def seat_founders(draft: Draft, setup: Setup) -> list[PlayerId]:
    draft.change(created_at=draft.now)
    try:
        people = [seats.add_player(draft, name) for name in setup.players]
        for seat, user_id in zip(people, setup.user_ids, strict=False):
            draft.change_player(seat, user_id=user_id)
            if user_id == setup.host_user_id:
                draft.change(host=seat)
        for _ in range(setup.bots):
            seats.add_player(draft, None, bot=True)
        if scene := scenes.asked_for(setup.game, setup.practice):
            people += scenes.supply_players(draft, scene)
    except RefusedError as error:
        raise RefusedError(replace(error.refusal, field="players")) from None
    return people


def join(draft: Draft, code: str, name: str, user_id: str | None = None) -> PlayerId:
    table = draft.table
    refuse_if(_wrong_code(table, code))
    if user_id and table.seat_of_user(user_id):
        return add_device(draft, user_id)
    if table.locked and (table.host or LOCK in table.fixed):
        raise RefusedError(TABLE_LOCKED)
    if user_id and (seat := table.last_seat_of_user(user_id)):
        refuse_if(_was_removed(table, user_id))
        return seats.readmit(draft, seat, name)
    return seats.add_player(draft, name, user_id=user_id)


def add_device(draft: Draft, user_id: str) -> PlayerId:
    """To a user who has no seat there, the table is as good as missing."""
    if (seat := draft.table.seat_of_user(user_id)) is None:
        raise RefusedError(TABLE_NOT_FOUND.saying("You have no seat at that table."))
    recovery.move_to_new_device(draft, seat, keep_tokens=True)
    return seat


def recover(draft: Draft, code: str, recovery_code: str) -> PlayerId:
    refuse_if(_wrong_code(draft.table, code))
    return recovery.recover(draft, recovery_code)


def _wrong_code(table: AnyTable, code: str) -> Refusal | None:
    """For a player, who can use neither a replaced code nor a managed table's."""
    return UNKNOWN_CODE if table.managed or table.code != code else None


def seat_user(
    draft: Draft, name: str, user_id: str, only_in_lobby: bool, keep_tokens: bool
) -> PlayerId:
    """A user who has a seat already keeps it, and its name."""
    table = draft.table
    if not table.managed:
        raise RefusedError(OPEN_TABLE)
    if seat := table.seat_of_user(user_id):
        recovery.move_to_new_device(draft, seat, keep_tokens)
        return seat
    if only_in_lobby and table.status != "lobby":
        raise RefusedError(hosting.NOT_WHILE[table.status])
    if table.locked:
        raise RefusedError(TABLE_LOCKED)
    if seat := table.last_seat_of_user(user_id):
        return seats.readmit(draft, seat, name)
    return seats.add_player(draft, name, user_id=user_id)


def seat_invited_user(draft: Draft, code: str, user_id: str, **seating: Any) -> PlayerId:
    table = draft.table
    if table.code != code:
        raise RefusedError(UNKNOWN_CODE)
    refuse_if(_was_removed(table, user_id))
    return seat_user(draft, user_id=user_id, **seating)


def _was_removed(table: AnyTable, user_id: str) -> Refusal | None:
    own = (player for player in table.everyone() if player.user_id == user_id)
    return USER_REMOVED if any(player.removed_by for player in own) else None
