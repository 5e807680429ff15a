"""Edits as a person asks for them: in text, and at a move. They are checked, then made.

Each changes the game in place, and raises a `Fault` if it cannot be made. After a fault the game
may be half changed, so it must not be used.
"""

import re
from collections.abc import Callable, Iterable, Mapping

from plank._messages import GAME_START, Fault, Language, Message, _, any_of, quoted
from plank._notation import (
    DRAW,
    UNFINISHED,
    Glyph,
    Result,
    WordedResult,
    is_tag,
    read_result,
    read_worded_result,
    wins,
    write_position,
)
from plank._rules import Position

from . import editing
from .checker import check
from .draft import Draft
from .explain import illegal
from .game import Branch, Game, Spot
from .tag_names import PLAYER_TAGS, START_TAGS, english_name
from .tags import implied_players

Moves = Callable[[Language | None], Draft]
"""Gives some moves as they were written, if it is told the letters of the game that they join."""


def require_move(spot: Spot) -> None:
    """For an edit that the start cannot take."""
    if spot.ply < 0:
        message = _("this change needs a move, and {number} is the start of the game", number=0)
        raise Fault("no-such-move", message)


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


def add_comment(spot: Spot, text: str) -> None:
    editing.add_comment(spot.branch, spot.ply, comment_text(text))


def replace_comments(game: Game, spot: Spot, texts: Iterable[str]) -> None:
    """As `editing.replace_comments`. With no texts, all of a move's comments go."""
    editing.replace_comments(game, spot, map(comment_text, texts))


def set_glyph(spot: Spot, glyph: Glyph) -> None:
    require_move(spot)
    editing.set_glyph(spot.branch, spot.ply, glyph)


def truncate(game: Game, spot: Spot) -> None:
    if spot.replaces:
        editing.truncate_variation(spot)
    else:
        editing.truncate(game, spot.ply + 1)


def add_variation(game: Game, spot: Spot, moves: Moves) -> tuple[Spot, list[Fault]]:
    """In place of a move, unless it is there already. Returns its last move, and warnings."""
    require_move(spot)
    line, warnings = _checked_variation(game, game.start.after(spot.moves_before()), moves)
    last = editing.add_line(game, spot, line)
    editing.check_nesting(game)
    return last, warnings


def extend_variation(game: Game, last: Spot, moves: Moves) -> list[Fault]:
    """Go on after a variation's last move. Returns warnings."""
    line, warnings = _checked_variation(game, game.start.after(last.moves()), moves)
    line.last_comments().extend(line.outro)
    editing.extend(last.branch, line)
    editing.check_nesting(game)
    return warnings


def _checked_variation(game: Game, start: Position, moves: Moves) -> tuple[Branch, list[Fault]]:
    line, warnings = _checked(game, start, moves)
    if line.result != editing.result_on_table(line.end()):
        advice = _("leave it out, or put it in a comment")
        raise Fault("bad-edit", _("a variation cannot have a result"), help=advice)
    return line.main_line, warnings


def promote(game: Game, spot: Spot) -> Spot:
    """A move's own variation or, in the main line, its first one. Returns the move's new spot."""
    require_move(spot)
    if not spot.replaces:
        if not (variations := _variations_of(game, spot)):
            message = _("move {number} has no variation to promote", number=spot.address.number)
            raise Fault("bad-edit", message)
        spot = variations[0]
    spot = editing.promote(game, spot)
    editing.check_nesting(game)
    return spot


def drop_variation(game: Game, spot: Spot) -> None:
    """A variation from a move on or, at a move of the main line, its only variation."""
    require_move(spot)
    if not spot.replaces:
        variations, number = _variations_of(game, spot), spot.address.number
        if not variations:
            raise Fault("bad-edit", _("move {number} has no variation to drop", number=number))
        if len(variations) > 1:
            message = _("move {number} has more than one variation", number=number)
            addresses = any_of(str(each.address) for each in variations)
            raise Fault("bad-edit", message, help=_("name one: {moves}", moves=addresses))
        spot = variations[0]
    editing.drop_variation(spot)


def _variations_of(game: Game, spot: Spot) -> list[Spot]:
    """The first move of each."""
    own = set(map(id, spot.note().variations))
    return [first for first in game.lines() if id(first.branch) in own]


def replace_move(game: Game, spot: Spot, move: Moves) -> list[Fault]:
    """Change one move, and keep its notes and all that follows it. Returns warnings.

    If that makes or unmakes a winning line, the result is corrected.
    """
    require_move(spot)
    written, warnings = _checked(game, game.start.after(spot.moves_before()), move, _no_replacing)
    line, had_line = written.main_line, game.main_line.won
    has_result = written.result != editing.result_on_table(written.end())
    if len(line.moves) > 1 or line.note(0).variations or has_result:
        raise Fault("bad-edit", _("a move can be replaced only by one move"))
    spot.branch.moves[spot.ply] = line.moves[0]
    line.own_note(0).before[:0] = line.intro
    line.own_note(0).comments += line.outro
    editing.add_notes(spot.branch, spot.ply, line.note(0))
    for first in game.lines():
        _check_again(game, first)
    if (had_line or game.main_line.won) and game.result != editing.result_on_table(game.end()):
        editing.reopen(game)
    return warnings


def _no_replacing(reason: Message) -> Message:
    return _("the move cannot be replaced: {reason}", reason=reason)


def _check_again(game: Game, first: Spot) -> None:
    """Hold a line to the rules after a move has changed, and note whether it now wins."""
    position, line = game.start.after(first.moves_before()), first.branch
    for ply, move in enumerate(line.moves):
        if fault := illegal(position, move, game.language):
            message = _(
                "with the new move, move {number} would be illegal: {reason}",
                number=str(first.moved(ply).address),
                reason=fault.message,
            )
            advice = _("truncate the line before that move, or add the new move as a variation")
            raise Fault(fault.code, message, help=advice, position=position)
        position = position.play(move)
    line.won = position.winner() is not None
    if line.won:
        editing.set_mark(line, len(line.moves) - 1, "")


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


def _no_adding(reason: Message) -> Message:
    return _("the moves cannot be added: {reason}", reason=reason)


def _checked(
    game: Game, start: Position, moves: Moves, refusal: Callable[[Message], Message] = _no_adding
) -> tuple[Game, list[Fault]]:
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
        raise _moved(fault, refusal(fault.message)) from None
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
