"""A small UGI engine. It wins at once if it can, and otherwise avoids losing at once.

plank generate --engine "mine=python bot.py" --bot mine --bot beginner --paired
"""

import random
import sys

from plank import Move, Position

START = Position.from_deal("rrwwbb/rrwwbb")
MAX_MOVES = 200  # A longer game is a draw, as with `plank engine --max-moves 200`.


def wins_at_once(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if position.play(move).winner]


def choose(position: Position) -> Move:
    moves = position.legal_moves()
    random.Random(str(position)).shuffle(moves)  # The same position gets the same move.
    safe = (move for move in moves if not wins_at_once(position.play(move)))
    return next(iter(wins_at_once(position) or safe), moves[0])


def read_position(text: str) -> Position:
    """From `startpos` or `fen STRING`, either of which `moves` and some moves may follow."""
    start, _, moves = text.partition(" moves")
    position = START if start == "startpos" else Position(start.removeprefix("fen "))
    for move in moves.split():
        position = position.play(move)
    return position


def result(position: Position) -> str:
    if position.winner:
        return "p1win" if position.winner == "A" else "p2win"
    return "draw" if position.number > MAX_MOVES else "none"


if __name__ == "__main__":
    position = START
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name bot.py\nugiok")
            case ["isready"]:
                print("readyok")
            case ["position", *words]:
                position = read_position(" ".join(words))
            case ["go", *limits]:
                print("bestmove", choose(position))
            # plank's referee asks no questions. cutegames, which knows no rules, asks these three.
            case ["query", "p1turn"]:
                print("response", "true" if position.seat == "A" else "false")
            case ["query", "gameover"]:
                print("response", "false" if result(position) == "none" else "true")
            case ["query", "result"]:
                print("response", result(position))
            case ["quit"]:
                break
        sys.stdout.flush()
