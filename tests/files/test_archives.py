import bz2
import gzip
import io
import lzma
import sys
import zlib
from types import SimpleNamespace

import pytest

import plank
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


def test_no_game_is_lost_or_repeated_when_the_damage_comes_after_many_reads():
    events = [str(number) for number in range(600)]
    *sound, last = (
        lzma.compress(SOUND.replace("Sound", each).encode(), preset=0) for each in events
    )
    errors = []
    file = io.BytesIO(b"".join(sound) + last[:-1] + b"?")
    games = plank.read_games(file, on_error=errors.append)
    assert [game.tags["Event"] for game in games] == events
    assert [error.code for error in errors] == ["bad-archive"]


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_joined_archives(module):
    one = module.compress(SOUND.encode())
    assert out("convert", input=one * 3) == SOUND * 3
    for rest in (one[:3] + b"?" * 9 + one[12:], one[:-9], b"Not an archive at all."):
        result = run("convert", input=one + rest, status=1)
        assert result.stdout.startswith(SOUND) and "error[bad-archive]" in result.stderr


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
@pytest.mark.parametrize("size", [1, 4, 512])
def test_padding_is_passed_over(module, size):
    games = [SOUND.replace("Sound", str(number**5)) for number in range(40)]
    data = b"".join(module.compress(each.encode()) + bytes(size) for each in games)
    assert out("convert", input=data) == "".join(games)


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
@pytest.mark.parametrize("size", [1, 2, 3, 5, 7, 64])
def test_padding_may_be_cut_anywhere(module, size):
    events = [str(number**5) for number in range(8)]
    games = (SOUND.replace("Sound", event).encode() for event in events)
    file = io.BytesIO(b"".join(module.compress(each) + bytes(12) for each in games))
    in_pieces = SimpleNamespace(read=lambda most: file.read(min(most, size)))
    assert [game.tags["Event"] for game in plank.read_games(in_pieces)] == events


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_padding_may_be_longer_than_one_read(module):
    assert out("convert", input=(module.compress(SOUND.encode()) + bytes(1 << 18)) * 2) == SOUND * 2


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz"])
def test_the_same_games_give_the_same_archive(tmp_path, monkeypatch, suffix):
    for name, now in (("a", 1e9), ("b", 2e9)):
        monkeypatch.setattr("time.time", lambda now=now: now)
        run("convert", "-o", tmp_path / f"{name}.{suffix}", input=SOUND)
    assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()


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
