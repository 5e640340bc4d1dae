"""What happens in a game of President."""

from typing import Annotated

from msgspec import Struct

from service.engine.cards import Cards
from service.engine.events import Event, RoundResult
from service.engine.language import plural
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Voice
from service.games.president.options import CuttingRule
from service.games.president.state import Title
from service.games.president.strength import Suits, suit_symbols


class Standing(Struct, frozen=True):
    """A player and their rank."""

    player_id: PlayerId
    rank: Title


Standings = Annotated[tuple[Standing, ...], doc("Every player's rank, from the top down.")]


def _top_and_bottom(ranks: Standings, voice: Voice) -> str:
    top, bottom = ranks[0], ranks[-1]
    name, rank = voice.name(top.player_id), voice.label(top.rank)
    if top is bottom:
        return voice.say("{name} is the {rank}.", name=name, rank=rank)
    return voice.say(
        "{name} is the {rank}, and {lowest} is the {lowest_rank}.",
        name=name,
        rank=rank,
        lowest=voice.name(bottom.player_id),
        lowest_rank=voice.label(bottom.rank),
    )


class Dealt(Event, frozen=True, tag="dealt"):
    """A round is dealt."""

    player_id: PlayerId
    round: int

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} deals round {round}.", name=voice.name(self.player_id), round=self.round
        )


class CardsPicked(Event, frozen=True, tag="cards_picked"):
    """A player has picked cards to give, and waits for the other side to pick."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} has picked what to give.", name=voice.name(self.player_id))


class Gave(Event, frozen=True, tag="gave"):
    """Cards change hands in the exchange."""

    private = ("cards",)

    player_id: PlayerId
    target_id: PlayerId
    count: int
    cards: Annotated[Cards | None, doc("Shown only to the two players.")]

    def insiders(self) -> tuple[PlayerId, ...]:
        return (self.player_id, self.target_id)

    def tell(self, voice: Voice) -> str:
        if self.cards:
            return voice.say(
                "{name} gives {target} {cards}.",
                name=voice.name(self.player_id),
                target=voice.name(self.target_id),
                cards=voice.cards(self.cards),
            )
        unseen = plural(
            "{name} gives {target} {count} card.",
            "{name} gives {target} {count} cards.",
            self.count,
            name=voice.name(self.player_id),
            target=voice.name(self.target_id),
        )
        return voice.say(unseen)


class Challenged(Event, frozen=True, tag="challenged"):
    """A giver is accused of cheating in the exchange."""

    prominence = "announce"

    player_id: PlayerId
    target_id: PlayerId
    caught: bool

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id, self.target_id)

    def tell(self, voice: Voice) -> str:
        if self.caught:
            return voice.say(
                "{name} challenges {target}, who cheated and so drops to the bottom.",
                name=voice.name(self.player_id),
                target=voice.name(self.target_id),
            )
        return voice.say(
            "{name} challenges {target}, who gave fairly.",
            name=voice.name(self.player_id),
            target=voice.name(self.target_id),
        )


class Played(Event, frozen=True, tag="played"):
    """A set or a run goes on the pile."""

    player_id: PlayerId
    cards: Cards

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} plays {cards}.", name=voice.name(self.player_id), cards=voice.cards(self.cards)
        )


class Passed(Event, frozen=True, tag="passed"):
    """A player passes."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} passes.", name=voice.name(self.player_id))


class Skipped(Event, frozen=True, tag="skipped"):
    """A player loses their turn to an equal play."""

    player_id: PlayerId

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} is skipped.", name=voice.name(self.player_id))


class Revolution(Event, frozen=True, tag="revolution"):
    """A set of four, or a run of five, turns the order around."""

    prominence = "announce"

    reversed: Annotated[bool, doc("Whether low cards win now.")]
    jack_back: Annotated[bool, doc("Whether the order turns again when this trick ends.")] = False

    def tell(self, voice: Voice) -> str:
        if self.jack_back and self.reversed:
            return voice.say("Revolution! Low cards win this trick, and high cards after it.")
        if self.jack_back:
            return voice.say("Revolution! High cards win this trick, and low cards after it.")
        if self.reversed:
            return voice.say("Revolution! Low cards now win.")
        return voice.say("Revolution! High cards now win.")


class JackBack(Event, frozen=True, tag="jack_back"):
    """With `jack_back`, a jack turns the order around until the trick ends."""

    prominence = "announce"

    reversed: bool

    def tell(self, voice: Voice) -> str:
        if self.reversed:
            return voice.say("Jack back! Low cards win for the rest of this trick.")
        return voice.say("Jack back! High cards win for the rest of this trick.")


class SuitsLocked(Event, frozen=True, tag="suits_locked"):
    """With `suit_lock`, the rest of the trick must have these suits."""

    prominence = "announce"

    suits: Suits

    def tell(self, voice: Voice) -> str:
        return voice.say("The trick is locked to {suits}.", suits=suit_symbols(self.suits))


class SocialPlayed(Event, frozen=True, tag="social_played"):
    """The card just played is the `social_card`, so the play under it is still the one to beat."""

    prominence = "announce"

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("Social! The play under it is still the one to beat.")


class TrickCut(Event, frozen=True, tag="trick_cut"):
    """A house rule gives the trick to the play just made."""

    prominence = "announce"

    player_id: PlayerId
    rule: Annotated[CuttingRule, doc("The option that does it.")]

    def tell(self, voice: Voice) -> str:
        if self.rule == "eight_cuts":
            return voice.say("The 8 cuts the trick short.")
        if self.rule == "four_clears":
            return voice.say("Four of a rank clear the pile.")
        return voice.say("The three of spades beats the joker.")


class WentBankrupt(Event, frozen=True, tag="went_bankrupt"):
    """With `bankruptcy`, the President wasn't first out, and drops out with their cards unseen."""

    prominence = "announce"

    player_id: PlayerId

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} wasn't first out, and so goes bankrupt and drops to the bottom.",
            name=voice.name(self.player_id),
        )


class WentOut(Event, frozen=True, tag="went_out"):
    """A player's last cards are played."""

    player_id: PlayerId
    place: Annotated[int, doc("1 for the first player out.", ge=1)]
    demoted: Annotated[bool, doc("Whether `no_finish_on_two` sends them to the bottom.")]

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,) if self.demoted else ()

    def tell(self, voice: Voice) -> str:
        if self.demoted:
            return voice.say(
                "{name} is out on a 2 or a joker, and drops to the bottom.",
                name=voice.name(self.player_id),
            )
        return voice.say("{name} is out of cards.", name=voice.name(self.player_id))


class TrickEnded(Event, frozen=True, tag="trick_ended"):
    """A trick is over."""

    player_id: Annotated[PlayerId, doc("Who played last.")]
    leader_id: Annotated[PlayerId, doc("Who leads next.")]

    def tell(self, voice: Voice) -> str:
        if self.leader_id == self.player_id:
            return voice.say("{name} takes the trick, and leads.", name=voice.name(self.player_id))
        return voice.say(
            "{name} takes the trick, and {leader} leads.",
            name=voice.name(self.player_id),
            leader=voice.name(self.leader_id),
        )


class Swept(Event, frozen=True, tag="swept"):
    """The lowest rank clears a finished trick."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} sweeps the pile.", name=voice.name(self.player_id))


class RoundEnded(Event, frozen=True, tag="round_ended"):
    """One holder is left, and everyone has a new rank."""

    round: int
    ranks: Standings

    def round_result(self) -> RoundResult:
        return RoundResult(self.round, tuple(standing.player_id for standing in self.ranks))

    def tell(self, voice: Voice) -> str:
        over = voice.say("Round {round} is over.", round=self.round)
        return f"{over} {_top_and_bottom(self.ranks, voice)}"


class Reseated(Event, frozen=True, tag="reseated"):
    """Players came or went between rounds, so the ranks are worked out again."""

    prominence = "announce"

    ranks: Standings

    def tell(self, voice: Voice) -> str:
        change = voice.say("The seats change.")
        return f"{change} {_top_and_bottom(self.ranks, voice)}"


EVENTS = (
    *(Dealt, CardsPicked, Gave, Challenged, Played, Passed, Skipped, Revolution, WentOut),
    *(TrickEnded, Swept, RoundEnded, Reseated),
    *(SocialPlayed, TrickCut, SuitsLocked, JackBack, WentBankrupt),
)
