"""What happens on a terminal, through a pseudo-terminal and a terminal emulator."""

import os
import time
from pathlib import Path

import pexpect
import pyte
import pytest

from support import CASES, ENVIRONMENT, out

pytestmark = pytest.mark.slow

RIGHT, LEFT, UP, DOWN, HOME, END = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B", "\x1b[H", "\x1b[F"


class Terminal:
    def __init__(self, command):
        script = f'before=$(stty -g); trap : INT; {command}; echo "status $?"; '
        script += '[ "$(stty -g)" = "$before" ] && echo restored'
        self.process = pexpect.spawn("sh", ["-c", script], env=ENVIRONMENT, dimensions=(24, 80))
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""

    def shows(self, text, after=""):
        """Type some keys, and wait for a text. Returns the whole screen."""
        if after:
            self.process.send(after)
        deadline, quiet = time.monotonic() + 60, False
        while not (quiet and text in (shown := "\n".join(self.screen.display))):
            assert time.monotonic() < deadline, "\n".join([f"no {text!r} in", *self.screen.display])
            try:
                data, quiet = self.process.read_nonblocking(1 << 16, 0.05), False
            except (pexpect.TIMEOUT, pexpect.EOF):
                data, quiet = b"", True
            self.raw += data
            self.stream.feed(data)
        return shown

    def ends(self, status, after=""):
        assert f"status {status}" in self.shows("restored", after)
        assert self.raw.count(b"\x1b[?1049h") == self.raw.count(b"\x1b[?1049l")
        assert not self.screen.cursor.hidden


@pytest.fixture
def terminal():
    opened = []
    yield lambda command: opened.append(Terminal(command)) or opened[-1]
    for each in opened:
        each.process.close(force=True)


def test_stepping_through_a_piped_record(terminal):
    viewer = terminal(f"cat '{CASES}/awkward.plank' | plank replay --step")
    viewer.shows("A second comment.")
    viewer.shows("> 2. WBR:Rc11 (v)", RIGHT * 2)
    assert "At the start of a variation." in viewer.shows("> 2. Ra12", DOWN)
    viewer.shows("> 2. Wc12?", DOWN)
    viewer.shows("> 2. WBR:Rc11", UP)
    viewer.shows("> 4. Wc12", END)
    viewer.shows("> 3. Ra12+", LEFT)
    viewer.shows("A second comment.", HOME)
    viewer.shows("Game 2: Tags only", "n")
    viewer.shows("Game 1: Quotes", "p")
    viewer.shows("next game, previous game", "?")
    viewer.ends(0, "q")


def test_a_full_table_fits_80_by_24(terminal, tmp_path):
    ends = out("position", CASES / "legal.plank").splitlines()
    number = next(n for n, end in enumerate(ends, 1) if end.count("/") == 11 + 3)
    record = out("filter", "--game", number, CASES / "legal.plank").strip()
    (tmp_path / "full").write_text(f"{record} {{The end. {'More words. ' * 60} Really.}}")
    viewer = terminal(f"plank replay --step '{tmp_path}/full'")
    viewer.shows("Moves")
    shown = viewer.shows("The end.", END)
    assert sum(line[4] == "|" for line in shown.splitlines()) == 12
    for part in "D  plates", "> ", "q quit":
        assert part in shown
    viewer.shows("Really.", "\x1b[6~")
    viewer.ends(130, "\x03")


def test_it_plays_by_itself_and_reports_bad_games_afterwards(terminal):
    viewer = terminal("(echo 'Ra12 *'; plank example) | plank replay --step --delay 0.02 --lang es")
    assert "Gana B por abandono" in viewer.shows("No hay más partidas")
    viewer.ends(1, "q")
    assert b"no-such-square" in viewer.raw.rpartition(b"\x1b[?1049l")[2]


def test_a_spanish_system_gives_spanish_labels_but_the_records_own_letters(terminal):
    viewer = terminal("plank example | LANGUAGE=es LC_ALL= plank replay --step")
    viewer.shows("Partida 1")
    shown = viewer.shows("> 1. RBW:Bb12", RIGHT)
    for part in "A coloca rojo-azul-blanco en la fila 12", "placas r r w b b", "q salir":
        assert part in shown
    viewer.ends(0, "q")


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs to see a process's files")
def test_the_viewer_opens_the_terminal_by_its_real_name(terminal, tmp_path):
    """macOS cannot watch /dev/tty for keys."""
    viewer = terminal(f"plank example | sh -c 'echo $$ > {tmp_path}/pid; exec plank replay --step'")
    viewer.shows("Moves")
    folder = Path("/proc", (tmp_path / "pid").read_text().strip(), "fd")
    opened = [os.readlink(file) for file in folder.iterdir() if int(file.name) > 2]
    assert os.readlink(folder / "1") in opened
    assert "/dev/tty" not in opened
    viewer.ends(0, "q")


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
