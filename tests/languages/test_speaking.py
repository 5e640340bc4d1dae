"""Each viewer's language, and a pseudo-language that shows up any untranslated sentence."""

import json
import re
from gettext import NullTranslations

import msgspec
import pytest

from examples.high_card import lastcall_high_card as high_card
from service.api.replies import problems
from service.conformance.cases import single_options
from service.conformance.playout import Playout, party
from service.engine.errors import RefusedError
from service.engine.language import Language
from service.games import built_in_games
from service.locales.messages import as_po, template
from service.tables.actions import dispatch
from service.tables.model.settings import TableSettings
from service.tables.viewing.catalogue import catalogue
from service.tables.viewing.voices import Style
from tests.support.api import code_of, ok
from tests.support.decks import SMALL_DEAL

WORDS = ("text", "label", "description", "prompt", "title", "detail")
# What stays as it is in any language: players' names and words, and cards.
NOT_ENGLISH = re.compile(r"Guest \d+|Bot \d+|Hats on|\b[JQKA]\b")


def masked(message):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda match: match[1] or "·", message)


@pytest.fixture(scope="module")
def messages():
    return template(built_in_games())


@pytest.fixture(scope="module")
def pseudo(messages):
    """Masks only the messages that a translator would be given."""

    class Masking(NullTranslations):
        def gettext(self, message):
            return masked(message) if message in messages else message

        def ngettext(self, one, many, count):
            return masked(one if count == 1 else many) if one in messages else one

    return Language("xx", Masking())


def words_in(node):
    if isinstance(node, list):
        return {words for item in node for words in words_in(item)}
    if not isinstance(node, dict):
        return set()
    node = node | {"scenes": []}  # Only developers read these.
    own = {node[key] for key in WORDS if isinstance(node.get(key), str)} - {
        "none",
        "optional",
        "required",
    }
    return own | set(node.get("labels", {}).values()) | words_in(list(node.values()))


def english_in(sentences):
    assert sentences
    return sorted(each for each in sentences if re.search("[A-Za-z]", NOT_ENGLISH.sub("", each)))


def sent(value):
    return json.loads(msgspec.json.encode(value))


def overhear(monkeypatch, language):
    """Everything that playouts would send in this language, and each refusal that they meet."""
    heard, run, act = set(), Playout.run, dispatch.act

    def run_and_listen(playout, change):
        result = run(playout, change)
        update = playout.update().styled(Style(language, with_guide=True))
        awaited = [s for s in playout.draft().waiting_on() if playout.table.players[s].present]
        people = [player.id for player in playout.table.people()]
        for seat in {*awaited, people[playout.table.version % len(people)] if people else None}:
            heard.update(words_in(json.loads(update.message_for(seat))))
        heard.update(update.hint_for(seat).text for seat in awaited)
        heard.update(words_in(sent(update.rules())) if playout.table.status == "lobby" else ())
        return result

    def act_and_listen(draft, seat, action):
        try:
            act(draft, seat, action)
        except RefusedError as error:
            heard.update(words_in(sent(problems.problem_for(error.refusal, language))))
            raise

    monkeypatch.setattr(Playout, "run", run_and_listen)
    monkeypatch.setattr(dispatch, "act", act_and_listen)
    return heard


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
@pytest.mark.slow
def test_whole_games_show_no_english(game, pseudo, monkeypatch):
    heard = overhear(monkeypatch, pseudo)
    wordings = [{}, {"wording": "clean"}, {"forfeits": "points"}]
    for seed, settings in enumerate(wordings):
        party(game, seed, chaos=0.1, chat=True, reveal=True, **settings).play()
        listed = catalogue([game], TableSettings(), TableSettings(**settings), pseudo)
        heard |= words_in(sent(listed))
    for options in single_options(game):
        Playout(game, 5, seed=1, options=options)
    assert len(heard) > 300
    assert english_in(heard) == []


def test_a_game_with_no_translation_tells_its_own_events_in_english(pseudo, monkeypatch):
    heard = overhear(monkeypatch, pseudo)
    Playout(high_card.GAME, 2, seed=1).play()
    assert {"Everyone is dealt 5 cards.", "Guest 0 ····· ··· ·····."} <= heard
    assert any(re.fullmatch(r"Guest \d takes 1 sip for the lowest card\.", each) for each in heard)


def test_no_problem_shows_english(start_app, redis_server, tmp_path):
    messages = template(built_in_games())
    messages.locale = "fr"
    for message in messages:
        if message.id:
            message.string = (
                tuple(map(masked, message.id)) if message.pluralizable else masked(message.id)
            )
    (tmp_path / "fr.po").write_bytes(as_po(messages))
    api = start_app(redis_server, rate_limits="off", locale_dir=str(tmp_path))
    bob = api.dealt(practice=SMALL_DEAL)[1]
    api.http.params = {"locale": "fr"}
    new_tables = [
        {"game": 1}, {"players": []}, {"players": [""]}, {"players": ["1" * 41]},
        {"players": ["\0"]}, {"players": ["1", "1"]}, {"players": None}, {"bots": 99},
        {"bots": -1}, {"bots": "1"}, {"options": []}, {"options": {"jokres": 1}},
        {"options": {"000": 1}}, {"options": {"jokers": 1}}, {"practice": {"decks": [["3C"]]}},
        {"practice": {"decks": [["3C", "JK"]]}},
        {"game": "douchebag", "practice": {"decks": [["3C"]]}},
        {"game": "douchebag", "options": {"variations": ["full_circle"], "target": "left"}},
    ]  # fmt: skip
    refused = [
        api.post("/v1/tables", {"game": "president", "players": ["1"]} | f) for f in new_tables
    ]
    for body in (b"{", b"\xff", b"[]", b"[" * 99 + b"]" * 99, b"1e999", b" " * 20_000):
        refused.append(api.request("POST", "/v1/tables", content=body))
    refused += [bob.post("play", cards=cards) for cards in (["1"], ["AS"], ["7C", "7C"], 1)]
    refused += [
        bob.post("toast", text="1" * 201),
        bob.post("lock", key="1" * 300),
        bob.post("nothing"),
    ]
    refused += [api.get(f"{bob.path}/{part}") for part in ("hint", "replay", "nothing")]
    refused += [
        api.get(f"{bob.path}/events", params={name: "-"})
        for name in ("after", "limit", "stream_token")
    ]
    refused += [
        api.post("/v1/join", {"code": "1" * 99, "name": "1"}),
        api.get(bob.path, token="1 2"),
    ]
    assert all(code_of(each) and each.headers["Content-Language"] == "fr" for each in refused)
    # Wire names and cards are the same in every language.
    wire = set(re.findall(r"[A-Za-z_]+", api.get("/v1/games").text)) | {
        "jokres",
        "C",
        "JK",
        "practice",
    }
    wire |= {"game", "players", "bots", "decks", "cards", "after", "limit", "code"}
    texts = words_in([each.json() for each in refused])
    assert {word for text in texts for word in re.findall(r"[A-Za-z_]+", text)} - wire - {
        "A"
    } == set()


def test_viewers_of_one_table_each_get_their_own_language(api, other_api):
    ann, bob, cat, *_ = api.dealt(practice=SMALL_DEAL)
    with (
        ann.stream(locale="es-MX", include="guide") as spanish,
        cat.via(other_api).stream(locale="de") as german,
        cat.stream(headers={"Accept-Language": "de"}) as english,
    ):
        streams = (spanish, german, english)
        assert ["guide" in next(updates)["table"] for updates in streams] == [True, False, False]
        path = f"{bob.path}/actions/play?locale=de"
        reply = api.post(path, {"cards": ["7C"]}, token=bob.token)
        texts = [next(updates)["events"][0]["text"] for updates in streams]
    assert texts == ["Bob juega 7♣.", "Bob spielt 7♣.", "Bob plays 7♣."]
    assert (ok(reply)["events"][0]["text"], reply.headers["Content-Language"]) == (texts[1], "de")


def test_an_unknown_locale_gets_english_and_each_language_has_its_own_etag(api):
    ann = api.dealt()[0]
    queries = ("", "locale=xx", "locale=es", "locale=es&include=guide", "locale=%00%ff")
    replies = [api.get(f"{ann.path}?{query}") for query in queries]
    assert [each.headers.get("Content-Language") for each in replies] == [
        None,
        "en",
        "es",
        "es",
        "en",
    ]
    assert len({each.headers["ETag"] for each in replies[1:4]}) == 3
    assert ok(api.get("/v1/games"))["locales"] == ["de", "en", "es"]
