import json
import re
from random import Random

import pytest

import plank
from support import DEAL, awkward_text, out, random_game, run, written

FIRST = '[PlayerA "Ana"] [PlayerB "Luis"] RBW:Bb12 WBR:Rc11 Ra12 1-0\n'
HEAD = '[PlayerA "Ana"] [PlayerB "Luis"] '
GLYPHS = None, "!", "?", "!!", "??", "!?", "?!"


def merged(text, *options):
    return out("convert", "--one-line", input=out("merge", *options, input=text)).strip()


def test_another_game_becomes_a_variation_on_the_same_rows():
    other = '[PlayerA "Eva"] [PlayerB "Pau "] RBW:Bb3 Ra3 {Calm.} Wc3 0-1'
    assert merged(FIRST + other) == (
        f"{HEAD}1. RBW:Bb12 2. WBR:Rc11 (2. Ra12 {{Calm.}} 3. Wc12 {{Eva - Pau, 0-1}}) 3. Ra12 1-0"
    )


def test_two_annotators_copies():
    one = f"{HEAD}{{Hi}} RBW:Bb12! {{Both}} {{Mine}} WBR:Rc11 (Ra12 Wc12) 1-0 {{Bye}}\n"
    two = f"{HEAD}{{Hi}} RBW:Bb12? {{Both}} {{Yours}} WBR:Rc11+ (Ra12 {{Or}} RWB:a11) 1-0 {{Bye}}\n"
    assert merged(one + two) == (
        f"{HEAD}{{Hi}} 1. RBW:Bb12! {{Both}} {{Mine}} {{Yours}} {{Also marked ?}} 2. WBR:Rc11+ "
        "(2. Ra12 {Or} 3. Wc12 (3. RWB:Ra11)) 1-0 {Bye}"
    )


def test_a_longer_or_shorter_game_leaves_the_main_line_as_it_is():
    others = "RBW:Bb12 WBR:Rc11 Ra12 Wa11 Wc12 1-0\nRBW:Bb12 draw\n"
    assert merged(FIRST + others) == (
        f"{HEAD}1. RBW:Bb12 {{1/2-1/2}} 2. WBR:Rc11 3. Ra12 (3. Ra12 4. Wa11 5. Wc12# {{1-0}}) 1-0"
    )


def test_each_different_ending_is_noted():
    assert merged("RBW:Bb12 1-0 RBW:Ra12 1-0") == "1. RBW:Bb12 (1. RBW:Ra12 {1-0}) 1-0"


def test_a_first_game_without_moves_gives_only_the_tags():
    assert merged('[Event "Book"] *\n\n1. RBW:Bb3 0-1\nRBW:Ra5 1-0') == (
        '[Event "Book"] 1. RBW:Bb3 {0-1} (1. RBW:Ra3 {1-0}) *'
    )


def test_depth_and_counts():
    others = "RBW:Bb1 Ra1 Wc1 0-1\nRBW:Bb1 Ra1 Wc1 draw\nRBW:Bb1 Ra1 Wc1 *\n"
    assert merged(FIRST + others, "--depth", 2, "--counts") == (
        f"{HEAD}1. RBW:Bb12 2. WBR:Rc11 {{1 game: 1 won by A. B scores 0%.}} "
        "(2. Ra12 {3 games: 1 won by B, 1 drawn, 1 unfinished. B scores 75%.}) *"
    )
    assert merged(FIRST + "RBW:Bb1 (RBW:Ra1 Bb1) 0-1", "--depth", 1) == (
        f"{HEAD}1. RBW:Bb12 {{Ana - Luis, 1-0}} {{0-1}} (1. RBW:Ra12) *"
    )


def test_each_start_gives_a_game():
    position = '[Position "rbw.A. {0} rrwbb/rrwwwb B"] {1}{0} *\n'
    text = FIRST + position.format(5, "Ra") + f"{DEAL}RBW:Bb12 *\n" + position.format(9, "Wc")
    assert "3 different starts" in run("merge", input=text).stderr
    assert merged(text).splitlines()[1].endswith("2. Ra5 (2. Wc5 {*}) *")


def test_moved_rows_warn_of_comments_that_name_squares():
    assert "[stale-comment]" in run("merge", input=FIRST + "RBW:Bb3 {Then a3.} *").stderr


def test_the_notation_is_short_unless_told(tmp_path):
    sheet = out("convert", "--to", "csv", input=FIRST + "RBW:Ra12 *")
    assert "(1. RBW:Ra12" in out("merge", input=sheet)
    assert out("merge", "--to", "json", input=sheet).startswith("{")
    (path := tmp_path / "book.csv").write_text("kept")
    run("merge", "-o", path, input=sheet, status=1)
    assert path.read_text() == "kept"


def noted_line(rng, position, most, depth):
    """Random moves in the form that JSON has, with awkward comments and with variations."""

    def texts(chance=0.15):
        return [awkward_text(rng) for _ in range(2) if rng.random() < chance]

    moves = []
    while len(moves) < most and (legal := position.legal_moves()):
        moves.append(turn := {"move": str(move := rng.choice(legal)), "variations": []})
        if rng.random() < 0.3:
            turn["mark"], turn["glyph"] = rng.choice([None, "+", "++"]), rng.choice(GLYPHS)
            turn["before"], turn["comments"] = texts(), texts(0.5)
            while depth and rng.random() < 0.3:
                turn["variations"].append(noted_line(rng, position, rng.randint(1, 4), depth - 1))
        position = position.play(move)
    return {"intro": texts(), "moves": moves, "outro": texts()}


def on_row(position, row):
    table, _row, rest = str(position).split(" ", 2)
    return plank.Position(f"{table} {row} {rest}")


def lines(branch, shift=0, before=()):
    """Every sequence of moves from the start, so many rows further down."""
    for turn in branch["moves"]:
        for variation in turn["variations"]:
            yield from lines(variation, shift, before)
        before += (re.sub(r"-?\d+", lambda row: str(int(row[0]) + shift), turn["move"]),)
        yield before


def comments(part):
    """Those of a game, a move or a variation, and of all that is within it."""
    own = [part.get(key, []) for key in ("intro", "before", "comments", "outro")]
    inner = part.get("moves", []) + part.get("variations", [])
    return set().union(*own, *part.get("tag_comments", {}).values(), *map(comments, inner))


@pytest.mark.slow
def test_every_move_and_comment_is_kept_once():
    text = out("convert", "--renumber", "first", input=written(map(random_game, range(60))))
    for seed, first in enumerate(plank.parse_games(text)):
        if not first.moves:
            continue
        rng, record = Random(seed), json.loads(first.write("json"))
        games, expected, said = [first, first], set(lines(record)), comments(record)
        for _ in range(8):
            row = rng.randint(1, 30)
            start, tags = on_row(first.start, row), dict(first.tags)
            if "Position" in tags:
                tags["Position"] = str(start)
            line = noted_line(rng, start, rng.randint(1, 5), 2)
            other = {"players": start.players, "tags": tags, **line}
            games += plank.parse_games(json.dumps(other))
            expected.update(lines(line, 12 - row))
            said |= comments(line)
        [book] = plank.parse_games(str(*plank.merge_games(games, counts=bool(seed % 2))))
        assert (book.moves, book.result) == (first.moves, first.result)
        found = list(lines(record := json.loads(book.write("json"))))
        assert set(found) == expected
        assert len(found) - len(set(found)) <= 1  # The last move, where another game goes on.
        assert comments(record) >= said
