"""What happens on a terminal, through a pseudo-terminal and a terminal emulator."""

import pytest

pytestmark = pytest.mark.slow


def test_play_completes_moves(terminal):
    game = terminal("plank play --seats human,human --deal rrwbbb/rrwwwb")
    game.shows("1. A>")
    game.shows("1. A> RBW:Bb12", "rbw:b\t")
    game.shows("2. B>", "\r")
    game.ends(0, "\x04")
    game.shows("1. RBW:Bb12 *")


def test_with_no_input_it_says_how_to_give_some(terminal):
    waiting = terminal("plank validate")
    waiting.shows("plank example | plank validate")
    waiting.ends(2)


@pytest.mark.parametrize(("prefix", "coloured"), [("", True), ("NO_COLOR=1", False)])
def test_colour(terminal, prefix, coloured):
    board = terminal(f"{prefix} plank render --deal rrwbbb/rrwwwb")
    board.ends(0)
    assert (b"\x1b[" in board.raw) == coloured


def test_a_record_cannot_act_on_the_terminal(terminal):
    converted = terminal(r"printf 'RBW:Bb12 {\033[2J}' | plank convert")
    converted.shows(r"{\x1b[2J}")


@pytest.mark.parametrize(
    ("command", "bar"),
    [
        ("plank solve --time 600 --position 'bwrA.. 12 rrbbb/rrwwwb B 2'", "depth"),
        ("yes '1. RBW:Bb12 *' | plank validate", "games/s"),
    ],
)
def test_long_work_shows_progress(terminal, command, bar):
    work = terminal(command)
    work.process.expect(bar, timeout=60)
    work.ends(130, "\x03")
