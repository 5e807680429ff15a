"""Holding the records of one game to each other: its players seldom make the same mistake."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from plank._formats import Examination, GameText, editor_of, examine, quick_game
from plank._formats.editing import Change
from plank._messages import Fault, Language, Message, Place, _, harmless_line, pgettext
from plank._notation import UNFINISHED, Result, read_dates, short_move
from plank._records import PLAYER_TAGS, english_name, lacks_line
from plank._rules import Position

from .explanations import Moves, Typed, explain, is_same, lines_of, play_on
from .ranking import Ranking, with_changes

_MOST_ROUNDS = 10
"""Of safe fixes, before a copy is compared."""


class Heading(NamedTuple):
    """What a record says about which game it is. The round and the date may be empty."""

    names: tuple[str, ...]
    round: str
    date: str

    def allows(self, other: "Heading") -> bool:
        """Whether the other says all that this does."""
        return all(not ours or ours == theirs for ours, theirs in zip(self, other, strict=True))


def heading_of(tags: Iterable[tuple[str, str]]) -> Heading | None:
    """None unless the players are named."""
    values = {english_name(name): _folded(value) for name, value in tags}
    names = tuple(values.get(tag, "") for tag in PLAYER_TAGS)
    dates = read_dates(date := values.get("Date", ""), "dmy")
    number = values.get("Round", "").lstrip("0")
    return Heading(names, number, str(dates[0]) if dates else date) if all(names[:2]) else None


def _folded(text: str) -> str:
    """Without case, accents or extra spaces. Empty if it only stands for what nobody knows."""
    letters = unicodedata.normalize("NFD", " ".join(text.casefold().split()))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain if plain.strip("?.-/ ") else ""


class Copy(NamedTuple):
    file: str
    game: int
    start: Position
    moves: Moves
    """As typed, as far as they can be read."""
    is_whole: bool
    result: Result | None
    language: Language

    def name(self, beside: GameText) -> Message | str:
        file = harmless_line(self.file)
        if self.file == beside.file:
            return pgettext("a copy", "game {game}", game=self.game)
        return _("game {game} of {file}", game=self.game, file=file) if self.game > 1 else file


class Copies(NamedTuple):
    """Records that should be of one game, and do not agree."""

    records: tuple[Copy, ...]
    games: frozenset[Moves]
    """Those that explain them all."""

    def difference(self, game_text: GameText, examination: Examination) -> Fault | None:
        """The warning for one of them. If an error's fixes can say it all, there is none."""
        game, draft = examination[:2]
        if self.games and (not game or self.games == {tuple(game.main_line.moves)}):
            return None
        typed = _main_line(examination)
        if not (draft and typed):
            return None
        ours = _copy(game_text, examination, typed)
        if game and ours not in self.records and tuple(game.main_line.moves) in self.games:
            return None  # A person has chosen this game since the copies were compared.
        if game and self.games:
            moves = tuple(game.main_line.moves)
            if moves and all(each[: len(moves)] == moves != each for each in self.games):
                message = _(
                    "this copy stops after move {number}, but another goes on",
                    number=ours.start.number + len(moves) - 1,
                )
                return Fault("copies-differ", message, typed.claims[-1].place)
        for other in self.records:
            if (other.file, other.game) != (ours.file, ours.game):
                if found := _difference(ours, other, other.name(game_text)):
                    break
        else:
            return None
        message, index = found
        place: Place = draft.result_place
        if index is not None and typed.claims:
            place = typed.claims[min(index, len(typed.claims) - 1)].place
        advice = _("they cannot be one game with a mistake in each, so both are left as they are")
        return Fault("copies-differ", message, place, None if self.games else advice)


def _difference(ours: Copy, other: Copy, name: Message | str) -> tuple[Message, int | None] | None:
    """The first, and the index of the move at which it is."""
    if _starts_differ(ours, other):
        return _("the copy in {other} has another start", other=name), 0
    pairs = zip(ours.moves, other.moves, strict=False)
    index = next((at for at, pair in enumerate(pairs) if not is_same(*pair)), None)
    index = min(len(ours.moves), len(other.moves)) if index is None else index
    number = ours.start.number + index
    if index < len(other.moves):
        move = short_move(other.moves[index], ours.language)
        message = _(
            "the copy in {other} first differs at move {number}, where it has {move}",
            other=name,
            number=number,
            move=move,
        )
    elif not other.is_whole:
        message = _(
            "the copy in {other} cannot be read at move {number}", other=name, number=number
        )
    elif index < len(ours.moves):
        message = _("the copy in {other} ends before move {number}", other=name, number=number)
    elif ours.result and other.result and ours.result != other.result:
        return _("the copy in {other} gives {result}", other=name, result=other.result), None
    else:
        return None
    return message, index


def _starts_differ(one: Copy, other: Copy) -> bool:
    """A deal that one of them leaves out is no difference."""
    if one.start.hidden or other.start.hidden:
        return (one.start.faces, one.start.markers) != (other.start.faces, other.start.markers)
    return one.start != other.start


class Comparison:
    """All the records of a run. Those that agree with their copies, or have none, are forgotten."""

    def __init__(self, game_texts: Iterable[GameText]) -> None:
        records: defaultdict[Heading, list[GameText]] = defaultdict(list)
        for game_text in game_texts:
            game = quick_game(game_text)
            game_text = game_text if game else _with_safe_fixes(game_text)
            draft = None if game else examine(game_text).draft
            if heading := heading_of(game.tags.items() if game else draft.tags if draft else ()):
                records[heading].append(game_text)
        self._copies: dict[Heading, Copies] = {}
        for headings in _of_one_game(records):
            texts = [game_text for heading in headings for game_text in records[heading]]
            if len(texts) > 1 and (copies := _compared(texts)):
                self._copies |= dict.fromkeys(headings, copies)

    def of(self, tags: Iterable[tuple[str, str]]) -> Copies | None:
        """For the record with these tags."""
        heading = heading_of(tags) if self._copies else None
        return self._copies.get(heading) if heading else None


def _of_one_game(headings: Iterable[Heading]) -> list[list[Heading]]:
    """A heading without a round or a date joins a game if there is only one that it could be."""
    games: defaultdict[tuple[str, ...], dict[Heading, list[Heading]]] = defaultdict(dict)
    for heading in sorted(headings, key=lambda each: (not each.round) + (not each.date)):
        theirs = games[heading.names]
        is_whole = heading.round and heading.date
        fitting = [] if is_whole else [each for each in theirs if _joined(heading, each)]
        if len(fitting) == 1:
            members = theirs.pop(fitting[0])
            theirs[_joined(heading, fitting[0]) or heading] = [*members, heading]
        else:
            theirs[heading] = [heading]
    return [members for theirs in games.values() for members in theirs.values()]


def _joined(one: Heading, other: Heading) -> Heading | None:
    """All that two headings say, unless they contradict each other."""
    both = Heading(one.names, one.round or other.round, one.date or other.date)
    return both if other.allows(both) else None


def _with_safe_fixes(game_text: GameText) -> GameText:
    for _round in range(_MOST_ROUNDS):
        errors = Ranking(game_text, examine(game_text)).errors
        span = editor_of(game_text).span
        fixes = [each.fixes[0] for each in errors if each.fixes and each.fixes[0].safe]
        changes = [Change(span(edit.place), edit.text) for fix in fixes for edit in fix.edits]
        if not (changes and (fixed := with_changes(game_text, changes))):
            break
        game_text = fixed._replace(game=game_text.game)
    return game_text


def _main_line(examination: Examination) -> Typed | None:
    """None if the tags do not say where the game starts."""
    draft = examination.draft
    try:
        return None if not draft or draft.has_broken_tag else next(lines_of(draft)).typed()
    except Fault:
        return None


def _copy(game_text: GameText, examination: Examination, typed: Typed) -> Copy:
    language = (examination.draft and examination.draft.language) or "en"
    result = None if typed.result == UNFINISHED else typed.result
    return Copy(
        game_text.file,
        game_text.game,
        typed.start,
        tuple(typed.moves),
        typed.is_whole,
        result,
        language,
    )


def _compared(game_texts: list[GameText]) -> Copies | None:
    """None if they all say the same."""
    read = [(each, examine(each)) for each in game_texts]
    lines = [(*each, typed) for each in read if (typed := _main_line(each[1]))]
    lines = [each for each in lines if each[2].moves or not each[2].is_whole]  # Not a mere result.
    records = [_copy(*each) for each in lines]
    is_whole = all(each.is_whole for each in records)
    pairs = [(records[0], other) for other in records[1:]]
    if not pairs or (is_whole and not any(_difference(*pair, "") for pair in pairs)):
        return None
    possible = [_possible_games(*each) for each in lines]
    games = _in_all(possible)
    valid = {index: game for index, (_text, (game, *_rest), _typed) in enumerate(lines) if game}
    given = {tuple(game.main_line.moves) for game in valid.values()}
    # Pupils often stop writing. A legal copy with no ending then vouches for the start of a game.
    starts = {
        index: tuple(game.main_line.moves)
        for index, game in valid.items()
        if game.result == UNFINISHED
    }
    if len(starts) == len(lines):
        del starts[max(starts, key=lambda index: len(starts[index]))]
    if starts:
        others = _in_all([each for index, each in enumerate(possible) if index not in starts])
        longer = {
            moves: has_line
            for moves, has_line in others.items()
            if all(moves[: len(start)] == start for start in starts.values())
        }
        # It does not outweigh a longer copy that has nothing wrong with it.
        if any(not lacks_line(valid[index]) for index in valid.keys() - starts.keys()):
            games |= {moves: longer[moves] for moves in given & longer.keys()}
        else:
            games = games or longer
    if len({each.result for each in records} - {None}) > 1:  # Only a line could decide.
        games = {moves: True for moves, has_line in games.items() if has_line}
    if any(_starts_differ(*pair) for pair in pairs):
        games = {}
    # A game that one copy gives as it stands needs a mistake fewer than the others.
    chosen = given & games.keys()
    if any(each.result for each in records) and not any(each[2].has_reason for each in lines):
        with_line = {moves for moves, has_line in games.items() if has_line}
        chosen = (chosen & with_line) or (chosen | with_line)
        if any(game.main_line.won for game in valid.values()):
            games = {}  # A resignation that no copy gives is less likely than that copy's line.
    return Copies(tuple(records), frozenset(chosen or games))


def _in_all(possible: list[dict[Moves, bool]]) -> dict[Moves, bool]:
    first, *others = possible
    return {moves: first[moves] for moves in first if all(moves in each for each in others)}


def _possible_games(
    game_text: GameText, examination: Examination, typed: Typed
) -> dict[Moves, bool]:
    """Those that a record is at most one mistake from, and whether each ends with a line."""
    if not typed.is_whole:
        ranking = Ranking(game_text, examination)
        games = ranking.settle(ranking.errors)
        return {tuple(game.main_line.moves): game.main_line.won for game in games}
    legal = play_on(typed.start, [], typed.moves, 0)[1]
    return {
        typed.played(each): each.has_line
        for each in explain(typed, legal)
        # Any move at all could follow a game that has not ended.
        if each.has_line or (each.kind, each.at) != ("dropped", len(typed.moves))
    }
