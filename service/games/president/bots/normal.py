"""The `normal` bot sheds weak sets whole, and keeps its strong cards to buy leads with."""

from service.engine.cards import without
from service.games.president.bots.outlook import NEARLY_OUT, Choice, Outlook, plan
from service.games.president.combinations import Combination
from service.games.president.strength import ACE, LEVEL, TWO, strength

# From a king up, a card wins tricks often enough to be worth saving, and splitting a set for.
STRONG = LEVEL["KC"]


def preferences(outlook: Outlook, plays: list[Combination]) -> list[Choice]:
    """What it would like to play, then a pass, then the rest."""
    liked = _liked(outlook, plays)
    return [*outlook.with_pass(liked), *(play for play in plays if play not in liked)]


def _liked(outlook: Outlook, plays: list[Combination]) -> list[Combination]:
    def power(play: Combination) -> int:
        return strength(play.level, outlook.options, outlook.demand.reversed)

    def is_top(play: Combination) -> bool:
        return play.kind == "set" and power(play) >= TWO

    planned = plan(outlook.hand, outlook.options)
    sets = [each for each in planned if not is_top(each)]
    top_cards = sum(each.size for each in planned if is_top(each))
    tops = [play for play in plays if is_top(play)]
    plain = [play for play in plays if not (is_top(play) or play.has_wild_card)]
    whole = sorted((play for play in plain if play in sets), key=power)
    if len(sets) <= 1 and top_cards:
        # Top cards go before the last set: they keep the lead, and may be no card to finish on.
        return tops or [play for play in plain if play not in whole]
    if not outlook.demand.top and outlook.shortest_hand == 1:
        # Only a single lets a player with one card out, and the weakest is best left for last.
        singles = [play for play in whole if play.size == 1]
        return [*(play for play in whole if play.size > 1), *singles[::-1]]
    if not outlook.demand.top:
        # With two sets left, the one that is likely to come back. A bigger one is harder to follow.
        if len(whole) == 2 and power(whole[1]) + 3 * (whole[1].size - 1) >= ACE:
            return whole[::-1]
        return sorted(whole, key=lambda play: _is_best_kept(play, outlook))
    weak = [play for play in whole if power(play) < STRONG]
    strong = [play for play in plain if power(play) >= STRONG]
    if outlook.shortest_hand <= NEARLY_OUT:
        return weak + strong + tops + [play for play in plays if play.has_wild_card]
    # It spends its saved cards once they can buy a lead for each weak set.
    leads = top_cards + sum(each.size for each in sets if power(each) >= STRONG) // 2
    return weak + strong + tops if sum(power(each) < STRONG for each in sets) <= leads else weak


def _is_best_kept(lead: Combination, outlook: Outlook) -> bool:
    """An 8 or a social card is worth more as an answer, and a revolution spoils a strong hand."""
    options, demand = outlook.options, outlook.demand
    if lead.starts_revolution(options):
        left = [LEVEL[card] for card in without(outlook.hand, lead.cards) if LEVEL[card] < TWO]
        return sum(strength(level, options, demand.reversed) - ACE / 2 for level in left) > 0
    return lead.kind == "set" and (demand.cuts(lead) or lead.holds(options.social_card or ""))
