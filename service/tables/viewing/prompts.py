"""The guide's prompt: one viewer's next step, or what they are waiting for."""

from service.engine.language import Phrase, phrase, plural
from service.engine.shapes import PlayerId
from service.engine.wording import Voice
from service.tables.actions.draft import Draft
from service.tables.model.standings import leads
from service.tables.viewing.voices import Voices

_HOW_IT_ENDED = {
    "deserted": phrase("The game is over, because everyone has left."),
    "abandoned": phrase("The game is over, because nobody was playing."),
}


def prompt_for(draft: Draft, seat: PlayerId | None, voices: Voices) -> str:
    table, voice = draft.table, voices.table
    if table.status == "playing":
        told = [_in_play(draft, seat, voices)]
    elif table.status == "lobby":
        told = [_in_the_lobby(draft, seat, voice)]
    else:
        told = _after_the_game(draft, seat, voice)
    if seat and table.status == "playing" and not draft.is_playing(seat):
        told.insert(0, phrase("You are watching until the next deal that you can join."))
    if seat and table.players[seat].away:
        told.insert(0, phrase("You are away, and a bot holds your seat until you come back."))
    return " ".join([voice.say(each) if isinstance(each, Phrase) else each for each in told])


def _in_play(draft: Draft, seat: PlayerId | None, voices: Voices) -> str:
    table, game, awaited = draft.table, draft.game, draft.waiting_on()
    if seat in awaited and table.players[seat].present:
        own = game.explain_turn(table.state, seat, voices.game)
        return own or phrase("It is your turn. Pick one of your moves.")
    if own := game.explain_wait(table.state, seat, voices.game):
        return own
    if not awaited:
        return phrase("The next deal waits for another player or a bot.")
    return phrase("Waiting for {name} to move.", name=_names(awaited, voices.table))


def _in_the_lobby(draft: Draft, seat: PlayerId | None, voice: Voice) -> str:
    table = draft.table
    missing = draft.game.fewest_players(table.options) - len(table.players)
    if table.auto_deal_at:
        return phrase("The game starts by itself soon. Bots will fill any empty seats.")
    if seat and seat == table.host:
        if missing <= 0:
            return phrase("Deal when everyone is here.")
        return plural(
            "The game needs one more player. Invite a friend, or add a bot.",
            "The game needs {count} more players. Invite friends, or add bots.",
            missing,
        )
    if missing > 0:
        return plural("Waiting for one more player.", "Waiting for {count} more players.", missing)
    if table.host:
        return phrase("Waiting for {name} to start the game.", name=voice.name(table.host))
    return phrase("Waiting for the game to start.")


def _after_the_game(draft: Draft, seat: PlayerId | None, voice: Voice) -> list[str]:
    table, result = draft.table, draft.table.result
    assert result
    told: list[str] = [_HOW_IT_ENDED.get(result.reason, phrase("The game is over."))]
    # Friends who end an open-ended game want to hear who is ahead, though no leaderboard counts it.
    is_decided = result.rounds and result.reason != "abandoned"
    won = [standing.player_id for standing in result.standings if is_decided and leads(standing)]
    if 0 < len(won) < len(result.standings):
        names = _names(tuple(won), voice)
        told.append(plural("{name} wins.", "{name} share the win.", len(won), name=names))
    if seat and seat == table.host:
        told.append(phrase("You can call a rematch."))
    elif table.host:
        told.append(phrase("{name} can call a rematch.", name=voice.name(table.host)))
    return told


def _names(seats: tuple[PlayerId, ...], voice: Voice) -> str:
    return voice.listed([voice.name(seat) for seat in seats])
