"""The checker, which every notation goes through."""

from itertools import cycle, islice

from plank._messages.faults import GAME_START, Fault, Place
from plank._messages.languages import Language
from plank._messages.translation import _
from plank._notation.letters import SEATS
from plank._notation.moves import short_move, square_name
from plank._rules.legality import with_colour
from plank._rules.pieces import row_of
from plank._rules.position import Position
from plank._rules.referee import Referee

from .draft import Draft
from .explain import illegal
from .game import Branch, Game
from .numbering import Numbering
from .outcome import settle_result
from .syntax import WrittenBranch, WrittenMove
from .tags import named_tags, settle_start


def check(draft: Draft) -> Game:
    """The game that a draft describes. Raises its first fault; adds warnings to the draft."""
    tags = named_tags(draft)
    names = list(tags) if draft.tag_comments else []
    tag_comments = {names[index]: texts for index, texts in draft.tag_comments.items()}
    start, language = settle_start(draft, tags)

    branch = draft.main_line
    if draft.syntax:
        winner = _Checker(draft, start.players, language).main_line(draft.syntax, start)
    else:
        winner = _follow(branch, start, language)
    result = settle_result(draft, tags, start.players, winner)
    return Game(tags, tag_comments, start, branch, result, language)


def check_skimmed(draft: Draft) -> Game | None:
    """The game in a draft that has no places, unless there is anything to say about it."""
    try:
        game = check(draft)
    except Fault:
        return None
    start = game.start
    if draft.warnings or draft.first_number not in (None, start.number):
        return None
    if draft.seats:
        turns = islice(cycle(SEATS[: start.players]), start.seat, start.seat + len(draft.seats))
        return game if draft.seats == "".join(turns) else None
    return game


def _follow(branch: Branch, start: Position, language: Language) -> int | None:
    """Hold a branch and its variations to the rules alone, and return the seat with a line."""
    referee, moves, played = Referee(start), branch.moves, 0
    for index, note in sorted(branch.notes.items()) if branch.notes else ():
        if note.variations and (played := referee.run(moves, played, index)) == index:
            fork = referee.position()
            for variation in note.variations:
                _follow(variation, fork, language)
        elif note.variations:
            raise _refusal(start, branch, played, language)
    if (played := referee.run(moves, played, len(moves))) < len(moves):
        raise _refusal(start, branch, played, language)
    if branch.won and referee.winner is None:
        raise _misplaced_mark(GAME_START)
    _note_win(branch, referee.winner)
    return referee.winner


def _note_win(branch: Branch, winner: int | None) -> None:
    branch.won = winner is not None and bool(branch.moves)
    if branch.won and branch.notes and branch.note(len(branch.moves) - 1).mark:
        branch.own_note(len(branch.moves) - 1).mark = ""


def _misplaced_mark(place: Place) -> Fault:
    message = _("this move is marked '#', but it does not complete a line")
    advice = _("remove the mark, or look for a slip in the moves before it")
    return Fault("misplaced-mark", message, place, advice)


def _refusal(start: Position, branch: Branch, index: int, language: Language) -> Fault:
    fault = illegal(start.after(branch.moves[:index]), branch.moves[index], language)
    assert fault, "the referee and the rules disagree"
    return fault


class _Checker:
    """Goes through the moves in the order of the text, testing what is claimed about each."""

    def __init__(self, draft: Draft, players: int, language: Language) -> None:
        self._draft = draft
        self._players = players
        self._language = language
        self._numbering = Numbering(players)

    def main_line(self, root: WrittenBranch, start: Position) -> int | None:
        """Check the whole game, and return the seat with a line."""
        winner = self._line(root, start)
        if gap := self._numbering.gap(root.moves, start.number):
            self._draft.warnings.append(gap)
        return winner

    def _line(self, written: WrittenBranch, start: Position) -> int | None:
        branch, referee = written.branch, Referee(start)
        for index, claim in enumerate(written.moves):
            variations = written.variations.get(index, ())
            fork = referee.position() if variations else start
            try:
                if referee.winner is None:
                    self._test_turn(claim, referee.number)
                    self._test_row(claim, branch, index, referee)
                if referee.run(branch.moves, index, index + 1) == index:
                    raise _refusal(start, branch, index, self._language).at(claim.place)
                self._test_twin(claim, branch, index, start)
            except Fault as fault:
                fault.in_variation = branch is not self._draft.main_line
                fault.position = fault.position or start.after(branch.moves[:index])
                raise
            if claim.wins is not None and referee.winner is None:
                self._draft.warnings.append(_misplaced_mark(claim.wins))
            for variation in variations:
                self._line(variation, fork)
        _note_win(branch, referee.winner)
        return referee.winner

    def _test_turn(self, claim: WrittenMove, number: int) -> None:
        self._numbering.check(claim, number)
        seat = (number - 1) % self._players
        if claim.seat is not None and claim.seat != seat:
            advice = f"either a move before it is missing, or it should name {SEATS[seat]}"
            if claim.seat >= self._players:
                advice = f"the game has {self._players} players; a Players tag can say otherwise"
            message = f"move {number} is {SEATS[seat]}'s, not {SEATS[claim.seat]}'s"
            raise Fault("wrong-seat", message, claim.seat_place, advice)

    def _test_row(self, claim: WrittenMove, branch: Branch, index: int, referee: Referee) -> None:
        target = branch.moves[index].target
        if claim.row is None or claim.row == row_of(target):
            return
        position = referee.position()
        advice = "a marker played after a plate goes on that plate"
        if position.faces:
            advice += ", and a new plate goes on row {} or row {}".format(*position.open_rows)
        message = f"the plate is laid on row {claim.row}, but {square_name(target)} is not on it"
        raise Fault("plate-misplaced", message, claim.place, advice)

    def _test_twin(self, claim: WrittenMove, branch: Branch, index: int, start: Position) -> None:
        if claim.twin is None:
            return
        twin, place = claim.twin
        position = start.after(branch.moves[:index])
        if fault := illegal(position, twin, self._language):
            raise fault.at(place)
        one, other = (
            short_move(move, self._language)
            for move in (with_colour(position, twin), branch.moves[index])
        )
        message = f"'move' says {one}, but the fields beside it say {other}"
        raise Fault("move-mismatch", message, place, "correct one, or leave one out")
