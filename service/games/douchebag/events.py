"""What happens in a game of Douchebag."""

from typing import Annotated

from service.engine.cards import Cards, spoken
from service.engine.events import Event
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Voice
from service.games.douchebag.state import Pile

Amount = Annotated[int, doc("What the cards count, before caps and opt-outs.", ge=0)]


class StarDealt(Event, frozen=True, tag="star_dealt"):
    """The five piles and the centre cards are dealt."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return f"{voice.name(self.player_id)} deals the star."


class Pulled(Event, frozen=True, tag="pulled"):
    """The dealer turns the top card of one or two piles."""

    player_id: PlayerId
    piles: tuple[Pile, ...]
    cards: Cards
    amount: Amount

    def tell(self, voice: Voice) -> str:
        worth = "a difference of" if len(self.cards) == 2 else "which counts"
        return f"{voice.name(self.player_id)} turns {spoken(self.cards)}, {worth} {self.amount}."


class TargetChosen(Event, frozen=True, tag="target_chosen"):
    """The dealer picks a target, or the options pick a neighbour."""

    player_id: PlayerId
    target_id: PlayerId
    finale: bool

    def tell(self, voice: Voice) -> str:
        role = voice.label("finale.target" if self.finale else "target")
        return f"{voice.name(self.player_id)} makes {voice.name(self.target_id)} the {role}."


class DealerChanged(Event, frozen=True, tag="dealer_changed"):
    """The target takes over as dealer."""

    player_id: PlayerId
    previous_id: PlayerId

    def tell(self, voice: Voice) -> str:
        previous = f"{voice.name(self.previous_id)} is the {voice.label('previous_dealer')}"
        return f"{voice.name(self.player_id)} takes over as dealer, and {previous}."


class FinaleBegan(Event, frozen=True, tag="finale_began"):
    """Fewer than two piles have cards."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        role = voice.label("finale.dealer")
        return f"The piles are done, and {voice.name(self.player_id)} is the {role}."


class CentreTurned(Event, frozen=True, tag="centre_turned"):
    """The two centre cards are turned."""

    cards: Cards
    amount: Amount

    def tell(self, voice: Voice) -> str:
        return f"The centre cards are {spoken(self.cards)}, which count {self.amount}."


EVENTS = (StarDealt, Pulled, TargetChosen, DealerChanged, FinaleBegan, CentreTurned)
