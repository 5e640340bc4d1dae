"""Packing the replies that are kept for retries, which are most of a table's size."""

import zlib
from importlib.resources import files

from service.storage.errors import DamagedTableError

# Typical replies, for zlib to refer back to. Part of the stored format: never change it.
_DICTIONARY = (files(__package__) / "replies.dictionary").read_bytes()
# For a few kilobytes, a small window packs as well and is quicker to copy.
_PRIMED = zlib.compressobj(1, wbits=13, memLevel=3, zdict=_DICTIONARY)


def pack(reply: bytes) -> bytes:
    packer = _PRIMED.copy()
    return packer.compress(reply) + packer.flush()


def unpack(kept: bytes) -> bytes:
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    try:
        reply = unpacker.decompress(kept)
    except zlib.error as error:
        raise DamagedTableError from error
    if not unpacker.eof:
        raise DamagedTableError
    return reply
