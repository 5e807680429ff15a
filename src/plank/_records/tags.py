"""What a game's tags mean: their proper names, and where the game starts."""

from collections.abc import Iterable

from plank._messages.codes import Code
from plank._messages.faults import Fault
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._notation.deals import read_deal, write_deal
from plank._notation.moves import alphabet_of
from plank._notation.positions import position_alphabet, read_position, write_position
from plank._notation.results import UNFINISHED
from plank._rules.position import Position, dealt, unknown_deal

from .draft import Draft
from .game import Branch, Game
from .tag_names import KNOWN_TAGS, PLAYER_TAGS, START_TAGS, proper_name

# Until every importer has moved to tag_names.
__all__ = ["KNOWN_TAGS", "PLAYER_TAGS", "START_TAGS", "proper_name"]
_KNOWN = frozenset(KNOWN_TAGS)
_UNKNOWN_DEALS = {players: unknown_deal(players) for players in (2, 3, 4)}


def tag_alphabet(tags: Iterable[tuple[str, str]]) -> Language | None:
    """The language that a deal or position among some tags is in, if it shows."""
    for name, value in tags:
        name = name.lower()
        if name == "deal":
            return alphabet_of(value)
        if name == "position":
            return position_alphabet(value)
    return None


def named_tags(draft: Draft) -> dict[str, str]:
    """The tags under their proper names. Raises `duplicate-tag`."""
    tags = dict(draft.tags)
    if len(tags) == len(draft.tags) and _KNOWN.issuperset(tags):
        return tags
    tags, seen = {}, set()
    for index, (name, value) in enumerate(draft.tags):
        if name.lower() in seen:
            raise Fault(
                "duplicate-tag",
                f"the game already has the tag {quoted(proper_name(name))}",
                draft.tag_places[index] if draft.tag_places else (),
                "remove one of them or, if a new game starts here, put a blank line before it",
            )
        seen.add(name.lower())
        tags[proper_name(name)] = value
    return tags


def implied_players(tags: dict[str, str]) -> int:
    return 4 if "PlayerD" in tags else 3 if "PlayerC" in tags else 2


def settle_start(draft: Draft, tags: dict[str, str]) -> tuple[Position, Language]:
    """The start and the language of a game. Puts the tags that give them in written form."""
    source = "Position" if "Position" in tags else "Deal"
    start, letters = None, None
    try:
        if source == "Position":
            if "Deal" in tags:
                message = "the game has both a Deal and a Position"
                raise Fault("bad-position", message, help="keep one: a position has its own hands")
            start, letters = read_position(tags[source])
        elif source in tags:
            start, letters = read_deal(tags[source])
    except Fault as fault:
        raise fault.at(draft.tag_place(source)) from None

    language = draft.language or letters or "en"
    if start and source == "Deal":
        tags[source] = write_deal(start.hands, language)
    elif start:
        tags[source] = write_position(start, language)

    claims = [(str(draft.players[0]), draft.players[1])] if draft.players else []
    if "Players" in tags:
        tags["Players"] = tags["Players"].strip()
        claims.insert(0, (tags["Players"], draft.tag_place("Players")))
    basis = f"the {source.lower()} is for" if start else "the Players tag says"
    for count, place in claims:
        code: Code = "bad-position" if source == "Position" else "bad-deal"
        if count not in ("2", "3", "4"):
            raise Fault(code, f"Plank is for 2, 3 or 4 players, not {quoted(count)}", place)
        if start is None:
            start = _UNKNOWN_DEALS[int(count)]
            if "Players" not in tags and start.players != implied_players(tags):
                tags["Players"] = count
        if start.players != int(count):
            message = f"this says {count} players, but {basis} {start.players}"
            raise Fault(code, message, place, "correct whichever is wrong")
    return start or _UNKNOWN_DEALS[implied_players(tags)], language


def new_game(start: Position, tags: dict[str, str], language: Language = "en") -> Game:
    """A game with no moves, and with the tag that its start needs."""
    if start == unknown_deal(start.players):
        tags = tags | {"Players": str(start.players)}
    else:
        tags = tags | {"Deal" if start == dealt(start.hands) else "Position": ""}
    game = Game(tags, {}, start, Branch(), UNFINISHED, language)
    game.tags = game.tags_in(language)
    return game
