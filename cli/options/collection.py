"""What `edit`, `merge`, `sort` and `filter` share: option values, dates and notations."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from plank._files.reading import Context
from plank._formats.game_text import Notation
from plank._formats.table import FORMATS, NOTATIONS, notation_for
from plank._formats.writing import Written, losses, write_game
from plank._messages.findings import Fault, Finding
from plank._messages.translation import _
from plank._notation.dates import DATE_ORDERS
from plank._records.game import Game
from plank._records.requests import require_tag

from ..console import FAILED
from ..errors import bad_value
from ..files.output_names import content_suffix
from ..session import Session
from .common import choice, together

NO_END = 10**15
"""The last game of a range such as 100-."""


def converted(read: Callable[[str], Any], multiple: bool = False) -> dict[str, Any]:
    """Settings for an option whose text `read` converts. A `Fault` becomes a usage error."""

    def convert(ctx: click.Context, param: click.Parameter, given: Any) -> Any:
        try:
            return tuple(map(read, given)) if multiple else None if given is None else read(given)
        except Fault as fault:
            raise bad_value(
                _("{problem} [{code}]", problem=fault.message, code=fault.code)
            ) from None

    return {"multiple": multiple, "callback": convert}


def read_pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise bad_value(
            _("{text} needs a tag's name, '=' and a value, as in PlayerA=Ana", text=repr(text))
        )
    return name.strip(), value


def tag_name(text: str) -> str:
    require_tag(text.strip())
    return text.strip()


def _ranges(
    ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> tuple[range, ...]:
    ranges = []
    for part in (part.strip() for text in texts for part in text.split(",")):
        found = re.fullmatch("([0-9]{1,15})?(-)?([0-9]{1,15})?", part)
        if found and part.strip("-") and (found[2] or not found[3]):
            first = int(found[1] or 1)
            last = int(found[3] or NO_END) if found[2] else first
            if 1 <= first <= last:
                ranges.append(range(first, last + 1))
                continue
        raise bad_value(
            _("{text} is not a game number or a range such as 3, 5-9 or 100-", text=repr(part))
        )
    return tuple(ranges)


ranges_option = together(
    click.option(
        "--game",
        "numbers",
        metavar="RANGES",
        multiple=True,
        callback=_ranges,
        help="By number in the input, such as 3, 5-9 or 1,100-.",
    )
)

date_order_option = together(
    click.option(
        "--date-order",
        type=choice(*DATE_ORDERS),
        help="Whether the day or the month comes first in a date such as 03/04/2026.",
    )
)


def stop_at_ambiguous_date(session: Session) -> None:
    """The first such date ends the command, since an option is missing and no game is at fault."""

    def complain(finding: Finding) -> None:
        session.complain(finding)
        if finding.code == "ambiguous-date":
            raise click.exceptions.Exit(FAILED)

    session.on_finding = complain


to_option = together(
    click.option(
        "--to",
        type=choice(*NOTATIONS),
        help="The default follows the name of the output file, and is otherwise like the input.",
    )
)


class Writing(NamedTuple):
    """The notation to write games in. Each keeps its own letters."""

    notation: Notation | None
    """None is that of the input."""
    is_plank_file: bool = False

    def choose(self, like: Notation) -> Notation:
        misfit = self.is_plank_file and FORMATS[like].folder != FORMATS["short"].folder
        return self.notation or ("short" if misfit else like)

    def write(self, game: Game, context: Context) -> Written:
        """With a warning if the notation cannot hold all of the game."""
        notation = self.choose(context.notation)
        context.warnings.extend(losses(game, notation))
        return write_game(game, notation, game.language)


def writing_for(session: Session, to: Notation | None) -> Writing:
    named = notation_for(session.destination)
    is_plank_file = content_suffix(session.destination) == ".plank"
    return Writing(to or (named if named in NOTATIONS else None), is_plank_file)


def write_whole(game: Game, notation: Notation) -> Written:
    """Raises `bad-edit` if the notation cannot hold all of the game."""
    if lost := losses(game, notation):
        advice = _("write it to a new file in another notation, as with -o games.plank")
        raise Fault("bad-edit", lost[0].message, help=advice)
    return write_game(game, notation, game.language)
