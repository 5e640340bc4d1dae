"""gzip for clients that ask for it: streams, and replies and files that are large enough."""

import struct
import zlib
from functools import lru_cache

from flask import Response, request
from isal import isal_zlib
from werkzeug.http import parse_accept_header

# A plain move's reply is smaller than this, and isn't worth the time.
SMALLEST = 5_000
_GZIP = 16  # Added to `wbits`, this asks zlib for gzip's framing.
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_LAST_BLOCK = b"\x03\0"
_WINDOW_BITS = 15
_TEXTS = ("text/", "application/json", "application/yaml", "image/svg")


class StreamPacker:
    """One gzip body for a whole stream, in which each message refers back to the one before.

    A stream keeps only that message, which is far smaller than a compressor. So each message gets
    a new compressor, and gzip's framing is written here. ISA-L's takes a third of zlib's time.
    """

    def __init__(self) -> None:
        self._header, self._checksum, self._length = _GZIP_HEADER, 0, 0
        self._previous = b""

    def pack(self, message: bytes, plainly: bool = False) -> bytes:
        """Flushed, so that the client can read it at once. Nothing refers to a plain message."""
        if plainly:
            self._previous = b""
            return self._stored(message)
        deflater = isal_zlib.compressobj(1, wbits=-_WINDOW_BITS, memLevel=1, zdict=self._previous)
        self._previous = message[-(2**_WINDOW_BITS) :]
        return self._framed(message, deflater.compress(message) + deflater.flush(zlib.Z_SYNC_FLUSH))

    def pad(self, keep_alive: bytes) -> bytes:
        """The next message can still refer to the one before this."""
        self._previous = (self._previous + keep_alive)[len(keep_alive) :]
        return self._stored(keep_alive)

    def end(self) -> bytes:
        trailer = struct.pack("<II", self._checksum, self._length % 2**32)
        return self._header + _LAST_BLOCK + trailer

    def _stored(self, text: bytes) -> bytes:
        """ISA-L has no level that leaves text as it is."""
        deflater = zlib.compressobj(0, wbits=-9, memLevel=1)
        return self._framed(text, deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH))

    def _framed(self, text: bytes, blocks: bytes) -> bytes:
        self._checksum = isal_zlib.crc32(text, self._checksum)
        self._length += len(text)
        header, self._header = self._header, b""
        return header + blocks


def wants_gzip() -> bool:
    return _names_gzip(request.headers.get("Accept-Encoding"))


@lru_cache(32)
def _names_gzip(accepted: str | None) -> bool:
    return parse_accept_header(accepted)["gzip"] > 0


def compress(response: Response) -> Response:
    # Never a 201: its tokens stand beside names, and sizes could then give them away.
    if response.status_code not in (200, 304):
        return response
    if request.method != "POST":  # No cache keeps those.
        response.vary.add("Accept-Encoding")
    if response.status_code == 304:
        # The tag as its 200 had it.
        if (tag := response.get_etag()[0]) and request.if_none_match.is_weak(tag):
            response.set_etag(tag, weak=True)
        return response
    is_large = (response.content_length or 0) >= SMALLEST
    is_text = (response.content_type or "").startswith(_TEXTS)
    if is_large and is_text and wants_gzip() and not response.cache_control.no_transform:
        if tag := response.get_etag()[0]:
            response.set_etag(tag, weak=True)
        response.direct_passthrough = False
        pack = _pack_file if request.blueprint == "pages" else _pack_reply
        response.set_data(pack(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"
    return response


def _pack_reply(data: bytes) -> bytes:
    return isal_zlib.compress(data, 1, _GZIP + _WINDOW_BITS)


@lru_cache(200)
def _pack_file(data: bytes) -> bytes:
    """Kept, since the largest file would hold up every table for a tenth of a second."""
    return zlib.compress(data, 6, _GZIP + _WINDOW_BITS)
