"""The library's edits, bots and mirrors, held to what the commands give."""

from dataclasses import replace

import pytest

import plank
from support import EXAMPLES, SOUND, out, random_game, written

PATH = EXAMPLES / "book.plank"


@pytest.fixture
def book():
    return next(plank.read_games(PATH))


@pytest.fixture
def sound():
    return next(plank.parse_games('[PlayerA "Ana "]\n' + SOUND))


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda game: game.with_tags({"Round": "1", "event": None}), "--set Round=1 --unset Event"),
        (lambda game: game.renamed("ANA", "Eva"), "--rename ANA=Eva"),
        (lambda game: game.with_comment(0, "Go"), "--at 0 --comment Go"),
        (lambda game: game.with_glyph(2, "?!"), "--at 2 --glyph ?!"),
        (lambda game: game.with_variation(2, "a12!"), "--at 2 --variation a12!"),
        (
            lambda game: game.with_variation(2, ["a12"]).promoted(2),
            "--at 2 --variation a12 --promote",
        ),
        (lambda game: game.truncated(1), "--at 1 --truncate"),
        (lambda game: game.extended("a12 a11 c12"), "--append a12,a11,c12"),
        (lambda game: game.extended(["a12", "a11", "c12"]), "--append a12,a11,c12"),
        (lambda game: game.with_result("draw"), "--append draw"),
    ],
)
def test_an_edit_gives_a_new_game_as_the_command_does(sound, change, options):
    before = str(sound)
    assert str(change(sound)) == out("edit", *options.split(), input=before) != before
    assert str(sound) == before


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda game: game.with_comment("3v1", "Go"), "--at 3v1 --comment Go"),
        (lambda game: game.without_comments("2v1"), "--at 2v1 --drop-comments"),
        (lambda game: game.with_glyph("3v1", "!"), "--at 3v1 --glyph !"),
        (lambda game: game.with_move("3v1", "RBW:a13"), "--at 3v1 --replace RBW:a13"),
        (
            lambda game: game.with_move(2, next(game.turns()).after.parse_move("c12")),
            "--at 2 --replace c12",
        ),
        (lambda game: game.with_variation("3v1", ["RBW:a13"]), "--at 3v1 --variation RBW:a13"),
        (lambda game: game.without_variation("3v1"), "--at 3v1 --drop-variation"),
        (lambda game: game.without_variation(2), "--at 2 --drop-variation"),
        (lambda game: game.promoted("3v1"), "--at 3v1 --promote"),
        (lambda game: game.truncated("2v1"), "--at 2v1 --truncate"),
    ],
)
def test_an_edit_takes_an_address(sound, change, options):
    game = sound.with_variation(2, "a12 {Or} c12")
    assert str(change(game)) == out("edit", *options.split(), input=str(game)) != str(game)


def test_drawing_at_an_address(sound):
    game = sound.with_variation(2, "a12")
    assert game.draw(at="2v1") == out("render", "--at", "2v1", input=str(game)) != game.draw()
    page = out("render", "--format", "html", "--at", "2v1", input=str(game))
    assert game.draw("html", at="2v1") == page != game.draw("html", at=2)
    for at in "2v2", "two":
        with pytest.raises(plank.PlankError, match="no-such-move"):
            game.draw(at=at)


def test_changing_a_tag_keeps_every_note(book):
    changed = book.with_tags({"Site": "Lugo"})
    assert (list(changed.turns()), changed.comments) == (list(book.turns()), book.comments)
    assert any(turn.comments for turn in changed.turns())


def test_refusals_are_typed(sound):
    with pytest.raises(plank.IllegalMoveError):
        sound.extended("Bb12")
    with pytest.raises(plank.NotationError):
        sound.with_tags({"two words": "x"})
    with pytest.raises(plank.RecordError):
        sound.with_result("1-0-0")
    with pytest.raises(plank.PlankError, match="no-such-move"):
        sound.truncated(3)
    with pytest.raises(ValueError, match="glyph"):
        sound.with_glyph(1, "!!!")
    with pytest.raises(TypeError):
        plank.Game(sound.start, [12])


@pytest.mark.slow
def test_a_game_is_built_again_from_its_turns():
    for game in plank.parse_games(written(map(random_game, range(40)))):
        again = plank.Game(
            game.start, game.turns(), tags=game.tags, result=game.result, comments=game.comments
        )
        [read] = plank.parse_games(str(again))
        assert (list(read.turns()), read.comments) == (list(game.turns()), game.comments)
        assert read.result == game.result


def test_a_changed_turn_is_checked(sound):
    first, second = sound.turns()
    assert "Bb12!! {Wow}" in str(
        plank.Game(sound.start, [replace(first, glyph="!!", comments=("Wow",))])
    )
    with pytest.raises(plank.IllegalMoveError):
        plank.Game(sound.start, [first, replace(second, variations=((first,),))])


def test_comparing(book):
    [spanish] = plank.parse_games(book.write("json", language="es"))
    assert book.same_as(spanish)
    assert book != spanish
    assert len({book, spanish}) == 2
    for other in book.with_glyph(1, "??"), book.with_tags({"X": ""}), book.mirrored():
        assert not book.same_as(other)
        assert book.same_as(other, moves_only=True)
    assert not book.same_as(book.truncated(5), moves_only=True)


@pytest.mark.parametrize("axis", ["left-right", "top-bottom"])
def test_mirrors(book, axis):
    assert str(book.mirrored(axis)) == out("convert", "--mirror", axis, PATH)
    assert book.end.mirrored(axis) != book.end == book.end.mirrored(axis).mirrored(axis)
    assert book.end.mirrored(axis).squares().keys() == book.end.squares().keys()


def test_annotation(book):
    assert str(book.annotated(2)) == out("annotate", "--horizon", 2, PATH) != str(book)


def test_deals_and_bots(sound):
    deals = [plank.Position.random_deal(3, seed=seed) for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]
    assert len(deals[0].plates("C")) == 4
    threatening = sound.extended("a12 a11").end
    assert threatening.play(threatening.bot_move("beginner")).winner == "A"
    assert len({sound.end.bot_move("random", seed=1) for _ in range(5)}) == 1
    with pytest.raises(plank.IllegalMoveError):
        threatening.play("c12").bot_move()
    with pytest.raises(plank.PlankError, match="unknown-deal"):
        plank.Position.from_deal("??????/??????").bot_move()
