"""The guide and the hint. Every reason in them is the refusal that the action would really get."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from service.engine.actions import Action, Move
from service.engine.cards import Card, Cards, cards_among, rank_of
from service.engine.errors import NOT_YOUR_TURN, WRONG_PHASE, Refusal, RefusedError, refuse_if
from service.engine.game import AnyGame, BotLevel
from service.engine.reflection import card_field
from service.engine.shapes import PlayerId
from service.tables.actions import claims, dispatch, hosting, seats
from service.tables.actions.draft import Draft
from service.tables.model.table import OPERATOR
from service.tables.refusals import HINTS_OFF
from service.tables.viewing import views
from service.tables.viewing.buttons import ButtonWords, cards_of
from service.tables.viewing.prompts import prompt_for

_NOT_PLAYABLE = Refusal("unplayable", "That card can't be played now.")


def guide_for(
    draft: Draft, seat: PlayerId | None, view: Any, legal: Sequence[Action[Any]], words: ButtonWords
) -> views.Guide:
    prompt = prompt_for(draft, seat, words.voices)
    # With no seat, only the operator has any actions.
    labels, buttons = words.for_listing(legal, draft, seat or OPERATOR) if legal else ({}, ())
    if seat is None:
        return views.Guide(prompt, labels, buttons, (), ())
    say = words.voices.table.say
    unplayable = [
        views.Unplayable(card, refusal.code, say(refusal.detail))
        for card, refusal in _unplayable(draft, seat, view, legal)
    ]
    unavailable = []
    for kind, refusal in _unavailable(draft, seat, view, set(map(type, legal))):
        labels[name := kind.type_name()] = words.plain_label(kind)
        unavailable.append(views.Unavailable(name, refusal.code, say(refusal.detail)))
    return views.Guide(prompt, labels, buttons, tuple(unplayable), tuple(unavailable))


def hint_for(draft: Draft, seat: PlayerId, words: ButtonWords, level: BotLevel) -> views.Hint:
    table, game, voices = draft.table, draft.game, words.voices
    refuse_if(dispatch.cannot_move(draft, seat) if table.settings.hints else HINTS_OFF)
    if seat not in draft.waiting_on():
        raise RefusedError(NOT_YOUR_TURN)
    view, legal = game.view(table.state, seat), game.legal_actions(table.state, seat)
    turns = [move for move in legal if move.takes_turn] or legal
    bot = game.bot_for(table.options, level)
    move = bot.bot_action(view, turns) or game.plainest(turns)
    if len(turns) == 1:
        why = voices.table.say("This is your only move.")
    else:
        why = bot.explain_hint(view, move, voices.game) or voices.table.say("A bot would do this.")
    what = words.with_its_choice(words.label(type(move), draft, seat), move)
    listed: Any = replace(move, turn=table.turn) if move.takes_turn else move
    return views.Hint(listed, voices.table.say("{move}. {reason}", move=what, reason=why))


def _with_cards(action: Action[Any], cards: Cards) -> Action[Any]:
    name = card_field(type(action)) or ""
    return replace(action, **{name: cards[0] if isinstance(getattr(action, name), str) else cards})


def _hand_in(view: Any) -> Cards:
    return cards_among(getattr(view, "hand", ()))


@cache
def _attempt(kind: type[Move[Any]], card: Card | None = None) -> Move[Any] | None:
    """A move of this kind as the contract's example has it, but with this card."""
    fields = dict(kind.example)
    if card and (name := card_field(kind)):
        guesses = [fields | {name: card}, fields | {name: [card]}]
    else:
        guesses = [fields]
    for guess in guesses:
        with suppress(msgspec.ValidationError):
            move: Move[Any] = msgspec.convert(guess, kind)
            return move
    return None


def _why_not_this_card(draft: Draft, seat: PlayerId, card: Card) -> Refusal:
    game, state = draft.game, draft.table.state
    if own := game.explain_unplayable(state, seat, card):
        return own
    # A move that is open now says more about the card than one that is barred.
    kinds = sorted(_card_moves(game), key=lambda kind: kind.barred(state, seat) is not None)
    moves = filter(None, (_attempt(kind, card) for kind in kinds))
    return next(filter(None, (move.refusal(state, seat) for move in moves)), _NOT_PLAYABLE)


@cache
def _card_moves(game: AnyGame) -> list[type[Move[Any]]]:
    return [kind for kind in _turns(game) if card_field(kind)]


def _unplayable(
    draft: Draft, seat: PlayerId, view: Any, legal: Sequence[Action[Any]]
) -> Iterator[tuple[Card, Refusal]]:
    state = draft.table.state
    if seat not in draft.waiting_on() or dispatch.cannot_move(draft, seat):
        return
    if not _card_moves(draft.game):
        return
    plays = [action for action in legal if action.takes_turn and cards_of(action)]
    listed = {card for play in plays for card in cards_of(play)}
    for card in dict.fromkeys(_hand_in(view)):
        if card in listed or any(not play.flaw(state, seat) for play in _in_this_suit(card, plays)):
            continue
        yield card, _why_not_this_card(draft, seat, card)


def _in_this_suit(card: Card, plays: Sequence[Action[Any]]) -> Iterator[Action[Any]]:
    """A game may list a set once for all its suits. So swap this card into each play."""
    for play in plays:
        cards = cards_of(play)
        for place, other in enumerate(cards):
            if rank_of(other) == rank_of(card):
                yield _with_cards(play, (*cards[:place], card, *cards[place + 1 :]))


def _unavailable(
    draft: Draft, seat: PlayerId, view: Any, listed: Container[type[Action[Any]]]
) -> list[tuple[type[Action[Any]], Refusal]]:
    table = draft.table
    found: list[tuple[type[Action[Any]], Refusal | None]] = []
    if table.status == "playing":
        cannot_move = dispatch.cannot_move(draft, seat)
        for kind in _turns(draft.game):
            if kind in listed:
                continue
            if cannot_move:
                others = (kind.barred(table.state, awaited) for awaited in draft.waiting_on())
                found.append((kind, cannot_move if None in others else None))
            else:
                why = kind.barred(table.state, seat) or _why_none(kind, table.state, seat, view)
                found.append((kind, why))
    looked_for: list[type[Action[Draft]]] = [seats.Leave]
    if table.status != "playing":
        looked_for.append(hosting.Deal if table.status == "lobby" else hosting.Rematch)
    if table.settings.host_claim_seconds and table.host not in (None, seat):
        looked_for.append(claims.ClaimHost)
    found += [(kind, kind().refusal(draft, seat)) for kind in looked_for if kind not in listed]
    # Nobody looks for what belongs to another part of the game.
    return [(kind, why) for kind, why in found if why and why.code != WRONG_PHASE.code]


@cache
def _turns(game: AnyGame) -> list[type[Move[Any]]]:
    return [kind for kind in game.moves if kind.takes_turn]


def _why_none(kind: type[Move[Any]], state: Any, seat: PlayerId, view: Any) -> Refusal | None:
    """For a kind of move that isn't barred, but has none listed."""
    hand = _hand_in(view) if card_field(kind) else ()
    move = next(iter(kind.candidates(state, seat)), None) or _attempt(kind, *hand[:1])
    refusal = move.flaw(state, seat) if move else None
    return refusal.saying("None of your cards can be played now.") if refusal and hand else refusal
