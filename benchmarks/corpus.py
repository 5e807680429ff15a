"""Seeded collections of random legal games, each with seven tags and up to 40 moves."""

import json
from collections.abc import Callable
from pathlib import Path
from random import Random

import chess
import chess.pgn

import plank

_MOST_MOVES = 40
_REMARK_WORDS = "A B blocks threatens the a row column red plate now only move better".split()  # noqa: SIM905


def _tags(rng: Random, number: int) -> dict[str, str]:
    date = f"2026.{rng.randint(1, 12):02}.{rng.randint(1, 28):02}"
    return {"Event": "Random play", "Site": "Benchmark", "Date": date, "Round": str(number)}


def plank_game(rng: Random, number: int) -> tuple[str, int]:
    """A game's text, and its number of moves."""
    plates = "".join(rng.sample("rwb" * 4, 12))
    position = start = plank.Position.from_deal(f"{plates[:6]}/{plates[6:]}")
    moves: list[plank.Move] = []
    while len(moves) < _MOST_MOVES and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    players = {name: f"Player {rng.randrange(50)}" for name in ("PlayerA", "PlayerB")}
    return str(plank.Game(start, moves, tags=_tags(rng, number) | players)), len(moves)


def annotated_game(rng: Random, number: int) -> tuple[str, int]:
    """With a comment, mark or glyph on a third of its moves, and a variation of up to four."""
    game = next(plank.parse_games(plank_game(rng, number)[0]))
    record = json.loads(game.write("json"))
    for move in record["moves"]:
        if rng.random() < 1 / 3:
            remark = " ".join(rng.choices(_REMARK_WORDS, k=rng.randint(2, 9)))
            notes = {"comments": [remark], "mark": move["mark"] or "+", "glyph": rng.choice("!?")}
            field = rng.choice(list(notes))
            move[field] = notes[field]
    fork = rng.randrange(len(game.moves))
    position, variation = list(game.positions())[fork], list[str]()
    for _ in range(rng.randint(1, 4)):
        if legal := position.legal_moves():
            variation.append(str(move := rng.choice(legal)))
            position = position.play(move)
    record["moves"][fork]["variations"] = [{"moves": variation}]
    return str(next(plank.parse_games(json.dumps(record)))), len(game.moves) + len(variation)


def chess_game(rng: Random, number: int) -> tuple[str, int]:
    board = chess.Board()
    while len(board.move_stack) < _MOST_MOVES and (legal := list(board.legal_moves)):
        board.push(rng.choice(legal))
    game = chess.pgn.Game.from_board(board)
    players = {name: f"Player {rng.randrange(50)}" for name in ("White", "Black")}
    game.headers.update(_tags(rng, number) | players)
    return f"{game.accept(chess.pgn.StringExporter())}\n\n", len(board.move_stack)


def collection(
    folder: Path, make: Callable[[Random, int], tuple[str, int]], games: int, copies: int = 1
) -> tuple[Path, int]:
    """A file of so many games, repeated, and its number of moves. The folder is a cache."""
    path = folder / f"{make.__name__}-{games}x{copies}.txt"
    count = path.with_suffix(".moves")
    if not count.exists():
        if copies > 1:
            single, moves = collection(folder, make, games)
            text = single.read_text()
        else:
            rng = Random(1)
            texts, lengths = zip(*(make(rng, n + 1) for n in range(games)), strict=True)
            text, moves = "".join(texts), sum(lengths)
        path.write_text(text * copies)
        count.write_text(str(moves * copies))
    return path, int(count.read_text())


def many_variations(folder: Path, variations: int) -> Path:
    """One game with so many variations of one move."""
    path = folder / f"variations-{variations}.txt"
    path.write_text("RBW:b1 a1" + "(c1)" * variations + " *\n")
    return path


def long_game(folder: Path, moves: int, glyph: str = "") -> Path:
    """One legal game in which two markers go to and fro. A glyph makes it an annotated game."""
    opening = "RBW:a1 RBW:c2 RBW:a3 RBW:c4 RWB:b5 RWB:a6 RWB:b7 RWB:a8 c5 b1 c7 b3"
    written = [*opening.split(), *["a1-a2", "b1-b2", "a2-a1", "b2-b1"] * (moves // 4)][:moves]
    start = plank.Position.from_deal("??????/??????")
    text = str(plank.Game(start, written)).replace("RBW:Ra1", f"RBW:Ra1{glyph}", 1)
    path = folder / f"long-{moves}-{len(glyph)}.txt"
    path.write_text(text)
    return path
