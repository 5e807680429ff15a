"""python-chess's side of the benchmark: `read FILE` or `perft DEPTH`."""

import sys

import chess
import chess.pgn


def read(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            if game.errors:
                raise SystemExit(str(game.errors))


def perft(board: chess.Board, depth: int) -> int:
    """With the last level counted in bulk, as in python-chess's own perft example."""
    if depth == 1:
        return int(board.legal_moves.count())
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += perft(board, depth - 1)
        board.pop()
    return count


if __name__ == "__main__":
    if sys.argv[1] == "read":
        read(sys.argv[2])
    else:
        print(perft(chess.Board(), int(sys.argv[2])))
