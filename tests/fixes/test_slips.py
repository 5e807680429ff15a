import re
from random import Random

import pytest

import plank
from support import WON, findings, out, random_game, run, written

START = "1. RBW:Bb12 2. WBR:Rc11 "
ROW = "1. RBW:Bb12 2. WBR:Wa11 3. Ra12 4. Bb11 5. Wc12"
"""No missing move could give B a line."""


def safely_fixed(text):
    return out("validate", "--fix", input=text, status=None)


def fixed(text):
    return out("validate", "--fix", "--unsafe-fixes", input=text, status=None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('[Event "x"\nRBW:Bb12', '[Event "x"]\nRBW:Bb12'),
        ('[Event "x" 1. RBW:Bb12', '[Event "x"] 1. RBW:Bb12'),
        ('[Event "x] [Site "y"]', '[Event "x"] [Site "y"]'),
        ('[Event x y"]', '[Event "x y"]'),
        ('Event "x"]\nRBW:Bb12', '[Event "x"]\nRBW:Bb12'),
        ('[Site "x"]\nPlayerA "Ana"]\nRBW:Bb12', '[Site "x"]\n[PlayerA "Ana"]\nRBW:Bb12'),
        ('[Event "Final (2)\nRBW:Bb12', '[Event "Final (2)"]\nRBW:Bb12'),
        ("[Player A: Ana Gil]\nRBW:Bb12", '[PlayerA "Ana Gil"]\nRBW:Bb12'),
        ("[Site 'Lugo']\nRBW:Bb12", '[Site "Lugo"]\nRBW:Bb12'),
        ('[Event "The "big" one"]', r'[Event "The \"big\" one"]'),
        ("RAB:A12b R12a+", "RAB:Ab12 Ra12+"),
        ("1. RBW:12b 2. 12a 3. A puts white on 12c.", "1. RBW:b12 2. a12 3. A puts white on c12."),
        ("**1.** RBW:Bb12\n**2.** Ra12", "1. RBW:Bb12\n2. Ra12"),
        ("1. RBW:Bb12 2. **Ra12** {**good**}", "1. RBW:Bb12 2. Ra12 {**good**}"),
        ("RBWBb12 Ra12!+", "RBW:Bb12 Ra12+!"),
        ("1 RBW:Bb12 2 Ra12", "1. RBW:Bb12 2. Ra12"),
        ("RBW:Bb12 Ra1\u200b2", "RBW:Bb12 Ra12"),
        ('{"moves": ["RBW:Bb12", "R12a"]}', '{"moves": ["RBW:Bb12", "Ra12"]}'),
        ('move\nRBW:Bb12\n"R12a"', 'move\nRBW:Bb12\n"Ra12"'),
        ("\ufeffRAB:A12b\r\n{é}\r", "\ufeffRAB:Ab12\r\n{é}\r"),
    ],
)
def test_what_has_one_meaning_is_fixed_safely(typed, meant):
    assert safely_fixed(typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (START + "3. Rb12+! 4. Wa11 5. Wc12", START + "3. Ra12+! {typed as Rb12} 4. Wa11 5. Wc12"),
        ("rbw bb12 ra19 wc12", "rbw bb12 ra12 {typed as ra19} wc12"),
        ("RAB:Ab12 Ra12 Ac12", "RAB:Ab12 Ra12 Bc12 {decía Ac12}"),
        ("RBW:Bb12 RBW:Rc11 Wa11", "RBW:Bb12 WBR:Rc11 {typed as RBW:Rc11} Wa11"),
        ("RBW:Bb12 Ra12 Wcl2", "RBW:Bb12 Ra12 Wc12 {typed as Wcl2}"),
        ("RBW:Bb12 Ra12 Wc 12 *", "RBW:Bb12 Ra12 Wc12 {typed as Wc 12} *"),
        ("RBW:Bb12 Rd12 Xc12", "RBW:Bb12 Ra12 {typed as Rd12} Wc12 {typed as Xc12}"),
        ("RBW:Bb12 Ra12 (Wb12 Ra12)", "RBW:Bb12 Ra12 (Wc12 {typed as Wb12} Ra12)"),
        ("RBB:Bb12 Wc12", "RBW:Bb12 {typed as RBB:Bb12} Wc12"),
        ("RWB:Wb12 B12", "RWB:Wb12 Bc12 {typed as B12}"),
        ("1. RBW:Bb12 2. Ra123. Wc12", "1. RBW:Bb12 2. Ra12 3. {typed as Ra123.} Wc12"),
        (f"{WON} 1-", f"{WON} 1-0 {{typed as 1-}}"),
        ("1. RBW:Bb12 2. Ra19", "1. RBW:Bb12 2. Ra12 {typed as Ra19}"),
        (f'[Result "0-1"] {ROW} 0-1', f'[Result "1-0"] {ROW} 1-0 {{typed as 0-1}}'),
        (f'[Result "0-1"] {ROW}', f'[Result "1-0"] {{typed as 0-1}} {ROW}'),
        (f"{WON} 1-0 gana B", f"{WON} 1-0 {{typed as gana B}}"),
        (f"{WON} 0-1 gana A", f"{WON} {{typed as 0-1}} gana A"),
        (f"{ROW} 0-1 gana B", f"{ROW} 1-0 {{typed as 0-1 and gana B}}"),
        (f"{WON} *", f"{WON} 1-0 {{typed as *}}"),
        (f"{WON} 1-O", f"{WON} 1-0 {{typed as 1-O}}"),
        (START + "8. Ra12 4. Wa11", START + "3. Ra12 {typed as 8. Ra12} 4. Wa11"),
        ("1. RBW:Bb12 Ra12 7. WBR:Rc11 Wa11 3. Wc12", "1. RBW:Bb12 Ra12 2. WBR:Rc11 {typed as 7. WBR:Rc11} Wa11 3. Wc12"),
        ("A: RBW:Bb12 A: Ra12 A: Wc12", "A: RBW:Bb12 B: Ra12 {typed as A: Ra12} A: Wc12"),
        (
            "RBW:Bb12 B puts white on a12!. Wc12",
            "RBW:Bb12 B puts red on a12!. {typed as B puts white on a12} Wc12",
        ),
        (
            "RAB:Ab12 pone una ficha azul en a12",
            "RAB:Ab12 pone una ficha roja en a12 {decía pone una ficha azul en a12}",
        ),
        (
            '{"moves": ["RBW:Bb12", "Rb12"]}',
            '{"moves": ["RBW:Bb12", {"move": "Ra12", "comments": ["typed as Rb12"]}]}',
        ),
        (
            '{"moves": ["RBW:Bb12", {"move": "Ra12", "to": "b12", "comments": ["x"]}]}',
            '{"moves": ["RBW:Bb12", {"move": "Ra12", "to": "a12", "comments": ["x", "typed as b12"]}]}',
        ),
        (
            'move,comment\nRBW:Bb12\nRb12,"So, here"',
            'move,comment\nRBW:Bb12\nRa12,"So, here (typed as Rb12)"',
        ),
        (
            "move,comment\nRBW:Bb12\nWd12",
            "move,comment\nRBW:Bb12\nWc12,{typed as Wd12}",
        ),
    ],
)  # fmt: skip
def test_a_slip_is_fixed_only_when_asked_and_what_was_typed_is_kept(typed, meant):
    assert safely_fixed(typed) == typed
    assert fixed(typed) == meant
    assert next(plank.parse_games(meant))


@pytest.mark.parametrize(
    "text",
    [
        "RBW:Bb12 Wa12",  # Ra12 and Wc12 both fit.
        "RBW:Bb12 Rb12 Ra12",  # Ra12 is legal, but the next move is not.
        "RBW:Bb12 Ra13",  # It may be Ra12, or B's move may be missing.
        f"{WON} 0-1",  # With a move of B's missing, B has a line.
        START + "4. Ra12 5. Wa11",  # A move is missing.
        START + "4. Ra12",  # No later number says which.
        '[Result "0-1"] RBW:Bb12 1-0',
        "RBW:a1 RBW:a2 b1 b2 c1 c2",  # The players may have overlooked the line.
        '[Event "two\nlines"]\nRBW:Bb12',
        '[Event "x" Site "y"]',
        "[My own tag]\nRBW:Bb12",
        '[Event "x"\n][Site "y"]',
        '[Players "3]"',
        '{"moves": ["RBW:Bb12"]}-0*',
        "1. RBW:Bb12 2. Ra12 3B. Wc12",
        "1.3 RBW:Bb12",
        "move\nRBW:Bb12\nRb12",  # There is no column for what was typed.
    ],
)
def test_what_could_mean_two_things_is_left(text):
    assert findings(text)
    assert fixed(text) == text


@pytest.mark.parametrize("word", ["b12A", "2a.", "12A"])
def test_a_word_that_need_not_be_a_square_back_to_front_has_no_safe_fix(word):
    text = f"RAB:Ab12 {word} Bc12"
    assert safely_fixed(text) == text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (
            "RBW:Bb12 Wa12",
            "Ra12 or Wc12? Or the slip may be earlier: did you mean WBR:Bb12 at move 1?",
        ),
        ("RBW:Bb12 Wa12 Wc12", "did you mean Ra12?"),
        ("RBW:Bb12 Wa12 Ra12", "did you mean Wc12?"),
        ("RBW:Bb12 Wa12 Ra12 Bb7", "did you mean Wc12 or Ra12?"),
        ("RBW:Bb13 WBR:Rc11 Ra12", "the slip may be earlier: did you mean RBW:Bb12 at move 1?"),
        (START + "4. Ra12 5. Wa11", "so check how the game really went"),
        (START + "6. Ra12 7. Wa11", "so a move before it is probably missing"),
    ],
)
def test_the_rest_of_the_game_ranks_the_suggestions(text, advice):
    assert findings(text)[0]["help"].endswith(advice)


@pytest.mark.parametrize("text", ["1. RAB:Ab12 2. BAR 3. Ra12", "RBW:Bb12 1-0 Ra12"])
def test_a_sound_word_in_the_wrong_place_is_not_respelt(text):
    assert findings(text)[0]["fixes"] == []


def test_a_control_character_is_not_fixed_into_itself():
    text = "RBW:Bb12 \x1b[1mRa12"
    assert "mended" not in run("validate", "--fix", input=text, status=1).stderr


def test_the_ending_decides_between_two_legal_repairs():
    text = START + "3. Ra12 4. RBW:Ra13 5. Wc11"
    assert len(findings(text)[0]["fixes"]) > 1
    assert fixed(text + "#").endswith("5. Wc12# {typed as Wc11}")


def test_an_earlier_move_is_a_rival_to_a_repair_at_the_fault():
    text = "RBW:Bb12 RBW:Bb13 Ra13 Wc13 WBR:Bb11 Wc12 Ra13"
    [found] = findings(text)
    assert [fix["message"] for fix in found["fixes"]] == ["write Ra12", "change move 3 to Ra12"]
    assert fixed(text) == text


def test_colours_left_unstated_do_not_hide_an_earlier_slip():
    [found] = findings("RBW:b12 RWB:c11 Bb11 Ra11")
    assert "RBW:Wc11 at move 2" in found["help"]


def test_the_same_slip_in_every_move_is_fixed():
    moves = "RBW:a1 RBW:c2 RBW:a3 RBW:c4 RWB:b5 RWB:a6 RWB:b7 RWB:a8 c5 b1 c7 b3"
    text = out("convert", input=moves)
    slipped = re.sub("(?<=[RWB][abc])", " ", text)
    assert len(findings(slipped)) == 12
    assert re.sub(" {.*?}", "", fixed(slipped)) == text


@pytest.mark.slow
def test_a_long_game_with_many_slips_is_given_up():
    text = "RBW:Bb12 " + "Rd12 " * 500
    assert len(findings(text)) == 100
    assert fixed(text) == text


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_random_game_with_one_wrong_key_is_restored_or_left(notation, language):
    rng, restored, tried = Random(1), 0, 0
    for seed in range(20):
        text = written([random_game(seed, notes=notation == "short", depth=1)], notation, language)
        [game] = plank.parse_games(text)
        if not (squares := [move.target for move in game.moves if not move.is_pass]):
            continue
        square = rng.choice(squares)
        at = rng.choice([found.start() for found in re.finditer(rf"{square}\b", text)])
        at += rng.choice([0, len(square) - 1])
        key = rng.choice(("abcd" if text[at].isalpha() else "0123456789").replace(text[at], ""))
        slipped = text[:at] + key + text[at + 1 :]
        if next(plank.parse_games(slipped, on_error=lambda error: None), None) is None:
            tried += 1
            if (result := fixed(slipped)) != slipped:
                [again] = plank.parse_games(result)
                assert all_moves(again.turns()) == all_moves(game.turns()), slipped
                assert fixed(result) == result
                restored += 1
    assert restored > 0.6 * tried > 6


def all_moves(turns):
    return [(turn.move, list(map(all_moves, turn.variations))) for turn in turns]
