"""The private Redis, on machines unlike this one. Shell scripts stand in for other servers."""

import os
import shlex

import psutil
import pytest
import redis

from service.storage import local
from service.storage.local import LocalRedisError, find_server, local_redis
from service.storage.snapshots import Release, release_of, snapshot_in
from tests.hosting.helpers import lasting
from tests.support.api import Api
from tests.support.processes import eventually, is_gone, private_redis

# How real snapshots start.
VALKEY_9 = b"VALKEY080\xfa\nvalkey-ver\x059.1.2\xfa\nredis-bits"
VALKEY_8 = b"REDIS0011\xfa\nvalkey-ver\x058.1.0\xfa\nredis-bits"
REDIS_7 = b"REDIS0010\xfa\tredis-ver\x067.0.15\xfa\nredis-bits"
REDIS_8 = b"REDIS0012\xfa\tredis-ver\x058.0.2\xfa\nredis-bits"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a script on the PATH, ahead of the real server, which it ends by running."""
    real, folder = find_server(), tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        (folder / name).write_text(f'#!/bin/sh\n{script}\nexec {shlex.quote(real)} "$@"\n')
        (folder / name).chmod(0o755)

    return install


def posing_as(release, otherwise=""):
    return f'[ "$1" = --version ] && echo "{release} sha=0" && exit\n{otherwise}'


def folder_with(tmp_path, header, name="appendonlydir/appendonly.aof.1.base.rdb"):
    file = tmp_path / "data" / name
    file.parent.mkdir(parents=True)
    file.write_bytes(header)
    return tmp_path / "data"


@pytest.mark.parametrize(
    ("header", "kind", "version", "opens"),
    [
        (VALKEY_9, "Valkey", (9, 1), True),
        (VALKEY_9, "Valkey", (8, 1), False),
        (VALKEY_9, "Redis", (10, 0), False),
        (VALKEY_8, "Redis", (7, 2), True),
        (VALKEY_8, "Redis", (7, 0), False),
        (REDIS_7, "Valkey", (9, 1), True),
        (REDIS_7, "Redis", (6, 2), False),
        (REDIS_8, "Valkey", (9, 1), False),
        (REDIS_8, "Redis", (8, 2), True),
    ],
)
def test_which_servers_open_which_files(tmp_path, header, kind, version, opens):
    assert snapshot_in(folder_with(tmp_path, header)).opens_in(Release(kind, version)) == opens


def test_a_real_folder_names_the_server_that_wrote_it(tmp_path):
    with local_redis(tmp_path):
        assert snapshot_in(tmp_path).writer == release_of(find_server())


@pytest.mark.parametrize("name", ["appendonlydir/appendonly.aof.1.base.rdb", "appendonly.aof"])
def test_a_folder_that_no_server_here_can_read_is_left_alone(tmp_path, name):
    data = folder_with(tmp_path, VALKEY_9.replace(b"\x059.1.2", b"\x0699.1.2"), name)
    before = sorted(data.rglob("*"))
    with pytest.raises(LocalRedisError, match=r"needs Valkey 99\.1 or later"), local_redis(data):
        pass
    assert sorted(data.rglob("*")) == before


def test_a_folder_is_opened_by_the_kind_of_server_that_wrote_it(tmp_path, install):
    install("redis-server", posing_as("Redis server v=7.0.15", "exit 1"))
    # The real server behind the stand-in couldn't read the made-up file.
    install("valkey-server", posing_as("Valkey server v=9.1.2", "rm -r appendonlydir"))
    with local_redis(folder_with(tmp_path, VALKEY_9)) as url:
        assert url.startswith("unix://")


def test_it_starts_under_a_locale_that_is_not_installed(tmp_path, install, monkeypatch):
    # As Valkey and newer versions of Redis do.
    install("redis-server", '[ "${LC_ALL:-${LC_COLLATE:-$LANG}}" = xx_XX.UTF-8 ] && exit 1')
    for variable in ("LANG", "LC_ALL"):
        monkeypatch.setenv(variable, "xx_XX.UTF-8")
    with local_redis(tmp_path / "data") as url:
        assert url.startswith("unix://")


def test_it_starts_in_a_folder_that_cannot_hold_its_socket(tmp_path, start_server):
    (tmp_path / "data/redis.sock").mkdir(parents=True)  # So that binding fails there.
    server = start_server("--data-dir", tmp_path / "data")
    ann, orphan = Api(server.url).create()[0], private_redis(server)
    before = ann.table()
    orphan.parent().kill()
    server.kill()
    assert lasting(ann.via(Api(server.start().url)).table()) == lasting(before)
    eventually(lambda: is_gone(orphan))


@pytest.mark.parametrize(
    ("container_limit", "expected"),
    [("max\n", psutil.virtual_memory().total // 2), ("400000000\n", 200_000_000)],
)
def test_it_may_take_half_of_the_memory(tmp_path, monkeypatch, container_limit, expected):
    (tmp_path / "memory.max").write_text(container_limit)
    monkeypatch.setattr(local, "CONTAINER_LIMITS", (tmp_path / "none", tmp_path / "memory.max"))
    with local_redis(tmp_path / "data") as url:
        assert redis.Redis.from_url(url).info()["maxmemory"] == expected
