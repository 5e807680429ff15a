"""The board after the move under the cursor."""

from lsprotocol import types

from plank._formats import examine, locate
from plank._messages import Locale, Message, Span, _, all_of
from plank._notation import SEATS, square_name
from plank._records import named_tags, settle_start
from plank._render import Scene, draw_ascii, scene_at
from plank._rules import Position, threats

from .document import Document, Turn, turns


def hover(document: Document, offset: int, locale: Locale, in_markdown: bool) -> types.Hover | None:
    if (index := document.index_at(offset)) < 0:
        return None
    piece = document.pieces[index]
    game_text = piece.reading.game_text
    game, draft = examine(game_text)[:2]
    if draft is None or draft.syntax is None:
        return None

    def extent(turn: Turn) -> Span:
        start, end = locate(game_text, turn.written.place)
        if document.is_notation and turn.written.number is not None:
            start = locate(game_text, turn.written.number_place)[0]
        return piece.start + start, piece.start + end

    # In JSON a move's object holds its variations, so the innermost is the one that is meant.
    under = [
        (span, turn) for turn in turns(draft) if (span := extent(turn))[0] <= offset <= span[1]
    ]
    span, turn = max(under, key=lambda each: each[0][0], default=((0, 0), None))
    if turn is None or turn.move is None:
        return None
    if game and turn.written is draft.syntax.moves[-1]:
        scene = scene_at(game, None, game.language, locale=locale)
    else:
        language = settle_start(draft, named_tags(draft))[1]
        scene = Scene(turn.before.play(turn.move), language, turn.move, locale=locale)
    lines = [draw_ascii(scene), *(each.text(locale) for each in _threats(scene.position))]
    text = "\n".join(lines).rstrip("\n")
    if in_markdown:
        contents = types.MarkupContent(types.MarkupKind.Markdown, f"```text\n{text}\n```")
    else:
        contents = types.MarkupContent(types.MarkupKind.PlainText, text)
    return types.Hover(contents, document.buffer.range(span))


def _threats(position: Position) -> list[Message]:
    sentences = []
    for seat in range(position.players):
        if squares := sorted(threats(position, seat)):
            names = {"seat": SEATS[seat], "squares": all_of(map(square_name, squares))}
            if seat == position.seat:
                sentences.append(_("{seat} can complete a line now, on {squares}.", **names))
            else:
                sentences.append(_("{seat} threatens to complete a line on {squares}.", **names))
    return sentences
