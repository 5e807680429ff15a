"""What every reader and check raises, and the limits that they share."""

from plank._rules.position import Position

MAX_DIGITS = 9
MAX_DEPTH = 100
MAX_GAME = 4 * 1024 * 1024
"""Characters in one game, in short notation or words."""
MAX_DATA_GAME = 4 * MAX_GAME
"""Characters in one game of JSON or CSV, which spell out much more about each move."""

Place = tuple[int | str, ...]
"""Where in a game's text: its start and end offsets or, in JSON, a path from "$"."""

GAME_START: Place = ()


class Fault(Exception):
    """Something wrong in one game. It becomes a finding once its file and line are known."""

    def __init__(
        self,
        code: str,
        message: str,
        place: Place = GAME_START,
        help: str = "",
        position: Position | None = None,
    ) -> None:
        super().__init__(code, message)  # The arguments that pickle will pass back.
        self.code = code
        self.message = message
        self.place = place
        self.help = help
        self.position = position
        """The position before the move at fault."""
        self.in_variation = False

    def at(self, place: Place) -> "Fault":
        self.place = place
        return self


def whole_number(digits: str, place: Place = GAME_START) -> int:
    """Read ASCII digits, after a minus sign or dash if any."""
    size = digits.lstrip("-–—")
    if len(size) > MAX_DIGITS:
        raise Fault(
            "limit",
            f"this number has {len(size):,} digits; the limit is {MAX_DIGITS}",
            place,
            "check for a missing space",
        )
    return int(size) if size == digits else -int(size)


def too_deep(place: Place) -> Fault:
    return Fault("limit", f"variations are nested more than {MAX_DEPTH} deep", place)


def too_long(limit: int) -> Fault:
    return Fault(
        "limit",
        f"this game is longer than {limit >> 20} MiB of text",
        help="check for a missing result or an unclosed comment",
    )
