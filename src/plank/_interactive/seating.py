"""Who plays each seat in `plank play`, and the tags that say so."""

from collections.abc import Iterable
from random import Random

from plank._engine import random_deal
from plank._engine.playing import Program
from plank._messages import Locale, locales
from plank._records import PLAYER_TAGS, START_TAGS, Game, english_name
from plank._records.editing import set_tag, unset_tag
from plank._rules import Position, unknown_deal

DEFAULT_LEVEL = "club"
KEPT_TAGS = (*START_TAGS, "Result")
"""Those that plank keeps by itself."""

Seats = list[Program | None]
"""None is a person."""


def usual_seats(players: int) -> Seats:
    return [None, *[Program(DEFAULT_LEVEL)] * (players - 1)]


def first_deal(seats: Seats, is_asked_for: bool, rng: Random) -> Position:
    """Among people alone the deal is unknown, as at a real table, unless they ask for one."""
    return random_deal(len(seats), rng) if is_asked_for or any(seats) else unknown_deal(len(seats))


def resumed_seats(game: Game, asked: Seats | None, programs: Iterable[Program]) -> Seats:
    """Unless seats are asked for, the tags say who plays. No command is ever taken from them."""
    by_label = {each.label(locale): each for each in programs for locale in locales()}
    tagged = [by_label.get(game.tag(tag) or "") for tag in PLAYER_TAGS[: game.start.players]]
    for tag, before, now in zip(PLAYER_TAGS, tagged, asked or (), strict=False):
        if before and not now:
            unset_tag(game, tag)
    return asked or tagged


def program_tags(seats: Seats, locale: Locale | None) -> dict[str, str]:
    return {tag: seat.label(locale) for tag, seat in zip(PLAYER_TAGS, seats, strict=False) if seat}


def add_tags(game: Game, programs: dict[str, str], typed: dict[str, str]) -> None:
    for name, value in (programs | typed).items():
        # A Spanish name, such as Reparto, must not replace a tag that plank keeps by itself.
        is_kept = name in typed and english_name(name) in (*KEPT_TAGS, *programs)
        if is_kept and game.tag_name(name).lower() != name.lower():
            game.tags[name] = value
        else:
            set_tag(game, name, value)
