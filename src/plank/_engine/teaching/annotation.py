"""Writing threats, mistakes and better moves into a game."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import product

from plank._messages import Fault, Language, Locale, Message, _, locales, ngettext
from plank._notation import DIAGRAM_SIGN, asks_for_diagram, seat_list, write_deal
from plank._records import NO_NOTE, Branch, Game, Note
from plank._records.editing import add_comment, set_mark
from plank._rules import Position, broken_rule, seats_of, side_of, sides, threats

from ..search.search import Search
from .mistakes import DEFAULT_HORIZON as DEFAULT_HORIZON
from .mistakes import Cases, Mistake, Win, fitting_starts, judge, played

MOST_HORIZON = 20


def on_mistake(mistake: Mistake, players: int) -> list[Message]:
    """The comments for the move itself."""
    remarks = [_allowed(mistake.allowed, players)] if mistake.allowed else []
    if mistake.better:
        return remarks
    if mistake.missed:
        return [*remarks, _("There was a forced win, but its first move depends on the deal.")]
    return [*remarks, _("There was a better move, but which one depends on the deal.")]


def on_better_move(mistake: Mistake, players: int, horizon: int) -> Message:
    if not mistake.missed:
        return _no_loss(horizon)
    side, moves = mistake.missed
    seats = seat_list(seats_of(side, players))
    if players == 4 and moves == 1:
        return _("The team of {seats} wins at once.", seats=seats)
    if players == 4:
        return ngettext(
            "The team of {seats} can force a win in {count} move.",
            "The team of {seats} can force a win in {count} moves.",
            moves,
            seats=seats,
        )
    if moves == 1:
        return _("{seat} wins at once.", seat=seats)
    return ngettext(
        "{seat} can force a win in {count} move.",
        "{seat} can force a win in {count} moves.",
        moves,
        seat=seats,
    )


def _no_loss(horizon: int) -> Message:
    return ngettext(
        "No forced loss within {count} move.", "No forced loss within {count} moves.", horizon
    )


def _allowed(win: Win, players: int) -> Message:
    seats = seat_list(seats_of(win.side, players))
    if players == 4 and win.moves == 1:
        return _("Now the team of {seats} can win at once.", seats=seats)
    if players == 4:
        return ngettext(
            "Now the team of {seats} can force a win in {count} move.",
            "Now the team of {seats} can force a win in {count} moves.",
            win.moves,
            seats=seats,
        )
    if win.moves == 1:
        return _("Now {seat} can win at once.", seat=seats)
    return ngettext(
        "Now {seat} can force a win in {count} move.",
        "Now {seat} can force a win in {count} moves.",
        win.moves,
        seat=seats,
    )


_EXAMPLE_DEAL = ((2, 1, 3, 0), (2, 3, 1, 0))
_OWN_GLYPHS = ("?", "??")
_SIGNATURE = "plank: "
"""Starts the sentences on a move whose glyph is the author's, but could pass for plank's own."""
_DEEPEST_RECHECK = 8
"""An author can write plank's sentences too, and must not set off a search that never ends."""


def annotate(
    game: Game, horizon: int, language: Language | Locale, diagrams: bool = False
) -> list[Fault]:
    """Change a game in place, and return warnings. `language` is that of the new comments."""
    line, players, search = game.main_line, game.start.players, Search()
    starts: Cases = fitting_starts(game.start, line.moves)
    written = [text for note in line.notes.values() for text in _Verdict(note, players).written()]
    reached = max(map(int, re.findall("[0-9]+", " ".join(written))), default=1)
    deepest = 0  # How far an earlier run may have looked, if it was as far as this one.
    if written and reached >= horizon:
        deepest = reached if str(_no_loss(reached)) in written else reached + 2
    deeper = range(horizon + 1, min(deepest, _DEEPEST_RECHECK) + 1)
    cases = starts
    for index, move in enumerate(line.moves):
        judged = partial(judge, search, cases, move)
        if (mistake := judged(horizon)) or index in line.notes:
            verdict = _Verdict(line.own_note(index), players)
            if mistake and verdict.is_refuted(mistake, map(judged, deeper)):
                mistake = None
            else:
                found = {each: judged(each) for each in range(1, horizon) if verdict.written()}
                if verdict.make_way(found | {horizon: mistake}, reached) and mistake:
                    verdict.write(mistake, horizon, language)
            if verdict.had_diagram or diagrams:
                verdict.ask_for_diagram(mistake)
        cases = played(cases, move)

    _mark_threats(search, line, game.start, starts)
    if len(starts) == 1 or not line.moves:
        return []
    message = _("the deal is unknown, so a mistake is marked only if it is one under every deal")
    deal = write_deal(_EXAMPLE_DEAL, game.language)
    return [Fault("unknown-deal", message, help=_('add a tag such as [Deal "{deal}"]', deal=deal))]


class _Verdict:
    """What `annotate` has written about one move, among the author's notes.

    A record does not say who wrote what. A sentence, a glyph or a variation is taken to be an
    earlier run's only if a search of some depth would write just that.
    """

    def __init__(self, note: Note, players: int) -> None:
        self._note, self._players = note, players
        self.had_diagram = False
        """Whether a request for a diagram went with a verdict that was withdrawn."""

    def written(self) -> set[str]:
        """The sentences of earlier verdicts, in English."""
        return set(filter(None, map(self._sentence, self._comments())))

    def is_refuted(self, mistake: Mistake, deeper: Iterable[Mistake | None]) -> bool:
        """Whether the move lacks this verdict because a deeper search does not blame it."""
        if not mistake.glyph or (self._note.glyph and self.written()):
            return False
        return not all(each and each.glyph for each in deeper)

    def make_way(self, found: dict[int, Mistake | None], reached: int) -> bool:
        """Withdraws what is outdated. False if a deeper search, or the author, has had its say.

        `found` is what each depth finds, up to that of this run. `reached` is the greatest depth
        that the game's verdicts mention, and so the least that the last run can have had.
        """
        written, horizon = self.written(), max(found)
        mistakes = {depth: each for depth, each in found.items() if each}
        said = {depth: self._sentences(each, depth) for depth, each in mistakes.items()}
        if not written <= set().union(*said.values()):
            return False
        depths = [depth for depth in said if said[depth] == written]
        depths = depths or [depth for depth in said if said[depth] & written]
        if horizon in depths and written <= said[horizon]:
            # The words stand, but a win that seemed to be thrown away may be only put off.
            glyph = mistakes[horizon].glyph
            depths = [at for at in depths if at >= reached and mistakes[at].glyph != glyph]
            if not self._has_own_glyph(mistakes[depth] for depth in depths):
                return True
        if written:
            self._withdraw([mistakes[depth] for depth in depths])
        return True

    def write(self, mistake: Mistake, horizon: int, language: Language | Locale) -> None:
        """Whatever is not there yet."""
        note, written, better = self._note, self.written(), mistake.better
        remarks = [each for each in on_mistake(mistake, self._players) if str(each) not in written]
        is_signed = not written and note.glyph == (mistake.glyph or "??")
        signature = _SIGNATURE if is_signed else ""
        tried = [line.moves[0] for line in note.variations]
        if better and better.moves[0] not in tried and not self._variations():
            sentence = on_better_move(mistake, self._players, horizon)
            add_comment(better, 0, signature + sentence.text(language))
            note.variations.append(better)
        note.comments += [signature + remark.text(language) for remark in remarks]
        note.glyph = note.glyph or mistake.glyph

    def ask_for_diagram(self, mistake: Mistake | None) -> None:
        """The sign joins the verdict's own text if it can, and so is withdrawn with it."""
        note = self._note
        turns_game = (mistake and mistake.glyph) or (self.written() and note.glyph in _OWN_GLYPHS)
        if not turns_game or asks_for_diagram(note.before + note.main_line_comments()):
            return
        if own := [at for at, text in enumerate(note.comments) if self._sentence(text)]:
            note.comments[own[-1]] += f" {DIAGRAM_SIGN}"
        else:
            lines = self._variations()
            (lines[-1].outro if lines else note.comments).append(DIAGRAM_SIGN)

    def _comments(self) -> list[str]:
        """Those in the places where `annotate` writes."""
        notes = [self._note, *(line.note(0) for line in self._note.variations)]
        return [text for note in notes for text in note.comments]

    def _sentence(self, comment: str) -> str | None:
        return _own_sentence(comment, self._players)

    def _sentences(self, mistake: Mistake, horizon: int) -> set[str]:
        better = [on_better_move(mistake, self._players, horizon)] if mistake.better else []
        return set(map(str, on_mistake(mistake, self._players) + better))

    def _variations(self) -> list[Branch]:
        lines = self._note.variations
        return [line for line in lines if any(map(self._sentence, line.note(0).comments))]

    def _has_own_glyph(self, mistakes: Iterable[Mistake]) -> bool:
        is_signed = any(text.startswith(_SIGNATURE) for text in self._comments())
        glyph = self._note.glyph
        return bool(glyph) and not is_signed and any(each.glyph == glyph for each in mistakes)

    def _withdraw(self, mistakes: list[Mistake]) -> None:
        """A variation that the author has worked on loses only its sentence."""
        note = self._note
        if self._has_own_glyph(mistakes):
            note.glyph = ""
        self.had_diagram = asks_for_diagram(filter(self._sentence, note.comments))
        note.comments = [text for text in note.comments if not self._sentence(text)]
        for line in self._variations():
            first = line.own_note(0)
            first.comments = [text for text in first.comments if not self._sentence(text)]
            is_bare = all(replace(each, mark="") == NO_NOTE for each in line.notes.values())
            is_own = line.moves in [each.better.moves for each in mistakes if each.better]
            if is_own and is_bare and not line.intro:
                note.variations = [each for each in note.variations if each is not line]
                self.had_diagram |= DIAGRAM_SIGN in line.outro
                note.comments += [text for text in line.outro if text != DIAGRAM_SIGN]


def unsigned(comment: str, players: int) -> str:
    """A comment as it is published. The signature is only for later runs."""
    is_signed = comment.startswith(_SIGNATURE) and _own_sentence(comment, players)
    return comment.removeprefix(_SIGNATURE) if is_signed else comment


def _own_sentence(comment: str, players: int) -> str | None:
    """In English, if the comment is one that `annotate` writes."""
    text = " ".join(comment.split()).removeprefix(_SIGNATURE).removesuffix(f" {DIAGRAM_SIGN}")
    return _all_sentences(players).get(text)


@cache
def _all_sentences(players: int) -> dict[str, str]:
    """Every comment that `annotate` can write, in any language, with its English."""
    messages = []
    for side, moves in product(range(sides(players)), range(1, MOST_HORIZON + 1)):
        for missed in Win(side, moves), None:
            mistake = Mistake("", missed, Win(side, moves), None)
            messages += [*on_mistake(mistake, players), on_better_move(mistake, players, moves)]
    return {message.text(locale): str(message) for locale in locales() for message in messages}


def _mark_threats(search: Search, branch: Branch, position: Position, cases: Cases) -> None:
    for index, move in enumerate(branch.moves):
        for variation in branch.note(index).variations:
            _mark_threats(search, variation, position, cases)
        if move.face and position.hidden:  # A variation may lay a plate that some deals lack.
            cases = [each for each in cases if not broken_rule(each, move)]
        seat, position, cases = position.seat, position.play(move), played(cases, move)
        if not branch.mark(index):
            if (
                count := _fewest_threats(search, cases, seat)
                if cases
                else len(threats(position, seat))
            ):
                set_mark(branch, index, "+" if count == 1 else "++")


def _fewest_threats(search: Search, cases: Cases, seat: int) -> int:
    """How many squares a seat is sure to have for a win, were it to move again."""
    by_kinds = {tuple(position.kinds(seat)): position for position in cases}
    turns = [position._replace(number=seat + 1) for position in by_kinds.values()]
    if not all(search.wins(turn, side_of(seat, turn.players), 1) for turn in turns):
        return 0
    return min(len(threats(turn, seat)) for turn in turns)
