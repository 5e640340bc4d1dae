"""gzip for clients that ask for it: streams, and replies and files that are large enough."""

import struct
import zlib
from functools import lru_cache

from flask import Response, request

from service.tables.viewing.voices import PLAIN, Style

# A plain move's reply is smaller than this, and packing it would add a tenth to the move's cost.
SMALLEST = 5_000
_GZIP = 16  # Added to `wbits`, this asks zlib for gzip's framing.
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_TEXTS = ("text/", "application/json", "application/yaml", "image/svg")


class StreamPacker:
    """One gzip body for a whole stream, in which each message refers back to the one before.

    It writes gzip's framing itself, since zlib's can't go on from one compressor to the next.
    """

    def __init__(self, style: Style = PLAIN) -> None:
        # The window must hold a whole message, and a host's with guide and board is over 8 KB.
        self._window_bits = 13 + (style.with_guide or style.with_board)
        self._deflater = self._new_deflater()
        self._header, self._checksum, self._length = _GZIP_HEADER, 0, 0

    def pack(self, message: bytes, plainly: bool = False) -> bytes:
        """Flushed, so that the client can read it at once. Nothing refers to a plain message."""
        self._checksum = zlib.crc32(message, self._checksum)
        self._length += len(message)
        deflater = self._deflater
        if plainly:
            deflater, self._deflater = self._new_deflater(level=0), self._new_deflater()
        header, self._header = self._header, b""
        return header + deflater.compress(message) + deflater.flush(zlib.Z_SYNC_FLUSH)

    def end(self) -> bytes:
        trailer = struct.pack("<II", self._checksum, self._length % 2**32)
        return self._header + self._deflater.flush() + trailer

    def _new_deflater(self, level: int = 5) -> "zlib._Compress":
        # A larger window, or more memory, gains almost nothing.
        return zlib.compressobj(level, wbits=-self._window_bits, memLevel=4)


def wants_gzip() -> bool:
    return request.accept_encodings["gzip"] > 0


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
    return zlib.compress(data, 1, _GZIP + 12)


@lru_cache(200)
def _pack_file(data: bytes) -> bytes:
    """Kept, since the largest file would hold up every table for a tenth of a second."""
    return zlib.compress(data, 6, _GZIP + 15)
