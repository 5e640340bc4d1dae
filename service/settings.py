"""The server's settings. Each is a flag (`--redis-url`) and a variable (`LASTCALL_REDIS_URL`)."""

import contextlib
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import fields

from service.engine.reflection import shape_of
from service.engine.shapes import doc
from service.tables.model.settings import TableSettings

# Platforms set these by themselves.
_PLAIN_VARIABLES = {"port": "PORT", "redis_url": "REDIS_URL"}
# Kubernetes sets LASTCALL_PORT=tcp://10.0.0.11:80 in every pod near a Service named lastcall.
_SERVICE_LINKS = ("tcp://", "udp://", "sctp://")
_SWITCHES = {"on": True, "off": False}
_A_YEAR = 365 * 24 * 3600
SHORTEST_OPERATOR_KEY = 32
_OPERATOR_KEY = re.compile(rf"[!-~]{{{SHORTEST_OPERATOR_KEY},}}")
# A password may hold anything, so the login ends at the first @ that leaves a whole address.
_WEBHOOK_URL = re.compile(
    r"(https?://)(?:(.*?)@)??((?:[\w.-]+|\[[\da-fA-F:.]+\])(?::\d+)?(?:[/?]\S*)?)"
)
_ORIGIN = re.compile(r"([a-z][a-z\d+.-]*)://([\w.-]+|\[[\da-f:.]+\])(:\d+)?(?:[/?#].*)?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}
_WEBHOOK_SECRET = re.compile(r"whsec_([A-Za-z\d+/]{4}){8,}([A-Za-z\d+/]{2,3}={0,2})?")


class SettingError(Exception):
    pass


class Settings(Struct, frozen=True, kw_only=True):
    host: Annotated[str, doc("Address to listen on. 0.0.0.0 lets other devices in.")] = "127.0.0.1"
    port: Annotated[int, doc("Port to listen on. 0 takes a free one.", ge=0, le=65535)] = 8000
    workers: Annotated[int, doc("Worker processes. One a core is plenty.", ge=1, le=256)] = 1
    redis_url: Annotated[str, doc("The Redis to use. Unset, a private one is started.")] = ""
    redis_timeout: Annotated[
        float, doc("Seconds to wait for Redis, on each of two tries.", gt=0, le=60)
    ] = 1.0
    redis_replicas: (
        Annotated[
            int,
            doc(
                "Redis replicas that must have a move before it is acknowledged. "
                "Unset, Sentinel and Cluster wait for one, if any is connected.",
                ge=0,
                le=10,
            ),
        ]
        | None
    ) = None
    data_dir: Annotated[str, doc("Where the private Redis keeps its data.")] = "lastcall-data"
    table_ttl: Annotated[
        int, doc("Seconds that a table is kept after its last change.", ge=1, le=10 * _A_YEAR)
    ] = 7 * 24 * 3600
    public_url: Annotated[str, doc("The address that invitations link to.")] = ""
    cors_origins: Annotated[str, doc("Origins that may call the API, comma-separated.")] = "*"
    trusted_proxies: Annotated[
        int, doc("How many proxies in front append to X-Forwarded-For.", ge=0, le=10)
    ] = 0
    rate_limits: Annotated[
        Literal["on", "off"], doc("Off lifts the next ten limits, for tests.")
    ] = "on"
    tables_per_minute: Annotated[int, doc("New tables a minute from one address.", ge=1)] = 120
    sign_ins_per_minute: Annotated[int, doc("Sign-ins a minute from one address.", ge=1)] = 60
    wrong_codes_per_minute: Annotated[int, doc("Wrong codes a minute from one address.", ge=1)] = 60
    actions_per_seat: Annotated[int, doc("Actions by one seat in ten seconds.", ge=1)] = 200
    messages_per_seat: Annotated[int, doc("Chat messages by one seat in ten seconds.", ge=1)] = 10
    percent_per_address: Annotated[
        int, doc("Percent of a worker's time for one address, while others play.", ge=1, le=100)
    ] = 10
    megabytes_per_address: Annotated[
        int, doc("Megabytes that one address may add to Redis in ten minutes.", ge=1)
    ] = 100
    streams_per_seat: Annotated[
        int, doc("Streams and long polls of one seat on one worker. The oldest gives way.", ge=1)
    ] = 6
    streams_per_address: Annotated[
        int, doc("Streams and long polls from one address on one worker.", ge=1)
    ] = 500
    streams_per_table: Annotated[int, doc("Streams and long polls on one table.", ge=1)] = 200
    streams_per_worker: Annotated[int, doc("Streams and long polls on one worker.", ge=1)] = 12_000
    client_timeout: Annotated[
        int, doc("Seconds that a client may take to send or to read.", ge=1, le=600)
    ] = 10
    keep_alive: Annotated[
        int, doc("Seconds that a connection stays open between requests.", ge=1, le=7200)
    ] = 120
    compression: Annotated[
        Literal["on", "off"], doc("Whether streams and large replies are sent with gzip.")
    ] = "on"
    locale_dir: Annotated[str, doc("A folder of .po files that add or reword languages.")] = ""
    queues: Annotated[str, doc("A TOML file of queues, in place of the built-in ones.")] = ""
    user_ttl: Annotated[
        int, doc("Seconds that an unused user token, or guest, is kept.", ge=1, le=10 * _A_YEAR)
    ] = 90 * 24 * 3600
    jwks_url: Annotated[str, doc("Where your identity provider publishes its keys.")] = ""
    jwt_issuer: Annotated[str, doc("The `iss` that its tokens must have.")] = ""
    jwt_audience: Annotated[str, doc("The `aud` that its tokens must have.")] = ""
    operator_keys: Annotated[
        str, doc("Secret keys for the operator's routes, comma-separated. Unset, there are none.")
    ] = ""
    open_tables: Annotated[
        Literal["on", "off"], doc("Off refuses guests, and tables that players create.")
    ] = "on"
    webhook_url: Annotated[str, doc("Where managed tables' webhooks are posted.")] = ""
    webhook_secret: Annotated[str, doc("The key that signs them: whsec_ and then base64.")] = ""
    table_defaults: TableSettings = TableSettings()
    table_flags: tuple[str, ...] = ()  # Those of `table_defaults` that were given.

    def __post_init__(self) -> None:
        """No message here quotes a secret."""
        keys = self.operator_key_list()
        if self.operator_keys and not (keys and all(map(_OPERATOR_KEY.fullmatch, keys))):
            raise SettingError(
                f"Each operator key needs at least {SHORTEST_OPERATOR_KEY} ASCII characters, and "
                "no spaces. Make one with: openssl rand -hex 32"
            )
        self.cors_origin_list()
        provider = (self.jwks_url, self.jwt_issuer, self.jwt_audience)
        if any(provider) and not all(provider):
            raise SettingError("--jwks-url, --jwt-issuer and --jwt-audience go together.")
        if self.jwks_url and not self.jwks_url.startswith(("http://", "https://")):
            raise SettingError("--jwks-url must start with https:// or http://.")
        if self.webhook_url:
            split_webhook_url(self.webhook_url)
        if self.webhook_url and not self.operator_keys:
            raise SettingError("Webhooks tell of managed tables, so they need --operator-keys.")
        if self.webhook_url and not _WEBHOOK_SECRET.fullmatch(self.webhook_secret):
            raise SettingError(
                "--webhook-secret must be whsec_ and then at least 24 bytes in base64. "
                "Make one with: echo whsec_$(openssl rand -base64 32)"
            )

    def operator_key_list(self) -> list[str]:
        return [key.strip() for key in self.operator_keys.split(",") if key.strip()]

    def cors_origin_list(self) -> list[str]:
        """As browsers write them in the Origin header, or "*"."""
        return [_origin_of(entry) for entry in re.findall(r"""[^,\s"']+""", self.cors_origins)]

    def limit(self, value: int) -> int:
        """A limit as it applies: 0 for none."""
        return value if self.rate_limits == "on" else 0


def _origin_of(entry: str) -> str:
    if entry in ("*", "null"):
        return entry
    found = _ORIGIN.fullmatch(entry.lower())
    if not found:
        raise SettingError(
            f"--cors-origins can't hold {entry!r}. Write each origin in full and without "
            "wildcards, as in https://app.example.com or http://localhost:5173."
        )
    scheme, host, port = found.groups("")
    _require_ascii(host, f"The host of the origin {entry!r}")
    return f"{scheme}://{host}{'' if port == _USUAL_PORTS.get(scheme) else port}"


def _require_ascii(host: str, what: str) -> None:
    if not host.isascii():
        raise SettingError(f"{what} isn't ASCII. Write it in its punycode form, with xn--.")


def split_webhook_url(url: str) -> tuple[str, str]:
    """The address without its login, and the login. Raises SettingError, which quotes neither."""
    with contextlib.suppress(ValueError):
        if found := _WEBHOOK_URL.fullmatch(url):
            scheme, login, rest = found.groups("")
            parts = urlsplit(scheme + rest)
            _require_ascii(parts.netloc, "The webhook URL's host")
            if parts.port != 0 and (parts.hostname or "").encode("idna"):
                return scheme + rest, login
    raise SettingError(
        "The webhook URL must be an http:// or https:// address. Check its host and its port."
    )


SERVER_FIELDS = tuple(
    field for field in fields(Settings) if field.name not in ("table_defaults", "table_flags")
)
TABLE_FIELDS = fields(TableSettings)


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def variable_for(name: str) -> str:
    return "LASTCALL_" + name.upper()


def load_settings(flags: Mapping[str, str | None], environment: Mapping[str, str]) -> Settings:
    if environment.get(variable_for("port"), "").startswith(_SERVICE_LINKS):
        environment = {**environment, variable_for("port"): ""}

    def given(field: Any) -> tuple[str, str] | None:
        plain = _PLAIN_VARIABLES.get(field.name, "")
        sources = (
            (flag_for(field.name), flags.get(field.name)),
            (variable_for(field.name), environment.get(variable_for(field.name))),
            (plain, environment.get(plain)),
        )
        return next(((name, text.strip()) for name, text in sources if text and text.strip()), None)

    def values(group: tuple[Any, ...]) -> dict[str, Any]:
        return {f.name: _convert(f.type, *found) for f in group if (found := given(f))}

    for_tables = values(TABLE_FIELDS)
    settings = Settings(
        **values(SERVER_FIELDS),
        table_defaults=TableSettings(**for_tables),
        table_flags=tuple(for_tables),
    )
    if settings.public_url and not settings.public_url.startswith(("http://", "https://")):
        raise SettingError("The public URL must start with http:// or https://.")
    if settings.redis_replicas and not settings.redis_url:
        raise SettingError("--redis-replicas needs --redis-url: the private Redis has no replica.")
    return settings


def _convert(annotation: Any, source: str, text: str) -> Any:
    kind = shape_of(annotation).type
    try:
        if isinstance(kind, inspect.BoolType):
            return msgspec.convert(_SWITCHES.get(text.lower(), text), bool, strict=False)
        is_choice = isinstance(kind, inspect.LiteralType)
        return msgspec.convert(text.lower() if is_choice else text, annotation, strict=False)
    except msgspec.ValidationError:
        raise SettingError(f"{source} can't be {text!r}: {_wanted(kind)}.") from None


def _wanted(kind: Any) -> str:
    if isinstance(kind, inspect.BoolType):
        return "use on or off"
    if isinstance(kind, inspect.LiteralType):
        return f"use {' or '.join(map(str, kind.values))}"
    bounds = {"from": kind.ge, "over": kind.gt, "up to": kind.le}
    limits = [f"{words} {bound}" for words, bound in bounds.items() if bound is not None]
    number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
    return " ".join(["expected", number, *limits])
