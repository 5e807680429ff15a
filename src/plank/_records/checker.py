"""The checker, which every format goes through."""

from itertools import cycle, islice

from plank._messages import Fault, _, quoted
from plank._notation import SEATS, is_impossible_date

from .draft import Draft
from .game import Game
from .move_checks import MoveChecker, follow
from .outcome import settle_result
from .tag_names import TEXT_TAGS
from .tags import misspelt_tags, named_tags, settle_start


def check(draft: Draft) -> Game:
    """The game that a draft describes.

    Warnings and errors are added to the draft, and the first error is raised.
    """
    game = (
        _with_fallback(draft) if not draft.errors and _has_spanish_tags(draft) else _attempt(draft)
    )
    if game is None:
        raise draft.errors[0]
    return game


def check_quick(draft: Draft) -> Game | None:
    """The game in a draft that has no places, unless there is anything to say about it."""
    game = _attempt(draft)
    if game is None or draft.warnings or draft.first_number not in (None, game.start.number):
        return None
    if draft.start_language not in (None, game.language):
        return None
    if draft.seats:
        start = game.start
        turns = islice(cycle(SEATS[: start.players]), start.seat, start.seat + len(draft.seats))
        return game if draft.seats == "".join(turns) else None
    return game


def _attempt(draft: Draft) -> Game | None:
    """None if the draft has errors, or now has."""
    try:
        return _game(draft)
    except Fault as fault:
        draft.errors.append(fault)
        return None


def _game(draft: Draft) -> Game | None:
    if draft.has_broken_tag:
        return None
    tags = named_tags(draft)
    start, language = settle_start(draft, tags)
    if draft.syntax:
        winner = MoveChecker(draft, start.players, language).main_line(draft.syntax, start)
    else:
        winner = follow(draft.main_line, start, language)
    if draft.errors:
        return None
    result = settle_result(draft, tags, start.players, winner)

    if is_impossible_date(date := tags.get(draft.spanish_names.get("Date", "Date"), "")):
        message = _("there is no such date as {date}", date=quoted(date))
        advice = _("write the year, month and day, as in 2026-12-25")
        draft.warnings.append(Fault("bad-date", message, draft.tag_place("Date"), advice))
    if draft.has_other_tags:
        draft.warnings += misspelt_tags(draft, tags)
    tag_comments = {}
    if draft.tag_comments:
        names = list(tags)
        tag_comments = {names[index]: texts for index, texts in draft.tag_comments.items()}
    return Game(tags, tag_comments, start, draft.main_line, result, language, draft.plain_tags)


def _has_spanish_tags(draft: Draft) -> bool:
    try:
        named_tags(draft)
    except Fault:
        return False
    return bool(draft.spanish_names.keys() - set(TEXT_TAGS))


def _with_fallback(draft: Draft) -> Game | None:
    """Spanish tags were once only text, so a game that is valid only that way is still read."""
    names = [name for tag, name in draft.spanish_names.items() if tag not in TEXT_TAGS]
    moves = [(branch, list(branch.moves)) for branch in draft.main_line.branches()]
    warnings = list(draft.warnings)

    def attempt(ignored: list[str]) -> Game | None:
        for branch, written in moves:  # Checking fills in the colours that were left out.
            branch.moves[:] = written
        draft.plain_tags, draft.errors, draft.warnings = frozenset(ignored), [], list(warnings)
        return _attempt(draft)

    if game := attempt([]):
        return game
    cause = draft.errors[0]
    for ignored in *([name] for name in names), names:
        if game := attempt(ignored):
            for name in ignored:
                message = _(
                    "the tag {name} is taken for plain text, since with it: {cause}",
                    name=quoted(name),
                    cause=cause.message,
                )
                advice = _("correct the tag or the moves, or give the tag another name")
                draft.warnings.append(Fault("tag-ignored", message, draft.tag_place(name), advice))
            return game
    return attempt([])
