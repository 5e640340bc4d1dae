"""Example replies, rendered from a real table so that they can't drift from the truth."""

from typing import Any

import msgspec

from service.engine.game import AnyGame
from service.tables import commands, hosting, views
from service.tables.draft import Draft
from service.tables.render import News, sealed
from service.tables.settings import Practice

_NOW = 1_800_000_000_000
_NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
TABLE_ID = "5f2b8c1d9e7a4036b1c8d2ef"


def example_replies(game: AnyGame) -> dict[str, Any]:
    players = _NAMES[: game.fewest_players(game.options_type())]
    setup = commands.Setup(game, players, practice=Practice(seed=1))
    draft = Draft(game, commands.blank_table(setup, TABLE_ID, "K7MXQ4"), _NOW)
    seats = commands.seat_founders(draft, setup)
    credentials = tuple(
        views.Credential(seat, name, f"lct_example-{seat}", f"lcs_example-{seat}")
        for seat, name in zip(seats, players, strict=True)
    )
    created = _news(draft)
    admission = views.Admission(created.table_for(seats[0]), credentials)
    draft = Draft(game, created.table, _NOW)
    commands.act(draft, seats[0], hosting.Deal())
    news = _news(draft)
    replies = {
        "Admission": admission,
        "Table": news.table_for(seats[0]),
        "Update": msgspec.Raw(news.update_for(seats[0])),
        "EventPage": news.page_for(seats[0]),
    }
    return {
        name: {"value": msgspec.json.decode(msgspec.json.encode(reply))}
        for name, reply in replies.items()
    }


def _news(draft: Draft) -> News:
    return sealed(draft, "Xk3v9QaZ", expires_at=_NOW + 7 * 86_400_000)
