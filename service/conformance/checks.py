"""What must hold at any moment of any game."""

import json
from collections import Counter
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from service.conformance.board import BoardAudit
from service.conformance.cards import Ledger, Viewer, cards_in, cards_named, reshuffled, reshuffler
from service.conformance.contract import contract_for
from service.conformance.guesses import Guesser, Posted, choice_in, ready
from service.conformance.guidance import GuideAudit
from service.conformance.tabletop import Tabletop, as_commit, as_sent
from service.engine.actions import Action
from service.engine.errors import Refusal, RefusedError
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.storage.errors import DamagedTableError
from service.tables.actions import dispatch
from service.tables.actions.draft import Draft
from service.tables.model import codec
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate

# A hand can list a hundred gifts, all checked by the same lines.
MOST_TRIED_OF_A_TYPE = 8

_KEEP_TO_TYPES = "Each field must hold just what its annotation says, such as a tuple for a tuple"
# These also reach earlier messages and leavers than they list.
_LISTED_IN_PART = ("kick", "mute", "unmute", "remove_name", "remove_message")
_TELLS = "a refusal tells of unseen cards: it changed when they were reshuffled"


@cache
def _decoder(game: AnyGame) -> codec.Decoder:
    return codec.Decoder([game])


def saved_and_loaded(tabletop: Tabletop) -> AnyTable:
    game, table, log = tabletop.game, tabletop.table, tabletop.log
    for kind in {type(logged.event) for logged in log} - {*game.events, *TABLE_EVENTS}:
        raise AssertionError(f"{kind.__name__} is announced, but isn't in the game's `events`")
    entries = [codec.encode_entry(logged) for logged in log]
    try:
        loaded = _decoder(game).table(codec.encode_table(table))
        loaded_log = _decoder(game).log(table.game, log[0].seq - 1, entries)
    except DamagedTableError as error:
        why = f"what was saved can't be loaded: {error.__cause__}. {_KEEP_TO_TYPES}"
        raise AssertionError(why) from None
    assert loaded == table, f"saving and loading changed the table. {_KEEP_TO_TYPES}: {table.state}"
    assert loaded_log == log, f"saving changed an event. {_KEEP_TO_TYPES}: {log}"
    return loaded


def check_someone_can_act(tabletop: Tabletop) -> None:
    table, game = tabletop.table, tabletop.game
    if table.status != "playing":
        return
    awaited = game.waiting_on(table.state)
    if not awaited:
        too_few = len(game.seated(table.state)) < game.fewest_players(table.options)
        assert too_few, "nobody can act: `waiting_on` is empty, but no move made `is_over` true"
    anyone_present = any(player.present for player in table.players.values())
    for seat in awaited:
        if table.players[seat].present:
            legal = game.legal_actions(table.state, seat)
            assert any(move.takes_turn for move in legal), (
                f"{seat} is in `waiting_on`, but has no legal move with `takes_turn = True`"
            )
            assert table.clock or not table.settings.turn_seconds, "the clock isn't running"
        else:
            assert table.bots_due or not anyone_present, (
                f"the bot in {seat} won't act: it is awaited, but `bot_action` gives no move"
            )


class Audit:
    """All that one viewer is sent, and what happens to whatever they might post."""

    def __init__(self, tabletop: Tabletop, ledger: Ledger, viewer: Viewer, chance: Random) -> None:
        self.tabletop, self.viewer, self.chance = tabletop, viewer, chance
        self.strict, self.contract = ledger.strict, contract_for(tabletop.game)
        self.sentences: set[str] = set()  # Of the refusals, guides, hints and rules it met.
        self.game, self.table = tabletop.game, tabletop.table
        self.known = ledger.known_to(viewer)
        self.hand = ledger.hands.get(viewer or "", Counter())
        view = self.table.state and self.game.view(self.table.state, viewer)
        self.suits_matter = getattr(view, "suits_matter", False)
        self.reshuffle = reshuffler(self.known, chance)
        self.twin = _decoder(self.game).table(self.reshuffle(codec.encode_table(self.table)))

    def run(self) -> None:
        who = self.viewer or "a spectator"
        sent = self.tabletop.update().message_for(self.viewer)
        hidden = cards_named(sent.decode()) - self.known
        assert not hidden, (
            f"hidden cards reached {who}: {hidden}. A viewer may see only their own hand, in a "
            "dict keyed by player, and cards that an event has shown them"
        )
        twin_log = [
            replace(entry, event=reshuffled(entry.event, self.reshuffle))
            for entry in self.tabletop.log
        ]
        twin_sent = TableUpdate(self.game, self.twin, twin_log).message_for(self.viewer)
        assert twin_sent == sent, (
            f"reshuffling unseen cards changed what {who} is sent, so something hints at them"
        )
        update = json.loads(sent)
        self.contract.check("Update", update)
        if self.viewer:
            self._try_actions(self.viewer, update["table"]["legal_actions"])
        else:
            assert update["table"]["legal_actions"] == [], "a spectator may act"
        # With a chance of its own, so that these checks don't change what is played.
        guesser = Guesser(Random(self.table.seq), list(self.table.players), self.hand)
        guide_audit = GuideAudit(self.tabletop, self.twin, self.viewer, guesser)
        self.sentences |= guide_audit.run(update["table"])
        self.sentences |= BoardAudit(self.tabletop, self.twin, self.viewer, self.known).run()

    def _try_actions(self, seat: PlayerId, listed: list[Posted]) -> None:
        guesser = Guesser(self.chance, [*self.table.players, "p99"], self.hand)
        choices = [choice_in(action) for action in listed]
        for type, kind in self.tabletop.kinds.items():
            alike = [action for action in listed if action["type"] == type]
            for action in self.chance.sample(alike, min(len(alike), MOST_TRIED_OF_A_TYPE)):
                refusal = self._post(seat, ready(action))
                assert refusal is None, f"listed but refused: {action} with {refusal}"
            guesses = [{"type": type} | guesser.fields(kind) for _ in range(4 if alike else 1)]
            guesses += [guesser.in_other_suits(ready(action)) for action in alike[-1:]]
            for guess in {repr(guess): guess for guess in as_sent(guesses)}.values():
                if type not in _LISTED_IN_PART:
                    self._try_guess(seat, guess, choices)
            if alike and kind.takes_turn and self.table.turn:
                refusal = self._post(seat, alike[0] | {"turn": self.table.turn - 1})
                assert getattr(refusal, "code", None) == "stale_turn", "an old turn was accepted"

    def _try_guess(self, seat: PlayerId, guess: Posted, choices: list[Posted]) -> None:
        try:
            self.tabletop.action(**guess)
        except msgspec.ValidationError:
            return  # Out of a field's bounds, so it would never reach the game.
        refusal = self._post(seat, guess)
        # A move may name a card that its player doesn't hold, as a question or a claim.
        held = not (self.strict and cards_in(guess) - self.hand)
        if not (held and choice_in(guess) in choices):
            assert refusal, (
                f"unlisted but accepted: {guess}. "
                "Either `candidates` must list it, or `barred` or `flaw` must refuse it"
            )
        elif self.strict and not self.suits_matter:
            assert refusal is None, f"listed, suits aside, but refused: {guess} with {refusal}"

    def _post(self, seat: PlayerId, posted: Posted) -> Refusal | None:
        """On scratch drafts of the table and of its reshuffled twin. Returns any refusal."""
        action = self.tabletop.action(**posted)
        draft, refusal = self._attempt(self.table, seat, action)
        if refusal:
            assert refusal.code in self.contract.codes(posted["type"], refusal.status), (
                f"undocumented: {posted} is refused with {refusal}. "
                "Add that to the move's `refusals`, or to the game's `leaving_refusals`"
            )
            assert (draft.table, draft.events) == (self.table, []), "a refusal changed the table"
            assert self._attempt(self.twin, seat, action)[1] == refusal, f"{_TELLS}: {posted}"
            self.sentences.add(refusal.detail)
            return refusal
        assert draft.events, f"nothing was announced, so nothing would be saved: {posted}"
        if draft.table.state != self.table.state and draft.table.deals == self.table.deals:
            self._compare_with_twin(draft, seat, action)
        return None

    def _compare_with_twin(self, draft: Draft, seat: PlayerId, action: Action[Any]) -> None:
        reply = as_commit(draft).message_for(self.viewer)
        twin_draft, refusal = self._attempt(self.twin, seat, action)
        assert refusal is None, f"{_TELLS}: {action}"
        twin_draft.change(code=draft.table.code)  # A kick draws a new one.
        if cards_named(reply.decode()) <= self.known:
            twin_reply = as_commit(twin_draft).message_for(self.viewer)
            assert twin_reply == reply, f"reshuffling unseen cards changed the reply to {action}"

    def _attempt(
        self, table: AnyTable, seat: PlayerId, action: Action[Any]
    ) -> tuple[Draft, Refusal | None]:
        draft = Draft(self.game, table, self.tabletop.now)
        try:
            dispatch.act(draft, seat, action)
        except RefusedError as error:
            return draft, error.refusal
        return draft, None
