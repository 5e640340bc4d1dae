"""A way back into a seat for a player who lost their phone, which a present player can stop."""

import hmac
from math import ceil

from msgspec.structs import replace

from service.engine.errors import Refusal, RefusedError
from service.engine.shapes import PlayerId
from service.engine.wording import Label
from service.tables.actions import seats
from service.tables.actions.draft import Draft, TableAction
from service.tables.actions.hosting import HostActionOnPlayer
from service.tables.model import tokens
from service.tables.model.events import SeatRecovery
from service.tables.model.table import Player, Recovery, without
from service.tables.refusals import MANAGED_TABLE, NO_CHANGE, RECOVERY_PENDING, WRONG_RECOVERY_CODE

VETO_MS = 20_000
USABLE_MS = 10 * 60_000
RECOVERY_CODE_LENGTH = 8
KEPT_TOKENS = 4

_OPERATORS_JOB = MANAGED_TABLE.saying("At this table only the organiser can give a seat back.")
_NOTHING_TO_VETO = NO_CHANGE.saying("Nobody is moving your seat.")


class OfferRecovery(HostActionOnPlayer, frozen=True, tag="offer_recovery"):
    """Make a code, shown to the host in `recoveries`, that moves a seat to a new device. Everyone
    is told, and the code works only after the seat's holder has had 20 seconds to veto it."""

    label = Label("Recover seat")
    drastic = True
    spares_lender = True
    refusals = (*HostActionOnPlayer.refusals, MANAGED_TABLE)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return super().barred(state, seat) or (_OPERATORS_JOB if state.table.managed else None)

    def suits(self, player: Player) -> bool:
        return not player.bot

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        code = tokens.readable_code(tokens.new_secret(), length=RECOVERY_CODE_LENGTH)
        recovery = Recovery(code, draft.now + VETO_MS, draft.now + VETO_MS + USABLE_MS)
        draft.change(recoveries=draft.table.recoveries | {self.player_id: recovery})
        draft.announce(SeatRecovery(self.player_id, "offered"))


class VetoRecovery(TableAction, frozen=True, tag="veto_recovery"):
    """Stop your seat from being moved to another device. Any other action of yours does too."""

    label = Label("Keep my seat")
    refusals = (NO_CHANGE,)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if seat in state.table.recoveries else _NOTHING_TO_VETO

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        veto(draft, seat)


def veto(draft: Draft, seat: PlayerId) -> None:
    if seat in draft.table.recoveries and not draft.table.players[seat].left:
        _close(draft, seat)
        draft.announce(SeatRecovery(seat, "vetoed"))


def recover(draft: Draft, code: str) -> PlayerId:
    """Use up a recovery code, and return its seat."""
    drop_lapsed(draft)
    for seat, recovery in draft.table.recoveries.items():
        if not hmac.compare_digest(recovery.code.encode(), code.encode()):
            continue
        if draft.now < recovery.opens_at:
            wait = ceil((recovery.opens_at - draft.now) / 1000)
            raise RefusedError(replace(RECOVERY_PENDING, retry_after=wait))
        _close(draft, seat)
        move_to_new_device(draft, seat)
        return seat
    raise RefusedError(WRONG_RECOVERY_CODE)


def move_to_new_device(draft: Draft, seat: PlayerId, keep_tokens: bool = False) -> None:
    """Makes way for the seat's new token."""
    player = draft.table.players[seat]
    earlier = (player.token_digest, *player.earlier_digests)[:KEPT_TOKENS] if keep_tokens else ()
    draft.change_player(seat, earlier_digests=earlier)
    draft.announce(SeatRecovery(seat, "used", keep_tokens))
    if player.away:
        seats.set_away(draft, seat, False)


def drop_lapsed(draft: Draft) -> None:
    for seat, recovery in draft.table.recoveries.items():
        if recovery.closes_at < draft.now or draft.table.players[seat].left:
            _close(draft, seat)


def _close(draft: Draft, seat: PlayerId) -> None:
    draft.change(recoveries=without(draft.table.recoveries, seat))
