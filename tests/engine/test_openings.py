"""What docs/openings.md claims, as far as it can be searched again quickly."""

import re

import pytest
import solve_starts

from search_support import need_compiled
from support import EXAMPLES, out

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


def test_the_counts_and_the_fair_starts_follow_from_the_table():
    rows = re.findall(r"^\| `([rwb/]{13})` \| (.*) \| (\w+) ", PAGE, re.MULTILINE)
    mirror_pairs = {"A": 0, "B": 0, "neither": 0}
    for _, moves, who in rows:
        mirror_pairs[who] += len(moves.split()) // 2
    assert mirror_pairs == {"A": 33, "B": 3, "neither": 3}
    starts = re.findall(r'^\[Deal "(.*)"\] 1\. (.*) \*$', PAGE, re.MULTILINE)
    assert starts == [(deal, moves.split("`")[1]) for deal, moves, who in rows if who == "neither"]
    records = "".join(f'[Deal "{deal}"] 1. {move} *\n\n' for deal, move in starts)
    assert out("position", input=records) == out("position", EXAMPLES / "fair-starts.txt")


@pytest.mark.slow
def test_the_table_for_three_is_what_the_script_finds():
    need_compiled()
    assert solve_starts.markdown(solve_starts.TABLES["three"](None, 512)) in PAGE
