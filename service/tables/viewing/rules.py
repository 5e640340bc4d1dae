"""The rules as one table plays them: the game's own words, its options and the table's settings."""

from collections.abc import Iterator

from service.engine.game import AnyGame
from service.engine.language import plural
from service.engine.wording import Voice
from service.tables.model.settings import TableSettings
from service.tables.model.table import AnyTable
from service.tables.viewing import views
from service.tables.viewing.voices import Voices


def rules_for(game: AnyGame, table: AnyTable, voices: Voices) -> views.Rules:
    own, voice = voices.game, voices.table
    sections = list(game.explain_rules(table.options, own))
    sections = sections or [(own.word(game.label), own.say(game.description))]
    told = " ".join(text for _, text in sections)
    sections += [each for each in game.explain_options(table.options, own) if each[1] not in told]
    if game.has_forfeits(table.options):
        sections.append((voice.say("Forfeits"), " ".join(_forfeits(table.settings, voice))))
    sections.append((voice.say("At this table"), " ".join(_settings(table, voice))))
    return views.Rules(tuple(views.Section(title, text) for title, text in sections if text))


def _forfeits(settings: TableSettings, voice: Voice) -> Iterator[str]:
    if voice.points:
        yield voice.say("Every forfeit is only counted, in points.")
        return
    if (most := settings.max_shots_per_turn) is not None:
        yield voice.say(
            plural(
                "Nobody drinks more than {count} shot at once.",
                "Nobody drinks more than {count} shots at once.",
                most,
            )
        )
    if (most := settings.max_punches_per_turn) is not None:
        yield voice.say(
            plural(
                "Nobody takes more than {count} punch at once.",
                "Nobody takes more than {count} punches at once.",
                most,
            )
        )
    yield voice.say(
        "Anyone may opt out of alcohol or of contact at any time. Whatever is not taken counts as "
        "points instead."
    )


def _settings(table: AnyTable, voice: Voice) -> Iterator[str]:
    settings = table.settings
    if seconds := settings.turn_seconds:
        yield voice.say(_time_for_a_turn(seconds))
        yield voice.say(
            "After that the plainest move is made for you, and after two in a row a bot holds "
            "your seat."
        )
    if settings.abandon_seconds:
        yield voice.say("If everyone stays away, the game ends with no winner.")
    if settings.host_claim_seconds and table.has_a_host:
        yield voice.say("If the host has gone, any guest can ask to take over.")
    if settings.reveal:
        yield voice.say("Once a round is over, anyone can see how its cards were dealt.")


def _time_for_a_turn(seconds: int) -> str:
    if seconds % 86_400 == 0:
        return plural(
            "You have {count} day for each turn.",
            "You have {count} days for each turn.",
            seconds // 86_400,
        )
    if seconds % 3_600 == 0:
        return plural(
            "You have {count} hour for each turn.",
            "You have {count} hours for each turn.",
            seconds // 3_600,
        )
    if seconds % 60 == 0:
        return plural(
            "You have {count} minute for each turn.",
            "You have {count} minutes for each turn.",
            seconds // 60,
        )
    return plural(
        "You have {count} second for each turn.", "You have {count} seconds for each turn.", seconds
    )
