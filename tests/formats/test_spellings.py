"""Records as people write them, and the slips that must never pass for something else."""

import re
from random import Random

import pytest

import plank
from support import CASES, SOUND, WON, codes, findings, json_lines, out, random_game, written

TWO = "1. RBW:Bb12 2. Ra12"
NAMES = '[PlayerA "Lucía Pérez"] [PlayerB "Luis"] '


def line(text, *args):
    return out("convert", "--one-line", *args, input=text).strip()


def passing_game():
    """The text of a game up to a pass that is legal."""
    games = out("convert", "--one-line", "--drop", "comments", CASES / "legal.plank").split("\n")
    game = next(game for game in games if " pass" in game)
    return re.sub(r" \d+\.", "", game.partition(" pass")[0]).replace('[Result "', '[Old "')


@pytest.mark.parametrize(
    "typed",
    [
        "1º RAB:Ab12 2º Ra12",
        "1ª RAB:Ab12 2.ª Ra12",
        "1.º RAB:Ab12 2° Ra12",
        "1.- RAB:Ab12\n2.-Ra12",
        "1- RAB:Ab12\n2 - Ra12",
        "1: RAB:Ab12 2: Ra12",
        "1o RAB:Ab12 2o Ra12",
        "Jugada 1: RAB:Ab12\nTurno 2 - B: Ra12",
        "coloca rojo-azul-blanco y una ficha azul en b12. pone ficha roja en la a12",
        "1. RAB:Ab12 2. .. Ra12",
        "1. RAB:Ab12 1. .. Ra12",
        "1. A: RAB:Ab12\n2. B: Ra12",
        "Jugador A: RAB:Ab12\njugador B - Ra12",
        "1. R-A-B: A b12 2. R a12",
        "1. R A B: Ab12. 2. Ra12.",
        "RAB;Ab12 Ra12",
        "RAB:Ab12; Ra12;",
        "1. RAB:Ab12 2. pone roja en a12",
        "1. coloca rojo, azul y blanco en la fila 12 y pone azul en b12\n2. pone una ficha roja en a12",
        "rojo azul blanco: azul en b12, roja a12",
        "1. rojo azul blanco Ab12 2. B coloca una ficha roja en la casilla a12.",
        "A lays a red, blue and white plate in row 12 and puts a blue marker on b12. B: Ra12",
        "> 1. RAB:Ab12\n> 2. Ra12",
        "> > RAB:b12\n>\n> > a12",
        "* 1. RAB:Ab12\n* 2. Ra12",
        "* RAB:b12\n* a12",
        "- RAB:b12\n- a12",
        "• RAB:Ab12\n• Ra12",
        "```plank\n1. RAB:Ab12 2. Ra12\n```\n",
    ],
)
def test_spellings_read_as_the_standard_form(typed):
    assert codes(typed) == []
    assert line(typed) == f"{TWO} *"
    tagged = f'[Event "x"]\n{typed}\n\n{SOUND}'
    assert line(tagged) == f'[Event "x"] {TWO} *\n{line(SOUND)}'


@pytest.mark.parametrize(
    ("typed", "clean", "warnings"),
    [
        (f"{TWO} gana A", f"{TWO} 1-0", []),
        (f"{TWO}\n¡Gana B!", f"{TWO} 0-1", []),
        (f"{TWO}\nResultado: A wins.", f"{TWO} 1-0", []),
        (f"{TWO}\n\nResult: 1-0", f"{TWO} 1-0", []),
        (f"{TWO} B abandona", f'[Termination "resignation"] {TWO} 1-0', []),
        (f"{TWO} tablas", f"{TWO} 1/2-1/2", []),
        (f"{TWO}\n\nEmpate\n", f"{TWO} 1/2-1/2", []),
        (f"{TWO} 1-0 gana A", f"{TWO} 1-0", []),
        (f"{TWO}\nGana A\n1-0", f"{TWO} 1-0", []),
        (f'[Players "3"] {TWO} gana C', f'[Players "3"] {TWO} 0-0-1', []),
        (f'[Players "4"] {TWO} ganan B y D', f'[Players "4"] {TWO} 0-1', []),
        (f"{NAMES}{TWO}\nGana Lucia", f"{NAMES}{TWO} 1-0", []),
        (f"{NAMES}{TWO}\n\nLuis wins", f"{NAMES}{TWO} 0-1", []),
        (f"{TWO}\nGana Lucía", f"{TWO} {{Gana Lucía}} *", ["stray-text"]),
        (f"{TWO}\ngana a Luis", f"{TWO} {{gana a Luis}} *", ["stray-text"]),
        (f"{TWO} :)", f"{TWO} {{:)}} *", ["stray-text"]),
        (f"{TWO} gano B", f"{TWO} 0-1", []),
        (f"{TWO} casi tablas", f"{TWO} {{casi tablas}} *", ["stray-text"]),
        (f"{WON}\n\nGana B", f"{WON}# {{Gana B}} 1-0", ["stray-text"]),
        ("RBW:Bb12 (aquí casi gano) Ra12", "1. RBW:Bb12 {aquí casi gano} 2. Ra12 *", []),
        (f"{TWO} (a 3 jugadas de ganar)", f"{TWO} {{a 3 jugadas de ganar}} *", []),
        (f"{TWO} 1-0 (resigned)", f"{TWO} 1-0 {{resigned}}", []),
        (f"{TWO}\nA mí me gustó.\nAna, 2º B\n1-0", f"{TWO} {{A mí me gustó.}} {{Ana, 2º B}} 1-0", ["stray-text"]),
        (f"{TWO} tablas por repetición", f"{TWO} 1/2-1/2 {{por repetición}}", ["stray-text"]),
        ("RBW:Bb12 $1 Ra12 $6 $14", "1. RBW:Bb12! 2. Ra12?! {$14} *", []),
        ("RBW:Bb12± Ra12 +- Wc12+ =", "1. RBW:Bb12 {±} 2. Ra12 {+-} 3. Wc12+ {=} *", []),
        (f"% made by hand\n{TWO}", f"{{made by hand}} {TWO} *", []),
        (f"{TWO}\n% 3. Wc12", f"{TWO} {{3. Wc12}} *", ["stray-text"]),
        (f'[Result ""] {TWO} 1-0', f'[Result "1-0"] {TWO} 1-0', []),
        (f'[Result "?"] [2ndTable "x"] {TWO}', f'[Result "*"] [2ndTable "x"] {TWO} *', []),
        (f"{TWO} (2. -- 3. Wc12) {{x}} (2. Wc12)", f"{TWO} {{2. -- 3. Wc12}} {{x}} (2. Wc12) *", []),
        ("RBW:Bb12 ; heading for a draw\nRa12", "1. RBW:Bb12 {heading for a draw} 2. Ra12 *", []),
        (f'; a remark\n[Event "x"]\n{TWO}', f'{{a remark}} [Event "x"] {TWO} *', []),
        (f"{TWO}\n-- \nAna López", f"{TWO} {{Ana López}} *", []),
        (f"{TWO} 1-0\n\n-- \nAna López\n", f"{TWO} 1-0 {{Ana López}}", []),
        (
            "[25/12/26, 10:04] Ana: 1. RBW:Bb12\n[25/12/26, 10:05] Luis: jaja\n25/12/26, 10:06 - Luis: 2. Ra12",
            "{[25/12/26, 10:04] Ana:} 1. RBW:Bb12 {[25/12/26, 10:05] Luis: jaja} {25/12/26, 10:06 - Luis:} 2. Ra12 *",
            [],
        ),
        (f'> [Event "x"]\n>\n> {TWO} {{a\n> b}}\n> 1-0\n', f'[Event "x"] {TWO} {{a b}} 1-0', []),
    ],
)  # fmt: skip
def test_results_and_text_that_is_set_aside(typed, clean, warnings):
    assert codes(typed) == warnings
    assert line(typed) == clean
    assert line(f"{SOUND}{typed}\n\n{SOUND}").count("\n") == 2


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("1. B: RAB:Ab12", "wrong-seat"),
        (f"{WON} gana B", "result-mismatch"),
        (f"{WON}\ntablas", "result-mismatch"),
        (f"{TWO} gana C", "result-mismatch"),
        (f"{TWO} 0-1 gana A", "result-mismatch"),
        (f'[Players "3"] {TWO} B abandona', "result-mismatch"),
        (f"{NAMES}{WON}\nGana Luis", "result-mismatch"),
        (f"{NAMES}{TWO}\nGana Lis", "syntax"),
        (f"{TWO} --", "cannot-pass"),
        (f"{TWO} (2. Rb12 3. --)", "wrong-colour"),
        (f"{TWO} (2. pass)", "cannot-pass"),
        *((f"{TWO}{gap}{slip}", "syntax") for gap in (" ", "\n", " ; ") for slip in ("Wcl2", "Wc 12", "gaba A", "1-O", "tablsa")),
        *((f"{TWO} ({slip}) 3. Wc12", "syntax") for slip in ("Wcl2", "mejor Wc 12", "gana A", "c 12")),
    ],
)  # fmt: skip
def test_what_stays_an_error(typed, code):
    assert codes(typed) == [code]


def test_signs_that_had_a_meaning_keep_it():
    moving = out("example", "moving-phase")
    assert line(re.sub(r"(\d)-([abc]\d)", r"\1\n> \2", moving), "--drop", "comments") == line(
        re.sub(r"(\d)-([abc]\d)", r"\1\n- \2", moving), "--drop", "comments"
    )
    assert line('[Event "x"]\n* RBW:Bb12\n* RBW:Ra12').count("*") == 3
    before = passing_game()
    for typed in f"{before}\n-- \n", f"{before}\n-- \nAna":
        assert json_lines("convert", "--to", "json", input=typed)[0]["moves"][-1]["move"] == "pass"


def test_a_title_that_looks_like_a_move_says_so():
    [found] = findings(f"{TWO}\n\nWcl2\n")
    assert (found["severity"], found["code"]) == ("warning", "stray-text")
    assert "looks like a move" in found["message"]


@pytest.mark.slow
def test_a_slip_in_the_last_move_is_never_swallowed(seeds):
    games = list(plank.parse_games(written(random_game(seed, notes=False) for seed in range(60))))
    for seed in seeds(400):
        rng, game = Random(seed), games[seed % 60]
        if len(game.moves) < 2:
            continue
        *moves, last = map(str, game.moves)
        at = rng.randrange(len(last))
        slip = last[:at] + rng.choice(["", *"lOx@ .1c"]) + last[at + rng.choice((0, 1)) :]
        head = game.write().partition("\n\n")[0] if game.tags else ""
        form = rng.choice((" {}", "\n{}", " ({})", " ; {}", "\n\n{}", " {} *"))
        text = f"{head}\n{' '.join(moves)}{form.format(slip)}"
        found = []
        for again in plank.parse_games(text, on_error=lambda error: None, on_warning=found.append):
            if len(again.moves) == len(moves):
                is_variation = list(again.turns())[-1].variations
                assert is_variation or any("like a move" in each.message for each in found), text
            found.clear()


@pytest.mark.parametrize(
    ("typed", "errors"),
    [
        ("1. RBW:Bb12 2. Xa12 3. Wd12 4. RWB:Ra11", ["Xa12", "Wd12"]),
        ("RBW:Bb12 Xa12 Wd12 RWB:Ra11 Wc 11 *", ["Xa12", "Wd12", "Wc"]),
        ('[Event "a"\n[Site b]\n1. RBW:Bb12 2. R12', ["[Event", "[Site", "R12"]),
        ("1. RBW:Bb12 (1. RRW:Bb12) 2. Ra12 ) 3. Wc1x *", ["RRW", ")", "Wc1x"]),
        ("1. RBW:Rb12 2. Rb12 3. Wcl2", ["RBW:Rb12", "Wcl2"]),
        ("1. RBW:Bb12 2. Ra12 (2. Rb12 3. Rb12) 3. Wa12 4. Wa12", ["Rb12 3", "Wa12 4"]),
        ("1. RBWBb12 2. Ra12!+ 3 . Wc12", ["RBWB", "Ra12!+", "3 ."]),
        ("1. RBW:Bb12 2. Ra1 2 3. Wc12", ["2 3"]),
        ("1. A lays red-bleu-white on row 12 and puts blue on b12.\n2. B puts rde on a12.", ["red-bleu", "rde"]),
        ("1. RBW:Bb12 2. Xa12 3. Wc12 {open", ["Xa12", "{open"]),
    ],
)  # fmt: skip
def test_every_error_is_reported_without_a_cascade(typed, errors):
    lines = typed.split("\n")
    found = [lines[each["line"] - 1][each["column"] - 1 :] for each in findings(typed)]
    assert len(found) == len(errors), found
    assert all(map(str.startswith, found, errors)), found
