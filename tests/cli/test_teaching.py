"""`why` and `review` in `play`."""

import pytest

from support import run

DEALT = "--deal", "rrwbbb/rrwwwb"


def said(moves, words, *options):
    """What is printed after the last board."""
    seats = () if "--seats" in options else ("--seats", "human,human")
    result = run("play", *seats, *options, input=f"{moves}\n{words}\n")
    return result.stderr.rpartition("\n\n")[2].splitlines()


@pytest.mark.parametrize("options", [DEALT, ()])
def test_why_shows_what_a_move_stops(options):
    lines = said("RBW:Bb12 WBR:Rc11 Ra12 Wc12", "why", *options)
    assert lines[0] == "4. Wc12 stops a threat by A: 5. Wc12#"


def test_why_shows_a_threat():
    assert "3. Wc12 threatens to win: 5. Ra12#" in said("RBW:Bb12 WBR:Rc11 Wc12", "why", *DEALT)


def test_why_shows_what_a_move_allows():
    lines = said("RBW:Bb12 WBR:Rc11 Ra12 Bb11", "why", *DEALT)
    assert lines == ["after 4. Bb11 there is a win in 1 move for A: 5. Wc12#"]


def test_why_follows_a_hint_to_the_end_of_its_win():
    hint, *_others, why = said("", "hint\nwhy", "--deal", "rwbbbb/rrrwww")
    assert hint == "hint: RBW:Bb12 (A wins in 4 moves)"
    assert why.startswith("1. RBW:Bb12 forces a win in 3 more moves: 2. ")
    assert why.split()[-2] == "7."


def test_why_with_three_players_numbers_the_threat_by_its_own_turn():
    lines = said("RBW:Bb12 WBR:Rc11 RWB:Bc13 Ra12 Wc12", "why", "--seats", "human,human,human")
    assert lines[0] == "5. Wc12 stops a threat by A: 7. Wc12#"


def test_why_with_nothing_to_show():
    assert said("", "why") == ["no move has been played yet"]
    quiet = said("WRB:Wa12", "why", "--seats", "human,human,human", "--deal", "rrrr/wwww/bbbb")
    assert quiet == ["1. WRB:Wa12 is a quiet move: it makes no threat and stops none"]


def test_review_lists_mistakes_and_leaves_the_record_alone():
    typed = "RBW:Bb12 WBR:Rc11 Ra12 Bb11"
    lines = said(typed, "review", *DEALT)
    assert lines[-2:] == [
        "B: 4. Bb11??  Now A can win at once.",
        "   Better: 4. Wc12 5. BRW:Ba10 6. RWB:Bc13#  B can force a win in 2 moves.",
    ]
    assert "?" not in run("play", "--seats", "human,human", input=f"{typed}\nreview\n").stdout
    assert said("RWB:Ra12", "review") == ["no mistakes were found so far"]


def test_review_names_a_missed_block_in_a_lost_position():
    lines = said("RBW:Bb12 RBW:Bb11 RWB:Ra13 Wc11 Ra12", "review", *DEALT)
    assert lines[-2] == "A: 5. Ra12??  Now B can win at once."
    assert lines[-1].startswith("   Better: 5. Ra11 ")
