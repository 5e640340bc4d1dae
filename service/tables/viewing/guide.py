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
from service.tables.refusals import HINTS_OFF
from service.tables.viewing import views
from service.tables.viewing.prompts import prompt_for
from service.tables.viewing.voices import Voices

_NOT_PLAYABLE = Refusal("unplayable", "That card can't be played now.")


class Guides:
    """The guides of one table in one language."""

    def __init__(self, draft: Draft, voices: Voices) -> None:
        self._draft, self._voices = draft, voices
        # Most buttons, such as each order to drink, are the same for several seats.
        self._buttons: dict[tuple[str, bytes], str] = {}

    def guide_for(
        self, seat: PlayerId | None, view: Any, legal: Sequence[Action[Any]]
    ) -> views.Guide:
        draft, voices = self._draft, self._voices
        prompt = prompt_for(draft, seat, voices)
        kinds = dict.fromkeys([type(action) for action in legal])
        words = {kind: _label(kind, draft, seat or "", voices) for kind in kinds}
        labels = {kind.type_name(): label for kind, label in words.items()}
        buttons = tuple(
            views.Button(index, self._button(words[type(action)], action))
            for index, action in enumerate(legal)
            if not (voices.table.points and isinstance(action, seats.OptOut | seats.OptIn))
        )
        if seat is None:
            return views.Guide(prompt, labels, buttons, (), ())
        say = voices.table.say
        unplayable = tuple(
            views.Unplayable(card, refusal.code, say(refusal.detail))
            for card, refusal in _unplayable(draft, seat, view, legal)
        )
        unavailable = []
        for kind, refusal in _unavailable(draft, seat, kinds):
            name = kind.type_name()
            labels[name] = (voices.game if issubclass(kind, Move) else voices.table).word(
                kind.label
            )
            unavailable.append(views.Unavailable(name, refusal.code, say(refusal.detail)))
        return views.Guide(prompt, labels, buttons, unplayable, tuple(unavailable))

    def _button(self, label: str, action: Action[Any]) -> str:
        # As JSON, since an action's fields needn't be hashable.
        if (key := (label, msgspec.json.encode(action))) not in self._buttons:
            self._buttons[key] = _with_its_choice(label, action, self._voices)
        return self._buttons[key]


def hint_for(draft: Draft, seat: PlayerId, voices: Voices, level: BotLevel) -> views.Hint:
    table, game = draft.table, draft.game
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
    what = _with_its_choice(_label(type(move), draft, seat, voices), move, voices)
    listed: Any = replace(move, turn=table.turn) if move.takes_turn else move
    return views.Hint(listed, voices.table.say("{move}. {reason}", move=what, reason=why))


def _label(kind: type[Action[Any]], draft: Draft, seat: PlayerId, voices: Voices) -> str:
    if issubclass(kind, Move):
        return kind.button_words(draft.table.state, seat, voices.game)
    return kind.button_words(draft, seat, voices.table)


def _with_its_choice(label: str, action: Action[Any], voices: Voices) -> str:
    voice = voices.game if isinstance(action, Move) else voices.table
    label = action.own_label(voice) or label
    if (choice := action.choice_words(voice)) is None:
        words = []
        for name in _choice_fields(type(action)):
            if name == card_field(type(action)):
                words.append(voice.cards(_cards_of(action)))
            elif (value := getattr(action, name)) not in ("", (), {}, None):
                for item in map(str, value if isinstance(value, tuple) else (value,)):
                    words.append(voice.name(item) if item in voice.names else item)
        choice = ", ".join(words)
    return voice.say("{label}: {choice}", label=label, choice=choice) if choice else label


@cache
def _choice_fields(kind: type[Action[Any]]) -> list[str]:
    return [name for name in kind.__struct_fields__ if name not in ("turn", "needs", "text")]


def _cards_of(action: Action[Any]) -> Cards:
    cards = getattr(action, card_field(type(action)) or "", None) or ()
    return (cards,) if isinstance(cards, str) else cards


def _with_cards(action: Action[Any], cards: Cards) -> Action[Any]:
    name = card_field(type(action)) or ""
    return replace(action, **{name: cards[0] if isinstance(getattr(action, name), str) else cards})


def _hand_in(view: Any) -> Cards:
    return cards_among(getattr(view, "hand", ()))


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


def _card_moves(game: AnyGame) -> list[type[Move[Any]]]:
    return [kind for kind in game.moves if kind.takes_turn and card_field(kind)]


def _unplayable(
    draft: Draft, seat: PlayerId, view: Any, legal: Sequence[Action[Any]]
) -> Iterator[tuple[Card, Refusal]]:
    state = draft.table.state
    if seat not in draft.waiting_on() or dispatch.cannot_move(draft, seat):
        return
    if not _card_moves(draft.game):
        return
    plays = [action for action in legal if action.takes_turn and _cards_of(action)]
    listed = {card for play in plays for card in _cards_of(play)}
    for card in dict.fromkeys(_hand_in(view)):
        if card in listed or any(not play.flaw(state, seat) for play in _in_this_suit(card, plays)):
            continue
        yield card, _why_not_this_card(draft, seat, card)


def _in_this_suit(card: Card, plays: Sequence[Action[Any]]) -> Iterator[Action[Any]]:
    """A game may list a set once for all its suits. So swap this card into each play."""
    for play in plays:
        cards = _cards_of(play)
        for place, other in enumerate(cards):
            if rank_of(other) == rank_of(card):
                yield _with_cards(play, (*cards[:place], card, *cards[place + 1 :]))


def _unavailable(
    draft: Draft, seat: PlayerId, listed: Container[type[Action[Any]]]
) -> list[tuple[type[Action[Any]], Refusal]]:
    table = draft.table
    found: list[tuple[type[Action[Any]], Refusal | None]] = []
    if table.status == "playing":
        for kind in draft.game.moves:
            if kind.takes_turn and kind not in listed:
                found.append((kind, _why_no_move(kind, draft, seat)))
    looked_for: list[Action[Draft]] = [seats.Leave()]
    if table.status != "playing":
        looked_for.append(hosting.Deal() if table.status == "lobby" else hosting.Rematch())
    if table.settings.host_claim_seconds and table.host not in (None, seat):
        looked_for.append(claims.ClaimHost())
    found += ((type(action), action.refusal(draft, seat)) for action in looked_for)
    # Nobody looks for what belongs to another part of the game.
    return [(kind, why) for kind, why in found if why and why.code != WRONG_PHASE.code]


def _why_no_move(kind: type[Move[Any]], draft: Draft, seat: PlayerId) -> Refusal | None:
    state = draft.table.state
    if refusal := dispatch.cannot_move(draft, seat):
        others = (kind.barred(state, awaited) for awaited in draft.waiting_on())
        return refusal if None in others else None
    if refusal := kind.barred(state, seat):
        return refusal
    hand = _hand_in(draft.game.view(state, seat)) if card_field(kind) else ()
    move = next(iter(kind.candidates(state, seat)), None) or _attempt(kind, *hand[:1])
    refusal = move.flaw(state, seat) if move else None
    return refusal.saying("None of your cards can be played now.") if refusal and hand else refusal
