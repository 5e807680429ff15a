from random import Random

import pytest

import plank
from support import CASES, EXAMPLES, SOUND, WON, codes, findings, out, read, run

GRID = "w4 b r2\nr3 b1 w5\n"


def drawn(text, *options):
    return out("render", "--numbers", *options, input=text)


def from_grid(text):
    return out("convert", "--from", "diagram", "--one-line", input=text)


def placing_game(seed):
    """A random game that stops before any marker moves."""
    rng = Random(seed)
    players = rng.choice((2, 3, 4, 4))
    [undealt] = plank.parse_games(f'[Players "{players}"]')
    start = rng.choice([plank.Position.random_deal(players, seed=seed), undealt.start])
    position, moves = start, []
    for _ in range(rng.choice((0, 1, 2, 5, 30, 30))):
        if position.winner or (move := rng.choice(position.legal_moves())).origin:
            break
        moves.append(move)
        position = position.play(move)
    return plank.Game(start, moves)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--lang", "es"], ["--color", "always"]])
def test_what_render_draws_is_read_back(options, seeds):
    def essence(text):
        return [(each.end, each.moves, each.result) for each in plank.parse_games(text)]

    text = "".join(placing_game(seed).write() for seed in seeds(120))
    diagrams = drawn(text, *options)
    assert codes(diagrams) == []
    assert essence(diagrams) == essence(text)


@pytest.mark.parametrize("result", ["1-0", "0-1", "1/2-1/2", "*"])
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_deal_and_the_result_come_from_beside_the_table(result, language):
    text = f'[Deal "rrwbbb/rrwwwb"]\n\n1. RBW:Bb12 {result}\n\n'
    assert out("convert", input=drawn(text, "--lang", language) * 2) == text * 2


@pytest.mark.parametrize(
    ("grid", "moves"),
    [
        (GRID, WON + "# 1-0"),
        ("B4 A R2\nR3 A1 B5", WON + "# 1-0"),
        ("```\nw, b, r 2\nr, b 1, w\n```\n", "1. RBW:Bb12 2. WBR:Rc11 *"),
        ("a b c\n4: w b r2\n5: r b1 w\n0-1\n", "1. RBW:Bb5 2. WBR:Rc4 0-1"),
        (
            '[Event "x"]\n\n{hi}\nr b1 w\n\n\nr1 w b\n',
            '[Event "x"] {hi} 1. RBW:Bb12 *\n1. RWB:Ra12 *',
        ),
        ("rB2 bA1 wC3", '[Players "3"] 1. RBW:Bb12 2. Ra12 3. Wc12 *'),
        ("{\nr1 b w\n\n}\nr b1 w", "{ r1 b w } 1. RBW:Bb12 *"),
    ],
)
def test_bare_grids(grid, moves):
    assert codes(grid, "--from", "diagram") == []
    assert " ".join(from_grid(grid).split(" ")).replace("  ", " ") == moves + "\n"


@pytest.mark.parametrize(
    ("grid", "code", "words"),
    [
        ("r3 b1 w", "bad-diagram", "the number 2 is missing"),
        ("r2 b1 w2", "bad-diagram", "the number 2 is in the diagram twice"),
        ("r b1 w999999999", "bad-diagram", "the number 2 is missing"),
        ("r b1 w\nr b w", "bad-diagram", "no numbered marker"),
        ("r b1 r", "bad-diagram", "'r b r' is not a plate"),
        ("r2 b1\nr3 b w", "bad-diagram", "'r2 b1' is not part of a diagram"),
        ("r b1 w r2", "bad-diagram", "'r2' is not part of a diagram"),
        ("5 r b1 w\n7 r2 b w", "bad-diagram", "labelled 7, but it is row 6"),
        ("rB b1 w", "bad-diagram", "no move number"),
        ("1. RBW:Bb12", "bad-diagram", "not part of a diagram"),
        ("Dear teacher", "bad-diagram", "no diagram"),
        ("r b1 w\nr3 b w\nr2 b w", "plate-misplaced", ""),
        ("rA2 b1 w", "wrong-seat", ""),
        ('[Deal "rrrrww/wwbbbb"]\nr b1 w', "plate-not-held", ""),
        (GRID + "0-1", "result-mismatch", ""),
        ("Ana's game\nr b1 w", "stray-text", ""),
        ("r b1 w\n\nThe end", "left-out", ""),
    ],
)
def test_what_is_wrong_is_said(grid, code, words):
    [found] = findings(grid, "--from", "diagram")
    assert found["code"] == code and words in found["message"]


def test_a_missing_number_is_a_pass_if_that_seat_had_no_move():
    moves = "RBW:a12 c12 b12 RBW:b13 a13 c13 RWB:a14 b14 c14 BWR:a11 c11 b11 pass"
    for text in moves, f"{moves} BWR:a15":
        record = f'[Players "3"] {text}'
        assert out("convert", input=drawn(record)) == out("convert", input=record)


def test_a_mistake_costs_one_diagram():
    text = f"{GRID}\nr3 b1 w\n\n{GRID}"
    assert out("filter", "--count", "--from", "diagram", input=text, status=1) == "2\n"


def test_a_game_in_its_moving_phase():
    diagram = drawn((EXAMPLES / "moving-phase.plank").read_text())
    bare = "\n".join(line[:29].replace("(", " ").replace(")", " ") for line in diagram.split("\n"))
    for text in diagram, bare:
        [found] = findings(text)
        assert found["code"] == "bad-diagram" and "moving phase" in found["message"]


def test_what_is_beside_the_table_is_checked():
    diagram = drawn(SOUND)
    assert codes(diagram.replace("2. WBR:Rc11", "2. WBR:Wa11")) == ["bad-diagram"]
    assert codes('[Deal "rrrwbb/rwwwbb"]\n' + diagram) == ["bad-deal"]
    assert codes('[Event "Tags may stand above"]\n\n' + diagram) == []


def test_a_diagram_in_a_comment_or_above_the_moves_stays_text():
    diagram = drawn(WON)
    table = "".join(line[:26] + "\n" for line in drawn(SOUND).splitlines()[:6])
    for text in (
        f"{{\n{diagram}}} RWB:a1",
        f'[Event "x"]\n{{Note:\n{diagram}}} RWB:a1',
        f"{table}\nRWB:a1",
    ):
        assert (
            out("convert", "--drop", "comments", "--drop", "tags", input=text) == "1. RWB:Ra1 *\n\n"
        )


def test_diagrams_are_never_rewritten_and_come_out_in_short_notation(tmp_path):
    (path := tmp_path / "game.plank").write_text(diagram := drawn(WON))
    assert "left untouched" in run("fmt", path, status=1).stderr
    assert path.read_text() == diagram
    assert out("filter", path) == f"{WON}# 1-0\n\n"


def test_how_the_bytes_arrive_makes_no_difference():
    data = (drawn(SOUND + "RBW:Bb12 *\n" + WON) + "\n{a\n\nb}\n" + GRID).encode()
    assert read(data, 1) == read(data) and len(read(data)) == 4


def test_a_blank_line_after_the_top_border_makes_no_extra_game():
    text = (CASES / "sheets" / "diagram-with-a-gap.txt").read_text()
    assert out("convert", input=text) == "1. RBW:Bb12 *\n\n"


@pytest.mark.parametrize(
    "record",
    ['[Event "None"]', "RBW:Bb12", WON, (CASES / "book-game.plank").read_text()],
    ids=range(4),
)
def test_blank_lines_inside_a_frame_change_nothing(record):
    [game] = plank.parse_games(record)
    lines = drawn(record, "--at", min(12, len(game.moves))).split("\n")
    wanted = out("convert", input="\n".join(lines))
    last_rule = max(index for index, line in enumerate(lines) if "+--" in line)
    for gaps in [*([index] for index in range(last_rule)), range(last_rule)]:
        text = "\n".join(line + "\n" * (index in gaps) for index, line in enumerate(lines))
        assert out("convert", input=text * 2) == wanted * 2, text


def test_a_border_by_itself_is_no_game():
    assert codes(drawn(WON) + "\n+------+------+------+\n") == ["bad-diagram"]


@pytest.mark.parametrize(
    ("reason", "kept"), [("time", "on time"), ("forfeit", "forfeit"), ("the bell", "the bell")]
)
def test_the_reason_for_a_win_is_kept(reason, kept):
    diagram = drawn(f'[Termination "{reason}"] RBW:Bb12 1-0')
    assert f'[Termination "{kept}"]' in out("convert", input=diagram)
    assert drawn(diagram) == diagram
    assert "Termination" not in from_grid("r b1 w\nWinner: A")
