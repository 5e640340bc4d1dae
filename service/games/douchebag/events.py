"""What happens in a game of Douchebag."""

from typing import Annotated

from service.engine.cards import Cards
from service.engine.events import Event
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Voice
from service.games.douchebag.state import Pile

Amount = Annotated[int, doc("What the cards count, before caps and opt-outs.", ge=0)]


class StarDealt(Event, frozen=True, tag="star_dealt"):
    """The five piles and the centre cards are dealt."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} deals the star.", name=voice.name(self.player_id))


class Pulled(Event, frozen=True, tag="pulled"):
    """The dealer turns the top card of one or two piles."""

    player_id: PlayerId
    piles: tuple[Pile, ...]
    cards: Cards
    amount: Amount

    def tell(self, voice: Voice) -> str:
        if len(self.cards) == 2:
            return voice.say(
                "{name} turns {cards}, a difference of {amount}.",
                name=voice.name(self.player_id),
                cards=voice.cards(self.cards),
                amount=self.amount,
            )
        return voice.say(
            "{name} turns {cards}, which counts {amount}.",
            name=voice.name(self.player_id),
            cards=voice.cards(self.cards),
            amount=self.amount,
        )


class TargetChosen(Event, frozen=True, tag="target_chosen"):
    """The dealer picks a target, or the options pick a neighbour."""

    player_id: PlayerId
    target_id: PlayerId
    finale: bool

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.target_id,)

    def tell(self, voice: Voice) -> str:
        role = voice.label("finale.target" if self.finale else "target")
        return voice.say(
            "{name} makes {target} the {role}.",
            name=voice.name(self.player_id),
            target=voice.name(self.target_id),
            role=role,
        )


class DealerChanged(Event, frozen=True, tag="dealer_changed"):
    """The target takes over as dealer."""

    player_id: PlayerId
    previous_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} takes over as dealer, and {previous} is the {role}.",
            name=voice.name(self.player_id),
            previous=voice.name(self.previous_id),
            role=voice.label("previous_dealer"),
        )


class FinaleBegan(Event, frozen=True, tag="finale_began"):
    """Fewer than two piles have cards."""

    prominence = "announce"

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "The piles are done, and {name} is the {role}.",
            name=voice.name(self.player_id),
            role=voice.label("finale.dealer"),
        )


class CentreTurned(Event, frozen=True, tag="centre_turned"):
    """The two centre cards are turned."""

    prominence = "announce"

    cards: Cards
    amount: Amount

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "The centre cards are {cards}, which count {amount}.",
            cards=voice.cards(self.cards),
            amount=self.amount,
        )


EVENTS = (StarDealt, Pulled, TargetChosen, DealerChanged, FinaleBegan, CentreTurned)
