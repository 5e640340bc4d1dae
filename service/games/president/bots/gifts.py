"""What a bot gives in the exchange. It never cheats."""

from service.games.president.bots.normal import STRONG
from service.games.president.bots.outlook import plan
from service.games.president.exchange import Give
from service.games.president.options import PresidentOptions
from service.games.president.strength import LEVEL
from service.games.president.view import PresidentState

# In ranks: how much more a card is worth for being strong, in a set or a run, or special.
_BONUS = 8


def is_free(view: PresidentState, options: PresidentOptions) -> bool:
    """Only a free return is picked after the other side's cards have come."""
    return options.free_return and bool(view.swap and view.swap.received)


def choose(view: PresidentState, options: PresidentOptions, listed: list[Give]) -> Give:
    if not is_free(view, options):
        return listed[0]
    worth = {}
    for each in plan(view.hand, options):
        has_power = (options.eight_cuts and each.holds("8")) or each.holds(
            options.social_card or ""
        )
        for card in each.cards:
            worth[card] = LEVEL[card] + _BONUS * (
                each.size > 1 or has_power or LEVEL[card] >= STRONG
            )
    return min(listed, key=lambda gift: sum(worth[card] for card in gift.cards))
