"""Following a game's cards without knowing its rules, or trusting its view.

The state's fields that hold cards just after the first deal are its face-down places. A place
keyed by player is a hand, which its owner sees. Any other card is seen only if an event shows it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from service.engine.actions import Move, Scene
from service.engine.cards import JOKER, PACK, SUIT_SYMBOLS
from service.engine.events import DealRecorded, Event
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.model.table import AnyTable

CardCount = Counter[str]
Viewer = PlayerId | None
Stored = TypeVar("Stored")

_WRITTEN = re.compile(r'"((?:10|[2-9JQKA])[CDHS]|JK)"')
_SPOKEN = re.compile("(10|[2-9JQKA])([♣♦♥♠])")
_SUITS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}


def cards_in(value: object) -> CardCount:
    return Counter(_WRITTEN.findall(msgspec.json.encode(value).decode()))


def _counted(hand: object) -> CardCount:
    return Counter(hand) if isinstance(hand, tuple) else cards_in(hand)


def cards_named(text: str) -> set[str]:
    """In JSON or in a sentence."""
    spoken = {rank + _SUITS[symbol] for rank, symbol in _SPOKEN.findall(text)}
    return {*_WRITTEN.findall(text), *spoken, *([JOKER] if "Joker" in text else [])}


def reshuffler(known: set[str], chance: Random) -> Callable[[bytes], bytes]:
    """A function that swaps, in stored JSON, the cards that aren't known for one another."""
    unseen = [card for card in PACK if card not in known]
    swaps = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    return lambda data: _WRITTEN.sub(lambda m: f'"{swaps.get(m[1], m[1])}"', data.decode()).encode()


def reshuffled(value: Stored, reshuffle: Callable[[bytes], bytes]) -> Stored:
    return msgspec.json.decode(reshuffle(msgspec.json.encode(value)), type=type(value))


class Deal(Struct, frozen=True):
    """What a round's replay must account for."""

    deck: CardCount
    face_down: CardCount
    hands: dict[PlayerId, CardCount]
    moved: CardCount  # In the same move as the deal, as by an exchange.
    shown: CardCount  # It grows as the round is played.


class Ledger:
    """Checks that each move conserves the cards, and records who has seen which."""

    def __init__(self, game: AnyGame, strict: bool) -> None:
        self.game, self.strict = game, strict
        self.places: list[str] = []
        self.deck: CardCount = Counter()  # Of the latest deal.
        self.face_down: CardCount = Counter()
        self.hands: dict[PlayerId, CardCount] = {}
        self.shuffled: Sequence[str] | None = None
        self.deals: dict[int, Deal] = {}  # Of this game, by round.
        # What the latest turn took from a face-down place, and showed to everyone.
        self.just_laid: CardCount = Counter()
        self._state: Struct | None = None
        # Since the deal, by viewer. None is everyone.
        self._seen: dict[Viewer, set[str]] = defaultdict(set)
        self._seen_before_deal: dict[Viewer, set[str]] = defaultdict(set)

    def known_to(self, viewer: Viewer) -> set[str]:
        if not (self.strict or self.places):
            return {*PACK, JOKER}  # With no shuffle, there are no secret cards.
        seen, earlier = self._seen, self._seen_before_deal
        return seen[viewer] | seen[None] | earlier[viewer] | earlier[None]

    def start_commit(self) -> None:
        """One commit's events can span a deal. After that, the old cards are forgotten."""
        self._seen_before_deal.clear()

    def record(self, state: Struct | None, events: Sequence[Event]) -> None:
        if state is None:  # Back in the lobby.
            self.face_down, self.hands, self._state = Counter(), {}, None
            self.deals = {}
            return
        dealing = self.shuffled is not None
        if not dealing and self._state is None:
            return  # The game has dealt no cards.
        before = self._new_deal(state) if dealing else self.face_down
        places = [getattr(state, name) for name in self.places]
        hands = {s: _counted(h) for p in places if isinstance(p, dict) for s, h in p.items()}
        after, shown = cards_in(places), self._shown_by(events)
        # A player takes their cards with them. In the built-in games, so does one who drops out.
        holding = {seat for seat, hand in hands.items() if hand or not self.strict}
        carried_off = sum((hand for s, hand in self.hands.items() if s not in holding), CardCount())

        appeared = after - before
        lost = CardCount() if dealing else before - after - shown - carried_off
        if not (self.strict or dealing):
            # Cards may move to and from the state's other fields, where anyone may see them.
            earlier, now = cards_in(self._state), cards_in(state)
            self._seen[None].update(lost)
            appeared, lost = appeared & (now - earlier), lost & (earlier - now)
        assert not appeared, f"cards appeared that `scene.shuffle` didn't deal: {list(appeared)}"
        assert not lost, f"cards vanished from the state, and no event shows them: {list(lost)}"

        self.hands = hands
        self.just_laid += shown & (before - after)
        self._check_shown(state, shown, before, after)
        self.face_down, self._state = after, state
        if dealing:
            self._note_deal(before, events)
        self.deals[max(self.deals)].shown.update(shown)
        self._seen[None].update(shown)
        for seat, hand in hands.items():
            self._seen[seat].update(hand)

    def _check_shown(
        self, state: Struct, shown: CardCount, before: CardCount, after: CardCount
    ) -> None:
        held = Counter(card for hand in self.hands.values() for card in hand.elements())
        if not self.strict:
            # Events may speak of a card twice, or of one that everyone has seen.
            shown = Counter(shown.keys() - self._seen[None])
        kept = shown - (before - held)
        assert not kept, (
            f"an event shows a card that is still held, or was never dealt: {list(kept)}. "
            "Name the field in the event's `private` if only some may see it"
        )
        if turned_in_place := shown - (before - after):
            unseen = turned_in_place - cards_in(self.game.view(state, None))
            assert not unseen, f"an event shows a face-down card that `view` hides: {list(unseen)}"

    def _new_deal(self, state: Struct) -> CardCount:
        self.places = self.places or [name for name, v in asdict(state).items() if cards_in(v)]
        for viewer, cards in self._seen.items():
            self._seen_before_deal[viewer] |= cards
        self._seen.clear()
        self.just_laid.clear()
        self.deck, self.shuffled = Counter(self.shuffled or ()), None
        return self.deck

    def _note_deal(self, deck: CardCount, events: Sequence[Event]) -> None:
        number = next((event.round for event in events if isinstance(event, DealRecorded)), 1)
        moved = cards_in([event for event in events if not isinstance(event, DealRecorded)])
        self.deals.setdefault(number, Deal(deck, self.face_down, self.hands, moved, Counter()))

    def _shown_by(self, events: Sequence[Event]) -> CardCount:
        shown: CardCount = Counter()
        for event in events:
            fields = asdict(event)
            private = [fields.pop(name) for name in event.private]
            shown.update(cards_in(fields))
            for insider in event.insiders():
                self._seen[insider].update(cards_in(private))
        return shown


class WatchedDraft(Draft):
    """Tells the ledger of every change of state, also those that bots and clocks make."""

    def __init__(self, game: AnyGame, table: AnyTable, now: int, ledger: Ledger) -> None:
        super().__init__(game, table, now)
        self._ledger, self._recorded = ledger, 0

    @property
    def scene(self) -> Scene:
        plain = super().scene

        def shuffle(cards: tuple[str, ...], fewest: int) -> tuple[str, ...]:
            self._ledger.shuffled = deck = plain.shuffle(cards, fewest)
            assert sorted(deck) == sorted(cards), "a shuffle changed the cards"
            return deck

        return replace(plain, shuffle=shuffle)

    def play(self, move: Move[Any], *args: Any, **kwargs: Any) -> None:
        if move.takes_turn:
            self._ledger.just_laid.clear()
        super().play(move, *args, **kwargs)

    def change(self, **fields: Any) -> None:
        super().change(**fields)
        if "state" in fields:
            self._ledger.record(fields["state"], self.events[self._recorded :])
            self._recorded = len(self.events)
