"""Each kind of URL against real servers, and what the service says of them when it starts."""

import re
import subprocess
import time
from urllib.parse import quote

import pytest

from service.storage.subscriber import PING_SECONDS
from service.storage.urls import read_url
from tests.hosting.helpers import Follower, redis_warnings
from tests.support.api import Api, move
from tests.support.processes import LASTCALL, clean_environment, eventually, free_port
from tests.support.redis_setups import (
    HOST,
    PASSWORD,
    Cluster,
    OneServer,
    Sentinels,
    make_certificate,
)
from tests.support.relay import Network

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
LOGIN = quote(PASSWORD, safe="")


def refusal_to_start(url):
    command = [*LASTCALL, "serve", "--port", "0", "--redis-url", url]
    done = subprocess.run(
        command, env=clean_environment(), capture_output=True, text=True, timeout=30
    )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "hunter2" not in line
    assert "watchword" not in line
    assert len(line) < 400
    return line


@pytest.mark.parametrize("kind", [OneServer, Sentinels, Cluster])
def test_moves_and_streams_cross_instances_over_tls(kind, certificate, tmp_path, two_instances):
    with kind(tmp_path, certificate) as setup:
        here, there = two_instances(setup.url)
        seats = here.dealt()
        follower = Follower(there.join(seats[0].code, "Fay"))
        for _ in range(3):
            follower.wait_for(move(seats)["table"])
        follower.assert_saw_everything_once()
        if kind is not Cluster:
            assert list(setup.master.client.info("keyspace")) == ["db3"]


def test_an_untrusted_certificate_or_a_wrong_password_stops_the_start(certificate, tmp_path):
    with OneServer(tmp_path, certificate) as setup:
        assert "?ssl_cert_reqs=none" in refusal_to_start(setup.url.partition("?")[0])
        assert "password" in refusal_to_start(setup.url.replace(LOGIN, "hunter2"))


@pytest.mark.parametrize("kind", [Cluster, Sentinels])
def test_servers_that_announce_addresses_work_with_the_option_named(kind, tmp_path, start_server):
    with kind(tmp_path, make_certificate(tmp_path, "DNS:localhost")) as setup:
        url = setup.url.replace(HOST, "localhost")
        assert "ssl_check_hostname=false" in refusal_to_start(url)
        move(Api(start_server("--redis-url", url + "&ssl_check_hostname=false").url).dealt())


def test_a_self_signed_valkeys_url_works_with_the_option_named(certificate, tmp_path, start_server):
    with OneServer(tmp_path, certificate) as setup:
        url = setup.url.partition("?")[0].replace("rediss", "valkeys") + "?ssl_cert_reqs=none"
        move(Api(start_server("--redis-url", url).url).dealt())


@pytest.mark.parametrize("scheme", ["redis", "rediss", "redis+sentinel", "rediss+cluster"])
def test_valkey_may_stand_for_redis_in_a_scheme(scheme):
    url = f"{scheme}://:valkey@valkey:1/0"
    assert read_url(url.replace("redis", "Valkey")) == read_url(url)


@pytest.mark.parametrize("kind", [OneServer, Sentinels, Cluster])
def test_urls_as_platforms_and_other_clients_write_them_work(kind, tmp_path, start_server):
    with kind(tmp_path) as setup:
        url = setup.url.replace("?", "/0?") if kind is Cluster else setup.url
        move(Api(start_server("--redis-url", f"{url}&family=0&ssl=false").url).dealt())


@pytest.mark.parametrize("kind", ["", "+sentinel", "+cluster"])
def test_the_ssl_option_switches_tls_on_but_never_off(kind):
    secure = read_url(f"rediss{kind}://host/0")
    assert read_url(f"redis{kind}://host/0?ssl=true") == secure
    assert read_url(f"rediss{kind}://host/0?ssl=false") == secure
    assert read_url(f"redis{kind}://host/0?ssl=False") != secure


def test_options_meant_for_other_programs_do_no_harm(start_redis, start_server):
    redis = start_redis()
    server = start_server("--redis-url", f"{redis.url}?health_check_interval=1&decode_responses=1")
    seats = Api(server.url).dealt()
    follower = Follower(seats[0])

    def subscribers():
        return [client["id"] for client in redis.client.client_list("pubsub")]

    before = eventually(subscribers)
    time.sleep(PING_SECONDS + 0.5)  # A health check would come before the subscriber's ping.
    follower.wait_for(move(seats)["table"])
    assert subscribers() == before
    assert not [line for line in server.log_lines() if line["level"] == "error"]


def as_redis_6(reply):
    return re.sub(rb"redis_version:\d\.\d", b"redis_version:6.2", reply)


def test_redis_6_is_warned_of(start_redis, start_server, cleanup):
    port = cleanup.enter_context(Network(as_redis_6)).relay(start_redis().port)
    server = start_server("--redis-url", f"redis://127.0.0.1:{port}")
    assert any("6.2" in line and "isn't supported" in line for line in redis_warnings(server))


def test_a_managed_redis_is_followed_through_a_failover(start_redis, start_server, cleanup):
    old, new, network = start_redis(), start_redis(), cleanup.enter_context(Network())
    port = network.relay(old.port)
    server = start_server("--redis-url", f"redis://127.0.0.1:{port}")
    Api(server.url).create()
    network.targets[port] = new.port  # As a managed Redis moves its name.
    old.client.replicaof("127.0.0.1", free_port())
    Api(server.url).create()
    assert new.client.dbsize()


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("redis://:hunter2@{closed}", "Can't use Redis at 127.0.0.1:"),
        ("redis+cluster://:hunter2@{closed}", "Can't use Redis at 127.0.0.1:"),
        ("redis+sentinel://:hunter2@{closed}/m?sentinel_password=a@watchword", "at 127.0.0.1:"),
        ("redis+sentinel://:hunter2@{closed}", "must name the master"),
        ("redis://:hunter2/a@{closed}", "escape its password"),
        ("redis://:#hunter2@{closed}", "escape its password"),
        ("redis://:?hunter2@{closed}", "escape its password"),
        ("redis://:hunter2@{closed}?colour=red", "colour"),
        ("redis+cluster://:hunter2@{closed}/1", "only the database 0"),
        ("redis://:hunter2@{closed}/one", "database"),
        ("redis://:hunter2@{closed},{closed}", "several hosts"),
        ("redis://:hunter2@{closed}x", "check its port"),
        ("unix+cluster://:hunter2@{closed}", "must start with"),
        ("hunter2@{closed}", "must start with"),
    ],
)
def test_a_bad_url_is_explained_in_one_line_without_its_password(url, advice):
    assert advice in refusal_to_start(url.format(closed=f"127.0.0.1:{free_port()}"))


def test_a_plain_url_to_a_cluster_node_stops_the_start(start_redis):
    node = start_redis("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    assert "redis+cluster://" in refusal_to_start(node.url)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (DURABLE, []),
        ((*DURABLE, "--maxmemory-policy", "volatile-lru"), ["volatile-lru"]),
        (("--appendonly", "yes"), ["appendfsync always"]),
        ((*DURABLE, "--rename-command", "CONFIG", ""), ["forbids CONFIG"]),
        (
            ("--rename-command", "CONFIG", "", "--maxmemory-policy", "allkeys-lru"),
            ["allkeys-lru", "forbids CONFIG"],
        ),
    ],
)
def test_risky_settings_are_warned_of_and_the_service_starts(
    start_redis, start_server, flags, expected
):
    server = start_server("--redis-url", start_redis(*flags).url)
    for warning, words in zip(redis_warnings(server), expected, strict=True):
        assert words in warning
    move(Api(server.url).dealt())


def test_an_acl_user_needs_the_services_keys_and_channels(start_redis, start_server):
    redis = start_redis(*DURABLE)
    rules = ("on", ">hunter2", "~lastcall:*", "+@all", "-@dangerous", "+info", "+config|get")
    redis.client.execute_command("ACL", "SETUSER", "cards", *rules)
    url = redis.url.replace("//", "//cards:hunter2@")
    (warning,) = redis_warnings(start_server("--redis-url", url))
    assert "&lastcall:*" in warning

    redis.client.execute_command("ACL", "SETUSER", "cards", "&lastcall:*")
    here, there = start_server("--redis-url", url), start_server("--redis-url", url)
    assert not redis_warnings(here)
    seats = Api(here.url).dealt()
    follower = Follower(seats[0].via(Api(there.url)))
    follower.wait_for(move(seats)["table"])
