"""The options of `plank edit` that ask for changes, and reading their values."""

from collections.abc import Iterable

import click

from plank._collection import person
from plank._collection.editing import Changes
from plank._messages import _, all_of, quoted
from plank._notation import GLYPHS, Glyph, as_glyph
from plank._records import Address, At, english_name
from plank._records.requests import comment_text, require_tag

from ..help import bad_value, usage_error
from .common import converted, read_pair, tag_name, together
from .position import move_address

_MOVE_OPTIONS = (
    *("--comment", "--drop-comments", "--glyph", "--replace"),
    *("--variation", "--drop-variation", "--promote", "--truncate"),
)


def _tag(text: str) -> tuple[str, str]:
    name, value = read_pair(text)
    require_tag(name, value)
    return name, value


def _renaming(text: str) -> tuple[str, str]:
    old, _equals, new = (part.strip() for part in text.partition("="))
    if not (person(old) and new):
        raise bad_value(
            _("{text} needs a name, '=' and the new name, as in Anna=Ana", text=quoted(text))
        )
    require_tag("PlayerA", new)
    return old, new


def _glyph(text: str) -> Glyph:
    if text and not as_glyph(text):
        raise bad_value(_("{text} is not one of {items}", text=repr(text), items=" ".join(GLYPHS)))
    return as_glyph(text)


change_options = together(
    click.option(
        "--set",
        "settings",
        metavar="NAME=VALUE",
        help="Give a tag this value. Setting Result sets the game's result.",
        **converted(_tag, multiple=True),
    ),
    click.option(
        "--unset",
        "removals",
        metavar="NAME",
        help="Remove a tag.",
        **converted(tag_name, multiple=True),
    ),
    click.option(
        "--rename",
        "renames",
        metavar="OLD=NEW",
        help="Rename a player, in any seat.",
        **converted(_renaming, multiple=True),
    ),
    click.option(
        "--at",
        "addresses",
        type=move_address,
        multiple=True,
        metavar="N",
        help="The one move that the options for move N change; 0 is the start, and 8v1 is move 8 "
        "in variation 1.",
    ),
    click.option(
        "--comment",
        "comments",
        metavar="TEXT",
        help="Add a comment after move N.",
        **converted(comment_text, multiple=True),
    ),
    click.option("--drop-comments", is_flag=True, help="Remove move N's comments."),
    click.option(
        "--glyph",
        metavar="G",
        help="Give move N one of ! ? !! ?? !? ?!, or '' for none.",
        **converted(_glyph),
    ),
    click.option(
        "--replace",
        "replacements",
        metavar="MOVE",
        multiple=True,
        help="Change move N, and keep the later moves, which must still be legal.",
    ),
    click.option(
        "--variation",
        "variations",
        metavar="MOVES",
        multiple=True,
        help="Add a variation in place of move N, unless the game has that line already.",
    ),
    click.option(
        "--drop-variation",
        is_flag=True,
        help="Remove a variation from move N on or, in the main line, move N's variation.",
    ),
    click.option(
        "--promote",
        is_flag=True,
        help="Swap a variation with the line that it branches from: the one of --variation, or "
        "else the one that move N is in, or else move N's first.",
    ),
    click.option(
        "--truncate", is_flag=True, help="Drop what follows move N, and correct the result."
    ),
    click.option("--append", metavar="MOVES", multiple=True, help="Go on with an unfinished game."),
)


def changes_of(
    settings: tuple[tuple[str, str], ...],
    removals: tuple[str, ...],
    renames: tuple[tuple[str, str], ...],
    addresses: tuple[At, ...],
    drop_comments: bool,
    drop_variation: bool,
    replacements: tuple[str, ...],
    comments: tuple[str, ...],
    glyph: Glyph | None,
    variations: tuple[str, ...],
    promote: bool,
    truncate: bool,
    append: tuple[str, ...],
) -> Changes:
    """From the values of `change_options`. Raises a usage error if they do not go together."""
    for option, given in ("--at", addresses), ("--replace", replacements):
        if len(given) > 1:
            message = _(
                "{option} can be given only once; to change another move, run edit again",
                option=option,
            )
            raise usage_error(message)
    at = addresses[0] if addresses else None
    keeps_move = any([comments, glyph is not None, replacements, variations, promote, truncate])
    needs_move = keeps_move or drop_comments or drop_variation
    if needs_move != bool(addresses):
        message = _(
            "--at N needs one of {options}, and each of those needs --at N",
            options=all_of(_MOVE_OPTIONS),
        )
        raise usage_error(message)
    if drop_variation and keeps_move and isinstance(at, Address):
        message = _("--drop-variation removes move {move}, so it cannot change too", move=str(at))
        raise usage_error(message)
    if not (needs_move or settings or removals or renames or append):
        raise usage_error(_("there is nothing to change; ask for something, as in --set Round=1"))
    tags = [*((name, None) for name in removals), *settings]
    _require_agreement((english_name(name).lower(), name, value) for name, value in tags)
    _require_agreement((person(old), old, new) for old, new in renames)
    return Changes(
        dict(tags),
        {person(old): new for old, new in renames},
        at,
        comments,
        glyph,
        variations,
        promote,
        truncate,
        " ".join(append) if append else None,
        replacements[0] if replacements else None,
        drop_comments,
        drop_variation,
    )


def _require_agreement(wishes: Iterable[tuple[str, str, str | None]]) -> None:
    """Each is a key, that key as it was typed, and a value."""
    values: dict[str, str | None] = {}
    for key, typed, value in wishes:
        if values.setdefault(key, value) != value:
            raise usage_error(
                _("{name} is to be changed in two different ways", name=quoted(typed))
            )
