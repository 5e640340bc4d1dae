"""The options and house rules."""

from typing import Annotated, Literal

from msgspec import Struct

from service.engine.shapes import doc

# The house rules that give a trick to a play at once.
CuttingRule = Literal["eight_cuts", "three_beats_joker", "four_clears"]


class PresidentOptions(Struct, frozen=True, omit_defaults=True):
    """How a game of President is played."""

    preset: Annotated[
        Literal["classic", "tycoon", "daifugo", "house_party"],
        doc(
            "A way to play, which sets every option. Any given with it, or changed later, wins.",
            title="Way to play",
        ),
    ] = "classic"
    max_rounds: (
        Annotated[
            int,
            doc(
                "End after this many rounds. Unset, the host ends it.",
                title="Rounds",
                ge=1,
                le=1000,
            ),
        ]
        | None
    ) = None
    target_score: (
        Annotated[
            int,
            doc(
                "End after a round in which someone reaches this score.",
                title="Target score",
                ge=1,
                le=10_000,
            ),
        ]
        | None
    ) = None
    party_rules: Annotated[
        bool,
        doc("Forfeits and table manners. Off, it is a plain card game.", title="Party rules"),
    ] = True
    titles: Annotated[
        Literal["president", "tycoon"], doc("What the ranks are called.", title="Titles")
    ] = "president"
    hand_size: (
        Annotated[
            int,
            doc(
                "Cards dealt to each player. Unset, all are dealt.", title="Hand size", ge=2, le=13
            ),
        ]
        | None
    ) = None
    twos: Annotated[
        Literal["clear", "wild", "high"],
        doc("Whether 2s clear the pile, also fill out sets, or only rank highest.", title="Twos"),
    ] = "clear"
    equal_plays: Annotated[
        Literal["off", "allow", "skip"],
        doc("Whether a rank may follow itself, and skips the next player.", title="Equal ranks"),
    ] = "off"
    exchange: Annotated[
        Literal["auto", "manual"],
        doc("By hand, players may cheat and be challenged.", title="Card exchange"),
    ] = "auto"
    sweep: Annotated[
        Literal["auto", "manual"],
        doc("By hand, play waits until the lowest rank clears each trick.", title="Sweeping"),
    ] = "auto"
    once_out: Annotated[
        Literal["both", "cannot_order", "cannot_be_ordered"],
        doc("What changes about orders for a player with no cards left.", title="Once out"),
    ] = "both"
    small_table: Annotated[bool, doc("Three or four may play.", title="Small table")] = False
    jokers: Annotated[
        bool,
        doc("Each pack has two jokers.", title="Jokers"),
    ] = False
    joker_use: Annotated[
        Literal["trump", "wild"],
        doc("Whether a joker clears the pile, or stands for any card.", title="What jokers do"),
    ] = "trump"
    three_beats_joker: Annotated[
        bool,
        doc(
            "The three of spades goes on a lone wild joker, and wins the trick.",
            title="Three of spades beats a joker",
        ),
    ] = False
    three_of_clubs_leads: Annotated[
        bool,
        doc(
            "Whoever holds the three of clubs leads the first round.", title="Three of clubs leads"
        ),
    ] = False
    three_of_clubs_opens: Annotated[
        bool,
        doc(
            "Whoever holds the three of clubs leads the first round, and must play it.",
            title="Three of clubs opens",
        ),
    ] = False
    pass_locks_out: Annotated[
        bool, doc("Whoever passes sits out the rest of the trick.", title="Passing locks you out")
    ] = False
    free_return: Annotated[
        bool,
        doc(
            "The top two ranks give back any cards, after seeing what they got.",
            title="Free return",
        ),
    ] = False
    four_clears: Annotated[
        bool, doc("Four of a rank in a row clear the trick.", title="Four of a kind clears")
    ] = False
    no_finish_on_two: Annotated[
        bool, doc("Going out on a 2 or a joker ranks you last.", title="No finishing on a 2")
    ] = False
    revolution: Annotated[
        bool, doc("A set of four reverses the ranks from 3 to ace.", title="Revolution")
    ] = False
    twos_reverse: Annotated[
        bool,
        doc("When the order is reversed, a 2 is the weakest card.", title="Twos reverse too"),
    ] = False
    last_leads: Annotated[
        bool, doc("The lowest rank leads, from round two.", title="Lowest rank leads")
    ] = False
    eight_cuts: Annotated[
        bool, doc("A play with an 8 in it wins the trick at once.", title="Eight cuts")
    ] = False
    runs: Annotated[
        bool,
        doc(
            "Three or more cards of one suit in a row are a play. A stronger run of the same "
            "length beats it.",
            title="Runs",
        ),
    ] = False
    suit_lock: Annotated[
        bool,
        doc(
            "Once a play matches the suits of the one before, the rest of the trick must too.",
            title="Suit lock",
        ),
    ] = False
    jack_back: Annotated[
        bool,
        doc("A play with a jack in it reverses the order until the trick ends.", title="Jack back"),
    ] = False
    bankruptcy: Annotated[
        bool,
        doc(
            "If anyone else goes out first, the highest rank drops out and ranks last.",
            title="Bankruptcy",
        ),
    ] = False
    bigger_sets_win: Annotated[
        bool,
        doc("A set of more cards beats any smaller set, whatever the ranks.", title="Bigger sets"),
    ] = False
    social_card: (
        Annotated[
            Literal["3", "4", "7"],
            doc(
                "One card of this rank goes on any play. The next player must beat what is under "
                "it.",
                title="Social card",
            ),
        ]
        | None
    ) = None

    @property
    def wild_jokers(self) -> bool:
        return self.joker_use == "wild"

    @property
    def suits_matter(self) -> bool:
        return self.runs or self.suit_lock or self.three_beats_joker

    @property
    def fewest_players(self) -> int:
        return 3 if self.small_table else 5
