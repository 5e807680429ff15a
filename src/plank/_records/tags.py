"""What a game's tags mean, and warnings about those that are probably not what was meant."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from plank._messages import Code, Fault, Language, _, quoted
from plank._notation import (
    UNFINISHED,
    alphabet_of,
    position_alphabet,
    read_deal,
    read_position,
    read_result,
    read_worded_result,
    write_deal,
    write_position,
)
from plank._notation.lookalikes import is_one_slip
from plank._rules import Position, dealt, unknown_deal

from .draft import Draft
from .game import Branch, Game
from .tag_names import (
    KNOWN_TAGS,
    SPANISH_TAGS,
    START_TAGS,
    english_name,
    proper_name,
    spanish_names,
)

_KNOWN = frozenset(KNOWN_TAGS)
_UNKNOWN_DEALS = {players: unknown_deal(players) for players in (2, 3, 4)}


def tag_alphabet(tags: Iterable[tuple[str, str]], english_only: bool = False) -> Language | None:
    """The language that a deal or position among some tags is in, if it shows.

    A Reparto tag is not looked at: it may be only text, and the first plate shows as much.
    """
    spanish_position = None
    for name, value in tags:
        name = name.lower()
        if name == "deal":
            return alphabet_of(value)
        if name == "position":
            return position_alphabet(value)
        if SPANISH_TAGS.get(name) == "Position" and not english_only:
            spanish_position = value
    try:
        return read_position(spanish_position)[1] if spanish_position else None
    except Fault:
        return None


def named_tags(draft: Draft) -> dict[str, str]:
    """The tags under their proper names. Raises `duplicate-tag`."""
    tags = dict(draft.tags)
    if len(tags) == len(draft.tags) and _KNOWN.issuperset(tags):
        return tags
    tags, seen, draft.has_other_tags = {}, set(), True
    for index, (name, value) in enumerate(draft.tags):
        if name.lower() in seen:
            raise Fault(
                "duplicate-tag",
                _("the game already has the tag {name}", name=quoted(proper_name(name))),
                draft.tag_places[index] if draft.tag_places else (),
                _("remove one of them or, if a new game starts here, put a blank line before it"),
            )
        seen.add(name.lower())
        tags[proper_name(name)] = value
    draft.spanish_names = spanish_names(name for name in tags if name not in draft.plain_tags)
    return tags


def implied_players(tags: Mapping[str, str], plain_tags: Collection[str] = ()) -> int:
    """The number that the Player tags suggest. A Spanish one counts only if it has a name."""
    known = {
        english_name(name)
        for name, value in tags.items()
        if name not in plain_tags and (name in _KNOWN or value.strip())
    }
    return 4 if "PlayerD" in known else 3 if "PlayerC" in known else 2


def settle_start(draft: Draft, tags: dict[str, str]) -> tuple[Position, Language]:
    """The start and the language of a game. Puts the tags that give them in written form."""
    deal, position, players = map(draft.tag_key, START_TAGS) if draft.spanish_names else START_TAGS
    start, letters = None, None
    try:
        if position in tags and deal in tags:
            advice = _("keep one: a position has its own hands")
            raise Fault("bad-position", _("the game has both a Deal and a Position"), help=advice)
        if position in tags:
            start, letters = read_position(tags[position])
        elif deal in tags:
            start, letters = read_deal(tags[deal])
    except Fault as fault:
        raise fault.at(draft.tag_place(position if position in tags else deal)) from None

    language, draft.start_language = draft.language or letters or "en", letters
    if start and position in tags:
        tags[position] = write_position(start, language)
    elif start:
        tags[deal] = write_deal(start.hands, language)
    if start is None or draft.players or players in tags:
        start = _settle_players(draft, tags, start)
    return start, language


def _settle_players(draft: Draft, tags: dict[str, str], given: Position | None) -> Position:
    """The start, once each statement of the number of players has been held to it."""
    name, has_position = draft.tag_key("Players"), draft.tag_key("Position") in tags
    claims = [(str(draft.players[0]), draft.players[1])] if draft.players else []
    if name in tags:
        tags[name] = tags[name].strip()
        claims.insert(0, (tags[name], draft.tag_place(name)))
    code: Code = "bad-position" if has_position else "bad-deal"
    start = given
    for count, place in claims:
        if count not in ("2", "3", "4"):
            message = _("Plank is for 2, 3 or 4 players, not {number}", number=quoted(count))
            raise Fault(code, message, place)
        if start is None:
            start = _UNKNOWN_DEALS[int(count)]
            if name not in tags and start.players != implied_players(tags, draft.plain_tags):
                tags[name] = count
        if start.players != int(count):
            if given is None:
                message = _("this says {stated} players, but the Players tag says {players}")
            elif has_position:
                message = _("this says {stated} players, but the position is for {players}")
            else:
                message = _("this says {stated} players, but the deal is for {players}")
            message = message._replace(arguments={"stated": count, "players": start.players})
            raise Fault(code, message, place, _("correct whichever is wrong"))
    return start or _UNKNOWN_DEALS[implied_players(tags, draft.plain_tags)]


def new_game(start: Position, tags: dict[str, str], language: Language = "en") -> Game:
    """A game with no moves, and with the tag that its start needs."""
    if start == unknown_deal(start.players):
        tags = tags | {"Players": str(start.players)}
    else:
        tags = tags | {"Deal" if start == dealt(start.hands) else "Position": ""}
    game = Game(tags, {}, start, Branch(), UNFINISHED, language)
    game.tags = game.tags_in(language)
    return game


_READERS: dict[str, Callable[[str], object]] = {
    "Result": lambda value: read_result(value) or read_worded_result(value),
    "Deal": read_deal,
    "Position": read_position,
    "Players": lambda value: value.strip() in ("2", "3", "4"),
}
_SPELLINGS = {name: name for name in _READERS} | {
    name.capitalize(): english for name, english in SPANISH_TAGS.items() if english in _READERS
}


def misspelt_tags(draft: Draft, tags: dict[str, str]) -> Iterator[Fault]:
    """For each name that is one slip from a tag which the game lacks, and whose value fits it."""
    present = set(map(english_name, tags))
    for name, value in tags.items():
        if english_name(name) in KNOWN_TAGS:
            continue
        for meant, english in _SPELLINGS.items():
            if english not in present and is_one_slip(name.lower(), meant.lower()):
                if _fits(english, value):
                    message = _(
                        "the tag {name} is not known, so it is only text", name=quoted(name)
                    )
                    advice = _("did you mean {text}?", text=meant)
                    yield Fault("misspelt-tag", message, draft.tag_place(name), advice)
                    break


def _fits(tag: str, value: str) -> bool:
    try:
        return bool(_READERS[tag](value))
    except Fault:
        return False
