"""What the pile demands, in words for one player."""

from collections.abc import Iterator
from functools import lru_cache

from service.engine.cards import JOKER, Card, Cards, spoken
from service.engine.errors import Refusal
from service.engine.language import Phrase, phrase, plural, sentences
from service.games.president.combinations import Combination
from service.games.president.demand import Demand
from service.games.president.refusals import (
    MUST_OPEN,
    TOO_LOW,
    WRONG_CARD_COUNT,
    WRONG_KIND,
    WRONG_SUIT,
)
from service.games.president.strength import ACE, LADDER, TOP, TWO, suit_symbols


def why_not(play: Combination, demand: Demand, hand: Cards) -> Refusal:
    """For a play that the demand doesn't allow."""
    top = demand.top
    if top is None:
        assert demand.opening_card
        return MUST_OPEN.saying(what_opens(demand.opening_card))
    if play.beats(top, demand.options, demand.reversed):
        refusal = WRONG_SUIT
    elif play.kind != top.kind:
        refusal = WRONG_KIND
    else:
        refusal = TOO_LOW if play.size == top.size else WRONG_CARD_COUNT
    return refusal.saying(what_follows(demand, hand))


def what_opens(card: Card) -> Phrase:
    return phrase("You lead, and your play must include {card}.", card=spoken([card]))


@lru_cache(256)  # The guide asks once for each card that can't be played.
def what_follows(demand: Demand, hand: Cards) -> Phrase:
    options, top = demand.options, demand.top
    assert top is not None
    twos_and_jokers = list(_twos_and_jokers(demand, top))
    if top.kind == "run":
        told = [_run_follow(demand, top), *twos_and_jokers]
    elif not _tops_the_plain_ranks(demand, top):
        told = [_set_follow(demand, top), *twos_and_jokers]
    elif options.twos == "high":
        told = [phrase("No plain rank beats the pile."), *twos_and_jokers]
    else:
        told = twos_and_jokers[-1:]
    if demand.locked_suits:
        suits = suit_symbols(demand.locked_suits)
        told.insert(0, phrase("The trick is locked to {suits}.", suits=suits))
    return sentences(*told, *_other_ways(demand, top, hand))


def _twos_stay_on_top(demand: Demand) -> bool:
    """Whether they are high, in a reversed order that leaves them out."""
    options = demand.options
    return options.twos == "high" and demand.reversed and not options.twos_reverse


def _tops_the_plain_ranks(demand: Demand, top: Combination) -> bool:
    options = demand.options
    if options.equal_plays != "off":
        return top.level == TOP
    best = TWO if options.twos == "high" and not _twos_stay_on_top(demand) else ACE
    return top.strength(options, demand.reversed) >= best


def _run_follow(demand: Demand, top: Combination) -> Phrase:
    values = {"count": top.size, "rank": LADDER[top.level]}
    if demand.reversed:
        return phrase("Play a run of {count} in one suit that starts below {rank}.", **values)
    return phrase("Play a run of {count} in one suit that starts above {rank}.", **values)


def _set_follow(demand: Demand, top: Combination) -> Phrase:
    count, rank = top.size, LADDER[top.level]
    lower = demand.reversed and (top.level <= ACE or demand.options.twos_reverse)
    match lower, demand.options.equal_plays != "off":
        case False, False:
            pair = phrase("Play a pair higher than {rank}.", rank=rank)
            other = plural(
                "Play one card higher than {rank}.",
                "Play {count} of a kind higher than {rank}.",
                count,
                rank=rank,
            )
        case False, True:
            pair = phrase("Play a pair of rank {rank} or higher.", rank=rank)
            other = plural(
                "Play one card of rank {rank} or higher.",
                "Play {count} of a kind of rank {rank} or higher.",
                count,
                rank=rank,
            )
        case True, False:
            pair = phrase("Play a pair lower than {rank}.", rank=rank)
            other = plural(
                "Play one card lower than {rank}.",
                "Play {count} of a kind lower than {rank}.",
                count,
                rank=rank,
            )
        case _:
            pair = phrase("Play a pair of rank {rank} or lower.", rank=rank)
            other = plural(
                "Play one card of rank {rank} or lower.",
                "Play {count} of a kind of rank {rank} or lower.",
                count,
                rank=rank,
            )
    return pair if count == 2 else other


def _twos_and_jokers(demand: Demand, top: Combination) -> Iterator[Phrase]:
    options = demand.options
    if options.twos == "wild" and top.kind == "set" and top.size > 1:
        yield phrase("A 2 can stand in for a missing card.")
    if _twos_stay_on_top(demand) and top.kind == "set" and top.level <= ACE:
        yield phrase("The same number of 2s beats it.")
    trump_jokers = options.jokers and not options.wild_jokers
    if options.twos != "high" and trump_jokers:
        yield phrase("A single 2 or joker goes on anything.")
    elif options.twos != "high":
        yield phrase("A single 2 goes on anything.")
    elif trump_jokers:
        yield phrase("A single joker goes on anything.")


def _other_ways(demand: Demand, top: Combination, hand: Cards) -> Iterator[Phrase]:
    """The house rules that give this player a play now."""
    options = demand.options
    if not (options.wild_jokers or options.bigger_sets_win or options.social_card):
        return
    plain = [play for play in demand.plays_in(hand) if not play.is_trump(options)]
    if any(play.real and JOKER in play.cards for play in plain):
        yield phrase("A joker can stand in for a missing card.")
    elif any(play.level == TOP for play in plain):
        yield phrase("A joker is the highest rank.")
    if any(play.size > top.size for play in plain):
        yield phrase("A bigger set beats it, whatever its rank.")
    if any(map(demand.beats_joker, plain)):
        yield phrase("Your three of spades beats the joker, and wins the trick.")
    if any(map(demand.is_social, plain)):
        rank = options.social_card
        yield phrase("A single {rank} goes on anything, as the social card.", rank=rank)
