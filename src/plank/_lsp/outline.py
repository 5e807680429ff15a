"""An entry for each game, to list it and to fold it."""

from collections.abc import Iterator

from lsprotocol import types

from plank._messages import Locale, _, harmless_line
from plank._records import PLAYER_TAGS

from .document import Document, Piece


def symbols(document: Document, locale: Locale) -> Iterator[types.DocumentSymbol]:
    for number, piece in enumerate(_games(document), 1):
        whole = document.buffer.range(piece.span)
        yield types.DocumentSymbol(
            name=_title(number, piece, locale),
            detail=harmless_line(piece.reading.heading.tags.get("Event", "")) or None,
            kind=types.SymbolKind.Object,
            range=whole,
            selection_range=types.Range(whole.start, whole.start),
        )


def folds(document: Document, locale: Locale) -> Iterator[types.FoldingRange]:
    for number, piece in enumerate(_games(document), 1):
        first, last = map(document.buffer.line_of, piece.span)
        if first < last:
            yield types.FoldingRange(
                start_line=first,
                end_line=last,
                kind=types.FoldingRangeKind.Region,
                collapsed_text=_title(number, piece, locale),
            )


def _games(document: Document) -> Iterator[Piece]:
    return (piece for piece in document.pieces if piece.reading.game_text.details.is_game)


def _title(number: int, piece: Piece, locale: Locale) -> str:
    tags, result = piece.reading.heading
    names = [tags.get(tag, "").strip() for tag in PLAYER_TAGS]
    seats = max((seat for seat, name in enumerate(names, 1) if name), default=0)
    if not seats:
        return _("Game {number} ({result})", number=number, result=result).text(locale)
    players = " - ".join(name or "?" for name in names[: max(2, seats)])
    title = _("Game {number}: {players} ({result})", number=number, players=players, result=result)
    return harmless_line(title.text(locale))
