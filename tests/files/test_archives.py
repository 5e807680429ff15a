import bz2
import gzip
import lzma
import sys
import zlib

import pytest

from support import SOUND, codes, out, run

GAMES = "".join(SOUND.replace("Sound", f"{number:0500}") for number in range(200))


def with_bad_checksum(module):
    data = bytearray(module.compress(GAMES.encode()))
    index_size = (int.from_bytes(data[-8:-4], "little") + 1) * 4
    data[{gzip: -8, bz2: -2, lzma: -13 - index_size}[module]] ^= 0xFF
    return bytes(data)


@pytest.mark.parametrize(
    "module", [gzip, *(pytest.param(each, marks=pytest.mark.slow) for each in (bz2, lzma))]
)
def test_every_game_comes_before_a_bad_checksum(module):
    result = run("convert", input=with_bad_checksum(module), status=1)
    assert result.stdout == GAMES
    assert result.stderr.count("error[bad-archive]") == 1


def test_the_games_on_an_unfinished_line_are_kept():
    packer = zlib.compressobj(wbits=31)
    data = packer.compress(b"1. RBW:Bb12 {a\xf1o} * 1. RB") + packer.flush(zlib.Z_SYNC_FLUSH)
    assert "{año}" in out("convert", input=data, status=1)


def test_gzip_does_not_need_the_other_libraries(monkeypatch, tmp_path):
    (tmp_path / "a.xz").write_bytes(lzma.compress(SOUND.encode()))
    monkeypatch.setitem(sys.modules, "lzma", None)
    monkeypatch.setitem(sys.modules, "bz2", None)
    run("convert", "-o", tmp_path / "b.gz", input=SOUND)
    result = run("convert", tmp_path / "a.xz", tmp_path / "b.gz", status=2)
    assert result.stdout == SOUND
    assert "needs Python's lzma module" in result.stderr
    assert "lzma module" in run("example", "-o", tmp_path / "c.xz", status=2).stderr


def test_a_large_dictionary_is_over_a_limit():
    data = bytearray(lzma.compress(SOUND.encode(), preset=0))
    data[16] = 36  # The block's header now asks for 1 GiB.
    data[20:24] = zlib.crc32(data[12:20]).to_bytes(4, "little")
    assert codes(bytes(data)) == ["limit"]
