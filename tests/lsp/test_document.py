"""A document that has followed some changes is the same as one opened after them.

These tests use private names, since the protocol does not show how a text is cut or how much of
it is read again.
"""

import re
from random import Random

import pytest
from lsprotocol import types
from pygls.workspace import PositionCodec

from plank._lsp import document as documents
from plank._lsp.actions import diagnostics
from plank._lsp.buffer import Buffer
from plank._lsp.colouring import Colouring, tokens, tokens_in_tree
from plank._lsp.document import Document
from support import SOUND, game_texts, random_game, read, written

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
TYPED = [
    *'{}[]()"*;#\n\r 1x😀\u2028\ufeff',
    *("", "", "\n\n", "\r\n", " 1-0\n", '\n[Event "x"]\n', "1. RBW:Bb12 ", "\nA title\n\n", "\n* "),
]


def opened(text, encoding="utf-16"):
    return Document("games.plank", Buffer(text, PositionCodec(encoding)))


def position(text, offset, encoding="utf-16"):
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    name, size = CODECS[encoding]
    return types.Position(len(above), len(line.encode(name)) // size)


def replace(document, text, start, end, typed, encoding="utf-16"):
    place = types.Range(position(text, start, encoding), position(text, end, encoding))
    document.change([types.TextDocumentContentChangePartial(place, typed)])
    return text[:start] + typed + text[end:]


def cuts(document):
    return [(piece.span, piece.reading.game_text.details.is_game) for piece in document.pieces]


def collection(rng):
    games = [random_game(rng.random(), notes=rng.random() < 0.3, depth=1) for _ in range(8)]
    for game in games if rng.random() < 0.5 else ():  # Without tags, a comment can run far.
        game.tags = {name: value for name, value in game.tags.items() if name == "Position"}
    notation = rng.choice(["short"] * 5 + ["words", "json", "csv"])
    text = written(games, notation, one_line=notation == "short" and rng.random() < 0.3)
    return rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"]))


@pytest.mark.slow
def test_changes_give_what_a_fresh_reading_gives(seeds, monkeypatch):
    for seed in seeds(8):
        rng = Random(seed)
        monkeypatch.setattr(documents, "_CHUNK", rng.choice([1, 100, 2000]))
        text, encoding = collection(rng), rng.choice(list(CODECS))
        document = opened(text, encoding)
        for step in range(1, 21):
            landmarks = [
                0,
                len(text),
                *(found.start() for found in re.finditer(r"[\n\[*{}]", text)),
            ]
            start = rng.choice([rng.randrange(len(text) + 1), rng.choice(landmarks)])
            end = min(len(text), start + rng.choice([0, 0, 0, 1, 1, 5, 300]))
            # No position is between the halves of a CRLF.
            start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in (start, end))
            text = replace(document, text, start, end, rng.choice(TYPED), encoding)
            fresh = opened(text, encoding)
            assert document.buffer.source == text, seed
            assert cuts(document) == cuts(fresh), seed
            if step % 10 == 0:
                found = diagnostics(document, "en")
                assert found == diagnostics(fresh, "en"), seed
                assert Colouring(document).whole() == Colouring(fresh).whole(), seed
                by_validate = [each for _, findings in read(text.encode()) for each in findings]
                assert [(each.code, each.range.start.line + 1) for each in found] == [
                    (each.code, each.range.line) for each in by_validate
                ], seed


def test_closing_a_comment_joins_games_far_above():
    text = "1. RBW:Bb12 *\n\n1. RBW:Bb12 { open *\n\n" + "1. RBW:Bb12 2. WBR:Rc11 *\n\n" * 200
    document = opened(text)
    assert len(document.pieces) == 202
    replace(document, text, len(text), len(text), "} *")
    assert len(document.pieces) == 2


def test_a_game_starts_at_its_first_character():
    assert cuts(opened("\n1. RBW:Bb12 *\n")) == [((1, 14), True)]


def test_a_keystroke_cuts_and_reads_only_what_is_near(monkeypatch):
    text = SOUND * 1000
    document = opened(text)
    assert diagnostics(document, "en") == []
    were_read, were_cut = [], []
    reader, key = documents.read_game_text, documents._key
    monkeypatch.setattr(documents, "read_game_text", lambda x: were_read.append(x) or reader(x))
    monkeypatch.setattr(documents, "_key", lambda x: were_cut.append(x) or key(x))
    at = text.index("Rc11", len(text) // 2)
    replace(document, text, at, at + 1, "W")
    assert [each.code for each in diagnostics(document, "en")] == ["wrong-colour"]
    assert len(were_read) == 1
    assert len(were_cut) < 100


def test_the_quick_tokens_are_those_of_the_syntax_tree(seeds):
    noted = "1. RBW:Bb12! {good} (1. RBW:Ra12?! {or 1-0} 2. Bb12) 2. WBR:Rc11+ 1/2-1/2\n\n"
    games = [random_game(seed, notes=seed % 2, depth=1) for seed in seeds(12)]
    for game_text in game_texts((noted + written(games)).encode()):
        assert tokens(documents.Reading(game_text)) == tokens_in_tree(game_text)
