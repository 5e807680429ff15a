import re

import pytest

from support import DEAL, SOUND, findings, out, run

WRONG = DEAL + "1. RBW:Bb12 2. Rb12 *\n"


def test_the_full_form():
    assert out("validate", input=SOUND + WRONG, status=1) == (
        "<stdin>:8:16: error[wrong-colour]: b12 is blue; the red square of row 12 is a12\n"
        "   |\n"
        " 8 | 1. RBW:Bb12 2. Rb12 *\n"
        "   |                ^^^^\n"
        "   = game 2, move 2 by B, from this position:\n"
        "   |       a    b    c\n"
        "   |     +----+----+----+\n"
        "   |  12 | r  | bA | w  |     A  plates r r w b b     markers r r w w b\n"
        "   |     +----+----+----+     B  plates r r w w w b   markers r r w w b b\n"
        "   |\n"
        "   |                          B to move\n"
        "   = help: did you mean Ra12?\n\n"
    )


def test_concise_json_and_quiet():
    assert out("validate", "--format", "concise", input=WRONG, status=1).count("\n") == 1
    [found] = findings(WRONG)
    assert " ".join(found) == (
        "file game line column severity code message help end_line end_column fixes"
    )
    assert run("validate", "-q", input=WRONG, status=1).output == ""


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        ("2. WBR:Rc10", "WBR:Rc11"),  # The wrong row.
        ("2. RBW:Rc11", "WBR:Rc11"),  # The plate reversed.
        ("2. Wa12", "Ra12"),  # The wrong letter.
    ],
)
def test_help_names_the_likely_move(moves, meant):
    assert meant in findings(f"{DEAL}1. RBW:Bb12 {moves}")[0]["help"]


def test_fixes_that_the_help_does_not_name_are_listed():
    assert "   = fix: write Ra12\n" in out("validate", input="RBW:Bb12 R12a", status=1)
    assert "   = possible fix: write Ra12\n" in out("validate", input="RBW:Bb12 Rd12", status=1)


def test_a_variation_is_named():
    assert "in a variation" in out("validate", input="RBW:Bb12 Ra12 (Bb12)", status=1)


def test_the_underline_allows_for_wide_and_escaped_characters():
    lines = out("validate", input="{漢字\x1b}\t1. RBW:Rb12", status=1).splitlines()
    assert lines[2] == " 1 | {漢字\\x1b} 1. RBW:Rb12"
    assert lines[3] == "   |               ^^^^^^^^"


def test_a_long_line_is_cut_around_the_fault():
    text = out("validate", input="{" + "x" * 5000 + "} 1. RBW:Rb12 {" + "y" * 5000 + "}", status=1)
    assert ":1:5007:" in text
    assert max(map(len, text.splitlines())) < 160


HOSTILE = '[Event "\x1b]0;x\x07\x9b"] [PlayerA "\u202e\x1b[2J"] 1. RBW:Bb12 {\x1b[31m\x08} '


@pytest.mark.parametrize(
    "args",
    [
        ["replay"],
        ["stats"],
        ["stats", "--format", "json"],
        ["render", "--format", "html"],
        ["convert", "--to", "json"],
        ["validate"],
        ["validate", "--format", "json"],
    ],
)
def test_control_characters_are_shown_harmlessly(args):
    result = run(*args, input=f"{HOSTILE}*\n{HOSTILE}2. \x1b[1m *", status=1)
    assert result.stdout
    assert not re.search("[\x1b\x07\x08\x9b\u202e]", result.output)


def test_colour_follows_the_option():
    assert "\x1b[" not in out("render", input=SOUND)
    coloured = out("render", "--color", "always", input=SOUND)
    assert coloured == out("--color", "always", "render", input=SOUND)
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == out("render", input=SOUND) != coloured
