"""Reading a Redis URL. No error from here quotes any of it, since it can hold passwords."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from msgspec import Struct
from redis.connection import parse_url, to_bool

_SCHEMES = {
    "unix",
    *(plain + kind for plain in ("redis", "rediss") for kind in ("", "+sentinel", "+cluster")),
}
_VALKEY = re.compile("^valkey", re.IGNORECASE)
# A URL that other programs share may hold these. The service checks, retries and pools its own
# connections, and reads replies as bytes.
_IGNORED_OPTIONS = {
    *("health_check_interval", "retry_on_timeout", "retry_on_error", "max_connections", "timeout"),
    *("decode_responses", "legacy_responses", "encoding", "encoding_errors"),
    "ssl",  # It is read with the scheme.
    "family",  # Node's clients must be told to try IPv6.
}
_to_bool: Any = to_bool
_BADLY_ESCAPED = "check its port and escape its password"


class Target(Struct, frozen=True):
    kind: str  # "single", "sentinel" or "cluster".
    place: str  # For messages: hosts and ports, or a socket's path.
    options: dict[str, Any]
    nodes: list[tuple[str, int]] = []
    master_name: str = ""


def read_url(url: str) -> Target:
    scheme, _, rest = _VALKEY.sub("redis", url).partition("://")
    if scheme.lower() not in _SCHEMES:
        raise ValueError(
            "it must start with redis://, rediss://, valkey://, valkeys://, unix://, "
            "redis+sentinel:// or redis+cluster://"
        )
    plain_scheme, _, kind = scheme.lower().partition("+")
    if plain_scheme == "unix":
        options = _options(url)
        return Target("single", options.get("path", ""), options)

    login, hosts, nodes, path, query = _split(rest, 26379 if kind == "sentinel" else 6379)
    master_name, _, database = path.partition("/") if kind == "sentinel" else ("", "", path)
    if kind == "sentinel" and not master_name:
        raise ValueError("it must name the master, as in redis+sentinel://host:26379/mymaster")
    if database and not database.isdecimal():
        raise ValueError("its database must be a number")
    if not kind and len(nodes) > 1:
        raise ValueError("several hosts need redis+sentinel:// or redis+cluster://")
    if kind == "cluster" and int(database or 0):
        raise ValueError("a Cluster has only the database 0")
    # The option can switch TLS on, but can't undo a scheme that asks for it.
    if _to_bool(dict(parse_qsl(query)).get("ssl")):
        plain_scheme = "rediss"
    options = _options(f"{plain_scheme}://{login}@/{'' if kind == 'cluster' else database}?{query}")
    if not kind:
        return Target("single", hosts, options | {"host": nodes[0][0], "port": nodes[0][1]})
    if options.pop("connection_class", None):
        options["ssl"] = True
    return Target(kind, hosts, options, nodes, master_name)


def _options(url: str) -> dict[str, Any]:
    read: Any = parse_url
    return {name: value for name, value in read(url).items() if name not in _IGNORED_OPTIONS}


def _split(rest: str, usual_port: int) -> tuple[str, str, list[tuple[str, int]], str, str]:
    """The login, the hosts as written and as nodes, the path and the query."""
    before_query, _, query = rest.partition("?")
    authority, _, path = before_query.partition("/")
    login, _, hosts = authority.rpartition("@")
    # A bare /, ? or # in a password ends the login early, and leaves its @ further on.
    if "#" in rest or "@" in path + query.partition("=")[0] or set(login) & set("[]"):
        raise ValueError(_BADLY_ESCAPED)
    try:
        addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
        nodes = [(each.hostname or "localhost", each.port or usual_port) for each in addresses]
    except ValueError:
        raise ValueError(_BADLY_ESCAPED) from None
    return login, hosts, nodes, path.strip("/"), query
