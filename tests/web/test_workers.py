"""The client on Cloudflare Workers, in their own runtime."""

import subprocess

import httpx
import pytest

from tests.support.processes import free_port

WORKER = """
import { LastCall } from "./client.js";

export default {
  async fetch(request, { SERVER_URL }) {
    const api = new LastCall(SERVER_URL);
    const { seats } = await api.create({ game: "president", players: ["Ann"], bots: 4 });
    await seats[0].act({ type: "deal" });
    const watched = await new Promise((resolve) => {
      const stop = seats[0].watch(({ table }) => (stop(), resolve(table)));
    });
    const bug = await new LastCall("no address").games().catch((error) => error.name);
    return Response.json([(await seats[0].table()).you, watched.status, bug]);
  },
};
"""
CONFIG = """
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "internet", network = (allow = ["127.0.0.1/32"])),
    (name = "main", worker = (
      compatibilityDate = "{date}",
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        (name = "client.js", esModule = embed "client.js"),
      ],
      bindings = [(name = "SERVER_URL", text = "{server}")],
    )),
  ],
  sockets = [(name = "http", address = "127.0.0.1:{port}", http = (), service = "main")],
);
"""


@pytest.mark.parametrize("date", ["2024-11-11", "2026-12-01"])
def test_a_worker_posts_reads_and_watches(node_modules, server, api, tmp_path, cleanup, date):
    port = free_port()
    (tmp_path / "client.js").write_text(api.get("/client.js").text)
    (tmp_path / "worker.js").write_text(WORKER)
    (tmp_path / "config.capnp").write_text(CONFIG.format(date=date, server=server.url, port=port))
    [workerd] = node_modules.glob("@cloudflare/workerd-*/bin/workerd")
    process = cleanup.enter_context(
        subprocess.Popen([workerd, "serve", "config.capnp"], cwd=tmp_path)
    )
    cleanup.callback(process.kill)
    with httpx.Client(transport=httpx.HTTPTransport(retries=6), timeout=60) as client:
        assert client.get(f"http://127.0.0.1:{port}").json() == ["p1", "playing", "TypeError"]
