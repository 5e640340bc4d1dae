"""Packing the replies that are kept for retries, which are most of a table's size."""

import zlib
from importlib.resources import files
from typing import Any

import zstandard

from service.storage.errors import DamagedTableError

# Typical replies, for a packer to refer back to. Each is part of a stored format: never change one.
_FOLDER = files(__package__)
_FORMAT_1 = (_FOLDER / "replies.dictionary").read_bytes()
# Made by Zstandard's trainer, from both games in each of their languages. The last is today's.
_TRAINED = [
    zstandard.ZstdCompressionDict((_FOLDER / name).read_bytes())
    for name in ("replies.zstd-dictionary", "replies-4.zstd-dictionary")
]
_BY_ID = {dictionary.dict_id(): dictionary for dictionary in _TRAINED}
_PACKER = zstandard.ZstdCompressor(1, _TRAINED[-1], write_checksum=True)


def pack(reply: bytes) -> bytes:
    return _PACKER.compress(reply)


def unpack(kept: bytes) -> bytes:
    try:
        unpacker = _unpacker_for(kept)
        reply: bytes = unpacker.decompress(kept)
    except (zlib.error, zstandard.ZstdError) as error:
        raise DamagedTableError from error
    if not unpacker.eof:
        raise DamagedTableError
    return reply


def _unpacker_for(kept: bytes) -> Any:
    if not kept.startswith(zstandard.FRAME_HEADER):
        return zlib.decompressobj(zdict=_FORMAT_1)  # It takes several times as long.
    dictionary = _BY_ID.get(zstandard.get_frame_parameters(kept).dict_id)
    return zstandard.ZstdDecompressor(dictionary).decompressobj()
