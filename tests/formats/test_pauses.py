"""Input that comes through a pipe, with pauses.

These tests use private names, since a real pause takes half a second and its timing is not certain.
"""

from itertools import chain

import pytest

from plank._files.sources import split_bytes
from plank._fixes.findings import read_game_text
from support import SOUND, out, read, written


def paused(*parts):
    """What is read when the input stalls between some parts."""
    chunks = chain.from_iterable((part.encode(), b"", b"") for part in parts)
    return [read_game_text(each) for batch in split_bytes(chunks, "test") for each in batch]


@pytest.mark.parametrize(
    "sheet",
    [
        "move,result\nRBW:Bb12,1-0\nRa12,1-0\nRBW:Bb12,\nRa12,0-1\n",
        "game,move,result,comment\n1,RBW:Bb12,,\n1,Ra12,1-0,\n1,,,the end\n",
        "Jugadas,Comentarios\nRAB:Ab12,\nRa12,bien\n",
    ],
)
def test_pauses_between_rows_make_no_difference(sheet):
    assert paused(*sheet.splitlines(keepends=True)) == read(sheet.encode())


def test_rows_that_come_after_their_game_was_passed_on_are_reported():
    sheet = out("convert", "--to", "csv", input=SOUND)
    [(game, _), (_, [found])] = paused(sheet, "1,3,A,Ra12\n")
    assert game and "after a pause" in str(found.message)


@pytest.mark.parametrize("first", ["RBW:Bb12 *", "1. RBW:Bb12 * {One.}", "rbw bb12 *"])
@pytest.mark.parametrize("rest", [[" {Late.}\n1. RBW:Ra12 *\n"], [" ", "{Late.} rbw ra12\n"]])
def test_a_late_comment_on_the_line_of_a_result_is_reported_and_kept(first, rest):
    [(_, none), (game, [found])] = paused(first, *rest)
    assert not none and found.code == "late-comment"
    assert "{Late.}" in written([game])


def test_a_late_comment_after_the_last_game_is_reported():
    [(game, _), (_, [found])] = paused("RBW:Bb12 *\n", "{Late.}\n")
    assert game and found.code == "late-comment"


@pytest.mark.parametrize("parts", [("*", "\n"), ("*\n", ""), ("*", " \n\n ")])
def test_a_comment_on_a_later_line_is_the_next_games_with_or_without_a_pause(parts):
    first, rest = "RBW:Bb12 " + parts[0], parts[1] + "{Next.} RBW:Ra12 *\n"
    assert paused(first, rest) == read((first + rest).encode())
