"""What docs/openings.md claims, as far as it can be searched again quickly.

One test uses private names, because the function of the script that it checks takes them.
"""

import re

import pytest
import solve_starts

import plank
from plank._engine.playing.series import Opening
from plank._engine.search.search import Search
from search_support import need_compiled
from support import EXAMPLES, json_lines, out

PAGE = solve_starts.PAGE.read_text("utf-8")


@pytest.mark.parametrize(("players", "deals"), [(2, 19), (3, 120), (4, 415)])
@pytest.mark.slow
def test_the_classes_cover_every_deal(players, deals):
    assert solve_starts.deal_classes(players).total() == deals


@pytest.mark.slow
def test_the_table_of_openings_is_what_the_script_finds():
    need_compiled()
    depth = re.search(r"openings --moves (\d+)", PAGE)[1]
    table = solve_starts.markdown(solve_starts.openings(7, 512))
    assert table.replace("within 7 ", f"within {depth} ") in PAGE


def test_the_counts_follow_from_the_table():
    rows = re.findall(r"^\| `([rwb/]{13})` \| (.*) \| (A|B|neither) ", PAGE, re.MULTILINE)
    mirror_pairs = {"A": 0, "B": 0, "neither": 0}
    for _, moves, who in rows:
        mirror_pairs[who] += len(moves.split()) // 2
    assert mirror_pairs == {"A": 33, "B": 3, "neither": 3}


def fair_starts():
    row = r"^\| `([rwb/]{13})` \| `(1\. .*)` \| (\d+) \| (.*) \| (\d+)% \|$"
    return re.findall(row, PAGE, re.MULTILINE)


def test_the_example_file_has_the_fair_starts():
    records = "".join(f'[Deal "{deal}"] {moves} *\n\n' for deal, moves, *_figures in fair_starts())
    assert out("position", input=records) == out("position", EXAMPLES / "fair-starts.txt") != ""


@pytest.mark.slow
@pytest.mark.parametrize(("deal", "moves", "safe", "replies", "score"), fair_starts())
def test_a_shallow_search_finds_at_least_the_safe_moves_claimed(deal, moves, safe, replies, score):
    need_compiled()
    [game] = plank.parse_games(f'[Deal "{deal}"] {moves} *')
    start = Opening(game._game.start, game._game.main_line.moves)
    found = sorted(solve_starts.choices(Search(), start, 8).values(), reverse=True)
    claimed = [int(count) for count in replies.split(", ")]
    assert len(found) == len(claimed) == int(safe)
    assert all(one >= other for one, other in zip(found, claimed, strict=True))


@pytest.mark.slow
def test_the_score_of_the_first_start_is_that_of_generate():
    deal, moves, *_counts, score = fair_starts()[0]
    options = "--openings", "-", "--bot", "club", "--games", solve_starts.GAMES, "--seed", 1
    games = out("generate", *options, input=f'[Deal "{deal}"] {moves} *')
    [row] = json_lines("stats", "--format", "json", input=games)[0]["deals"]
    assert round(100 * (row["wins"] + row["unfinished"] / 2) / row["games"]) == int(score)


@pytest.mark.slow
def test_the_table_for_three_is_what_the_script_finds():
    need_compiled()
    assert solve_starts.markdown(solve_starts.TABLES["three"](None, 512)) in PAGE
