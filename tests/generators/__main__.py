"""Generates each client, compiles it, and has it read real replies and each kind of addition."""

import sys
import tempfile
from pathlib import Path

from tests.generators import csharp_client, dart_client, orval_client
from tests.generators.additions import additions
from tests.generators.replies import check_copy, record
from tests.support.operator import Receiver
from tests.support.processes import Server

CLIENTS = {"csharp": csharp_client, "dart": dart_client}


def main(names):
    flags = ("--rate-limits", "off", "--redis-timeout", 10)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Receiver() as receiver,
        Server(Path(scratch, "server"), *flags, *receiver.flags) as server,
    ):
        replies = record(server.url, receiver)
        replies += additions(replies).values()
        for name in names or (*CLIENTS, "orval"):
            (folder := Path(scratch, name)).mkdir()
            if name == "orval":
                orval_client.follow(folder, server.url)
                continue
            copies = CLIENTS[name].copies(replies, folder, server.url).strip().split("\n")
            for (schema, reply), copy in zip(replies, copies, strict=True):
                check_copy(schema, reply, copy)
            print(f"{name}: read {len(replies)} replies, and lost nothing.")


main(sys.argv[1:])
