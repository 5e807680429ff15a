from itertools import product
from random import Random

import pytest

from support import CASES, DEAL, SOUND, WON, codes, json_lines, out, random_game, read, run, written

FORMS = list(product(["short", "words", "json"], ["en", "es"]))


def reread(text):
    readings = read(text.encode())
    assert [findings for _, findings in readings if findings] == [], text
    return [game for game, _ in readings]


@pytest.mark.slow
def test_any_chain_of_notations_loses_nothing(seeds):
    for seed in seeds(30):
        games = [random_game(seed * 2), random_game(seed * 2 + 1)]
        direct = written(games)
        for form in Random(seed).sample(FORMS, 4):
            games = reread(written(games, *form))
            assert written(games) == direct, form


@pytest.mark.slow
def test_csv_loses_only_variations(seeds):
    for seed in seeds(30):
        games = [random_game(seed * 2), random_game(seed * 2 + 1)]
        again = reread(written(games, "csv", ("en", "es")[seed % 2]))
        text = written(games)
        assert out("convert", input=text) == text
        assert written(again) == out("convert", "--drop", "variations", input=text)


@pytest.mark.parametrize(("notation", "language"), FORMS)
def test_awkward_games_survive(notation, language):
    there = out("convert", "--to", notation, "--lang", language, CASES / "awkward.plank")
    assert out("convert", input=there) == out("convert", CASES / "awkward.plank")


@pytest.mark.parametrize("notation", ["short", "words", "json", "csv"])
def test_records_stored_by_format_version_1_still_open(notation):
    [stored] = (CASES.parent / "stored" / "1").glob(f"{notation}.*")
    drop = ["--drop", "variations"] if notation == "csv" else []
    assert out("convert", stored) == out("convert", *drop, CASES / "awkward.plank")


@pytest.mark.parametrize("comment", ['"moves": []', '"version": 1', "move"])
def test_a_first_comment_is_not_taken_for_another_notation(comment):
    text = f"{{{comment}}} 1. RBW:Bb12 *\n\n"
    assert out("convert", input=text) == text


def test_words():
    assert out("convert", "--to", "words", input="RBW:Bb12 Ra12+!") == (
        "1. A lays red-blue-white on row 12 and puts blue on b12.\n2. B puts red on a12+!.\n*\n\n"
    )
    spanish = out("convert", "--to", "words", "--lang", "es", CASES / "legal.plank")
    for phrase in "coloca rojo-azul-blanco en la fila", " y mueve rojo de ", "A pasa.":
        assert phrase in spanish


def test_lines_wrap_at_79_columns():
    lines = out("convert", CASES / "legal.plank").splitlines()
    assert max(len(line) for line in lines if not line.startswith("[")) == 79


def test_one_line_a_game():
    text = out("convert", "--one-line", CASES / "awkward.plank")
    assert text.count("\n") == 4
    assert "then [a line" in text
    assert out("position", input=text) == out("position", CASES / "awkward.plank")


def test_dropping():
    text = '{a} [Event "e"] [PlayerC "c"] {b} 1. RBW:Bb12! {c} (1. RWB:Wb12 {d}) {e} * {f}'

    def without(what):
        return out("convert", "--one-line", "--drop", what, input=text).strip()

    assert without("comments") == '[Event "e"] [PlayerC "c"] 1. RBW:Bb12! (1. RWB:Wb12) *'
    assert without("variations") == text.replace(" (1. RWB:Wb12 {d})", "")
    assert without("tags") == '[Players "3"] {a} {b} 1. RBW:Bb12! {c} (1. RWB:Wb12 {d}) {e} * {f}'
    assert out("convert", "--drop", "tags", input=SOUND).startswith(DEAL)
    assert codes(out("convert", "--drop", "tags", input='[Event "only"]')) == []


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        (["--mirror", "left-right"], "1. WBR:Bb5 2. RBW:Ra4"),
        (["--mirror", "top-bottom"], "1. RBW:Bb5 2. WBR:Rc6"),
        (["--renumber", "first"], "1. RBW:Bb12 2. WBR:Rc11"),
        (["--renumber", "top"], "1. RBW:Bb2 2. WBR:Rc1"),
        (["--renumber", "top", "--mirror", "top-bottom"], "1. RBW:Bb1 2. WBR:Rc2"),
    ],
)
def test_mirrors_and_rows(options, moves):
    assert out("convert", *options, input="RBW:Bb5 WBR:Rc4") == f"{moves} *\n\n"


@pytest.mark.slow
def test_rearranged_games_stay_valid_and_mirror_back():
    text = written(map(random_game, range(40))) + "1. RBW:Bb9 (1. RBW:Bb1 2. RBW:Bb0) *\n\n"
    both = ["--mirror", "left-right", "--mirror", "top-bottom"]
    assert out("convert", *both, input=out("convert", *both, input=text)) == text
    for rows in "first", "top":
        assert codes(out("convert", *both, "--renumber", rows, input=text)) == []


def test_comments_that_name_squares_get_a_warning():
    def warns(comment, *options):
        return "stale-comment" in run("convert", *options, input=f"{WON} {{{comment}}}").stderr

    assert warns("aims at a13", "--mirror", "left-right")
    assert not warns("well played", "--mirror", "left-right")
    assert not warns("aims at a13", "--renumber", "first")


def test_only_convert_changes_notation_or_language():
    spanish = out("convert", "--to", "words", "--lang", "es", input=SOUND)
    english = out("convert", "--to", "words", input=SOUND)
    assert out("filter", input=spanish + SOUND) == spanish + english
    assert out("convert", input=spanish) == SOUND
    assert out("moves", input=spanish).startswith("Ba11\nAb11\n")


def test_from_overrides_recognition():
    assert codes(SOUND, "--from", "words") == ["syntax"]


def test_the_output_file_names_the_notation_and_compression(tmp_path):
    run("convert", "-o", tmp_path / "games.json.gz", input=SOUND)
    assert (tmp_path / "games.json.gz").read_bytes()[:2] == b"\x1f\x8b"
    assert json_lines("filter", tmp_path / "games.json.gz")[0]["version"] == 1
