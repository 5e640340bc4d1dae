"""Backup and restore as docs/redis.md gives them, and clients whose past a restore takes away."""

import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from service.storage.local import LocalRedisError, local_redis
from service.storage.store import table_key
from tests.hosting.helpers import Follower, lasting, wait_until_ready
from tests.support.api import Api, code_of, move, next_move, ok, play_until
from tests.support.deployment import compose_redis, compose_redis_script
from tests.support.processes import eventually

SHORT_GAME = {"max_rounds": 1, "hand_size": 4}


def back_up(client, data):
    client.save()
    return (data / "dump.rdb").read_bytes()


def restore(backup, data):
    # With the append-only file on, Redis ignores dump.rdb, but takes a snapshot under this name.
    shutil.rmtree(data / "appendonlydir", ignore_errors=True)
    (data / "appendonly.aof").write_bytes(backup)


def test_the_private_redis_is_backed_up_in_play_and_restored_in_a_new_folder(start_server):
    server = start_server()
    data = server.folder / "lastcall-data"
    seats = Api(server.url).dealt(options=SHORT_GAME)
    seat, action = next_move(seats)
    reply, log = seat.does(**action, key="once"), seat.log()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(data)  # The socket's whole path can be too long.
        backup = back_up(redis.Redis(unix_socket_path="redis.sock"), data)
    move(seats)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    shutil.rmtree(data)
    data.mkdir()
    restore(backup, data)

    server.start()
    assert (lasting(seat.table()), seat.log()) == (lasting(reply["table"]), log)
    assert seat.does(**action, key="once") == reply
    finished = play_until(seats)
    seat.api.join(seat.code, "Fay")
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    server.start()
    assert seat.table()["version"] == finished["version"] + 1


@pytest.mark.parametrize("backup", [b"", b"RED", b"REDIS0010\xfa"])
def test_an_empty_or_cut_backup_stops_every_start_of_the_private_redis(tmp_path, backup):
    restore(backup, tmp_path)
    for _ in range(2):
        named = "didn't start" if backup else "is empty"
        with pytest.raises(LocalRedisError, match=named), local_redis(tmp_path):
            pass


def test_only_an_empty_backup_keeps_composes_redis_from_being_run(tmp_path):
    def run():
        script = compose_redis_script(tmp_path).replace("exec ", "exec echo ")
        return subprocess.run(["sh", "-c", script], capture_output=True, text=True)

    assert run().stdout.startswith("redis-server")
    restore(b"REDIS", tmp_path)
    assert run().stdout.startswith("redis-server")
    restore(b"", tmp_path)
    refused = run()
    assert (refused.returncode, refused.stdout, "is empty" in refused.stderr) == (1, "", True)


class External:
    def __init__(self, server):
        self.server = server

    def back_up(self):
        self.backup = back_up(self.server.client, self.server.folder)

    def restore(self):
        self.server.kill()
        restore(self.backup, self.server.folder)
        self.server.start()


@pytest.fixture
def external(tmp_path):
    with compose_redis(tmp_path / "data") as server:
        yield External(server)


def test_a_restore_under_running_instances_resets_streams_and_long_polls(external, two_instances):
    here, there = two_instances(external.server.url)
    # Alone with a bot, since another person's lapsing connection would end a long poll.
    alone = {"game": "douchebag", "players": ["Ann"], "bots": 1}
    seats, polled = here.dealt(options=SHORT_GAME), here.dealt(**alone)
    kept, kept_polled = seats[1].table(), polled[0].table()
    external.back_up()
    (newer,) = here.create(**alone)
    followers = [Follower(seats[1].via(api)) for api in (here, there)]
    lost, lost_polled = move(seats)["table"], move(polled)["table"]
    for follower in followers:
        follower.wait_for(lost)

    with ThreadPoolExecutor() as pool, newer.stream() as orphaned:
        next(orphaned)
        poll = pool.submit(polled[0].via(there).page, after=lost_polled["history"], wait=25)
        channel = table_key(polled[0].table_id)
        eventually(lambda: external.server.client.pubsub_numsub(channel)[0][1])
        external.restore()
        page = poll.result()
        assert (page["reset"], page["table"], page["events"]) == (True, kept_polled, [])
        assert list(orphaned) == []
    assert code_of(here.get(newer.path)) == "table_not_found"

    for follower in followers:
        follower.wait_for(kept)
        latest = follower.updates[-1]
        assert (latest["reset"], lasting(latest["table"])) == (True, lasting(kept))
        del follower.updates[:-1]
    finished = play_until(seats)
    for follower in followers:
        follower.wait_for(finished)
        since = [event for update in follower.updates for event in update["events"]]
        assert since == seats[1].log()[kept["seq"] :]


def test_the_same_version_with_another_past_fools_no_cache_etag_or_cursor(external, start_server):
    reader, writer, refuser, other = apis = [
        Api(start_server("--redis-url", external.server.url, "--redis-timeout", 10).url)
        for _ in range(4)
    ]
    host = other.create()[0]
    external.back_up()
    lost = host.does("lock", key="lost")["table"]
    for api in apis:
        etag = api.get(host.path, token=host.token).headers["ETag"]
    external.restore()
    wait_until_ready(other)
    now = host.does("opt_out", of="alcohol")["table"]
    assert (now["version"], now["seq"], now["locked"]) == (lost["version"], lost["seq"], False)

    # The other three instances each still hold the lost table.
    read = ok(reader.get(host.path, token=host.token, headers={"If-None-Match": etag}))
    assert lasting(read) == lasting(now)
    assert host.page(after=lost["history"])["reset"]
    with host.stream(headers={"Last-Event-ID": lost["history"]}) as updates:
        assert next(updates)["reset"]
    assert host.via(writer).is_refused("unlock") == "no_change"
    again = host.via(refuser).post("lock", key="lost")
    assert "Idempotent-Replayed" not in again.headers
    assert ok(again)["table"]["players"][0]["opted_out"] == ["alcohol"]
