"""The words for President's ranks, phases, reasons for a sip, stakes and choices of options."""

from service.engine.wording import Label
from service.games.president.titles import PRESIDENT_TITLES, TYCOON_TITLES

LABELS = {
    **PRESIDENT_TITLES,
    **{f"tycoon.{rank}": label for rank, label in TYCOON_TITLES.items()},
    "a_refill": Label("a refill", points="a snack"),
    "phase.dealing": Label("Waiting for the deal"),
    "phase.exchange": Label("Exchanging cards"),
    "phase.playing": Label("Playing"),
    "phase.sweeping": Label("Waiting for the sweep"),
    "phase.finished": Label("Game over"),
    "reason.pass": Label("for passing"),
    "reason.skip": Label("for being skipped"),
    "reason.three_of_a_kind": Label("for three of a kind"),
    "reason.order": Label("by order of"),
    "reason.slow_sweep": Label("for a slow sweep, says"),
    "reason.punish": Label("as a punishment from"),
    "reason.meeting": Label("in the board meeting"),
    "reason.social": Label("for the social card"),
    "stakes.touch_pile": Label("You swap titles with the lowest rank at once."),
    "stakes.challenge": Label(
        "If they gave the wrong cards, they rank last. You get one challenge a round."
    ),
    "preset.classic": Label("Classic"),
    "preset.tycoon": Label("Tycoon"),
    "preset.daifugo": Label("Daifugo"),
    "preset.house_party": Label("House party"),
    "titles.president": Label("President"),
    "titles.tycoon": Label("Tycoon"),
    "joker_use.trump": Label("Clear the pile"),
    "joker_use.wild": Label("Stand for any card"),
    "twos.clear": Label("Clear the pile"),
    "twos.wild": Label("Clear, and are wild in sets"),
    "twos.high": Label("Only rank highest"),
    "equal_plays.off": Label("Not allowed"),
    "equal_plays.allow": Label("Allowed"),
    "equal_plays.skip": Label("Skip the next player"),
    "exchange.auto": Label("Automatic"),
    "exchange.manual": Label("By hand"),
    "sweep.auto": Label("Automatic"),
    "sweep.manual": Label("By hand"),
    "once_out.both": Label("Neither gives nor gets orders"),
    "once_out.cannot_order": Label("Gives no orders"),
    "once_out.cannot_be_ordered": Label("Gets no orders"),
}
LABELS_BY_TITLES = {"president": LABELS, "tycoon": LABELS | TYCOON_TITLES}
