"""The board: it shows no hidden card, and its picks make exactly the legal moves."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from service.conformance.cards import Viewer, cards_named
from service.conformance.contract import contract_for
from service.conformance.guesses import Posted
from service.conformance.tabletop import Tabletop, as_sent
from service.engine.reflection import card_field
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate
from service.tables.viewing.voices import Style

# A hand can list a hundred gifts, all picked by the same lines.
MOST_TRIED_MOVES = 8

_CARD_IN_AN_ID = re.compile(r"\b((?:10|[2-9JQKA])[CDHS]|JK)\b")

Thing = dict[str, Any]  # A card, a zone or a seat, as it is sent.


class BoardAudit:
    """`twin` is the table with the cards that this viewer hasn't seen reshuffled."""

    def __init__(self, tabletop: Tabletop, twin: AnyTable, viewer: Viewer, known: set[str]) -> None:
        self.tabletop, self.viewer, self.known = tabletop, viewer, known
        # A chance of its own, so that these checks don't change what is played.
        self.chance = Random(tabletop.table.seq)
        self.table, self.twin = (
            as_sent(
                TableUpdate(tabletop.game, t, [], style=Style(with_board=True)).table_for(viewer)
            )
            for t in (tabletop.table, twin)
        )
        self.board = self.table["board"]

    def run(self) -> set[str]:
        """Returns every label, note and fact that it met."""
        board = self.board
        hidden = cards_named(json.dumps(board, ensure_ascii=False)) - self.known
        assert not hidden, f"the board shows hidden cards: {hidden}"
        self._check_ids()
        assert self.twin["board"] == board, f"reshuffling unseen cards changed the board: {board}"
        contract_for(self.tabletop.game).check("Board", board)
        self._check_zones()
        self._check_picks()
        if self.tabletop.game.board_maker:
            self._check_no_move_is_missing()
        words = [*board["facts"], *(zone["label"] for zone in board["zones"])]
        assert all(words), f"a fact or a zone's label is empty: {words}"
        words += filter(None, (seat[part] for seat in board["seats"] for part in ("role", "note")))
        # A guessed board's words are the view's wire names, which no wording changes.
        return set(words) if self.tabletop.game.board_maker else set()

    def _check_ids(self) -> None:
        ids, twin_ids = (
            [thing["id"] for thing in things_on(table["board"]) if "card" in thing]
            for table in (self.table, self.twin)
        )
        named = set(_CARD_IN_AN_ID.findall(" ".join(ids))) - self.known
        assert not named, f"a card's id tells of hidden cards: {named}"
        assert ids == twin_ids, f"a card's id tells of hidden cards, and changes with them: {ids}"

    def _check_zones(self) -> None:
        ids = [zone["id"] for zone in self.board["zones"]]
        assert len(set(ids)) == len(ids), f"two zones have one id: {ids}"
        for zone in self.board["zones"]:
            assert zone["count"] >= len(zone["cards"]), f"a zone's `count` is too low: {zone}"

    def _check_picks(self) -> None:
        moves = self.board["moves"]
        offered = {thing["pick"] for thing in things_on(self.board)} - {None}
        needed = {pick for move in moves for pick in move["picks"]}
        assert offered == needed, f"the board offers the picks {offered}, but moves need {needed}"
        for move in self._some(moves):
            action = action_for(self.table, self._selection(move))
            assert action, f"the board lacks something that a move needs picked: {move}"
            assert self._is_legal(action), (
                f"picks make an illegal move: {action}. "
                "`likeness` must tell cards apart wherever the rules do"
            )

    def _check_no_move_is_missing(self) -> None:
        """Each listed choice can be picked, and so can whatever other cards would be accepted."""
        kinds, cards = self.tabletop.kinds, [t for t in things_on(self.board) if "card" in t]
        hand = [c for z in self.board["zones"] if z["layout"] == "hand" for c in z["cards"]]
        turns = [a for a in self.table["legal_actions"] if kinds[a["type"]].takes_turn]
        for action in self._some([a for a in turns if card_field(kinds[a["type"]])]):
            field = card_field(kinds[action["type"]]) or ""
            listed = action[field] if isinstance(action[field], list) else [action[field]]
            if not (picked := _cards_from([*hand, *cards], listed)):
                continue  # A move may name a card that nobody can see, as a question or a claim.
            others = [card for card in hand if not any(card is taken for taken in picked)]
            for cards_tried in (picked, *([*picked[1:], other] for other in others)):
                names = [card["card"] for card in cards_tried]
                tried = action | {field: names if isinstance(action[field], list) else names[0]}
                assert not self._is_legal(tried) or action_for(self.table, cards_tried), (
                    f"a legal move can't be picked: {tried}. "
                    "`likeness` must be the same for cards that a listed move stands for"
                )

    def _selection(self, move: Any) -> list[Thing]:
        """Any things that have the move's picks, in any order."""
        things = list(things_on(self.board))
        self.chance.shuffle(things)
        wanted, picked = list(move["picks"]), []
        for thing in things:
            if thing["pick"] in wanted:
                wanted.remove(thing["pick"])
                picked.append(thing)
        return picked

    def _some(self, items: list[Any]) -> list[Any]:
        return self.chance.sample(items, min(len(items), MOST_TRIED_MOVES))

    def _is_legal(self, action: Posted) -> bool:
        state = self.tabletop.table.state
        return not self.tabletop.action(**action).refusal(state, self.viewer or "")


def things_on(board: Any) -> Iterator[Thing]:
    yield from board["seats"]
    for zone in board["zones"]:
        yield zone
        yield from zone["cards"]


def action_for(table: Any, picked: list[Thing]) -> Posted | None:
    """What the JavaScript client's `actionFor` gives."""
    given = Counter(thing["pick"] for thing in picked)
    whole = (move for move in table["board"]["moves"] if Counter(move["picks"]) == given)
    if not (move := next(whole, None)):
        return None
    action: Posted = table["legal_actions"][move["index"]]
    if not (field := move["card_field"]):
        return action
    left = list(picked)
    in_order = [left.pop([t["pick"] for t in left].index(pick)) for pick in move["picks"]]
    cards = [thing["card"] for thing in in_order if "card" in thing]
    return action | {field: cards if isinstance(action[field], list) else cards[0]}


def _cards_from(things: list[Thing], cards: list[str]) -> list[Thing]:
    """A different thing for each of these cards, or none at all if one is lacking."""
    found: list[Thing] = []
    for card in cards:
        free = (t for t in things if t["card"] == card and not any(t is taken for taken in found))
        if not (thing := next(free, None)):
            return []
        found.append(thing)
    return found
