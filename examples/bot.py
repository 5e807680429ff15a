"""A small UGI engine. It wins at once if it can, and otherwise avoids losing at once.

plank generate --engine "mine=python bot.py" --bot mine --bot beginner --paired
"""

import random
import sys

from plank import Move, Position


def wins_at_once(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if position.play(move).winner]


def choose(position: Position) -> Move:
    moves = position.legal_moves()
    random.Random(str(position)).shuffle(moves)  # The same position gets the same move.
    safe = (move for move in moves if not wins_at_once(position.play(move)))
    return next(iter(wins_at_once(position) or safe), moves[0])


if __name__ == "__main__":
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name bot.py\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "fen", *fields]:
                position = Position(" ".join(fields))
            case ["go", *limits]:
                print("bestmove", choose(position), flush=True)
            case ["quit"]:
                break
