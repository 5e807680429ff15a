"""What a diagram shows, whichever way it is drawn."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from plank._messages import (
    Language,
    Locale,
    Message,
    _,
    harmless_line,
    letters_of,
    ngettext,
    pgettext,
)
from plank._notation import (
    DRAW,
    SEATS,
    UNFINISHED,
    Result,
    hand_letters,
    seat_list,
    short_move,
    square_name,
    winning_side,
)
from plank._records import At, Game
from plank._rules import PASS, Move, Position, seats_of, side_of, square_at

COLOUR_WORDS = (
    pgettext("a colour by itself", "red"),
    pgettext("a colour by itself", "white"),
    pgettext("a colour by itself", "blue"),
)
_RESIGNATION = r"(?i)([A-D] )?(by |por )?(resign(ation|ed|s)?|abandon[oaó]|rendición|se rinde|)"
_TIME = r"(?i)(on |out of |por )?(time( forfeit|[- ]?out)?|tiempo( agotado)?)"
_DISQUALIFICATION = r"(?i)(forfeit|descalificación)( (by|de) [A-D]:.*)?"
_LONGEST_REASON = 30
"""Beside or under a board, there is room for so much of a Termination tag."""


class Scene(NamedTuple):
    position: Position
    language: Language
    last: Move | None = None
    result: Result = UNFINISHED
    """The game's result, if this is its last position."""
    numbers: dict[int, int] | None = None
    """For each square, the number of the move that put its marker there."""
    locale: Locale | None = None
    """The language of the labels, if it is not that of the letters."""
    termination: str | None = None
    """The record's own reason for a win without a line."""

    def say(self, message: Message) -> str:
        return message.text(self.locale or self.language)

    def vocabulary(self) -> Language:
        """The language for moves in words: the reader's, if the notation has it."""
        return letters_of(self.locale) or self.language

    def winning_line(self) -> tuple[int, ...]:
        """The squares of the winning line."""
        winner = self.position.winner()
        return () if winner is None else self.position.winning_line(winner)

    def moved(self) -> tuple[int | None, int | None]:
        """The squares that the last move came from and went to."""
        if self.last is None or self.last == PASS:
            return None, None
        return self.last.origin, self.last.target

    def to_move(self) -> int | None:
        over = self.result != UNFINISHED or self.position.winner() is not None
        return None if over else self.position.seat

    def last_move(self) -> str:
        """Such as "Last move: 3. Ra12", or nothing."""
        if self.last is None:
            return ""
        move = short_move(self.last, self.language) + ("#" if self.winning_line() else "")
        return self.say(_("Last move: {move}", move=f"{self.position.number - 1}. {move}"))

    def status(self) -> str:
        """Who is to move, or how the game ended."""
        if self.to_move() is not None:
            return self.say(_("{seat} to move", seat=SEATS[self.position.seat]))
        return self.outcome(_LONGEST_REASON)

    def outcome(self, most: int | None = None) -> str:
        """Who won and how, with at most so many characters of the record's own reason."""
        players = self.position.players
        winner = self.position.winner()
        side = winning_side(self.result) if winner is None else side_of(winner, players)
        if side is None:
            return self.say(_("Draw") if self.result == DRAW else _("Unfinished"))
        seats = seats_of(side, players)
        count, who = len(seats), seat_list(seats)
        if winner is None:
            ending = _win_without_line(count, who, (self.termination or "").strip(), most)
        else:
            ending = ngettext(
                "{seats} wins with {squares}",
                "{seats} win with {squares}",
                count,
                seats=who,
                squares=" ".join(map(square_name, self.winning_line())),
            )
        return self.say(ending)

    def hand(self, seat: int) -> tuple[str, str]:
        """The letters of a seat's plates and of its markers in hand."""
        pieces = self.position.hands[seat], self.position.stock(seat)
        return hand_letters(pieces[0], self.language), hand_letters(pieces[1], self.language)

    def in_words(self) -> str:
        """The whole diagram, for someone who cannot see it."""
        position, names = self.position, [self.say(name) for name in COLOUR_WORDS]

        def square(row: int, column: int, colour: int) -> str:
            seat = position.seat_at(square_at(row, column))
            if seat is None:
                return names[colour]
            return self.say(_("{colour} with {seat}", colour=names[colour], seat=SEATS[seat]))

        def held(counts: Sequence[int]) -> str:
            kinds = (f"{name} {n}" for name, n in zip((*names, "?"), counts, strict=False) if n)
            return ", ".join(kinds) or self.say(_("none"))

        parts = [] if position.faces else [self.say(_("Empty table."))]
        for row, face in zip(position.rows, position.faces, strict=True):
            squares = ", ".join(square(row, column, colour) for column, colour in enumerate(face))
            parts.append(self.say(_("Row {row}: {squares}.", row=row, squares=squares)))
        for seat in range(position.players):
            hand = _(
                "{seat}, plates: {plates}; markers: {markers}.",
                seat=SEATS[seat],
                plates=held(position.hands[seat]),
                markers=held(position.stock(seat)),
            )
            parts.append(self.say(hand))
        return " ".join(parts + [f"{text}." for text in (self.last_move(), self.status()) if text])


def scene_at(
    game: Game,
    at: At | None,
    language: Language,
    numbered: bool = False,
    locale: Locale | None = None,
) -> Scene:
    moves = game.moves_until(at)
    numbers = {move.target: n for n, move in enumerate(moves, game.start.number)}
    return Scene(
        game.start.after(moves),
        language,
        moves[-1] if moves else None,
        game.result if moves == game.main_line.moves else UNFINISHED,
        numbers if numbered else None,
        locale,
        game.tag("Termination"),
    )


def _win_without_line(count: int, who: object, reason: str, most: int | None) -> Message:
    """The usual reasons are put in the reader's language, and any other is quoted."""
    if re.fullmatch(_RESIGNATION, reason):
        return ngettext(
            "{seats} wins by resignation", "{seats} win by resignation", count, seats=who
        )
    if re.fullmatch(_TIME, reason):
        return ngettext("{seats} wins on time", "{seats} win on time", count, seats=who)
    if re.fullmatch(_DISQUALIFICATION, reason):
        return ngettext("{seats} wins by forfeit", "{seats} win by forfeit", count, seats=who)
    reason = harmless_line(reason)
    if most and len(reason) > most:
        reason = f"{reason[: most - 3]}..."
    return ngettext(
        "{seats} wins: {reason}", "{seats} win: {reason}", count, seats=who, reason=reason
    )
