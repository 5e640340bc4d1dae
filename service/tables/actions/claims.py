"""A way for guests to take over from a host who has gone silent."""

from msgspec.structs import replace

from service.engine.errors import Refusal
from service.engine.shapes import PlayerId
from service.engine.wording import Label
from service.tables.actions import seats
from service.tables.actions.draft import Draft, TableAction
from service.tables.actions.hosting import HostAction
from service.tables.model.events import HostClaimed
from service.tables.model.table import HostClaim, without
from service.tables.refusals import AWAY, CANNOT_CLAIM, NO_CHANGE, NOT_HOST

# After a cancelled claim its guest waits this many times a claim's length, and then twice as long
# with each further one.
FIRST_PAUSE = 4
LONGEST_PAUSE_MS = 10 * 60_000

_SWITCHED_OFF = CANNOT_CLAIM.saying("Nobody can ask to take over as host at this table.")
_ALREADY_HOST = CANNOT_CLAIM.saying("You are the host already.")
_ANOTHER_IS_OPEN = CANNOT_CLAIM.saying("Someone has asked to take over already.")
_PAUSED = CANNOT_CLAIM.saying("The host was here a moment ago. You can ask again later.")
_MUTED = CANNOT_CLAIM.saying("You are muted, so someone else must ask to take over.")
_NO_CLAIM = NO_CHANGE.saying("Nobody is asking to take over.")


class ClaimHost(TableAction, frozen=True, tag="claim_host"):
    """Ask to take over as host. Everyone is told, and you host once `host_claim_seconds` have
    passed, unless the host does anything first. They then count as away, and host again when they
    come back."""

    label = Label("Take over as host")
    refusals = (CANNOT_CLAIM, AWAY)
    drastic = True

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        table = state.table
        if table.settings.host_claim_seconds is None or not table.has_a_host:
            return _SWITCHED_OFF
        if seat == table.host:
            return _ALREADY_HOST
        if table.players[seat].away:
            return AWAY
        others = (p for p in table.people() if p.present and p.id not in (seat, table.host))
        if table.is_muted(seat) and not all(player.muted_by for player in others):
            return _MUTED
        if table.claims.open:
            return _ANOTHER_IS_OPEN
        return _PAUSED if seat in table.claims.paused_until else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        claim = HostClaim(seat, draft.now + _length_ms(draft))
        draft.change(claims=replace(draft.table.claims, open=claim))
        draft.announce(HostClaimed(seat, "made"))


class KeepHost(HostAction, frozen=True, tag="keep_host"):
    """Cancel a guest's claim to host. Any other action of yours does too."""

    label = Label("Stay host")
    refusals = (NOT_HOST, NO_CHANGE)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if state.table.claims.open else _NO_CLAIM

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        cancel(draft)


def cancel(draft: Draft) -> None:
    claims = draft.table.claims
    if claims.open is None:
        return
    guest, doublings = claims.open.player_id, min(claims.cancelled, 10)
    first_pause = min(FIRST_PAUSE * _length_ms(draft), LONGEST_PAUSE_MS)
    until = draft.now + min(first_pause << doublings, LONGEST_PAUSE_MS)
    draft.change(
        claims=replace(
            claims,
            open=None,
            cancelled=claims.cancelled + 1,
            paused_until=claims.paused_until | {guest: until},
            newcomers_paused_until=draft.now + first_pause,
        )
    )
    draft.announce(HostClaimed(guest, "cancelled"))


def follow_up(draft: Draft) -> None:
    """Grant a claim whose time is up, drop one whose guest has gone, and lift lapsed pauses."""
    players = draft.table.players
    if claim := draft.table.claims.open:
        if not players[claim.player_id].present:
            cancel(draft)
        elif claim.takes_effect_at <= draft.now:
            _grant(draft, claim.player_id)
    for seat, until in draft.table.claims.paused_until.items():
        can_claim = draft.table.settings.host_claim_seconds and not players[seat].left
        if can_claim and until > draft.now:
            continue
        paused = without(draft.table.claims.paused_until, seat)
        draft.change(claims=replace(draft.table.claims, paused_until=paused))
        if can_claim:
            draft.announce(HostClaimed(seat, "allowed_again"))


def _grant(draft: Draft, guest: PlayerId) -> None:
    silent = draft.table.host
    assert silent
    draft.change(lender=draft.table.lender or silent)
    draft.change_host(guest)
    seats.set_away(draft, silent, True, "marked")


def _length_ms(draft: Draft) -> int:
    return (draft.table.settings.host_claim_seconds or 0) * 1000
