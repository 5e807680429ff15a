"""Pipes and wildcards.

These tests use private names, since no command shows a pause, splits games without reading them
all, or expands wildcards outside Windows.
"""

import os
import tracemalloc
from itertools import repeat

import pytest

from plank._files.folders import expanded
from plank._files.sources import split_bytes
from plank._files.streams import chunks_of
from plank._fixes.findings import read_game_text
from support import SOUND


def test_a_descriptor_above_1023():
    resource, fcntl = map(pytest.importorskip, ("resource", "fcntl"))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= limits[1] < 2000:
        pytest.skip("too few files may be open")
    resource.setrlimit(resource.RLIMIT_NOFILE, (2000, limits[1]))
    reading, writing = os.pipe()
    with open(fcntl.fcntl(reading, fcntl.F_DUPFD, 1500), "rb", 0) as stream:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        chunks = chunks_of(stream)
        assert next(chunks) == b""
        os.write(writing, b"moves")
        os.close(writing)
        assert list(chunks) == [b"moves"]
    os.close(reading)


@pytest.mark.slow
@pytest.mark.parametrize("game", [SOUND, SOUND.replace("\n", " "), "rbw:b12 {x} * "])
def test_memory_does_not_grow_with_the_number_of_games(game):
    def peak(chunks):
        tracemalloc.start()
        for batch in split_bytes(repeat(game.encode() * 50, chunks), "test"):
            assert not batch or read_game_text(batch[0])[0]
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    peak(2)
    # Python's own caches take a while to fill, but keeping a game would cost far more than this.
    assert (peak(100) - peak(10)) / (90 * 50) < 25


def test_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.plank", "[a].plank", "a.plank", ".hidden.plank", "~$a.plank", "a.txt"):
        (tmp_path / name).touch()
    assert expanded("*.plank") == ["[a].plank", "a.plank", "b.plank"]
    assert expanded("[?].plank") == expanded("[a].plank") == ["[a].plank"]
    assert expanded("*.csv") == ["*.csv"]
