"""Writing short notation and words."""

from plank._messages import Language
from plank._notation import sentence, short_move, write_comment, write_tag
from plank._records import Branch, Game

from ..game_text import Notation

WIDTH = 79


def write_head(game: Game, language: Language) -> list[str]:
    """The tags, and the comments among them."""
    tags = game.tags_in(language)
    if not tags and not game.main_line.moves:  # A result alone could not be read back.
        tags = {"Players": str(game.start.players)}
    head: list[str] = []
    for name, value in tags.items():
        head += map(write_comment, game.tag_comments.get(name, ()))
        head.append(write_tag(name, value))
    return head


def write_short(game: Game, language: Language, one_line: bool = False) -> str:
    units = _short_units(game.main_line, game.start.number, language)
    return _assemble(game, language, [*units, _ending(game)], one_line, wrap=True)


def write_words(game: Game, language: Language, one_line: bool = False) -> str:
    lines = _sentences(game.main_line, game.start.number, game.start.players, language)
    if one_line:
        lines = [line.lstrip(" ") for line in lines]
    return _assemble(game, language, [*lines, _ending(game)], one_line, wrap=False)


def _ending(game: Game) -> str:
    # Comments belong to this game only while they start on its result's line.
    return " ".join([game.result, *map(write_comment, game.main_line.outro)])


def _assemble(game: Game, language: Language, body: list[str], one_line: bool, wrap: bool) -> str:
    head = write_head(game, language)
    if one_line:
        return " ".join(head + body) + "\n"
    text = _wrapped(body) if wrap else "\n".join(body)
    return "\n".join([*head, "", text, "\n"] if head else [text, "\n"])


def _wrapped(units: list[str]) -> str:
    parts: list[str] = []
    column = -1
    for unit in units:
        first = unit.find("\n")
        column += 1 + (len(unit) if first < 0 else first)
        if parts and column > WIDTH:
            parts.append("\n")
            column = len(unit)
        elif parts:
            parts.append(" ")
        if first >= 0:
            column = len(unit) - unit.rfind("\n") - 1
        parts.append(unit)
    return "".join(parts)


def _short_units(branch: Branch, first: int, language: Language) -> list[str]:
    """The parts of a line that wrapping may come between."""
    units = [write_comment(text) for text in branch.intro]
    if not branch.notes:
        units += [
            f"{n}. {short_move(move, language)}" for n, move in enumerate(branch.moves, first)
        ]
        if branch.won:
            units[-1] += "#"
        return units
    for index, move in enumerate(branch.moves):
        note = branch.note(index)
        number, text = f"{first + index}.", short_move(move, language) + branch.suffix(index)
        if note.before:
            units += [number, *map(write_comment, note.before), text]
        else:
            units.append(f"{number} {text}")
        units += map(write_comment, note.comments)
        for variation in note.variations:
            inner = _short_units(variation, first + index, language)
            inner[0] = "(" + inner[0]
            inner[-1] += ")"
            units += [*inner, *map(write_comment, variation.outro)]
    return units


def _sentences(branch: Branch, first: int, players: int, language: Language) -> list[str]:
    lines = [write_comment(text) for text in branch.intro]
    for index, move in enumerate(branch.moves):
        note, number = branch.note(index), first + index
        text = f"{sentence(move, (number - 1) % players, language)}{branch.suffix(index)}."
        before, after = map(write_comment, note.before), map(write_comment, note.comments)
        lines.append(" ".join([f"{number}.", *before, text, *after]))
        for variation in note.variations:
            opening, *rest = _sentences(variation, number, players, language)
            inner = [f" ({opening}", *(f"  {each}" for each in rest)]
            inner[-1] = " ".join([inner[-1] + ")", *map(write_comment, variation.outro)])
            lines += inner
    return lines


def write(game: Game, notation: Notation, language: Language, one_line: bool) -> list[str]:
    return [(write_words if notation == "words" else write_short)(game, language, one_line)]


def placed(parts: list[str], number: int) -> str:
    return parts[0]
