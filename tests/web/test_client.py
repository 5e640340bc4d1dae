"""The JavaScript client, in Node, against a real server."""

import json
import shutil
from pathlib import Path

from tests.support.api import play_until
from tests.support.operator import KEY
from tests.web.guide import example


def test_the_client_rides_out_a_bad_network(project, server, start_server, redis_server):
    strict = start_server("--redis-url", redis_server.url, "--streams-per-seat", 1, "--workers", 1)
    shutil.copy(Path(__file__).with_name("client.test.js"), project.folder)
    project.run(
        "node", "--test", "client.test.js", SERVER_URL=server.url, ONE_STREAM_URL=strict.url
    )


def test_the_client_plays_with_what_react_native_has(project, server):
    shutil.copy(Path(__file__).with_name("native.test.js"), project.folder)
    project.run("node", "--test", "native.test.js", SERVER_URL=server.url)


def test_an_event_log_drops_what_the_table_takes_back(project, start_server, redis_server):
    server = start_server("--redis-url", redis_server.url, "--operator-keys", KEY, "--workers", 1)
    shutil.copy(Path(__file__).with_name("event_log.test.js"), project.folder)
    project.run("node", "--test", "event_log.test.js", SERVER_URL=server.url, OPERATOR_KEY=KEY)


def test_the_guides_feed_hides_a_blocked_players_words(project, api):
    ann, bob, *_ = seats = api.dealt(options={"hand_size": 2}, settings={"chat": True})
    play_until(seats, lambda table: table["state"]["round"] == 2)
    (ruler,) = (s for s in seats if s.id == ann.table()["state"]["seats"][0]["player_id"])
    other = bob if ruler is ann else ann
    ruler.does("say", text="rude")
    ruler.does("order_drink", player_id=other.id, text="rude")
    other.does("say", text="kind")
    ruler.does("order_drink", player_id=other.id)
    (project.folder / "feed.js").write_text(example("Keeping a feed", api.url))
    (project.folder / "blocked.js").write_text(example("Hiding a blocked user's words", api.url))
    script = f"""
      import {{ LastCall }} from "./client.js";
      import {{ withoutBlocked }} from "./blocked.js";
      import {{ followFeed }} from "./feed.js";
      const seat = new LastCall("{api.url}").seat("{ann.table_id}", "{ann.token}");
      const rules = [{{ player_id: "{ruler.id}", text: "rude" }}];
      const table = {{ state: {{ rules }}, board: {{ facts: ["Round 2", "A rule: rude"] }} }};
      const stop = followFeed(seat, (events) => {{
        console.log(JSON.stringify(withoutBlocked({{ table, events }}, ["{ruler.id}"])));
        stop();
      }});"""
    shown = json.loads(project.run("node", "--input-type=module", "--eval", script))
    assert "rude" not in str(shown)
    assert [event["note"] for event in shown["events"][-2:]] == ["kind", None]
    assert shown["facts"] == ["Round 2"]
