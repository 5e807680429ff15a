"""The table of a class: copies, byes, invalid games, unequal schedules, and the wall."""

import io
import re
from itertools import combinations
from random import Random

import pytest
from pypdf import PdfReader

import plank
from support import CASES, json_lines, out, run

SCHOOL = CASES / "school"
MOVES = ["RBW:Bb12", "WBR:Rc11", "Ra12", "Wa11"]


def game(a="Ana", b="Luis", result="1-0", moves=3, **tags):
    tags = {"PlayerA": a, "PlayerB": b, **tags}
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value)
    return f"{head}\n{moves if isinstance(moves, str) else ' '.join(MOVES[:moves])} {result}\n\n"


def figures(text, *options, status=0):
    return json_lines("standings", "--format", "json", *options, input=text, status=status)[0]


def column(key, text, *options, status=0):
    return {row["name"]: row[key] for row in figures(text, *options, status=status)["players"]}


# Copies


def test_a_copy_is_warned_of_and_can_be_dropped():
    text = (SCHOOL / "copies.plank").read_text()
    assert run("standings", input=text).stderr == (
        "plank: warning: Ana - Luis, round 1 (game 3 of <stdin>) is a copy of game 1 of <stdin>; "
        "--drop-copies leaves it out\n"
    )
    assert column("points", text)["Ana"] == 2
    assert column("points", text, "--drop-copies") == {"Ana": 1, "Eva": 1, "Luis": 0, "Omar": 0}
    dropped = run("standings", "--drop-copies", input=text)
    assert ("1 copy of a game is left out." in dropped.stdout, dropped.stderr) == (True, "")


@pytest.mark.parametrize(
    ("one", "other", "is_copy"),
    [
        (game(), game(), True),
        (game(), game(" ANA", "luis"), True),
        (game(), game(moves=2, result="*"), True),
        (game(), game(moves="RAB:Ab12 BAR:Rc11"), True),
        (game(Round="1"), game(Ronda="01", moves=0), True),
        (game(Round="1", moves=0), game(Round="1", moves=0), True),
        (game(Date="2027-03-25"), game(Fecha="25/03/2027"), True),
        (game(Date="12/03/2027"), game(Fecha="12 de marzo de 2027"), True),
        (game(Round="1"), game(Ronda="1ª"), True),
        (game(Round="2nd"), game(Ronda="2.º"), True),
        (game(Date="????.??.??", Round="?"), game(), True),
        (game(b="", Termination="bye", Round="1", moves=0),) * 2 + (True,),
        (game(), game("Luis", "Ana"), False),
        (game(), game("Eva", "Omar"), False),
        (game(), game(result="0-1"), False),
        (game(), game(moves="RBW:Bb12 Ra12"), False),
        (game(moves="RBW:Bb1"), game(moves="RBW:Bb12"), False),
        (game(Round="1"), game(Round="2"), False),
        (game(Round="1"), game(), False),
        (game(Date="2027-03-25"), game(Date="2027-03-26"), False),
        (game(moves=0), game(moves=0), False),
        (game(moves=0), game(), False),
        (game("", ""), game("", ""), False),
    ],
)
def test_what_a_copy_is(one, other, is_copy):
    for text in one + other, other + one:
        assert figures(text)["copies"] == is_copy
        assert out("filter", "--drop-copies", "--count", input=text) == f"{2 - is_copy}\n"


@pytest.mark.parametrize(
    ("one", "other", "may_be"),
    [
        (game(Round="1"), game(), True),
        (game(Round="1"), game(Date="2027-03-25", moves=2, result="*"), True),
        (game(Round="1", Date="2027-03-25"), game(Round="1", moves=0), True),
        (game(Round="1", moves=0), game(), False),
        (game(Round="1"), game(result="0-1"), False),
        (game(Round="1"), game(moves="RBW:Bb12 Ra12"), False),
        (game(Round="1"), game(Round="2", Date="2027-03-25"), False),
        (game(Round="1"), game("Eva"), False),
    ],
)
@pytest.mark.parametrize("command", ["filter", "standings"])
def test_a_copy_without_its_round_or_date_is_warned_of(command, one, other, may_be):
    for text in one + other, other + one:
        warnings = run(command, "--drop-copies", input=text).stderr
        assert warnings.count("give them the same round and date") == may_be


@pytest.mark.parametrize(("number", "may_be"), [("1", True), ("2", False)])
def test_an_invalid_copy_that_counts_twice_is_warned_of(number, may_be):
    text = game(Round="1") + game(Round=number, moves="RBW:Bb12 Ra12 Wa11")
    result = run("standings", "--drop-copies", "--count-invalid", input=text, status=1)
    assert ("mend or remove the invalid one" in result.stderr) == may_be


def test_the_longest_copy_is_kept_in_its_place():
    games = [game(moves=2), game("Eva"), game(moves=4, result="*"), game(moves=4), game("Omar")]
    kept = out("fmt", input=games[1] + games[3] + games[4])
    assert out("filter", "--drop-copies", input="".join(games)) == kept
    assert out("filter", "--drop-copies", "--jobs", 2, input="".join(games)) == kept


def test_only_a_copy_of_a_kept_game_is_dropped():
    rng = Random(1)
    lines = [*(" ".join(MOVES[:count]) for count in range(5)), "RBW:Bb12 Ra12", "RBW:Bb12 Wc12"]

    def are_copies(one, other):
        agree = one.result == other.result or "*" in (one.result, other.result)
        return agree and all(a == b for a, b in zip(one.moves, other.moves, strict=False))

    for _trial in range(30):
        text = "".join(
            game(result=rng.choice(["1-0", "0-1", "*"]), moves=rng.choice(lines), Round="1")
            for _game in range(5)
        )
        kept = list(plank.parse_games(out("filter", "--drop-copies", input=text)))
        assert not any(are_copies(*pair) for pair in combinations(kept, 2))
        for each in plank.parse_games(text):
            assert any(are_copies(each, k) and len(k.moves) >= len(each.moves) for k in kept)


@pytest.mark.parametrize("command", ["filter", "standings"])
def test_a_result_that_goes_with_a_copy_is_said(command):
    text = game(moves=2) + game(result="*")
    assert "has the result 1-0, but is dropped" in run(command, "--drop-copies", input=text).stderr


def test_unique_warns_only_of_other_players_games():
    result = run("filter", "--unique", "--count", SCHOOL / "copies.plank")
    assert result.stdout == "1\n"
    assert "1 game between other players: Eva - Omar has the moves of Ana - Luis" in result.stderr
    text = game() + game("LUIS", "Ana") + game("", "")
    assert not run("filter", "--unique", input=text).stderr


# Byes and forfeits


def test_a_bye_gives_the_point_and_moves_no_rating():
    text = (SCHOOL / "bye.plank").read_text()
    assert column("points", text) == {"Ana": 1, "Eva": 1, "Luis": 0}
    for key, unrated in ("rating", 1500), ("rating_low", 716):
        assert column(key, text) == column(key, game()) | {"Eva": unrated}
    foot = out("standings", input=text)
    assert "1 game was a bye." in foot
    assert "never met" not in foot


@pytest.mark.parametrize(
    "text",
    [
        game("Eva", "descansa", "*", 0),
        game("Libre", "Eva", "0-1", 0),
        game("(bye)", "Eva", "1-0", 0),
        game("Eva", "", "*", 0, Termination="Bye"),
        game("Eva", "?", "1-0", 0, Terminación="descanso"),
        game("nadie", "Eva", "0-1", 0, Termination="bye"),
    ],
)
def test_ways_to_write_a_bye(text):
    assert column("points", text) == {"Eva": 1}


def test_a_bye_for_half_a_point_and_one_for_nobody():
    assert column("points", game("Eva", "bye", "1/2-1/2", 0)) == {"Eva": 0.5}
    assert figures(game("bye", "libre", "1-0", 0))["unnamed"] == 1


@pytest.mark.parametrize("words", ["forfeit", "forfeit by B: no answer", "Incomparecencia"])
def test_a_forfeit_moves_ratings_only_if_it_has_moves(words):
    unplayed = game(moves=0, Termination=words)
    assert column("points", unplayed) == {"Ana": 1, "Luis": 0}
    assert column("rating", unplayed) == {"Ana": 1500, "Luis": 1500}
    assert column("rating", game(Termination=words)) == column("rating", game(moves=0))
    assert column("rating", game(moves=0))["Ana"] > 1500
    assert "2 games were forfeits." in out("standings", input=unplayed + game(Termination=words))


# Invalid games


def test_a_game_with_an_illegal_move_is_named_or_counted():
    text = (SCHOOL / "illegal-move.plank").read_text()
    foot = out("standings", input=text, status=1)
    assert "1 invalid game is left out: Ana - Luis, round 1 (game 1 of <stdin>)." in foot
    assert "--count-invalid" in foot
    result = run("standings", "--count-invalid", input=text, status=1)
    assert "move 4" in result.stderr
    assert "left out" not in result.stdout
    assert column("points", text, "--count-invalid", status=1) == {"Ana": 1, "Luis": 0}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        (game(moves="RBW:Bb12 Rz99x Ra12"), True),
        (game(moves="RBW:Bb12 Bb12", result="Gana Ana"), True),
        (game(moves="RBW:Bb12 Bb12", result="", Result="1-0"), True),
        (game(Deal="rrr"), True),
        (game(moves="RBW:Bb12 Bb12", result="*"), False),
        (game(moves="RBW:Bb12 Bb12", Result="0-1"), False),
        (game(b="", moves="RBW:Bb12 Bb12"), False),
        (game(moves=" ".join(MOVES) + " Wc12", result="0-1"), False),
        (game(moves=" ".join(MOVES) + " Wc12 Bb11", result="0-1"), False),
    ],
)
def test_an_invalid_game_counts_only_if_it_is_clear(text, counts):
    found = figures(text, "--count-invalid", status=1)
    assert (found["games"], found["invalid"]) == (counts, not counts)
    assert ("--count-invalid" in out("standings", input=text, status=1)) == counts


def test_an_invalid_copy_of_a_valid_game_is_dropped():
    text = (SCHOOL / "illegal-move.plank").read_text() + game(moves=4, Round="1")
    found = figures(text, "--count-invalid", "--drop-copies", status=1)
    assert (found["games"], found["copies"], found["invalid_counted"]) == (1, 1, 0)


# Names and schedules


@pytest.mark.parametrize("command", ["standings", "stats"])
def test_names_that_look_alike(command):
    warnings = run(command, SCHOOL / "names.plank").stderr
    assert "'Bjørn' and 'Bjorn' look like one name" in warnings
    assert "'Ruiz, Teo' and 'Teo Ruiz' look like one name" in warnings
    assert "look like one name" in run(command, input=game("O'Neil", "O’Neil")).stderr
    assert not run(command, input=game("张伟", "章伟") + game("Teo Ruiz", "Ruiz Teo")).stderr


def test_stats_has_no_player_without_a_name():
    [found] = json_lines("stats", "--format", "json", input=game(b="?"))
    assert [row["name"] for row in found["players"]] == ["Ana"]


UNEQUAL = (
    game("Best", "Busy", moves=0) * 30
    + game("Busy", "Best", "0-1", 0) * 29
    + game("Busy", "Best", moves=0)
    + "".join(game("Busy", name, moves=0) * 60 for name in ("X", "Y", "Z"))
)


def test_by_rating_is_suggested_for_unequal_schedules():
    assert next(iter(column("rank", UNEQUAL))) == "Busy"
    assert column("rank", UNEQUAL, "--by", "rating") == {"Best": 1, "Busy": 2} | dict.fromkeys(
        "XYZ", 3
    )
    assert "from 60 to 240 games, so --by rating" in out("standings", input=UNEQUAL)
    assert "--by rating" in run("standings", "--format", "csv", input=UNEQUAL).stderr
    assert "--by rating" not in out("standings", "--by", "rating", input=UNEQUAL)
    assert "--by rating" not in out("standings", input=game() + game(b="Eva"))


def test_groups_that_never_met():
    text = game() + game("Eva", "Omar")
    assert "The groups led by Ana and Eva never met" in out("standings", input=text)
    assert "never met" not in out("standings", input=text + game("Luis", "Omar"))
    many = "".join(game(f"A{number}", f"B{number}") for number in range(6))
    assert "6 groups that never met" in out("standings", input=many)


def test_the_library_has_the_same_options():
    best = plank.standings(plank.parse_games(UNEQUAL), by="rating")[0]
    assert best.name == "Best"
    assert plank.standings(plank.parse_games(game() * 2), drop_copies=True)[0].points == 1
    errors = []
    games = plank.parse_games(game(moves="RBW:Bb12 Rz99x Qq"), on_error=errors.append)
    assert [row.points for row in plank.standings(games, count_invalid=errors)] == [1, 0]
    with pytest.raises(ValueError, match="by must be"):
        plank.standings([], by="name")
    with pytest.raises(TypeError, match="on_error"):
        plank.standings([], count_invalid=True)


def test_spanish_text_has_decimal_commas():
    text = game(result="draw")
    assert "0,25" in out("standings", "--lang", "es", input=text)
    assert "50,0%" in out("stats", "--lang", "es", input=text)
    assert ",0.5,0.25," in out("standings", "--lang", "es", "--format", "csv", input=text)


# On the wall

NAMES = [f"María Fernández {letter}{letter.lower()}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZÁÉÍÓ"]
CLASS = "".join(
    game(name, NAMES[at - 1], "draw" if at == 3 else "1-0", Event="Torneo de 2.º B")
    for at, name in enumerate(NAMES)
)


def sheets(*options, text=CLASS):
    """For each page, its pieces of text with their sizes."""
    pdf = run("standings", "--format", "pdf", *options, input=text).stdout_bytes
    pages = []
    for page in PdfReader(io.BytesIO(pdf)).pages:
        pages.append([])
        page.extract_text(
            visitor_text=lambda text, _cm, _tm, _font, size: pages[-1].append((text, size))
        )
    return pages


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_thirty_players_fit_one_page_in_large_type(paper):
    [page] = sheets("--lang", "es", "--paper", paper)
    text = " ".join(words for words, _size in page)
    assert all(each in text for each in ("Torneo de 2.º B", "Clasificación", "1,5", *NAMES))
    assert min(size for words, size in page if "Fernández" in words) >= 17


@pytest.mark.slow
def test_a_wide_cross_table_goes_on_over_sheets_that_each_have_the_names():
    pages = sheets("--cross")
    assert 2 <= len(pages) <= 4
    for page in pages:
        assert sum("Fernández" in words for words, _size in page) == 30
    assert len(sheets("--cross", text=game())) == len(sheets(text="")) == 1


def test_the_page_is_titled_by_the_event_and_keeps_names_text(tmp_path):
    text = game("<b>Ana</b>", "Luis & co", "draw", Event="<i>Copa</i>")
    run("standings", "--cross", "--lang", "es", "-o", path := tmp_path / "tabla.html", input=text)
    page = path.read_text("utf-8")
    assert "<h1>&lt;i&gt;Copa&lt;/i&gt;</h1>" in page
    assert re.findall('class="name">(.*?)<', page)[1:] == [
        "&lt;b&gt;Ana&lt;/b&gt;",
        "Luis &amp; co",
    ]
    assert '<td class="cross">0,5</td>' in page
    mixed = game(Event="One") + game("Eva", Event="Two")
    assert "<h1>Standings</h1>" in out("standings", "--format", "html", input=mixed)
