"""The dictionary that kept replies are packed with, and its trainer."""

import hashlib

import pytest
import zstandard

from benchmarks.train_dictionary import main as train
from tests.support.processes import ROOT

SHIPPED = ROOT / "service/storage/replies.zstd-dictionary"


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("replies.zstd-dictionary", "a79e63737008e033"),
        ("replies-4.zstd-dictionary", "b6c629e45f39fbb7"),
    ],
)
def test_each_shipped_dictionary_is_the_one_that_stored_replies_were_packed_with(name, digest):
    assert hashlib.sha256(SHIPPED.with_name(name).read_bytes()).hexdigest().startswith(digest)


def test_the_trainer_gives_the_same_dictionary_for_the_same_seed(tmp_path):
    for name, seed in {"first": 1, "again": 1, "other": 2}.items():
        train([str(tmp_path / name), f"--seed={seed}", "--tables=2"])
    first, again, other = ((tmp_path / name).read_bytes() for name in ("first", "again", "other"))
    assert first == again != other
    assert zstandard.ZstdCompressionDict(first).dict_id()


def test_the_trainer_writes_over_no_file(tmp_path, capsys):
    (path := tmp_path / SHIPPED.name).write_bytes(b"in use")
    with pytest.raises(SystemExit):
        train([str(path)])
    assert "exists" in capsys.readouterr().err
    assert path.read_bytes() == b"in use"
