"""Undoing and saving, in any order, loses nothing: in a match of `play`, or a study in the viewer.

It drives the private classes, because so many random sittings would be too slow through commands.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from plank._collection.editing import save_games
from plank._files.inputs import ReadOptions
from plank._interactive.match import Match
from plank._interactive.study import Study
from plank._records.game import NO_NOTE
from plank._rules.moves import legal_moves
from support import random_game, random_moves, read, written


def saved_and_resumed(match, notation):
    [(game, findings)] = read(written([match.record()], notation).encode())
    assert not findings
    return Match(game)


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "json"])
def test_moves_taken_back_survive_saving_with_all_their_notes(notation):
    for seed in range(25):
        rng, match = Random(seed), Match(random_game(seed, depth=2))
        line = deepcopy(match.game.main_line)
        for _sitting in range(3):
            match.take_back(rng.randint(0, len(match.game.main_line.moves)))
            for _step in range(rng.randrange(3)):
                match.redo()
            match = saved_and_resumed(match, notation)

        kept = len(match.game.main_line.moves)
        others = [move for move in legal_moves(match.position) if [move] != line.moves[kept:][:1]]
        if others and kept < len(line.moves):
            branched = deepcopy(match)
            branched.play(others[0])
            [variation] = saved_and_resumed(branched, notation).game.main_line.note(kept).variations
            assert variation.moves == line.moves[kept:]

        while match.redo():
            pass
        game = match.record()
        assert written([game]) == written([replace(game, main_line=line)]), seed


def lines_of(game):
    """Every series of moves from the start that the game has."""
    return {
        tuple(first.moved(ply).moves())
        for first in game.lines()
        for ply in range(len(first.branch.moves))
    }


@pytest.mark.slow
def test_any_series_of_changes_in_a_study_can_be_saved_and_undone(seeds, tmp_path):
    path, made = tmp_path / "games", Counter()
    for seed in seeds(40):
        rng = Random(seed)
        path.write_text(
            written([random_game(seed)], rng.choice(["short", "words", "json"])), newline=""
        )
        [(original, _findings)] = read(path.read_bytes())
        study, changes = Study(original), 0
        for _ in range(8):
            first = rng.choice(list(study.game.lines()))
            study.go(
                first.moved(rng.randrange(len(first.branch.moves) or 1)).address
                if first.branch.moves
                else 0
            )
            old, played = study.game, tuple(study.spot.moves())
            before, kind = lines_of(old), rng.choice(["play", "promote", "drop_variation"])
            if kind == "play" and old.main_line.moves:
                moves = random_moves(rng, study.position(), 2)
                study.play((move, NO_NOTE) for move in moves)
                assert (study.game.main_line.moves, study.game.result) == (
                    old.main_line.moves,
                    old.result,
                )
                assert study.spot.moves() == [*played, *moves]
                assert before <= lines_of(study.game)
            elif kind == "promote" and study.spot.replaces:
                study.promote()
                assert (lines_of(study.game), tuple(study.spot.moves())) == (before, played)
            elif kind == "drop_variation" and study.spot.replaces:
                study.drop_variation()
                assert all(line[: len(played)] == played for line in before - lines_of(study.game))
            if study.game is not old:
                changes, made[kind] = changes + 1, made[kind] + 1
                save_games(ReadOptions(), str(path), {1: (old, study.game)})
                [(again, _findings)] = read(path.read_bytes())
                assert written([again]) == written([study.game])
        for _ in range(changes):
            study.undo()
        assert not study.is_changed()
    assert min(made.values()) > 20 and len(made) == 3
