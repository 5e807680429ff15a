"""Copying a game, and comparing two."""

from dataclasses import replace

from .game import Branch, Game


def copy_of(game: Game) -> Game:
    """One that can be changed without changing the original."""
    comments = {name: list(texts) for name, texts in game.tag_comments.items()}
    return replace(
        game, tags=dict(game.tags), tag_comments=comments, main_line=_copied(game.main_line)
    )


def _copied(branch: Branch) -> Branch:
    notes = {
        index: replace(
            note,
            before=list(note.before),
            comments=list(note.comments),
            variations=list(map(_copied, note.variations)),
        )
        for index, note in branch.notes.items()
    }
    return Branch(list(branch.moves), notes, list(branch.intro), list(branch.outro), branch.won)


def is_same_record(one: Game, other: Game) -> bool:
    """Whether two games say the same. Their letters and the order of their tags do not count."""
    if (one.start, one.result, one.opening_comments()) != (
        other.start,
        other.result,
        other.opening_comments(),
    ):
        return False
    lines = (replace(game.main_line, intro=[]) for game in (one, other))
    return one.tags_in("en") == other.tags_in("en") and _is_same_line(*lines)


def _is_same_line(one: Branch, other: Branch) -> bool:
    if (one.moves, one.intro, one.outro) != (other.moves, other.intro, other.outro):
        return False
    for index in one.notes.keys() | other.notes.keys():
        ours, theirs = one.note(index), other.note(index)
        if (
            replace(ours, variations=[]) != replace(theirs, variations=[])
            or len(ours.variations) != len(theirs.variations)
            or not all(map(_is_same_line, ours.variations, theirs.variations))
        ):
            return False
    return True
