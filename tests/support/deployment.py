"""docker-compose.yml without Docker: its own commands and settings, with loopback addresses."""

import contextlib
import json
import os
import re
import shlex
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import yaml

from tests.support.dns import NameServer
from tests.support.processes import LASTCALL, ROOT, RedisServer, Server, eventually, free_port
from tests.support.tools import program


def compose_services():
    """With every variable at its default."""
    text = (ROOT / "docker-compose.yml").read_text()
    return yaml.safe_load(re.sub(r"\$\{\w+:-(.*?)\}", r"\1", text))["services"]


def dockerfile(instruction):
    """The arguments of each use of an instruction."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
    return re.findall(rf"^{instruction} (.*)", text, re.MULTILINE)


def image_environment():
    variables = dict(line.split("=", 1) for line in dockerfile("ENV"))
    return {name: value for name, value in variables.items() if name != "PATH"}


def substituted(text, replacements):
    for old in replacements:
        assert old in text, f"{old} is no longer there"
    pattern = "|".join(map(re.escape, replacements))
    return re.sub(pattern, lambda found: replacements[found[0]], text)


def compose_redis_script(folder):
    return substituted(
        compose_services()["redis"]["command"][-1], {"/data": shlex.quote(str(folder))}
    )


def compose_redis(folder, *more_flags):
    flags = shlex.split(compose_redis_script(folder).partition("exec redis-server")[2])
    return RedisServer(folder, *flags, *more_flags)


def is_ready(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"{url}/readyz", trust_env=False, verify=False).status_code == 200
    return False


class Nginx:
    """Runs the nginx.conf in its folder."""

    def __init__(self, folder):
        self.nginx, self.folder, self.port = program("nginx"), Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.access_log, self.error_log = self.folder / "access.log", self.folder / "error.log"

    def __enter__(self):
        _, *flags = compose_services()["proxy"]["entrypoint"]
        flags = [flag.replace("/etc/lastcall", str(self.folder)) for flag in flags]
        with self.access_log.open("a") as output, self.error_log.open("a") as errors:
            self.process = subprocess.Popen(
                [self.nginx, *flags], stdout=output, stderr=errors, start_new_session=True
            )
        eventually(self._listens, ignoring=[ConnectionError])
        return self

    def _listens(self):
        assert self.process.poll() is None, self.error_log.read_text()
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Proxy(Nginx):
    def __init__(self, folder, resolver, instance_port):
        super().__init__(folder)
        places = {
            "/tmp/": f"{self.folder}/",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "127.0.0.11": resolver,
            "api:8000": f"api:{instance_port}",
        }
        configuration = substituted((ROOT / "deploy/nginx.conf").read_text(), places)
        (self.folder / "nginx.conf").write_text(configuration)

    def log_lines(self):
        return [json.loads(line) for line in self.access_log.read_text().splitlines()]


class PlainProxy(Nginx):
    """Someone's own nginx, with a `proxy_pass` and every default."""

    def __init__(self, folder, upstream, certificate=None):
        super().__init__(folder)
        kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        paths = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        listen = f"listen 127.0.0.1:{self.port}"
        if certificate:
            self.url = self.url.replace("http", "https")
            listen += f" ssl; ssl_certificate {certificate}; ssl_certificate_key {certificate}"
        (self.folder / "nginx.conf").write_text(
            f"pid {self.folder}/nginx.pid; events {{}} http {{ {paths} access_log off; "
            f"server {{ {listen}; location / {{ proxy_pass {upstream}; }} }} }}"
        )


class Deployment(contextlib.ExitStack):
    """As in containers, the instances share a port and each has an address of its own.

    With `redis_url`, a function that gives each instance its URL, Compose's Redis isn't started.
    """

    def __init__(self, folder, redis_url=None, lastcall=LASTCALL, env=None):
        super().__init__()
        self.folder, self.instance_port, self.instances = Path(folder), free_port(), []
        self._redis_url, self._lastcall, self._env = redis_url, lastcall, env or {}

    def __enter__(self):
        try:
            socket.create_server(("127.0.0.2", 0)).close()
        except OSError:
            pytest.skip("this system has only one loopback address")
        try:
            self.names = self.enter_context(NameServer("api"))
            proxy = Proxy(self.folder / "proxy", self.names.address, self.instance_port)
            self.proxy = self.enter_context(proxy)
            if not self._redis_url:
                self.redis = self.enter_context(compose_redis(self.folder / "data"))
            count = compose_services()["api"]["deploy"]["replicas"]
            self._start([self._new_instance() for _ in range(count)])
        except BaseException:
            self.close()
            raise
        return self

    def add_instance(self):
        self._start([instance := self._new_instance()])
        return instance

    def _start(self, instances):
        with ThreadPoolExecutor() as pool:
            list(pool.map(self.enter_context, instances))
        for instance in instances:
            eventually(lambda instance=instance: is_ready(instance.url), 60)
            self.names.addresses.append(instance.address)

    def _new_instance(self):
        address = f"127.0.0.{len(self.instances) + 2}"
        places = {
            "LASTCALL_HOST": address,
            "PORT": str(self.instance_port),
            "LASTCALL_REDIS_URL": self._redis_url() if self._redis_url else self.redis.url,
        }
        env = image_environment() | compose_services()["api"]["environment"]
        assert places.keys() <= env.keys()
        env = {name: str(value) for name, value in (env | places | self._env).items()}
        _, *arguments = json.loads(*dockerfile("ENTRYPOINT")) + json.loads(*dockerfile("CMD"))
        instance = Server(self.folder / address, command=(*self._lastcall, *arguments), env=env)
        self.instances.append(instance)
        instance.address = address
        return instance
