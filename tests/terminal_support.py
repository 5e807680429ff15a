"""A pseudo-terminal of 80 by 24, with an emulator that shows what is on it."""

import time

import pexpect
import pyte

from support import ENVIRONMENT

RIGHT, LEFT, UP, DOWN, HOME, END = "\x1b[C", "\x1b[D", "\x1b[A", "\x1b[B", "\x1b[H", "\x1b[F"
ESC, PAGE_DOWN, CLEAR = "\x1b", "\x1b[6~", "\x15"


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
        return self.waits(lambda screen: text in screen, repr(text))

    def waits(self, is_ready, name="change"):
        deadline, quiet = time.monotonic() + 60, False
        while not (quiet and is_ready(shown := "\n".join(self.screen.display))):
            assert time.monotonic() < deadline, "\n".join([f"no {name} in", *self.screen.display])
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
        assert self.raw.rfind(b"\x1b[?1000h") <= self.raw.rfind(b"\x1b[?1000l")  # The mouse.

    def click_on(self, text, offset=0):
        """The keys that a terminal sends for a click on the last place where a text is shown."""
        row, line = [each for each in enumerate(self.screen.display, 1) if text in each[1]][-1]
        place = f"\x1b[<0;{line.rindex(text) + offset + 1};{row}"
        return f"{place}M{place}m"
