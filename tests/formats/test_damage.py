"""Seeded properties of the reader, on sound and on damaged records.

These tests use private names, to switch the short cuts off and to see each game with its findings.
"""

import re
from random import Random

import pytest

from plank._fixes.findings import read_game_text
from plank._formats.text.quick import read_plain
from plank._formats.text.writer import write_head
from plank._render.reports.findings import in_full
from support import CASES, SOUND, game_texts, random_game, read, written

pytestmark = pytest.mark.slow

NOTATIONS = ["short", "words", "json", "csv"]
TERMINALS = (
    r"\b(?:[A-Z]+_[A-Z_]+|MARKER|SQUARE|NUMBER|PLATE|RESULT|GLYPH|SEAT|RPAR|COLOU?R)\b|\$END"
)
INSERTS = [
    *(bytes([byte]) for byte in b'{}[]()"\\#*,;:-.\n\r 019aRW\0\xff\xc3'),
    b"1-0",
    b"\n\n",
    b"null",
]

LOOSE = [
    *("\n> ", "\n>\n", "\n* ", "\n- ", "\n-- \nAna\n", "\n% x", "\n```\n", " (muy bien) ", "; bien\n"),
    *(" gana A", "\n\nTablas\n\n", "\nGana Ana\n", "\n[25/12/26, 10:04] Ana: ", " 1º ", " $1 ", " bien "),
    *(" (--) ", " A: ", " pone roja en ", "; ", " rojo azul blanco ", '[Resultado "1-0"]', "\n\n"),
]  # fmt: skip


def loosened(rng, data):
    for _ in range(rng.randint(1, 4)):
        at = data.find(rng.choice((b" ", b"\n")), rng.randrange(len(data) + 1)) % (len(data) + 1)
        data = data[:at] + rng.choice(LOOSE).encode() + data[at:]
    return data


def damaged(rng, data):
    for _ in range(rng.randint(1, 3)):
        at, other = sorted(rng.randrange(len(data) + 1) for _ in range(2))
        end = at + rng.choice((1, 1, 2, 8))
        data = rng.choice(
            [
                data[:at] + data[end:],
                data[:at]
                + data[other : other + 4]
                + data[at + 4 : other]
                + data[at : at + 4]
                + data[other + 4 :],
                data[:at] + rng.choice(INSERTS) + data[at:],
                data[:at] + rng.choice(INSERTS) + data[at + 1 :],
                data[:at] + rng.randbytes(3) + data[at:],
                data[:other],
            ]
        )
    return data


def sample(seed, notation, notes=True):
    games = [random_game(seed * 3 + each, notes, depth=1) for each in range(2)]
    return written(games, notation, ("en", "es")[seed % 2]).encode()


def seen(data, size):
    return [(game and written([game]), [f[:6] for f in found]) for game, found in read(data, size)]


def check_reading(data):
    for game, findings in read(data):
        errors = [each for each in findings if each.severity == "error"]
        assert not (errors and game), data
        assert game or findings, data
        for finding in findings:
            assert not re.search(TERMINALS, str(finding.message)), data
            in_full(finding, colour=False).encode()
        if game:  # What was read can be written, and means the same again.
            text = written([game], language=game.language)
            [(again, _)] = read(text.encode())
            assert written([again], language=game.language) == text, data


@pytest.mark.parametrize("notation", NOTATIONS)
def test_damaged_records_get_findings_not_tracebacks(notation, seeds):
    for seed in seeds(40):
        data, rng = sample(seed, notation, notes=seed % 3 > 0), Random(seed)
        for _ in range(6):
            check_reading(damaged(rng, data))


def test_loose_records_read_the_same_however_they_arrive(seeds):
    for seed in seeds(60):
        rng = Random(seed)
        data = loosened(rng, sample(seed % 20, ("short", "words")[seed % 5 == 0], notes=False))
        check_reading(data)
        assert seen(data, rng.choice((1, 3, 20))) == seen(data, 1 << 16), data


def test_random_bytes(seeds):
    for seed in seeds(200):
        rng = Random(seed)
        start = rng.choice([b"", b"\x1f\x8b", b"\xff\xfe", b'{"moves":', b"move\n", b"[", b"1. "])
        check_reading(start + rng.randbytes(rng.randrange(200)))
        check_reading(start + b"".join(rng.choices(INSERTS[:-5], k=rng.randrange(30))))


@pytest.mark.parametrize("notation", NOTATIONS)
def test_how_the_input_is_chunked_makes_no_difference(notation, seeds):
    for seed in seeds(25):
        rng = Random(seed)
        data = sample(seed, notation, notes=seed % 3 > 0)
        if seed % 2:
            data = damaged(rng, data).decode("utf-8", "ignore").encode()
        assert seen(data, rng.choice((1, 7, 50))) == seen(data, 1 << 16), data


def sound_and_spoilt(seed, notation):
    rng, data = Random(seed), sample(seed, notation, notes=seed % 2)
    at = rng.randrange(len(data))
    return [
        data,
        damaged(rng, data),
        data[:at] + rng.choice(b"RWBAabc012#()+ ").to_bytes() + data[at + 1 :],
    ]


def test_the_quick_reader_and_the_shapes_of_whole_games_agree_with_the_grammar(seeds, monkeypatch):
    samples = [(CASES / "legal.plank").read_bytes()]
    for seed in seeds(150):
        samples += sound_and_spoilt(seed, "short")
    plain = [
        game_text for data in samples for game_text in game_texts(data) if game_text.kind == "plain"
    ]
    assert sum(bool(read_plain(game_text.text)) for game_text in plain) > len(samples) // 4
    for seed in seeds(50):
        samples += sound_and_spoilt(seed * 3, "words")

    def seen(data):
        return [
            (game, [f[:7] for f in found]) for game, found in map(read_game_text, game_texts(data))
        ]

    quick = list(map(seen, samples))
    for name in "PLAIN_GAME", "NOTED_GAME", "WORDED_GAME":
        monkeypatch.setattr(f"plank._notation.tokens.standard.{name}", "(?!)")
    monkeypatch.setattr("plank._formats.text.reader.read_quickly", lambda game_text: None)
    for data, expected in zip(samples, quick, strict=True):
        assert seen(data) == expected, data


def test_damage_to_one_game_never_costs_the_next(seeds):
    sound = read(SOUND.encode())[0][0]
    for seed in seeds(300):
        game = random_game(seed, depth=1)
        game.tags["Event"] = "Damaged"  # A tag that the next game repeats.
        head = "\n".join(write_head(game, "en"))
        moves = damaged(Random(seed), written([game]).removeprefix(head).encode())
        data = f"{SOUND}{head}\n".encode() + moves + b"\n\n"
        first, *_, last = (game for game, _ in read(data + SOUND.encode()))
        assert first == sound, data
        assert (last and last.main_line.moves) == sound.main_line.moves, data
