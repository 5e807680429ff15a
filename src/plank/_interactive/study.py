"""A game that is being worked on: the move in view, and changes that can be undone."""

from collections.abc import Callable, Iterable, Sequence

from plank._messages import Fault, _
from plank._notation import DIAGRAM_SIGN, Glyph, asks_for_diagram, without_diagram_signs
from plank._records import NO_NOTE, At, Game, Note, Spot, copy_of, editing, is_same_record, requests
from plank._rules import Move, Position


class Study:
    """Each change makes a new `game`. One that raises a `Fault` leaves all as it was."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.saved = game
        """As its file has it."""
        self.spot = game.find(0)
        self._has_played_moves = bool(game.main_line.moves)
        self._history: list[tuple[Game, Spot]] = []

    def is_changed(self) -> bool:
        return self.game is not self.saved and not is_same_record(self.game, self.saved)

    def go(self, at: At) -> None:
        self.spot = self.game.find(at)

    def position(self) -> Position:
        return self.game.start.after(self.spot.moves())

    def comments(self) -> list[str]:
        """All those on the move, with any `[#]`."""
        return [text for texts in self.game.comments_on(self.spot) for text in texts]

    def play(self, moves: Iterable[tuple[Move, Note]], comments: Sequence[str] = ()) -> None:
        """Go on with legal moves, in a line that has them or else in a variation.

        Only in a game that came with no moves do they make the main line. `comments` are for the
        move in view.
        """

        def change(game: Game, spot: Spot) -> Spot:
            for text in comments:
                requests.add_comment(spot, text)
            for move, note in moves:
                if self._has_played_moves or spot.replaces or not spot.is_last():
                    spot = editing.add_move(game, spot, move)
                else:
                    requests.require_unfinished(game)
                    editing.append_move(game, move, game.end())
                    spot = spot.moved(1)
                if note != NO_NOTE:
                    editing.add_notes(spot.branch, spot.ply, note)
            editing.check_nesting(game)
            return spot

        self._change(change)

    def set_comments(self, texts: Sequence[str]) -> None:
        """In the places of `comments`. An empty text removes one."""
        self._change(lambda game, spot: requests.replace_comments(game, spot, texts))

    def set_glyph(self, glyph: Glyph) -> None:
        self._change(lambda game, spot: requests.set_glyph(spot, glyph))

    def toggle_diagram(self) -> None:
        comments = self.comments()
        if asks_for_diagram(comments):
            self.set_comments(["".join(without_diagram_signs([text])) for text in comments])
        else:
            self._change(lambda game, spot: requests.add_comment(spot, DIAGRAM_SIGN))

    def drop_variation(self) -> None:
        """From the move in view on. The move before it then comes into view."""

        def change(game: Game, spot: Spot) -> Spot:
            before, line = spot.moves_before(), spot.previous().branch
            requests.drop_variation(game, spot)
            found = game.reached_by(before)
            return next((each for each in found if each.branch is line), found[0])

        self._require_variation()
        self._change(change)

    def promote(self) -> None:
        self._require_variation()
        self._change(requests.promote)

    def undo(self) -> None:
        if not self._history:
            raise Fault("bad-edit", _("there is nothing to undo"))
        self.game, self.spot = self._history.pop()

    def _require_variation(self) -> None:
        if not self.spot.replaces:
            raise Fault("bad-edit", _("this is the main line; first go into a variation"))

    def _change(self, change: Callable[[Game, Spot], Spot | None]) -> None:
        """`change` gets a copy of the game. It returns the move to view, if that is another."""
        game = copy_of(self.game)
        spot = game.find(self.spot.address)
        spot = change(game, spot) or spot
        first = next(each for each in game.lines() if each.branch is spot.branch)
        if not is_same_record(game, self.game):
            self._history.append((self.game, self.spot))
            self.game = game
        self.go(first.moved(spot.ply).address)
