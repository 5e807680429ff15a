"""Who met whom and how it ended, and which records are copies of one game."""

import marshal
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from plank._files import Context
from plank._formats import GameText, examine
from plank._messages import Fault, Message, _
from plank._notation import UNFINISHED, Result, read_dates
from plank._records import (
    Branch,
    Draft,
    Game,
    implied_players,
    named_tags,
    settle_result,
    settle_start,
)
from plank._rules import broken_rule, unknown_deal

from .people import is_bye, is_unknown, named_together, names_in, person, tidy
from .sorting import sorted_on_disk

Item = TypeVar("Item")

_CACHED_TAGS = 1024
_MOST_COMPARED = 20
"""Of the same players' games, in the search for possible copies. Programs play thousands."""
_MOST_WARNINGS = 50
_FORFEIT = (
    r"(?i)\b(forfeit|walkover|no[- ]show|absent|w\.?o\b"
    r"|descalifica|incomparecencia|no (se )?present|ausen)"
)
"""In a Termination tag: the words of plank's referee, or of a teacher."""


class Encounter(NamedTuple):
    """What a table, or a search for copies, needs from one game."""

    file: str
    number: int
    """In its file."""
    names: tuple[str, ...] = ()
    """By seat, as they were typed."""
    result: Result = UNFINISHED
    round: str = ""
    date: str = ""
    event: str = ""
    moves: str = ""
    """A text that starts with another game's if the moves do."""
    is_forfeit: bool = False
    is_bye: bool = False
    """Whether the Termination tag says so."""
    is_invalid: bool = False

    def pairing(self) -> Message | str:
        """Such as "Ana - Luis, round 1"."""
        players = named_together(self.names)
        if not self.round:
            return players
        return _("{players}, round {round}", players=players, round=self.round)

    def place(self) -> Message:
        return _("game {number} of {file}", number=self.number, file=self.file)

    def label(self) -> Message:
        """The pairing, if the game has names, and the place."""
        if not any(map(person, self.names)):
            return self.place()
        return _("{pairing} ({place})", pairing=self.pairing(), place=self.place())


def encounter(game: Game, context: Context) -> Encounter:
    """A task."""
    termination = game.tag("Termination") or ""
    return Encounter(
        context.file,
        context.number_in_file,
        names_in(game),
        game.result,
        _known(game.tag("Round")),
        _known(game.tag("Date")),
        _known(game.tag("Event")),
        _moves_text(game),
        bool(termination and re.search(_FORFEIT, termination)),
        is_bye(termination),
    )


def _moves_text(game: Game) -> str:
    """It is only compared, so it need not be readable. Notation takes three times as long."""
    start, values = game.start, list(chain.from_iterable(game.main_line.moves))
    table = repr((start.top, start.faces, start.markers)) if values and start.faces else ""
    # Version 2 writes equal values alike, one after another, behind five bytes of type and length.
    return table + marshal.dumps(values, 2)[5:].decode("latin-1")


@lru_cache(_CACHED_TAGS)
def _known(text: str | None) -> str:
    return "" if text is None or is_unknown(text) else tidy(text)


def invalid_encounter(game_text: GameText) -> Encounter:
    """What is clear about an invalid game. It is unfinished if its result is in any doubt."""
    draft = examine(game_text).draft
    try:
        game = draft and _legal_part(draft)
    except Fault:
        game = None
    if not game:
        return Encounter(game_text.file, game_text.game, is_invalid=True)
    found = encounter(game, Context(0, "short", [], game_text.file, game_text.game))
    # A few legal moves may be the start of any game. Only within a round do they show a copy.
    moves = found.moves if found.round else ascii(game_text.text.split())
    return found._replace(moves=moves, is_invalid=True)


def _legal_part(draft: Draft) -> Game:
    """The tags, the moves before the first fault, and the result that is stated."""
    tags = named_tags(draft)
    try:
        start = settle_start(draft, tags)[0]
    except Fault:
        start = unknown_deal(implied_players(tags))
    position, moves = start, []
    for move in draft.main_line.moves[: draft.syntax.sound_until if draft.syntax else None]:
        if broken_rule(position, move):
            break
        position = position.play(move)
        moves.append(move)
    try:
        result = settle_result(draft, tags, start.players, position.winner())
    except Fault:
        result = UNFINISHED
    return Game(
        tags, {}, start, Branch(moves), UNFINISHED if draft.has_broken_tag else result, "en"
    )


# Copies


class Copy(NamedTuple):
    game: Encounter
    original: Encounter
    """The game that is kept in its place."""

    def warning(self, is_dropped: bool) -> Message | None:
        """One that is dropped needs a warning only if its result goes with it."""
        names = {"game": self.game.label(), "original": self.original.place()}
        if not is_dropped:
            return _("{game} is a copy of {original}; --drop-copies leaves it out", **names)
        if self.original.result == UNFINISHED != self.game.result:
            return _(
                "{game} has the result {result}, but is dropped as a copy of {original}, "
                "which is longer and has none",
                result=self.game.result,
                **names,
            )
        return None


_Occasion = tuple[tuple[str, ...], str, str]
"""The people, the round and the day. Copies have the same one."""


def copies_among(
    entries: Iterable[tuple[Encounter, Item]], warnings: list[Message]
) -> Iterator[tuple[Item, Copy]]:
    """The items that are copies, in a new order. They wait on disk.

    The original is the longest copy. Of equals it is one with a result, a valid one, the first.
    Games that only may be copies add to the `warnings`.
    """

    def keyed() -> Iterator[tuple[list[str], tuple[_Occasion, tuple[Any, ...], Item]]]:
        for game, item in entries:
            if occasion := _occasion(game):
                # With the last of all characters after its moves, a game follows those that go on.
                order = f"{game.moves}\U0010ffff{game.result == UNFINISHED:d}{game.is_invalid:d}"
                # A plain tuple is pickled several times as fast as a named one.
                yield [repr(occasion), order], (occasion, tuple(game), item)

    # Games that start alike are together, so only the last one kept with each result can match.
    kept: dict[Result, Encounter] = {}
    current, possible_copies = None, _PossibleCopies(warnings)
    with closing(sorted_on_disk(keyed(), 2)) as ordered:
        for occasion, fields, item in ordered:
            game = Encounter._make(fields)
            if occasion != current:
                kept, current = {}, occasion
            if original := next((each for each in kept.values() if _goes_on(each, game)), None):
                yield item, Copy(game, original)
            else:
                kept[game.result] = game
                possible_copies.check(game, occasion)


class _PossibleCopies:
    """Finds the records that a missing round or date, or a mistake, keeps from being copies."""

    def __init__(self, warnings: list[Message]) -> None:
        self._warnings = warnings
        self._people: tuple[str, ...] = ()
        self._earlier: defaultdict[tuple[bool, ...], deque[tuple[Encounter, _Occasion]]]
        self._earlier = defaultdict(lambda: deque(maxlen=_MOST_COMPARED))

    def check(self, game: Encounter, occasion: _Occasion) -> None:
        """The games of the same people must come together."""
        people, round_, day = occasion
        if people != self._people:
            self._people = people
            self._earlier.clear()
        kind = bool(round_), bool(day), game.is_invalid
        for other_kind, others in self._earlier.items():
            if (other_kind != kind or game.is_invalid) and len(self._warnings) < _MOST_WARNINGS:
                found = (_possible_copy(*other, game, occasion) for other in others)
                if message := next(filter(None, found), None):
                    self._warnings.append(message)
                    break
        self._earlier[kind].append((game, occasion))


def _possible_copy(
    one: Encounter, ours: _Occasion, other: Encounter, theirs: _Occasion
) -> Message | None:
    if any(a and b and a != b for a, b in zip(ours, theirs, strict=True)):
        return None
    names = {"game": one.label(), "other": other.place()}
    is_one_round = bool(one.round and other.round)
    starts_alike = _goes_on(one, other) or _goes_on(other, one)
    if starts_alike and (is_one_round or (one.moves and other.moves)):
        return _(
            "{game} may be a copy of {other}, but both are kept; "
            "if it is, give them the same round and date",
            **names,
        )
    if is_one_round and (one.is_invalid or other.is_invalid):
        return _(
            "{game} may be a copy of {other} with a mistake, but both are kept; "
            "if it is, mend or remove the invalid one",
            **names,
        )
    return None


def _goes_on(longer: Encounter, game: Encounter) -> bool:
    agrees = longer.result == game.result or UNFINISHED in (longer.result, game.result)
    return agrees and longer.moves.startswith(game.moves)


def _occasion(game: Encounter) -> _Occasion | None:
    """None for a game that is never a copy."""
    people = tuple(map(person, game.names))
    if not (game.moves or game.round) or (any(map(is_unknown, people)) and not game.is_bye):
        return None
    return people, _round(game.round), _day(game.date)


@lru_cache(_CACHED_TAGS)
def _round(text: str) -> str:
    """The same for 1, 01, 1ª and 1st."""
    number = re.fullmatch(r"0*([0-9]+)\.?(?:[ªºao°]|st|nd|rd|th)?", person(text))
    return number[1] if number else person(text)


@lru_cache(_CACHED_TAGS)
def _day(text: str) -> str:
    """As in `validate --compare`, 12/03/2027 is in March."""
    dates = read_dates(text, "dmy")
    return repr(dates[0]) if dates else person(text)
