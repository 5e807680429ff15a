"""What is read must not depend on how the bytes arrive.

Some tests use private names, since they look at the text, the bytes and the format before these
become games.
"""

import bz2
import gzip
import lzma
from random import Random
from types import SimpleNamespace

import pytest

import plank
from plank._files.decoding import Decoder
from plank._files.streams import unpacked
from plank._formats.detection import detect
from plank._formats.splitting import DamagedArchive
from support import CASES, SOUND, random_game, read, written

BYTES = [
    *(b"a", b" ", b"\n", b"\r", b"\r\n", b"\xf1", b"\x81", b"\xc3", b"\xe2\x80", b"\xef\xbb\xbf"),
    *(text.encode() for text in ("ñ", "漢", "漢字名", "😀", "Ж", "—")),
]
PIECES = [
    *("{", "}", "[", "]", '"', '"moves":', "“moves”:", "\n", "\n", "\n", " ", ",", ";", "#", "x"),
    *("move", "Moves", "jugadas", "1. ", "1", "RBW:Bb12", "bar", "a12", '[t "v"]', "```", "\n{"),
    *("a b c\n", "+-+-+-+\n", "|r 1|b|w|", "Last move: 1. Ra12"),
]


def in_chunks(data, rng, most):
    at = 0
    while at < len(data):
        yield data[at : (at := at + rng.randint(1, most))]


def decoded(chunks):
    decoder = Decoder(None)
    return "".join(decoder.decode(chunks)), decoder.legacy_line


def reading(chunks):
    """Each game as it would be written, and every finding."""
    file, found = SimpleNamespace(read=lambda size: next(chunks, b"") if size else b""), []
    games = plank.read_games(file, on_error=found.append, on_warning=found.append)
    texts = [game.write("json", language="en") for game in games]
    return texts, [(e.game, e.line, e.column, e.end_line, e.end_column, e.code) for e in found]


def salvage(chunks):
    parts = []
    try:
        parts.extend(unpacked(chunks))
    except DamagedArchive as damage:
        return b"".join(parts), str(damage)
    return b"".join(parts), None


def test_decoding():
    rng = Random(1)
    for _ in range(200):
        data = b"".join(rng.choices(BYTES, k=rng.randrange(14)))
        for most in (1, 5):
            assert decoded(in_chunks(data, rng, most)) == decoded(iter([data])), data


def test_one_line_is_in_one_encoding():
    """Alone, the first two bytes would pass for UTF-8."""
    data = "CAFÉ” año\n".encode("cp1252")
    assert decoded(in_chunks(data, Random(1), 1)) == ("CAFÉ” año\n", 1)


@pytest.mark.parametrize("end", [b"\xf1", "ñ".encode(), "😀".encode()])
def test_a_line_too_long_to_hold_back(end):
    data = "😀 ".encode() * 30_000 + end
    assert decoded(in_chunks(data, Random(1), 9000)) == decoded(iter([data]))


@pytest.mark.slow
@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_damaged_archives(module):
    rng = Random(2)
    whole = module.compress(written(map(random_game, range(3))).encode()) * 2
    for _ in range(25):
        data = bytearray(whole)
        data[rng.randrange(10, len(data))] ^= 1 << rng.randrange(8)
        content, damage = salvage(iter([bytes(data)]))
        assert damage or content == module.decompress(whole)
        for most in (1, 300):
            other, same_damage = salvage(in_chunks(bytes(data), rng, most))
            assert same_damage == damage
            # The libraries may drop the byte that they were making when they met the damage.
            shorter, longer = sorted([content, other], key=len)
            assert shorter in (longer, longer[:-1] if damage else longer)


def damaged(data, rng):
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(data) + 1)
        extra = rng.choice([b"", b"\n", b"\n\nClub night\n\n", b"{", b"}", b'"', b"\xf1", b"("])
        data = data[:at] + extra + data[at + rng.choice((0, 1, 9)) :]
    return data


def sample(seed, notation):
    rng = Random(seed)
    games = [random_game(seed * 3 + each, rng.random() < 0.5, depth=1) for each in range(2)]
    one_line = notation != "csv" and rng.random() < 0.3
    text = written(games, notation, rng.choice(("en", "es")), one_line)
    encoding = rng.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
    text = text.replace("\n", rng.choice(("\n", "\r\n")))
    return damaged(text.encode(encoding, "replace"), rng)


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
def test_games_and_findings(notation):
    for seed in range(12):
        data = sample(seed, notation)
        whole = reading(iter([data]))
        for most in (1 if len(data) < 1200 else 40, 300):
            assert reading(in_chunks(data, Random(seed), most)) == whole, (seed, most)


@pytest.mark.slow
def test_typed_records_byte_by_byte():
    for path in sorted((CASES / "typed").iterdir()):
        data = path.read_bytes() + (b"" if "utf16" in path.name else b"\n\n" + SOUND.encode())
        assert reading(in_chunks(data, Random(1), 1)) == reading(iter([data])), path.name


@pytest.mark.slow
def test_a_format_that_is_recognised_early_is_the_one_for_the_whole_file(seeds):
    for seed in seeds(600):
        rng = Random(seed)
        text = "".join(rng.choices(PIECES, k=rng.randrange(1, 12)))
        early = {detect(text[:size], final=False) for size in range(len(text) + 1)}
        assert early - {None} <= {detect(text, final=True)}, text


@pytest.mark.parametrize(
    "data",
    [
        b'move\n[t""]',
        b'move,t\n[x"',
        b'{\n{"":',
        b'{"":}#{\n[t"',
        b'{"moves":[]}12.5 "\n{"R',
        b"%PDF-1.4",
    ],
)
def test_a_start_that_could_be_of_several_formats_byte_by_byte(data):
    assert read(data, 1) == read(data)
