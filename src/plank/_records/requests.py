"""Edits as a person asks for them: in text, and by move number. They are checked, then made.

Each changes the game in place, and raises a `Fault` if it cannot be made. After a fault the game
may be half changed, so it must not be used.
"""

import re
from collections.abc import Callable, Mapping

from plank._messages.findings import GAME_START, Fault
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _, any_of
from plank._notation.moves import Glyph
from plank._notation.positions import write_position
from plank._notation.results import (
    DRAW,
    UNFINISHED,
    Result,
    WordedResult,
    read_result,
    read_worded_result,
    wins,
)
from plank._notation.tags_and_comments import is_tag
from plank._rules.position import Position

from . import editing
from .check import check
from .draft import Draft
from .game import Game
from .tag_names import PLAYER_TAGS, START_TAGS, english_name
from .tags import implied_players

Moves = Callable[[Language | None], Draft]
"""Gives some moves as they were written, if it is told the letters of the game that they join."""


def _index(game: Game, at: int) -> int:
    """Where the move with a number is in the main line. The start, 0, is at -1."""
    return len(game.moves_until(at)) - 1


def move_index(game: Game, at: int) -> int:
    """Where a move is in the main line, for an edit that the start cannot take."""
    if (index := _index(game, at)) < 0:
        message = _("this change needs a move, and {number} is the start of the game", number=at)
        raise Fault("no-such-move", message)
    return index


def comment_text(text: str) -> str:
    """As it would be read back from a file."""
    if re.search("[\ud800-\udfff]", text):
        raise Fault("encoding", _("{text} has bytes that are not text", text=quoted(text)))
    return re.sub("\r\n?", "\n", text)


def require_tag(name: str, value: str = "") -> None:
    if not is_tag(name, ""):
        advice = _("a tag's name is one word, such as Event")
        raise Fault("syntax", _("{name} cannot be a tag's name", name=quoted(name)), help=advice)
    if not is_tag(name, value):
        message = _("a tag's value is one line of text, and {value} is not", value=quoted(value))
        raise Fault("syntax", message)


def add_comment(game: Game, at: int, text: str) -> None:
    editing.add_comment(game.main_line, _index(game, at), comment_text(text))


def set_glyph(game: Game, at: int, glyph: Glyph) -> None:
    editing.set_glyph(game.main_line, move_index(game, at), glyph)


def truncate(game: Game, at: int) -> None:
    editing.truncate(game, _index(game, at) + 1)


def add_variation(game: Game, at: int, moves: Moves) -> list[Fault]:
    """In place of a move. Returns warnings."""
    index = move_index(game, at)
    line, warnings = _checked(game, game.start.after(game.main_line.moves[:index]), moves)
    if line.result != editing.result_on_table(line.end()):
        advice = _("leave it out, or put it in a comment")
        raise Fault("bad-edit", _("a variation cannot have a result"), help=advice)
    editing.add_variation(game.main_line, index, line.main_line)
    editing.check_nesting(game)
    return warnings


def promote(game: Game, at: int, which: int = 0) -> None:
    editing.promote(game, move_index(game, at), which)
    editing.check_nesting(game)


def append(game: Game, moves: Moves) -> list[Fault]:
    """Go on with an unfinished game. The moves may end with a result. Returns warnings."""
    require_unfinished(game)
    line, warnings = _checked(game, game.end(), moves)
    game.language = line.language
    editing.append_line(game, line.main_line)
    editing.set_result(game, line.result)
    editing.check_nesting(game)
    return warnings


def require_unfinished(game: Game) -> None:
    if game.result != UNFINISHED:
        message = _("the game has ended {result}, so it cannot go on", result=game.result)
        if game.end().winner() is None:
            advice = _("set its Result tag to * to open it again")
        else:
            advice = _("first truncate it before its winning move")
        raise Fault("bad-edit", message, help=advice)


def _checked(game: Game, start: Position, moves: Moves) -> tuple[Game, list[Fault]]:
    """Moves from some position of a game, checked as a game of their own."""
    shows_letters = game.main_line.moves or any(map(game.tag, ("Deal", "Position")))
    try:
        draft = moves(game.language if shows_letters else None)
        if draft.tags or not draft.main_line.moves:
            advice = _("give only moves, such as RBW:Bb12 Ra12, with their notes if any")
            raise Fault("bad-edit", _("they are not a line of moves"), help=advice)
        draft.tags = [("Position", write_position(start, draft.language or game.language))]
        line = check(draft)
    except Fault as fault:
        raise _moved(
            fault, _("the moves cannot be added: {reason}", reason=fault.message)
        ) from None
    return line, [
        _moved(each, _("in the added moves, {problem}", problem=each.message))
        for each in draft.warnings
    ]


def _moved(fault: Fault, message: Message | None = None) -> Fault:
    """A fault whose places were not in the game's text."""
    return Fault(fault.code, message or fault.message, GAME_START, fault.help, fault.position)


def change_tags(game: Game, changes: Mapping[str, str | None]) -> list[Fault]:
    """Set tags, or remove those given as None, and check the game again. Returns new warnings.

    Setting `Result` sets the game's result. Only setting a tag that gives the start can change the
    number of players. If the tag that showed that number goes, a `Players` tag takes its place.
    """
    old_tags, old_result, players = dict(game.tags), game.result, game.start.players
    for name, value in changes.items():
        require_tag(name, value or "")
        if value is None:
            editing.unset_tag(game, name)
            continue
        editing.set_tag(game, name, value)
        if english_name(name) == "Result":
            set_result(game, value)
    if game.tags == old_tags:
        return []

    changed = {english_name(name): value for name, value in changes.items()}
    implied = implied_players(game.tags, game.plain_tags)
    if implied != players and all(game.tag(name) is None for name in START_TAGS):
        if "Players" not in changed and not changed.get(PLAYER_TAGS[implied - 1]):
            editing.set_tag(game, "Players", str(players))
    draft = Draft(list(game.tags.items()), game.main_line, game.result, game.language)
    try:
        checked = check(draft)
        if ignored := checked.plain_tags - game.plain_tags:
            raise Fault("bad-edit", _("the tag {name} does not fit it", name=quoted(min(ignored))))
    except Fault as fault:
        message = _("with these tags the game would be invalid: {reason}", reason=fault.message)
        raise _moved(fault, message) from None
    if checked.start.players != players and not any(map(changed.get, START_TAGS)):
        raise _other_players(players, checked.start.players)
    game.tags, game.start, game.result = checked.tags, checked.start, checked.result
    game.plain_tags = checked.plain_tags
    if not draft.warnings:
        return []
    check(before := Draft(list(old_tags.items()), game.main_line, old_result, game.language))
    known = [str(each.message) for each in before.warnings]
    return [_moved(each) for each in draft.warnings if str(each.message) not in known]


def stated_result(text: str) -> Result | WordedResult | None:
    """What a text says if it is only a result, such as "0-1" or "gana B"."""
    return read_result(text.strip()) or read_worded_result(text)


def set_result(game: Game, text: str) -> None:
    """Raises `result-mismatch` unless it suits the number of players and any line on the table."""
    on_table = editing.result_on_table(game.end())
    fitting = (
        (*wins(game.start.players), DRAW, UNFINISHED) if on_table == UNFINISHED else (on_table,)
    )
    stated = stated_result(text)
    result = stated.score(game.start.players) if isinstance(stated, WordedResult) else stated
    if result is None or result not in fitting:
        message = _(
            "{text} cannot be this game's result, which must be {results}",
            text=quoted(text),
            results=any_of(fitting),
        )
        raise Fault("result-mismatch", message)
    editing.set_result(game, result)


def _other_players(players: int, implied: int) -> Fault:
    message = _(
        "with these tags, a game for {players} players would be read as one for {other}",
        players=players,
        other=implied,
    )
    return Fault("bad-edit", message, help=_("set the Players tag too, if that is what you mean"))
