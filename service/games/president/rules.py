"""President's rules as one table plays them, and what each choice of an option does."""

from service.engine.house_rules import explain_changes
from service.engine.language import phrase, plural
from service.engine.wording import Label, Voice
from service.games.president.options import PresidentOptions

CHOICES = {
    "preset.classic": Label("The party game, with forfeits, table manners and no house rules."),
    "preset.tycoon": Label(
        "A plain card game of three rounds, with wild jokers, eight-cut, revolutions and "
        "bankruptcy."
    ),
    "preset.daifugo": Label("The Japanese game: Tycoon's rules, with runs and suit locks."),
    "preset.house_party": Label(
        "A fast party game, with skips, bigger sets and 4 as the social card."
    ),
    "titles.president": Label("The highest rank is the President."),
    "titles.tycoon": Label("From the top, the ranks are Tycoon, Rich, Commoner, Poor and Beggar."),
    "joker_use.trump": Label("A joker goes on anything and clears the pile."),
    "joker_use.wild": Label(
        "A joker stands for any card of a play. Alone it ranks even above a 2, but doesn't win the "
        "trick at once."
    ),
    "social_card.3": Label("One 3 goes on any play. The next player must beat what is under it."),
    "social_card.4": Label("One 4 goes on any play. The next player must beat what is under it."),
    "social_card.7": Label("One 7 goes on any play. The next player must beat what is under it."),
    "twos.clear": Label("A 2 goes on anything and clears the pile, and its player leads."),
    "twos.wild": Label(
        "A 2 goes on anything and clears the pile. It can also stand in for a card in a set."
    ),
    "twos.high": Label("A 2 is only the highest rank, and follows the same rules as any other."),
    "equal_plays.off": Label("A play must be higher than the one before."),
    "equal_plays.allow": Label("A play may also be of the same rank as the one before."),
    "equal_plays.skip": Label(
        "A play may be of the same rank as the one before, which skips the next player."
    ),
    "exchange.auto": Label("The right cards change hands by themselves."),
    "exchange.manual": Label(
        "Players pick the cards that they give. A cheat who is challenged ranks last."
    ),
    "sweep.auto": Label("Each finished trick is cleared at once."),
    "sweep.manual": Label("Play waits until the lowest rank has cleared each trick."),
    "once_out.both": Label("A player with no cards left neither gives nor gets orders."),
    "once_out.cannot_order": Label(
        "A player with no cards left gives no orders, but can get them."
    ),
    "once_out.cannot_be_ordered": Label(
        "A player with no cards left gets no orders, but can give them."
    ),
}
_COSTS = Label(
    "A pass costs a sip, and three of a kind makes everyone sip.",
    points="A pass costs a point, and three of a kind gives everyone a point.",
)
_MANNERS = Label(
    "From round two, higher ranks may order lower ones to drink. Toast the highest rank before "
    "the first lead, or someone may be punished. Whoever touches the pile drops to the lowest "
    "rank.",
    points="From round two, higher ranks may give lower ones points. Salute the highest rank "
    "before the first lead, or someone may be punished. Whoever touches the pile drops to the "
    "lowest rank.",
)
_SOCIAL_COST = Label(
    "A social card makes everyone sip.", points="A social card gives everyone a point."
)
_SERVICE = Label(
    "The lowest rank sweeps each trick, and sips if anyone calls that too slow before the next "
    "lead. They also bring a refill to anyone who asks.",
    points="The lowest rank sweeps each trick, and takes a point if anyone calls that too slow "
    "before the next lead. They also bring a snack to anyone who asks.",
)
_MEETINGS = Label(
    "The highest rank may call a board meeting. Everyone drinks, and nobody may stop before the "
    "rank above them has.",
    points="The highest rank may call a board meeting. Everyone takes a point, and nobody may "
    "leave it before the rank above them has.",
)


def explain_rules(options: PresidentOptions, voice: Voice) -> list[tuple[str, str]]:
    aim = voice.say(
        "Get rid of your cards first. The first one out is the {top_rank} in the next round, and "
        "the last one is the {lowest_rank}. You score one for each player whom you beat.",
        top_rank=voice.label("president"),
        lowest_rank=voice.label("last"),
    )
    trick = voice.say(
        "The leader plays one card, or several of the same rank. In turn, the others play as many "
        "cards of a better rank, or pass. Ranks run from 3 up to the ace, and then 2. When all "
        "have passed, whoever played last leads the next trick."
    )
    out = voice.say("If they are out of cards, the next player does.")
    twos = voice.word(CHOICES[f"twos.{options.twos}"])
    swap = voice.say(
        "From round two, the lowest rank gives the highest their two best cards, and gets two "
        "back. The ranks next to them swap one card."
    )
    costs = [_COSTS, _SOCIAL_COST] if options.social_card else [_COSTS]
    tricks = [trick, out, twos, *map(voice.word, costs if options.party_rules else ())]
    return [
        (voice.say("The aim"), aim),
        (voice.say("A trick"), " ".join(tricks)),
        (voice.say("The exchange"), swap),
        *(_manners(voice) if options.party_rules else ()),
    ]


def _manners(voice: Voice) -> list[tuple[str, str]]:
    made = voice.say("Whoever wins three rounds in a row may make a rule for the table to keep.")
    return [
        (voice.say("Table manners"), voice.word(_MANNERS)),
        (voice.say("Sweeping and serving"), voice.word(_SERVICE)),
        (voice.say("Board meetings"), voice.word(_MEETINGS)),
        (voice.say("Made rules"), made if voice.notes else ""),
    ]


def explain_options(options: PresidentOptions, voice: Voice) -> list[tuple[str, str]]:
    reworded = {
        "preset": "",  # It is only where the options started.
        "max_rounds": plural(
            "The game ends after {count} round.",
            "The game ends after {count} rounds.",
            options.max_rounds or 0,
        ),
        "target_score": phrase(
            "The game ends after a round in which someone's score reaches {score}.",
            score=options.target_score,
        ),
        "hand_size": phrase(
            "Each player is dealt {cards} cards, and the rest stay unseen.", cards=options.hand_size
        ),
        "party_rules": phrase("They are off, so this is a plain card game, and anyone may leave."),
    }
    if not options.party_rules:
        reworded |= {"sweep": "", "once_out": ""}
    if not options.wild_jokers:
        reworded["jokers"] = phrase(
            "Each pack has two jokers. One goes on anything and clears the pile."
        )
    if options.runs:
        reworded["revolution"] = phrase(
            "A set of four, or a run of five, makes low cards win until the next such play."
        )
    return list(explain_changes(options, CHOICES, voice, reworded))
