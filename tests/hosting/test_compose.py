"""What can be checked of docker-compose.yml and the Dockerfile without a Docker engine."""

import json
import shutil
import subprocess
import sys

import pytest
import yaml

from service.settings import SERVER_FIELDS, TABLE_FIELDS, Settings, load_settings, variable_for
from tests.support.deployment import compose_services, dockerfile, image_environment
from tests.support.operator import KEY
from tests.support.processes import ROOT, clean_environment, free_port
from tests.support.tools import program


def resolve(folder):
    """What Compose makes of the file, beside whatever else the folder holds."""
    compose = program("docker-compose")
    said = subprocess.run([compose, "version", "--short"], capture_output=True, text=True).stdout
    if said.startswith("1."):
        pytest.skip("docker-compose 1 is too old for an optional env_file")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    done = subprocess.run(
        [compose, "config"], cwd=folder, env=clean_environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)


@pytest.fixture(scope="module")
def resolved(tmp_path_factory):
    return resolve(tmp_path_factory.mktemp("compose"))


def test_every_setting_in_the_env_file_reaches_the_service(tmp_path):
    names = {variable_for(field.name) for field in SERVER_FIELDS + TABLE_FIELDS}
    (tmp_path / ".env").write_text("".join(f"{name}=given\n" for name in names))
    environment = resolve(tmp_path)["services"]["api"]["environment"]
    kept_out = {name for name in names if environment[name] != "given"}
    assert kept_out == {"LASTCALL_HOST", "LASTCALL_PORT"}


def test_an_env_file_saved_on_windows_closes_tables_but_cannot_move_the_port(tmp_path):
    lines = [
        f'LASTCALL_OPERATOR_KEYS="{KEY}"',
        "LASTCALL_OPEN_TABLES=off",
        "PORT=1",
        "LASTCALL_PORT=2",
    ]
    (tmp_path / ".env").write_text("\r\n".join(lines), encoding="utf-8-sig")
    settings = load_settings({}, resolve(tmp_path)["services"]["api"]["environment"])
    assert (settings.operator_keys, settings.open_tables, settings.port) == (KEY, "off", 8000)


def test_files_that_hold_secrets_are_ignored_by_git():
    files = [".env", ".env.production", "docker-compose.override.yml", "backup.rdb"]
    command = [program("git"), "check-ignore", *files]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.split() == files


def test_compose_publishes_only_the_proxy_and_keeps_redis_from_it(resolved):
    services = resolved["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert not set(services["proxy"]["networks"]) & set(services["redis"]["networks"])
    assert all(resolved["networks"][name]["internal"] for name in services["redis"]["networks"])


def test_compose_gives_the_instances_the_settings_that_the_tests_give_them(resolved):
    ours = {name: str(value) for name, value in compose_services()["api"]["environment"].items()}
    assert resolved["services"]["api"]["environment"] == ours
    assert ours.keys() - {"PORT"} <= {variable_for(field.name) for field in SERVER_FIELDS}


def test_an_instance_is_given_longer_to_stop_than_it_takes_to_drain():
    grace = int(compose_services()["api"]["stop_grace_period"].removesuffix("s"))
    assert grace > Settings().client_timeout + 5


def test_nothing_runs_as_root():
    services = compose_services()
    users = [services["proxy"]["user"], services["redis"]["user"], dockerfile("USER")[-1]]
    assert not {user.partition(":")[0] for user in users} & {"root", "0"}


def test_the_build_context_has_all_that_the_dockerfile_copies_and_no_more():
    copies = [line.split()[:-1] for line in dockerfile("COPY") if "--from" not in line]
    patterns = (ROOT / ".dockerignore").read_text().splitlines()
    let_in = {pattern[1:] for pattern in patterns if pattern.startswith("!")}
    assert "*" in patterns
    assert let_in == {source for sources in copies for source in sources}
    assert all((ROOT / source).exists() for source in let_in)


def test_the_health_command_passes_only_while_the_service_answers(server):
    _, *arguments = json.loads(dockerfile("HEALTHCHECK")[0].partition("CMD")[2])

    def status(port):
        env = image_environment() | {"PORT": str(port)}
        return subprocess.run([sys.executable, *arguments], env=env, capture_output=True).returncode

    assert (status(server.port), status(free_port())) == (0, 1)
