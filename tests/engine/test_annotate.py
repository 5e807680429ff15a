from itertools import combinations_with_replacement, product

import pytest

import plank
from support import CASES, DEAL, codes, json_lines, out, random_game, run, written


def moves(text, *options):
    [game] = json_lines("convert", "--to", "json", input=out("annotate", *options, input=text))
    return game["moves"]


def test_threats_are_marked_as_in_the_book():
    book = (CASES / "book-game.plank").read_text()
    marks = {move["number"]: move["mark"] for move in moves(book.replace("+", ""))}
    assert {n: mark for n, mark in marks.items() if mark} == {3: "+", 5: "+", 8: "+", 12: "++"}


def test_a_missed_block_and_a_missed_win():
    played = moves(f"{DEAL}RBW:Bb12 WBR:Rc11 Ra12 Bb11 RBW:Wc13", "--horizon", 1)
    assert [move["glyph"] for move in played] == [None, None, None, "??", "??"]
    assert played[3]["comments"] == ["Now A can win at once."]
    assert [each["variations"][0]["moves"][0]["move"] for each in played[3:]] == ["Wc12", "Wc12"]
    assert played[4]["variations"][0]["moves"][0]["mark"] == "#"


def test_putting_off_a_win_is_shown_but_is_no_mistake():
    last = moves(f"{DEAL}RBW:Bb12 WBR:Rc11 Ra12 Bb11 Wa11")[-1]
    assert (last["glyph"], last["variations"][0]["moves"][0]["move"]) == (None, "Wc12")


def test_the_authors_notes_stay():
    fourth = moves(f"{DEAL}RBW:Bb12 WBR:Rc11 Ra12 Bb11!? {{Bold.}} (Wa11)", "--horizon", 1)[3]
    assert (fourth["glyph"], fourth["comments"][0]) == ("!?", "Bold.")
    assert [each["moves"][0]["move"] for each in fourth["variations"]] == ["Wa11", "Wc12"]


def test_spanish_comments_leave_the_letters_alone():
    text = out("annotate", "--lang", "es", input=f"{DEAL}RBW:Bb12 WBR:Rc11 Ra12 Bb11")
    assert "puede" in text
    assert "1. RBW:Bb12" in text
    assert out("annotate", input=text) == text


@pytest.mark.parametrize("notation", ["short", "json"])
@pytest.mark.slow
def test_output_is_valid_and_a_second_run_adds_nothing(notation):
    source = written((random_game(seed, depth=1) for seed in range(14)), notation)
    once = out("annotate", "--horizon", 2, input=source)
    assert once != source
    assert codes(once) == []
    assert out("annotate", "--horizon", 2, input=once) == once


def test_an_unknown_deal_gets_threats_and_a_warning():
    result = run("annotate", input="RBW:Bb12 WBR:Rc11 Ra12")
    assert "3. Ra12+" in result.stdout
    assert "warning[unknown-deal]" in result.stderr


def test_an_unknown_deal_is_judged_as_far_as_every_deal_agrees():
    played = moves("RBW:Bb12 WBR:Rc11 Ra12 Bb11")
    assert (played[3]["glyph"], played[3]["comments"][0]) == ("??", "Now A can win at once.")
    assert played[3]["variations"][0]["moves"][0]["move"] == "Wc12"


def test_a_plate_laid_later_shows_what_was_in_hand():
    missed = "RBW:Bb12 BRW:Ba13 Rb13 Ra12 Wc12 Wc13"  # A needs a white plate for b11 or b14.
    assert moves(missed, "--horizon", 1)[4]["glyph"] is None
    assert moves(f"{missed} RWB:Wb14", "--horizon", 1)[4]["glyph"] == "??"


def test_with_every_plate_laid_the_deal_is_known():
    faces = ["RBW"] * 4 + ["BRW"] * 4 + ["RWB"] * 4
    turns = enumerate(zip(faces, "RRWWBB" * 2, strict=True), 1)
    text = " ".join(f"{face}:{'abc'[face.index(colour)]}{row}" for row, (face, colour) in turns)
    assert run("annotate", "--horizon", 1, input=text).stderr == ""


def is_legal(start, played):
    try:
        plank.Game(start, played)
    except plank.IllegalMoveError:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize(("players", "games"), [(2, 25), (3, 4), (4, 2)])
def test_what_is_said_without_the_deal_is_what_every_fitting_deal_says(players, games):
    hands = map("".join, combinations_with_replacement("rwb", 12 // players))
    deals = [
        plank.Position.from_deal(deal)
        for deal in map("/".join, product(hands, repeat=players))
        if [*map(deal.count, "rwb")] == [4, 4, 4]
    ]
    unknown = plank.Position(f"- 12 {'/'.join(['?' * (12 // players)] * players)} A")
    options = "--players", players, "--games", games, "--max-moves", 7 * players, "--seed", 1
    marked = 0
    for each in plank.parse_games(out("generate", *options)):
        played = each.moves
        fitting = [start for start in deals if is_legal(start, played)]
        game = plank.Game(unknown, played).annotated(2)
        assert codes(str(game)) == []
        known = [plank.Game(start, played).annotated(2).turns() for start in fitting]
        for index, (turn, *cases) in enumerate(zip(game.turns(), *known, strict=True)):
            assert turn.glyph == min((case.glyph for case in cases), key=len)
            assert turn.mark == min((case.mark for case in cases), key=len)
            for variation, start in product(turn.variations, fitting):
                assert is_legal(start, [*played[:index], *variation])
            marked += bool(turn.glyph)
    assert marked


def test_a_sheet_with_a_column_of_its_own_is_not_replaced(tmp_path):
    path, sheet = tmp_path / "game.csv", "move,clock\nRBW:Bb12,5\n"
    path.write_text(sheet)
    run("annotate", path, "-o", path, status=1)
    assert path.read_text() == sheet
