"""gzip on streams, replies and files."""

import gzip
import json
import random
import zlib

import pytest

from service.api.replies.compression import StreamPacker
from tests.support.api import Api, move

PLAIN = {"Accept-Encoding": "identity"}


def encoding(response):
    return response.headers.get("Content-Encoding")


def test_each_message_of_a_stream_is_small_and_can_be_read_at_once(api):
    seats, sizes = api.dealt(practice={"seed": 1}), []
    unpacker = zlib.decompressobj(16 + 15)
    with api.http.stream(
        "GET", f"{seats[0].path}/stream?stream_token={seats[0].stream_token}"
    ) as response:
        chunks = response.iter_raw()
        for _ in range(20):
            message, size = b"", 0
            while not message.endswith(b"\n\n"):
                chunk = next(chunks)
                message, size = message + unpacker.decompress(chunk), size + len(chunk)
            assert json.loads(message.partition(b"data: ")[2])["table"] == seats[0].table()
            sizes.append(size / len(message))
            move(seats)
        seats[0].does("end")
        seats[0].does("leave")
        unpacker.decompress(b"".join(chunks))
    assert (max(sizes[1:]) < 0.15, unpacker.eof) == (True, True)


@pytest.mark.parametrize("path", ["{table}", "/client.js", "/openapi.yaml", "/docs/swagger-ui.css"])
def test_a_compressed_reply_is_the_same_reply_and_its_etag_works(api, path):
    path = path.format(table=api.dealt(bots=11)[0].path)
    plain = api.get(path, headers=PLAIN)
    for packed in (api.get(path), api.get(path)):
        assert (encoding(plain), encoding(packed), packed.content) == (None, "gzip", plain.content)
        assert int(packed.headers["Content-Length"]) < len(plain.content) / 2
    assert all("Accept-Encoding" in each.headers["Vary"] for each in (plain, packed))
    assert packed.headers["ETag"] == "W/" + plain.headers["ETag"]
    for tag in (plain.headers["ETag"], packed.headers["ETag"]):
        again = api.get(path, headers={"If-None-Match": tag})
        assert (again.status_code, again.headers["ETag"]) == (304, tag)


def test_tokens_small_replies_and_clients_that_refuse_it_get_none(api):
    created = api.post("/v1/tables", {"game": "president", "players": ["Ann"], "bots": 15})
    refusing = api.get("/v1/games", headers={"Accept-Encoding": "br, gzip;q=0"})
    assert [encoding(each) for each in (created, refusing, api.get("/healthz"))] == [None] * 3
    assert encoding(api.admitted(created)[0].post("deal")) == "gzip"


def test_a_flag_turns_it_off(start_server, redis_server):
    api = Api(
        start_server(
            "--redis-url", redis_server.url, "--compression", "off", "--rate-limits", "off"
        ).url
    )
    ann = api.dealt()[0]
    with api.http.stream("GET", f"{ann.path}/stream") as stream:
        assert [encoding(each) for each in (stream, api.get(ann.path), api.get("/client.js"))] == [
            None
        ] * 3


@pytest.mark.parametrize("guess", [b"7H 7S 9C", b"8D 2C KH"])
def test_a_guess_at_a_hand_is_sent_unpacked_and_the_next_message_cannot_refer_to_it(guess):
    hand, packer, without_guess = b"3C 4D 7H 7S 9C JD QH AS" * 3, StreamPacker(), StreamPacker()
    parts = [packer.pack(hand), packer.pack(hand + guess, plainly=True), packer.pack(hand)]
    assert hand + guess in parts[1]
    assert without_guess.pack(hand).endswith(parts[2])
    assert gzip.decompress(b"".join(parts) + packer.end()) == hand * 2 + guess + hand


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_messages_and_keep_alives_can_be_read_as_it_comes(seed):
    chance, packer, unpacker = random.Random(seed), StreamPacker(), zlib.decompressobj(16 + 15)
    words = [chance.randbytes(chance.randint(1, 300)) for _ in range(40)]
    for _ in range(40):
        text = b"".join(chance.choices(words, k=chance.choice([1, 40, 220, 900])))
        packed = chance.choice(
            [packer.pack, packer.pack, packer.pad, lambda text: packer.pack(text, plainly=True)]
        )(text)
        assert unpacker.decompress(packed) == text
    assert (unpacker.decompress(packer.end()), unpacker.eof) == (b"", True)


def test_a_message_after_keep_alives_still_refers_to_the_one_before():
    message, packer = random.Random(1).randbytes(6_000), StreamPacker()
    packer.pack(message)
    for _ in range(4):
        packer.pad(b": keep-alive\n\n")
    assert len(packer.pack(message)) < 500


def test_streams_and_pages_with_new_words_are_not_packed(api):
    ann, bob, *_ = seats = api.dealt(bots=11, settings={"chat": True})
    with api.http.stream("GET", f"{ann.path}/stream?stream_token={ann.stream_token}") as response:
        said = bob.does("say", text="7♣ 7♥")["table"]
        sent, chunks = b"", response.iter_raw()
        while "“7♣ 7♥”".encode() not in sent:
            sent += next(chunks)
    move(seats)
    pages = [
        api.get(f"{ann.path}/events?after={seq}", token=ann.token)
        for seq in (said["seq"] - 1, said["seq"])
    ]
    assert list(map(encoding, pages)) == [None, "gzip"]
