"""Holding a game's moves to the rules, and to what the text claims about them."""

from plank._messages import GAME_START, Fault, Language, Message, Place, _
from plank._notation import SEATS, short_move, square_name
from plank._rules import PASS, Move, Position, Referee, broken_rule, row_of, with_colour

from .draft import Draft, WrittenBranch, WrittenMove
from .explain import illegal
from .game import Branch


class Numbering:
    """The ways of numbering that every number seen so far fits."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._by_moves = self._by_rounds = True

    def check(self, claim: WrittenMove, number: int) -> None:
        """Raise `move-number` unless what is written fits the move with this number."""
        if claim.number is None:
            return
        rounds, seat = divmod(number - 1, self._players)
        by_moves = self._by_moves and claim.number == number
        by_rounds = (
            self._by_rounds and claim.number == rounds + 1 and claim.ellipsis in (None, seat > 0)
        )
        if by_moves or by_rounds:
            self._by_moves, self._by_rounds = by_moves, by_rounds
            return

        if self._by_moves:
            message = _(
                "this is numbered {written}, but it is move {number}",
                written=claim.number,
                number=number,
            )
            advice = _advice(f"{number}.", claim.number > number)
        else:
            message = _(
                "this is numbered {written}, but it is {seat}'s move in round {round}",
                written=claim.number,
                seat=SEATS[seat],
                round=rounds + 1,
            )
            advice = _advice(f"{rounds + 1}{'...' if seat else '.'}", claim.number > rounds + 1)
        raise Fault("move-number", message, claim.number_place, advice)

    def gap(self, claims: list[WrittenMove], first: int) -> Fault | None:
        """A warning if a main line is numbered only in part."""
        bare = [(n, claim) for n, claim in enumerate(claims, first) if claim.number is None]
        if len(bare) == len(claims):
            return None
        if self._by_rounds:
            bare = [(n, claim) for n, claim in bare if (n - 1) % self._players == 0]
        if not bare:
            return None
        return Fault(
            "partly-numbered",
            _("move {number} has no number, though others have", number=bare[0][0]),
            bare[0][1].place,
            _("number it too, so that a dropped move cannot go unnoticed"),
        )


def _advice(label: str, is_ahead: bool) -> Message:
    if is_ahead:
        return _(
            "either a move before it is missing, or its number should be '{label}'", label=label
        )
    return _(
        "either there is one move too many before it, or its number should be '{label}'",
        label=label,
    )


def follow(branch: Branch, start: Position, language: Language) -> int | None:
    """Hold a branch and its variations to the rules alone, and return the seat with a line."""
    referee, moves, played = Referee(start), branch.moves, 0
    for index in _forks(branch) if branch.notes else ():
        if (played := referee.run(moves, played, index)) < index:
            raise _refusal(start, branch, played, language)
        fork = referee.position()
        for variation in branch.notes[index].variations:
            follow(variation, fork, language)
    if (played := referee.run(moves, played, len(moves))) < len(moves):
        raise _refusal(start, branch, played, language)
    if branch.won and referee.winner is None:
        raise _misplaced_mark(GAME_START)
    _note_win(branch, referee.winner)
    return referee.winner


def _forks(branch: Branch) -> list[int]:
    return sorted([index for index, note in branch.notes.items() if note.variations])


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


class _OnlyAThreat(Exception):
    """A variation skips a turn that may not be skipped, to show what is threatened."""


class MoveChecker:
    """Goes through the moves in the order of the text. Each branch stops at its first error."""

    def __init__(self, draft: Draft, players: int, language: Language) -> None:
        self._draft = draft
        self._players = players
        self._language = language
        self._numbering = Numbering(players)

    def main_line(self, root: WrittenBranch, start: Position) -> int | None:
        """Check the whole game, and return the seat with a line."""
        winner = self._branch(root, start)
        if gap := self._numbering.gap(root.moves, start.number):
            self._draft.warnings.append(gap)
        return winner

    def _branch(self, written: WrittenBranch, start: Position) -> int | None:
        branch, referee = written.branch, Referee(start)
        for index, claims in enumerate(written.moves[: written.sound_until]):
            if written.may_be_signed and index == len(written.moves) - 1:
                if broken_rule(referee.position(), PASS):
                    self._take_for_signature(written)
                    break
            fork = referee.position() if index in written.variations else start
            try:
                self._play(claims, branch, index, referee, start)
            except Fault as fault:
                if written.source and index in written.skips:
                    raise _OnlyAThreat from None
                fault.in_variation = branch is not self._draft.main_line
                fault.position = fault.position or start.after(branch.moves[:index])
                self._draft.errors.append(fault)
                return None
            if claims.wins is not None and referee.winner is None:
                self._draft.warnings.append(_misplaced_mark(claims.wins))
            if index in written.variations:
                self._variations(written, index, fork)
        _note_win(branch, referee.winner)
        return referee.winner

    def _variations(self, written: WrittenBranch, index: int, fork: Position) -> None:
        note, kept = written.branch.own_note(index), []
        comments = note.comments
        for variation in written.variations[index]:
            if len(self._draft.errors) > 100:
                return
            try:
                self._branch(variation, fork)
            except _OnlyAThreat:
                comments += [variation.source, *variation.branch.outro]
            else:
                kept.append(variation)
                comments = variation.branch.outro
        written.variations[index], note.variations = kept, [each.branch for each in kept]

    def _take_for_signature(self, written: WrittenBranch) -> None:
        """The last move is no pass, but the line of dashes above a signature."""
        branch, start = written.branch, written.moves.pop().place[0]
        branch.moves.pop()
        written.may_be_signed = False
        if note := branch.notes.pop(len(branch.moves), None):
            branch.last_comments().extend(note.comments)
        self._draft.warnings = [
            warning
            for warning in self._draft.warnings
            if warning.code != "stray-text" or int(warning.place[0]) < int(start)
        ]

    def _play(
        self, claims: WrittenMove, branch: Branch, index: int, referee: Referee, start: Position
    ) -> None:
        if referee.winner is None:
            self._test_turn(claims, referee.number)
            self._test_row(claims, branch.moves[index], referee)
        if referee.run(branch.moves, index, index + 1) == index:
            raise _refusal(start, branch, index, self._language).at(claims.place)
        if claims.twin:
            self._test_twin(*claims.twin, branch.moves[index], start.after(branch.moves[:index]))

    def _test_turn(self, claims: WrittenMove, number: int) -> None:
        self._numbering.check(claims, number)
        seat = (number - 1) % self._players
        if claims.seat is None or claims.seat == seat:
            return
        advice = _("either a move before it is missing, or it should name {seat}", seat=SEATS[seat])
        if claims.seat >= self._players:
            advice = _(
                "the game has {players} players; a Players tag can say otherwise",
                players=self._players,
            )
        message = _(
            "move {number} is {seat}'s, not {named}'s",
            number=number,
            seat=SEATS[seat],
            named=SEATS[claims.seat],
        )
        raise Fault("wrong-seat", message, claims.seat_place, advice)

    def _test_row(self, claims: WrittenMove, move: Move, referee: Referee) -> None:
        if claims.row is None or claims.row == row_of(move.target):
            return
        position = referee.position()
        advice = _("a marker played after a plate goes on that plate")
        if position.faces:
            advice = _(
                "a marker played after a plate goes on that plate, "
                "and a new plate goes on row {above} or row {below}",
                above=position.open_rows[0],
                below=position.open_rows[1],
            )
        message = _(
            "the plate is laid on row {row}, but {square} is not on it",
            row=claims.row,
            square=square_name(move.target),
        )
        raise Fault("plate-misplaced", message, claims.place, advice)

    def _test_twin(self, twin: Move, place: Place, move: Move, position: Position) -> None:
        if fault := illegal(position, twin, self._language):
            raise fault.at(place)
        message = _(
            "'move' says {written}, but the fields beside it say {spelt}",
            written=short_move(with_colour(position, twin), self._language),
            spelt=short_move(move, self._language),
        )
        raise Fault("move-mismatch", message, place, _("correct one, or leave one out"))
