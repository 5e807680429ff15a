"""Taking moves back, in any order, loses nothing that was saved."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from plank._interactive.match import Match
from plank._rules.moves import legal_moves
from support import random_game, read, written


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
