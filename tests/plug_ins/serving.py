"""Serving plug-ins as an install would: through entry points that Python finds on its path."""

import os

from service.conformance.contract import Contract
from tests.support.api import Api
from tests.support.contract import check_response, document, parsed
from tests.support.processes import ROOT, Server

LISTING_EVERY_GAME = {
    "ErrorCode",
    "Event",
    "NewTable",
    "Table",
    "AnyOptionsInput",
    "AnyMove",
    "UnknownEvent",
    "UnknownTable",
    "UnknownAnyMove",
    "NewManagedTable",
}


def registered(folder, **targets):
    """Variables under which each `name="module:attribute"` is an installed game."""
    info = folder / "some_games-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: some-games\nVersion: 1.0\n")
    lines = [f"{name} = {target}\n" for name, target in targets.items()]
    (info / "entry_points.txt").write_text("[lastcall.games]\n" + "".join(lines))
    return {"PYTHONPATH": os.pathsep.join(map(str, [folder, ROOT]))}


def server_with(variables, folder, redis_server):
    return Server(folder, "--redis-url", redis_server.url, "--rate-limits", "off", env=variables)


class ServedApi(Api):
    """Checks each reply against the served contract, since the committed one has no plug-ins."""

    def __init__(self, url):
        super().__init__(url, checked=False)
        # The worker first checks every plug-in, which takes long on a busy machine.
        self.contract = Contract(parsed(self.http.get("/openapi.yaml", timeout=120).text))
        self.schemas = self.contract.document["components"]["schemas"]

    def request(self, *arguments, **more):
        response = super().request(*arguments, **more)
        check_response(response, self.contract)
        return response

    def changed_schemas(self):
        """Those of the committed contract that the served one has in another form."""
        committed = document()["components"]["schemas"]
        return {name for name, schema in committed.items() if self.schemas[name] != schema}

    def game(self, name):
        """Its entry in the catalogue."""
        (game,) = (game for game in self.get("/v1/games").json()["games"] if game["name"] == name)
        return game
