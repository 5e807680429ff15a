"""Fixes for slips in and around words."""

import pytest

from support import codes, findings, out

TWO = '[PlayerA "Mario"] [PlayerB "Ana"]\nRBW:Bb12 Ra12 '


def offered(text):
    [found] = findings(text)
    return [fix["edits"][0]["text"].partition(" {")[0] for fix in found["fixes"]]


def mended(text):
    return out("validate", "--fix", "--unsafe-fixes", input=text, status=None)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("gaba A", "gana A"),
        ("ganaA", "gana A"),
        ("B wims", "B wins"),
        ("pone blanca wn c12", "en"),
        ("puts white no c12", "on"),
        ("pone blanca en 12", "c12"),
        ("pone blanca enc 12", "en c12"),
        ("Wc,12", "Wc12"),
        ("W,c12", "Wc12"),
        ("W 12", "Wc12"),
        ("1/2", "1/2-1/2"),
        ("1/2-1/", "1/2-1/2"),
        ("1/21/2", "1/2-1/2"),
        ("Mario: Wc12", "A"),
    ],
)
def test_the_first_fix_is_what_was_meant(typed, meant):
    assert offered(TWO + typed)[0] == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("(not Wc 12)", "{not Wc 12}"),
        ("; threatens Wcl2", "{threatens Wcl2}"),
        ("(gana A)", "gana A"),
        ("(gana Ana)", "{gana Ana}"),
        ("Gana María", "Gana Mario"),
        ("gana Z", "{gana Z}"),
        ("\nLuis\nWcl2", "{Luis}"),
    ],
)
def test_what_only_the_writer_can_decide_is_offered_but_never_applied(typed, meant):
    assert offered(TWO + typed)[0] == meant
    assert mended(TWO + typed) == TWO + typed


def test_a_space_may_stand_for_a_column_or_be_one_too_many():
    text = "RAB:Ab12 Ra12 RAB:B 13"
    assert set(offered(text)) == {"RAB:B13", "RAB:Bc13"}
    assert mended(text) == text


def test_json_with_single_curly_quotes_is_no_comment():
    assert codes("{‘moves’: [‘RBW:Bb12’]}") == ["syntax"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "1. RAB Ab 12\n2. Ra 12"), ("a.txt", "RAB:Abl2"), ("a.json", "{“moves”: [“RBW:Bb")],
)
def test_a_folder_includes_a_record_with_no_sound_move(name, text, tmp_path):
    (tmp_path / name).write_text(text, "utf-8")
    assert "error[syntax]" in out("validate", tmp_path, status=1)
