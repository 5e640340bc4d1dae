"""The voices in which a table is told to a viewer."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from service.engine.game import AnyGame
from service.engine.language import ENGLISH, Language
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.tables.actions import forfeits
from service.tables.model.names import name_key
from service.tables.model.table import OPERATOR, AnyTable, Player


class Style(Struct, frozen=True):
    """How a viewer wants a table."""

    language: Language = ENGLISH
    with_guide: bool = False
    with_board: bool = False

    @classmethod
    def including(cls, include: str, language: Language) -> "Style":
        """From a request's `include`, such as `guide,board`."""
        return cls(language, "guide" in include.lower(), "board" in include.lower())

    @property
    def tag(self) -> str:
        """The part of an ETag that tells this style from others."""
        return f"{self.language.tag}.{self.with_guide + 2 * self.with_board}"


PLAIN = Style()


class Voices(Struct, frozen=True):
    """They differ for a game that has no translation, whose own sentences stay English."""

    table: Voice
    game: Voice


def voices_of(game: AnyGame, table: AnyTable, language: Language) -> Voices:
    names = _labels(table, language) | {OPERATOR: language.say("The organiser")}
    clean, points = table.settings.wording == "clean", table.settings.forfeits == "points"
    soften, notes = partial(forfeits.softened, table=table), table.settings.notes
    labels = game.labels_for(table.options)
    voice = Voice(names, labels, clean, points, language, game.forfeit_sentences, soften, notes)
    spoken = language.for_game(game.description)
    return Voices(voice, voice if spoken is language else replace(voice, language=spoken))


def name_of(player: Player, language: Language) -> str:
    if player.erased:
        return language.say("Former player")
    return language.say("Player {number}", number=player.alias) if player.alias else player.name


def _labels(table: AnyTable, language: Language) -> dict[PlayerId, str]:
    """Everyone's name. Namesakes, which only the operator can seat, are numbered as they came."""
    names = {player.id: name_of(player, language) for player in table.everyone()}
    if not table.managed:
        return names
    labels: dict[PlayerId, str] = {}
    holders: dict[str, PlayerId] = {}
    for seat in sorted(names, key=lambda id: int(id[1:])):
        label = name = names[seat]
        number = 1
        while not _may_take_over(table, holders.get(key := name_key(label)), seat):
            number += 1
            label = f"{name} ({number})"
        labels[seat], holders[key] = label, seat
    return labels


def _may_take_over(table: AnyTable, holder: PlayerId | None, seat: PlayerId) -> bool:
    """A name is free again once its seat has gone, unless that was another user's."""
    return not holder or (
        holder not in table.players and table.user_of(holder) == table.user_of(seat)
    )
