import pytest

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
