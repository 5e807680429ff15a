import pickle
from dataclasses import asdict

import pytest

import plank
from support import CASES, EXAMPLES, SOUND, WON, json_lines, out


def test_the_public_names():
    assert sorted(name for name in dir(plank) if name[0] != "_") == sorted(plank.__all__)
    assert all(getattr(plank, name).__doc__ for name in plank.__all__)


def test_the_library_gives_what_the_commands_give():
    path = EXAMPLES / "four-players.plank"
    [game] = plank.read_games(path)
    assert game.winners == ("A", "C")
    assert list(map(str, game.positions())) == out("position", "--all", path).splitlines()
    assert list(map(str, game.start.legal_moves())) == out("moves", "--at", 0, path).split()
    for notation in "short", "words", "json", "csv":
        assert game.write(notation, language="es") == out(
            "convert", "--to", notation, "--lang", "es", path
        )
    for form in "ascii", "svg", "html":
        assert game.draw(form, at=5, numbers=True) == out(
            "render", "--format", form, "--at", 5, "--numbers", path
        )
    assert game.end.draw("svg") == out("render", "--format", "svg", "--position", game.end)


def test_turns():
    game = next(plank.read_games(CASES / "awkward.plank"))
    second = list(game.turns())[1]
    assert (second.before.seat, second.after) == ("B", second.before.play(second.move))
    assert second.comments == ("After it.",)
    assert [str(turn.move) for turn in second.variations[0]] == ["Ra12", "Wc12"]
    assert second.variations[0][0].comments == ("At the start of a variation.",)
    assert game.comments[1] == "A second comment."


def test_making_a_game():
    [game] = plank.parse_games(SOUND.replace("\n", "\r\n"))
    assert str(plank.Game(game.start, game.moves, tags=game.tags)) == SOUND
    assert plank.Game(game.start, WON.split()[1::2]).result == "1-0"
    assert str(plank.Game(game.end, ["a12"], result="draw")).endswith("3. Ra12 1/2-1/2\n\n")
    [spanish] = plank.read_games(EXAMPLES / "spanish.plank")
    assert "1. RAB:Ab12" in str(plank.Game(spanish.start, spanish.moves, tags=spanish.tags))
    with pytest.raises(plank.RecordError):
        plank.Game(game.start, tags=spanish.tags)
    with pytest.raises(plank.RecordError):
        plank.Game(game.start, result="1-0-0")
    with pytest.raises(plank.NotationError):
        plank.Game(game.start, tags={"Event": "two\nlines"})


@pytest.mark.parametrize(
    ("bad", "kind", "code"),
    [
        ("1. RBW:Rb12 *", plank.IllegalMoveError, "wrong-colour"),
        ("1. RBW:Bd12 *", plank.NotationError, "syntax"),
        ("1. RBW:Bb12 3. Ra12 *", plank.RecordError, "move-number"),
    ],
)
def test_errors_are_typed_and_placed(bad, kind, code):
    text = f"{SOUND}{bad}\n{SOUND}"
    with pytest.raises(kind) as raised:
        list(plank.parse_games(text))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.file, error.game, error.line) == (code, "<text>", 2, 6)
    errors = []
    assert len(list(plank.parse_games(text, on_error=errors.append))) == 2
    assert list(map(str, errors)) == [str(error)]


def test_warnings_go_to_their_handler():
    warnings = []
    list(plank.read_games(CASES / "typed" / "title.plank", on_warning=warnings.append))
    assert [warning.code for warning in warnings] == ["stray-text"]


def test_positions_and_moves_are_values():
    start = plank.Position.from_deal("rrwbbb/rrwwwb")
    move = start.parse_move("rab:b12", "es")
    assert (
        len({start.play(move), start.play("RBW:Bb12"), plank.Position(str(start.play(move)))}) == 1
    )
    assert (move.plate, move.colour, move.origin, move.target) == (
        "red-blue-white",
        "blue",
        None,
        "b12",
    )
    assert start.play(move).squares()["b12"] == ("blue", "A")
    with pytest.raises(plank.IllegalMoveError):
        start.play(move).play(move)
    with pytest.raises(AttributeError):
        start.seat = "B"
    with pytest.raises(plank.PlankError, match="unknown-deal"):
        plank.solve(plank.Position.from_deal("??????/??????"))


def test_the_grades_are_those_of_the_command():
    position = "wbr..B/rbw.A. 11 rrwbb/rrwww A 3"
    options = "--position", position, "--max-moves", 4, "--format", "json"
    [expected] = json_lines("solve", "--all-moves", *options)
    grades = plank.solve(plank.Position(position), max_moves=4, all_moves=True).grades
    assert expected["grades"] == [
        asdict(each) | {"move": str(each.move), "winners": list(each.winners)} for each in grades
    ]
    assert plank.solve(plank.Position(position), max_moves=4).grades == ()
